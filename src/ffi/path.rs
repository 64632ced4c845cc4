//! Exports for swept paths.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use super::ground::{MwGround, optional_ground, required_ground};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::extrude::openings::MwOpening;
use crate::extrude::{MATERIALS, MwBezierKnot};
use crate::generators::path::{self, MwPathStyle, MwProfilePoint, Paths};
use crate::ground::Earthworks;
use crate::mesh::{MwMesh, MwRange, Writer};
use safer_ffi::layout::derive_ReprC;

/// Paths to sweep one profile along. Their indices are grouped into three materials: a box's top or the whole of any
/// other profile, a box's sides and bottom, and the caps.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwPaths {
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each path starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// Two factors for each point, from 0 to 10,000, for the width and the height, or null.
    pub sizes: *const f32,
    /// The degrees that the profile turns at each point, clockwise as seen from behind, or null.
    pub rolls: *const f32,
    /// What multiplies the style's colour at each point, or null.
    pub colors: *const MwColor,
    /// Null, or a knot for each point, which makes each path a Bézier spline.
    pub knots: *const MwBezierKnot,
    /// Null, or for each path, non-zero if it is a loop. It overrules the style's `closed`.
    pub loops: *const u32,
    /// The points of a custom profile.
    pub profile: *const MwProfilePoint,
    /// Doors, windows and battlements. Their reveals take the caps' material.
    pub openings: *const MwOpening,
    /// Null, or what the paths lie on. Their points' own heights then count for nothing.
    pub ground: *const MwGround,
    /// Null, or takes 3 ranges: each material over all the paths.
    pub material_ranges: *mut MwRange,
    /// Null, or takes 3 ranges for each path.
    pub ranges: *mut MwRange,
    /// The number of points.
    pub point_count: u32,
    /// The number of paths.
    pub path_count: u32,
    /// The number of profile points.
    pub profile_count: u32,
    /// The number of openings.
    pub opening_count: u32,
    /// The look.
    pub style: MwPathStyle,
}

impl MwPaths {
    pub(super) unsafe fn checked(&self) -> Result<Paths<'_>> {
        let count = self.point_count as usize;
        Ok(Paths {
            points: check::slice("points", self.points.cast(), count)?,
            offsets: check::offsets("offsets", self.offsets, self.path_count)?,
            sizes: check::optional("sizes", self.sizes.cast(), count)?,
            rolls: check::optional("rolls", self.rolls, count)?,
            colors: check::optional("colors", self.colors, count)?,
            knots: check::optional("knots", self.knots, count)?,
            loops: check::optional("loops", self.loops, self.path_count as usize)?,
            profile: check::slice("profile", self.profile, self.profile_count as usize)?,
            openings: check::many("openings", self.openings, self.opening_count as usize)?,
            ground: optional_ground(self.ground)?,
            style: self.style,
        })
    }
}

impl Generator for MwPaths {
    const NAME: &str = "paths";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let mut materials =
            check::optional_out("material_ranges", self.material_ranges.cast::<[MwRange; MATERIALS]>(), 1)?;
        let ranges = check::optional_out("ranges", self.ranges.cast(), self.path_count as usize)?;
        path::build(&mut context.path, &self.checked()?, ranges, writer).map(|found| materials.put(0, found))
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_paths_default(paths: *mut MwPaths) {
    check::put_defaults(paths);
}

/// Appends `count` sets of paths to a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_paths_build(
    context: *mut MwContext,
    paths: *const MwPaths,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, paths, count, mesh)
}

/// Cuts and fills `target` to give the paths a level bed, which blends into the land over the width `shoulder`. Paths
/// that have a ground take a course that keeps to their style's gradient, and cuts about as deep as it fills. Others
/// keep their points' heights, less the lift. `heights` takes the target's changed heights, in the same places, and may
/// be the target's own array. Its other entries are left alone, as are all after a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_paths_shape_ground(
    context: *mut MwContext,
    paths: *const MwPaths,
    target: *const MwGround,
    shoulder: f32,
    heights: *mut f32,
) -> MwStatus {
    guard(context, |context| {
        // Every height is read before any is written.
        let (changes, count) = {
            let target = required_ground("the target", target)?;
            let mut earthworks = Earthworks::new(target.checked()?, shoulder)?;
            path::add_earthworks(&mut context.path, &check::one("paths", paths)?.checked()?, &mut earthworks)?;
            (earthworks.changes()?, target.heights.len())
        };
        let mut heights = check::out("heights", heights, count)?;
        changes.into_iter().for_each(|(at, height)| heights.put(at, height));
        Ok(())
    })
}
