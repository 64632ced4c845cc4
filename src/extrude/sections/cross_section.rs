//! Where one copy of the profile stands.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// The numbers in a cross-section.
pub const FIELDS: usize = size_of::<CrossSection>() / size_of::<f32>();
/// A top that is tilted or rolled by 60 degrees is no longer on top. This is its cosine.
pub const LEAST_TOP_COSINE: f32 = 0.5;

/// Where one copy of the profile stands.
///
/// A point of the profile is sized and rolled, which gives its *offset*, and then goes along `right` and `up` from
/// `origin`. At a mitre those two slant, and are longer than one.
///
/// In a join or a tight bend the two halves of the profile go different ways. The cross-section is then *bent* at the
/// path: `pulls` move the offsets on each side further, in proportion to their distance along `hinge`.
///
/// ```text
///            plain                        bent
///     o------+------o              o------+
///          origin --> right             origin `--.   pulls[0]
///                                                  `o
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct CrossSection {
    /// The point on the path.
    pub origin: Vec3,
    /// The move for one unit of offset to the right.
    pub right: Vec3,
    /// The move for one unit of offset upwards.
    pub up: Vec3,
    /// The direction of travel that shading and textures take here. It has about unit length.
    pub direction: Vec3,
    /// The distance along the path.
    pub distance: f32,
    /// 1 if faces lead here from the cross-section before, and 0 after a crease, where that one is in the same place.
    pub link: f32,
    /// Multiplies the profile's width and height.
    pub size: Vec2,

    /// Radians that the profile turns, clockwise as seen from behind.
    pub roll: f32,
    /// The change in `roll` for a unit of distance.
    pub roll_rate: f32,
    /// The change in `size` for a unit of distance.
    pub size_rate: Vec2,

    /// The unit offset across the bend.
    pub hinge: Vec2,
    /// The further move for one unit of offset along `hinge`, and for one unit against it.
    pub pulls: [Vec3; 2],
    /// How far the texture has run round a join, beyond `distance`.
    pub arc: f32,
}

/// The number of the first column of a field of [`CrossSection`].
macro_rules! field {
    ($name:ident) => {
        std::mem::offset_of!(CrossSection, $name) / size_of::<f32>()
    };
}
pub(crate) use field;

/// How many of a cross-section's fields a sweep uses. The rest count as zero, and are neither stored nor read.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Those before `roll`.
    #[default]
    Plain,
    /// Those before `hinge`: the sweep rolls or tapers.
    Varying,
    /// All of them.
    Bent,
}

impl Detail {
    /// The number of columns in use.
    #[inline(always)]
    pub fn columns(self) -> usize {
        match self {
            Self::Plain => field!(roll),
            Self::Varying => field!(hinge),
            Self::Bent => FIELDS,
        }
    }
}

impl CrossSection {
    /// The move from `origin` for an offset to the right and upwards.
    pub fn displacement(&self, offset: Vec2) -> Vec3 {
        let across = offset.dot(self.hinge);
        let pull = self.pulls[usize::from(across < 0.0)] * across.abs();
        self.right * offset.x + self.up * offset.y + pull
    }

    /// Rolls a point about the path, as the profile is rolled here.
    pub fn rolled(&self, point: Vec2) -> Vec2 {
        if self.roll == 0.0 {
            return point;
        }
        let (sine, cosine) = libm::sincosf(self.roll);
        Vec2::new(cosine, -sine).rotate(point)
    }

    /// The cross-section a fraction `t` of the way to another.
    pub fn lerp(&self, to: &Self, t: f32) -> Self {
        let mut numbers: [f32; FIELDS] = bytemuck::cast(*self);
        for (number, to) in numbers.iter_mut().zip(bytemuck::cast_ref::<_, [f32; FIELDS]>(to)) {
            *number += (to - *number) * t;
        }
        bytemuck::cast(numbers)
    }

    /// Bends the cross-section, so that a unit offset along the unit `toward` moves by `spoke`.
    pub(super) fn pull(&mut self, toward: Vec2, spoke: Vec3) {
        // One sign for every hinge lets neighbours be interpolated.
        let is_against = toward.x < 0.0 || (toward.x == 0.0 && toward.y < 0.0);
        self.hinge = if is_against { -toward } else { toward };
        self.pulls[usize::from(is_against)] = spoke - (self.right * toward.x + self.up * toward.y);
    }
}
