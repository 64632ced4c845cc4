//! Brings lines from a file's coordinates into a scene's.

use super::LineSet;
use crate::error::Result;
use crate::input;
use glam::Vec3;
use safer_ffi::layout::derive_ReprC;

/// The axes that a file's points are in. Converting them keeps what they show from being mirrored.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwAxes {
    /// Unity's own: no change.
    #[default]
    Unity = 0,
    /// Right-handed with z up for `.tck`, `.trk` and VTK, and Unity's for line text.
    ByFormat = 1,
    /// Right-handed with z up, as RAS is: y and z swap.
    RightHandedZUp = 2,
    /// Right-handed with y up, as glTF is: x is negated.
    RightHandedYUp = 3,
}

/// What to do to lines after reading them.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwLineOptions {
    /// The file's axes.
    pub axes: MwAxes,
    /// Non-zero moves the middle of the bounds to the origin.
    pub center: u32,
    /// Multiplies every point. Use 1 for none.
    pub scale: f32,
}

impl LineSet {
    /// Converts, centres and scales the points. Returns what was taken from them before scaling, and leaves
    /// `is_z_up` saying whether y and z were swapped.
    pub fn place(&mut self, options: &MwLineOptions) -> Result<Vec3> {
        input::numbers(&[("scale", options.scale)])?;
        self.is_z_up = options.axes == MwAxes::RightHandedZUp || (options.axes == MwAxes::ByFormat && self.is_z_up);
        let (swaps, mirror) = (self.is_z_up, if options.axes == MwAxes::RightHandedYUp { -1.0 } else { 1.0 });
        let convert = |[x, y, z]: [f32; 3]| if swaps { Vec3::new(x, z, y) } else { Vec3::new(x * mirror, y, z) };
        let mut origin = Vec3::ZERO;
        if options.center != 0 {
            let finite = self.points.iter().map(|&point| convert(point)).filter(|point| point.is_finite());
            let (min, max) = finite.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
            origin = min / 2.0 + max / 2.0;
        }
        if swaps || mirror < 0.0 || origin != Vec3::ZERO || options.scale != 1.0 {
            self.points.iter_mut().for_each(|point| *point = ((convert(*point) - origin) * options.scale).into());
        }
        Ok(origin)
    }
}
