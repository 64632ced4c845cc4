//! Arrowheads, whose tips lie on the ends of a line.

use crate::polyline::{Pieces, is_repeat};
use glam::Vec2;

/// The share of a head's length that is cut from the line. The rest of the line is inside the head, which is wide
/// enough there to hide its cap.
const TRIM: f32 = 0.75;

/// The arrowheads of an open line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrows {
    /// Whether the start has one, and whether the end has.
    pub at_ends: [bool; 2],
    /// From tip to base, in widths of the line.
    pub length: f32,
    /// Across the base, in widths of the line.
    pub width: f32,
}

impl Arrows {
    /// No arrowheads.
    pub const NONE: Self = Self { at_ends: [false; 2], length: 0.0, width: 0.0 };

    /// The heads at the start and at the end of a line.
    pub(super) fn heads(&self, line: &Pieces, line_width: f32) -> [Option<Arrowhead>; 2] {
        let size = Vec2::new(self.length, self.width) * line_width;
        let [at_start, at_end] = self.at_ends.map(|is_wanted| is_wanted && !line.is_closed && size.min_element() > 0.0);
        let first = line.iter().next().filter(|_| at_start);
        let last = line.iter().next_back().filter(|_| at_end);
        [
            first.and_then(|piece| Arrowhead::new(piece.points.iter().copied(), size, piece.sources[0], false)),
            last.and_then(|piece| {
                Arrowhead::new(piece.points.iter().rev().copied(), size, piece.sources[piece.sources.len() - 1], true)
            }),
        ]
    }
}

/// One head: an isosceles triangle.
#[derive(Clone, Copy)]
pub(super) struct Arrowhead {
    pub tip: Vec2,
    /// The unit direction in which it points.
    pub direction: Vec2,
    /// Its length and its width.
    pub size: Vec2,
    /// The source of the point at its tip.
    pub source: f32,
    pub is_at_end: bool,
}

impl Arrowhead {
    /// The head on the first of some points. It points away from where the line will be cut, so that a curved line
    /// ends on its axis.
    fn new(mut points: impl Iterator<Item = Vec2>, size: Vec2, source: f32, is_at_end: bool) -> Option<Self> {
        let tip = points.next()?;
        let mut cut = tip;
        let mut remaining = size.x * TRIM;
        for point in points {
            let length = cut.distance(point);
            if length >= remaining {
                cut = cut.lerp(point, remaining / length);
                break;
            }
            remaining -= length;
            cut = point;
        }
        (!is_repeat(tip, cut)).then(|| Self { tip, direction: (tip - cut).normalize(), size, source, is_at_end })
    }

    /// The length of line that it replaces.
    pub fn trim(&self) -> f32 {
        self.size.x * TRIM
    }

    /// The corners, clockwise, with each side moved outwards by `margin`.
    pub fn corners(&self, margin: f32) -> [Vec2; 3] {
        /// Keeps the soft edge of a needle from running far past its tip, and a tiny head from turning inside out.
        const SCALES: (f32, f32) = (0.05, 4.0);
        let half_base = self.size.y / 2.0;
        let base = self.tip - self.direction * self.size.x;
        // Moving every side of a triangle by one distance scales it about the centre of its incircle.
        let inradius = self.size.x * (half_base / (half_base + Vec2::new(self.size.x, half_base).length()));
        let center = base + self.direction * inradius;
        let scale = (1.0 + margin / inradius).max(SCALES.0).min(SCALES.1);
        let to_left = self.direction.perp() * half_base;
        [base + to_left, self.tip, base - to_left].map(|corner| center + (corner - center) * scale)
    }
}
