//! Exports for the openings of a wall. `MwPaths` takes them, to build it.

use super::check;
use super::context::{MwContext, guard};
use super::measured_path::{MwMeasuredPath, measured};
use crate::error::MwStatus;
use crate::extrude::openings::{MwOpening, MwOpeningFrame};
use crate::generators::path;

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_opening_default(opening: *mut MwOpening) {
    check::put_defaults(opening);
}

/// Finds where a door goes in each copy of each opening whose `path` is `number` or `MW_EVERY_PATH`, in the order
/// given. Writes how many there are to `count`, and as many as `capacity` allows to `frames`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_measured_path_frame_openings(
    context: *mut MwContext,
    path: *const MwMeasuredPath,
    number: u32,
    openings: *const MwOpening,
    opening_count: u32,
    frames: *mut MwOpeningFrame,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |context| {
        let openings = check::many("openings", openings, opening_count as usize)?;
        let mut out = check::out("frames", frames, capacity as usize)?;
        let found = path::opening_frames(&mut context.path, measured(path)?, number as usize, openings)?;
        check::put("count", count, found.len() as u32)?;
        found.take(out.len()).enumerate().for_each(|(number, frame)| out.put(number, frame));
        Ok(())
    })
}
