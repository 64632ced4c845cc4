//! The exports that make or change a ground, with every argument drawn from a stream of bytes.
#![allow(unsafe_code)]

use super::dice::Dice;
use crate::abi::Context;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwGround, MwPaths, MwRoadLeg};
use meshwright::ground::Ground;

/// The name of this subject, for the fuzzer.
pub const GROUND_TOOLS: &str = "ground tools";

/// Asserts that one export gives finite heights for finite ones, or refuses with a reason. Returns whether it gave any.
pub fn verify_ground_tool(bytes: &[u8], allows_hostile: bool) -> bool {
    let dice = &mut Dice { bytes: bytes.iter(), is_hostile: allows_hostile };
    let tool = dice.below(8);
    let (source, source_heights) = super::ground(dice);
    let columns = 2 + dice.below(8);
    let rows = 2 + dice.below(8);
    let before: Vec<f32> = (0..columns * rows).map(|_| dice.number(1.0)).collect();
    let size = [8.0 - dice.maybe(8.0), 2.0 - dice.maybe(2.0), 6.0];
    let target =
        MwGround::from(Ground { origin: [dice.maybe(2.0); 3], ..Ground::new(&before, columns as usize, size) });
    let points: Vec<[f32; 3]> = (0..2 + dice.below(6)).map(|_| [(); 3].map(|()| dice.number(8.0))).collect();
    let mut after = before.clone();

    let mut owner = Context::default();
    let context = &raw mut *owner.0;
    // SAFETY: each array has the length that is passed with it, and outlives the call.
    let status = unsafe {
        match tool {
            0 => ffi::mw_ground_paste(context, &target, &*source, after.as_mut_ptr()),
            1 => {
                after.iter_mut().filter(|height| **height < 0.5).for_each(|gap| *gap = f32::NAN);
                ffi::mw_ground_fill_gaps(context, after.as_mut_ptr(), columns, rows)
            }
            2 => ffi::mw_ground_clear_ridges(context, before.as_ptr(), columns, rows, after.as_mut_ptr()),
            3 => {
                let to_world = [[1.0, dice.maybe(0.5), 0.0], [dice.maybe(2.0), 1.0, 0.0], [0.0, 0.0, 1.0], points[0]];
                let extent = [dice.maybe(2.0), 0.0, dice.number(8.0), 4.0];
                let mut holes = vec![0; after.len()];
                let [to_world, extent] = [to_world.as_ptr().cast(), extent.as_ptr()];
                ffi::mw_ground_resample(
                    context,
                    &*source,
                    to_world,
                    extent,
                    columns,
                    rows,
                    after.as_mut_ptr(),
                    holes.as_mut_ptr(),
                )
            }
            4 => {
                let count = points.len().min(after.len()) as u32;
                let mut normals = points.clone();
                let points = points.as_ptr().cast();
                ffi::mw_ground_sample(context, &*source, points, count, after.as_mut_ptr(), normals.as_mut_ptr().cast())
            }
            5 => {
                let leg = |ends: &[[f32; 3]]| MwRoadLeg {
                    start: ends[0],
                    end: dice.pick(&[ends[1], ends[1], ends[0]]),
                    half_widths: [dice.number(1.0), dice.number(1.0)],
                    max_gradient: dice.number(1.0) - dice.maybe(1.0),
                };
                let legs: Vec<_> = points.windows(2).map(leg).collect();
                ffi::mw_ground_shape(
                    context,
                    &target,
                    legs.as_ptr(),
                    legs.len() as u32,
                    dice.number(3.0),
                    after.as_mut_ptr(),
                )
            }
            7 => {
                let side = dice.pick(&[17, 17, 33, 33, 18, 0]);
                let levels = dice.below(7);
                let heights: Vec<f32> = before.iter().copied().cycle().take((side * side) as usize).collect();
                let blocks = side / 16;
                after = vec![f32::NAN; (blocks * blocks * (2 + 2 * levels)) as usize];
                ffi::mw_ground_measure_levels(context, heights.as_ptr(), side, levels, after.as_mut_ptr())
            }
            _ => {
                let offsets = [0, points.len() as u32];
                let mut paths = MwPaths {
                    points: points.as_ptr().cast(),
                    offsets: offsets.as_ptr(),
                    point_count: offsets[1],
                    path_count: 1,
                    ground: dice.or_null(std::slice::from_ref(&target)),
                    ..MwPaths::default()
                };
                paths.style.width = dice.number(2.0);
                paths.style.closed = dice.below(2);
                paths.style = super::styles::on_ground_style(dice, paths.style);
                ffi::mw_paths_shape_ground(context, &paths, &target, dice.number(3.0), after.as_mut_ptr())
            }
        }
    };
    let is_refused = matches!(status, MwStatus::InvalidArgument | MwStatus::LimitExceeded);
    assert!(status == MwStatus::Ok || is_refused, "tool {tool}: {status:?}: {}", owner.error());
    let is_ordinary = |height: &f32| height.abs() <= 1.0;
    if !is_refused && size[1].abs() >= 1e-3 && before.iter().chain(&source_heights).all(is_ordinary) {
        assert!(after.iter().all(|height| height.is_finite()), "tool {tool} made {after:?} of {before:?}");
    }
    !is_refused
}
