//! The exact shapes that canvas meshes should show. They share no code with the generators.

use glam::{DVec2, Vec2};
use meshwright::polygon::offset::{MwCap, MwJoin};
use std::f64::consts::PI;
use std::ops::Range;

/// A mitre is cut off at this many half widths from its point.
const MITER_LIMIT: f64 = 4.0;
/// The angle of each side of an arc. The sides stray from the arc by 0.00002 of its radius.
const ARC_STEP: f64 = PI / 256.0;

/// Which points a set of rings encloses.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Those that the rings wind round an odd number of times.
    EvenOdd,
    /// Those that the rings wind round at all.
    NonZero,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// The full width.
    pub width: f64,
    /// What fills the outside of a corner.
    pub join: MwJoin,
    /// What ends an open line.
    pub cap: MwCap,
    /// Whether the last point joins the first.
    pub is_closed: bool,
}

impl Pen {
    /// An open line with mitres and butt ends.
    pub fn mitred(width: f64) -> Self {
        Self { width, join: MwJoin::Miter, cap: MwCap::Butt, is_closed: false }
    }

    /// An open line with round joins and caps, which covers all within half its width.
    pub fn round(width: f64) -> Self {
        Self { width, join: MwJoin::Round, cap: MwCap::Round, is_closed: false }
    }
}

/// A union of polygons and strokes.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub(crate) pieces: Vec<Piece>,
}

/// One polygon of a union.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub rings: Vec<Vec<DVec2>>,
    pub rule: Rule,
}

impl Shape {
    /// What some rings enclose.
    pub fn polygon(rings: &[Vec<Vec2>], rule: Rule) -> Self {
        let rings = rings.iter().map(|ring| ring.iter().map(|point| point.as_dvec2()).collect()).collect();
        Self { pieces: vec![Piece { rings, rule }] }
    }

    /// The union of a line's legs, joins and caps. A point that is not finite is a gap.
    pub fn stroke(points: &[Vec2], pen: Pen) -> Self {
        let mut shape = Self::default();
        for run in points.split(|point| !point.is_finite()) {
            let is_closed = pen.is_closed && run.len() == points.len();
            shape.add_run(run, Pen { is_closed, ..pen });
        }
        shape
    }

    /// All that lies in any of some shapes.
    pub fn union(shapes: impl IntoIterator<Item = Self>) -> Self {
        Self { pieces: shapes.into_iter().flat_map(|shape| shape.pieces).collect() }
    }

    /// The least and greatest coordinates.
    pub fn bounds(&self) -> Range<DVec2> {
        let points = || self.pieces.iter().flat_map(|piece| piece.rings.iter().flatten().copied());
        points().reduce(DVec2::min).unwrap_or_default()..points().reduce(DVec2::max).unwrap_or_default()
    }

    fn add_ring(&mut self, ring: Vec<DVec2>) {
        self.pieces.push(Piece { rings: vec![ring], rule: Rule::NonZero });
    }

    fn add_run(&mut self, run: &[Vec2], pen: Pen) {
        let mut points: Vec<DVec2> = run.iter().map(|point| point.as_dvec2()).collect();
        if pen.is_closed {
            points.extend(run.first().map(|point| point.as_dvec2()));
        }
        points.dedup();
        if points.len() < 2 {
            return;
        }
        let radius = pen.width / 2.0;
        let directions: Vec<DVec2> = points.windows(2).map(|leg| (leg[1] - leg[0]).normalize()).collect();
        for (leg, &direction) in directions.iter().enumerate() {
            let left = direction.perp() * radius;
            let [from, to] = [points[leg], points[leg + 1]];
            self.add_ring(vec![from + left, to + left, to - left, from - left]);
            if leg + 1 < directions.len() || pen.is_closed {
                self.add_join(to, direction, directions[(leg + 1) % directions.len()], pen);
            }
        }
        if !pen.is_closed {
            self.add_cap(points[0], -directions[0], pen);
            self.add_cap(points[points.len() - 1], directions[directions.len() - 1], pen);
        }
    }

    /// Fills the wedge between the square ends of two legs, on the outside of their turn.
    fn add_join(&mut self, point: DVec2, arriving: DVec2, leaving: DVec2, pen: Pen) {
        let radius = pen.width / 2.0;
        let turn = arriving.perp_dot(leaving).atan2(arriving.dot(leaving));
        let outward = -radius * turn.signum();
        let first = arriving.perp() * outward;
        let last = leaving.perp() * outward;
        let rim = match pen.join {
            MwJoin::Bevel => vec![first, last],
            MwJoin::Round => arc(first, turn),
            MwJoin::Miter => {
                // Each outer edge runs on until it meets the other, or the cut across the mitre.
                let (sine, cosine) = (turn.abs() / 2.0).sin_cos();
                let reach = radius * f64::min(sine / cosine, (MITER_LIMIT - cosine) / sine);
                vec![first, first + arriving * reach, last - leaving * reach, last]
            }
        };
        self.add_ring(rim.into_iter().map(|offset| point + offset).chain([point]).collect());
    }

    fn add_cap(&mut self, point: DVec2, outward: DVec2, pen: Pen) {
        let ahead = outward * pen.width / 2.0;
        let left = ahead.perp();
        let rim = match pen.cap {
            MwCap::Butt => return,
            MwCap::Square => vec![left, left + ahead, ahead - left, -left],
            MwCap::Round => arc(left, -PI),
        };
        self.add_ring(rim.into_iter().map(|offset| point + offset).collect());
    }
}

/// The points that `start` passes as it turns anticlockwise about the origin.
fn arc(start: DVec2, angle: f64) -> Vec<DVec2> {
    let steps = (angle.abs() / ARC_STEP).ceil().max(1.0);
    (0..=steps as u32).map(|step| DVec2::from_angle(angle * f64::from(step) / steps).rotate(start)).collect()
}
