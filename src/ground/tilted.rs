//! A ground as a tilted object sees it.
//!
//! Shapes are laid along their own y axis. In a tilted space the ground's nodes are no longer a grid, so it is sampled
//! on a new one.
//!
//! ```text
//!        /   /   /   /   /      the object's y
//!     __o_.-o''-o.__/___o_      the ground
//! ```

use super::field::HeightField;
use super::grid::Ground;
use crate::error::Result;
use crate::polygon::Bounds;
use crate::{ensure, input};
use glam::{DVec2, IVec2, Vec3, Vec3Swizzles};

/// The cosine of the greatest tilt, which is 60 degrees and a little for rounding.
const LEAST_UPRIGHT: f32 = 0.499;
/// The search for the ground along one line takes at most this many steps. It usually takes three.
const MOST_STEPS: usize = 48;
/// It stops this near to the ground, relative to the size of the coordinates.
const NEAR_ENOUGH: f32 = 4.0 * f32::EPSILON;

/// Samples `world` on a grid in another space, whose three axes and origin are `to_world`. `extent` is the box that the
/// grid spans there, and `heights` takes its rows of `columns`. `holes` is empty, or as long.
pub fn resample(
    world: &HeightField,
    to_world: [[f32; 3]; 4],
    extent: Bounds,
    columns: usize,
    heights: &mut [f32],
    holes: &mut [u8],
) -> Result {
    input::elements("the transform's column", &to_world)?;
    let [right, up, forward, origin] = to_world.map(Vec3::from);
    ensure!(up != Vec3::ZERO, InvalidArgument, "an object on a ground must not have a scale of zero in y");
    let is_upright = up.y > LEAST_UPRIGHT * up.length();
    ensure!(is_upright, InvalidArgument, "an object on a ground may be tilted by at most 60 degrees");
    let size = extent.size();
    let layout =
        Ground { origin: [extent.min.x, 0.0, extent.min.y], ..Ground::new(&[], columns, [size.x, 1.0, size.y]) };
    let layout = layout.checked_with(Ground::new(heights, columns, [1.0; 3]).count_rows()?)?;

    let start_of = |place: DVec2| {
        let point = layout.to_plan(place);
        origin + right * point.x + forward * point.y
    };
    let mut height = 0.0;
    for row in 0..=layout.cells.y {
        for column in 0..=layout.cells.x {
            let node = IVec2::new(column, row);
            height = meet(world, start_of(node.as_dvec2()), up, height)?;
            heights[layout.index(node)] = height;
            if let Some(hole) = holes.get_mut(layout.index(node)) {
                let middle = start_of(node.as_dvec2() + 0.5) + up * height;
                *hole = world.is_hole_at(world.to_grid(middle.xz())).into();
            }
        }
    }
    clear_ridges(heights, columns);
    Ok(())
}

/// How many times `up` the ground is from `start`, by the secant method, kept within a bracket once it has one.
fn meet(world: &HeightField, start: Vec3, up: Vec3, guess: f32) -> Result<f32> {
    let mut below = f32::NEG_INFINITY;
    let mut above = f32::INFINITY;
    let mut t = guess;
    let mut closing = up.y;
    let mut last: Option<(f32, f32)> = None;
    for _ in 0..MOST_STEPS {
        let point = start + up * t;
        let clearance = point.y - world.height(point.xz())?;
        if clearance.abs() <= NEAR_ENOUGH * point.abs().max_element() {
            break;
        }
        *(if clearance < 0.0 { &mut below } else { &mut above }) = t;
        if let Some((last_t, last_clearance)) = last {
            // Where the ground climbs faster than the line, the steps grow until they are past that.
            closing = ((clearance - last_clearance) / (t - last_t)).max(closing / 2.0);
        }
        last = Some((t, clearance));
        let mut next = t - clearance / closing;
        if next != t && !(below < next && next < above) {
            next = (below + above) / 2.0;
        }
        if next == t || !next.is_finite() {
            break;
        }
        t = next;
    }
    Ok(t)
}

/// Raises samples, in rows of `columns`, so that the triangles between them clear the ridges that they missed.
///
/// A ridge within a cell stands above the cell by at most half the greater second difference at its two ends.
/// A hollow beside it can turn the sign of those, so either sign counts.
fn clear_ridges(heights: &mut [f32], columns: usize) {
    let mut bends = vec![0.0_f32; heights.len()];
    for row in 1..(heights.len() / columns).saturating_sub(1) {
        for at in row * columns + 1..(row + 1) * columns - 1 {
            let bend = |step: usize| ((heights[at] - heights[at - step]) + (heights[at] - heights[at + step])).abs();
            let greatest = bend(1).max(bend(columns)).max(bend(columns + 1));
            for middle in [at - columns, at, at + columns] {
                bends[middle - 1..=middle + 1].iter_mut().for_each(|near| *near = near.max(greatest));
            }
        }
    }
    heights.iter_mut().zip(bends).for_each(|(height, bend)| *height += bend / 2.0);
}
