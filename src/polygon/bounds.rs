//! Axis-aligned boxes.

use crate::archive::Element;
use glam::Vec2;

/// The box between a least and a greatest corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Vec2,
    /// The greatest corner.
    pub max: Vec2,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Element for Bounds {
    type Bits = [u32; 4];

    fn to_bits(&self) -> [u32; 4] {
        bytemuck::cast([self.min, self.max])
    }

    #[inline]
    fn from_bits(bits: [u32; 4]) -> Self {
        let [min, max]: [Vec2; 2] = bytemuck::cast(bits);
        Self { min, max }
    }
}

impl Bounds {
    /// The box round no points. It meets nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    /// The box that holds every finite point.
    pub const EVERYTHING: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    /// The box round some points.
    #[inline]
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The same, for a long slice.
    pub fn of_many(points: &[Vec2]) -> Self {
        // Several boxes grow side by side, so that no comparison waits for the one before.
        let (blocks, rest) = points.as_chunks::<8>();
        let mut least = [Vec2::INFINITY; 8];
        let mut greatest = [Vec2::NEG_INFINITY; 8];
        for block in blocks {
            for lane in 0..block.len() {
                least[lane] = least[lane].min(block[lane]);
                greatest[lane] = greatest[lane].max(block[lane]);
            }
        }
        let boxes = least.into_iter().zip(greatest).map(|(min, max)| Self { min, max });
        boxes.fold(Self::of(rest.iter().copied()), Self::union)
    }

    /// The box round both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with each side moved outwards.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether the boxes overlap or touch.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether no part of `other` lies outside.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Whether a point lies inside or on a side.
    #[inline]
    pub fn holds(self, point: Vec2) -> bool {
        self.contains(Self { min: point, max: point })
    }
}
