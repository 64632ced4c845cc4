//! What a sample of a field's vectors says about how to show it.
//!
//! A scan of blood vessels, or a simulation of a pipe, is mostly background: noise, zeros or missing values. Evenly
//! spaced lines should pass it by and fill the rest. Slow flow is told from noise by whether neighbours agree.

use super::grid::Field;
use super::percentiles::{Percentiles, spread};
use crate::limits::MW_MAX_MAGNITUDE;
use glam::Vec3;

/// The most values that are looked at.
const SAMPLES: usize = 1024;
/// A vector is slow below this share of the field's high speed, which is the 99th percentile.
const SLOW: f32 = 0.05;
/// Neighbours disagree if the cosine between them is less than this.
const AGREEING_COSINE: f32 = 0.5;
/// There is a background if this share of the field is slow, and this share of that disagrees with its neighbour.
const MOSTLY_SLOW: f32 = 0.6;
const OFTEN_DISAGREEING: f32 = 0.2;
/// A flow varies along an axis if it changes by this share of its mean speed.
const VARYING: f32 = 0.1;

/// Cells are thin if one side is this many times another.
const THIN_CELL: f32 = 2.0;

/// The part of a field that holds no flow.
pub struct Background {
    /// No vector of it is faster.
    pub speed: f32,
    /// The share of the field's points that are not in it.
    pub share_outside: f32,
}

/// The field's background, if that is most of it.
pub fn background(field: &Field) -> Option<Background> {
    let vector = |at: usize| known_vector(field, at);
    let sampled = spread(field.vectors.len() - 1, SAMPLES);
    let speed = SLOW * Percentiles::<SAMPLES>::of(field.vectors.len() - 1, &|at| vector(at).length()).at(99);
    let slow = sampled.clone().filter(|&at| vector(at).length() <= speed);
    let disagrees =
        |&at: &usize| vector(at).normalize_or_zero().dot(vector(at + 1).normalize_or_zero()) < AGREEING_COSINE;

    let slow_count = slow.clone().count() as f32;
    let slow_share = slow_count / sampled.len() as f32;
    let is_background =
        slow_share > MOSTLY_SLOW && slow.filter(disagrees).count() as f32 > OFTEN_DISAGREEING * slow_count;
    is_background.then_some(Background { speed, share_outside: 1.0 - slow_share })
}

/// Whether the flow changes from one side of the field to the other along an axis, as wind does with height.
pub fn varies_along(field: &Field, axis: usize) -> bool {
    let stride: usize = field.size[..axis].iter().product();
    let planes = field.size[axis];
    let mut total_speed = 0.0;
    let mut total_change = 0.0;
    for at in spread(field.vectors.len(), SAMPLES) {
        // Each point is compared with the one half of the field away, so that a flow that is symmetric counts too.
        let plane = at / stride % planes;
        let other_plane = (plane + planes / 2) % planes;
        let other = at - plane * stride + other_plane * stride;
        total_speed += known_vector(field, at).length();
        total_change += known_vector(field, at).distance(known_vector(field, other));
    }
    total_change > VARYING * total_speed
}

/// The shortest way that the flow takes across a cell. Wind runs along an atmosphere's thin cells, and not through them.
pub fn cell_crossing(field: &Field) -> f32 {
    let shortest = field.cell_sides().map(|(_, side)| side).fold(f32::MAX, f32::min);
    let longest = field.cell_sides().map(|(_, side)| side).fold(0.0, f32::max);
    if longest <= THIN_CELL * shortest {
        return shortest;
    }
    let directions = spread(field.vectors.len(), SAMPLES).map(|at| known_vector(field, at).normalize_or_zero());
    let steepest = directions.fold(Vec3::ZERO, |steepest, direction| steepest.max(direction.abs()));
    if steepest == Vec3::ZERO {
        return shortest;
    }
    field.cell_sides().map(|(axis, side)| side / steepest[axis]).fold(longest, f32::min)
}

/// A vector, or zero if it is missing.
fn known_vector(field: &Field, at: usize) -> Vec3 {
    Some(Vec3::from(field.vectors[at])).filter(|vector| vector.length() <= MW_MAX_MAGNITUDE).unwrap_or_default()
}
