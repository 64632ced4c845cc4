//! The heights of a road's stations.
//!
//! A road is eased over rough land. Where the land is a *bed* already, level across and within the gradient, the road
//! follows it instead. Easing it again would lift the road off the bed, and shaping the land again would move it.

use super::station::{Course, Laying, Station};
use crate::ground::{Grade, Grader};
use glam::Vec2;

/// The edges of a bed differ from its middle by no more than this part of its width,
const BED_CAMBER: f32 = 0.005;
/// and this part of a cell's diagonal, which allows for a Terrain's 15-bit heights and for bends between its nodes.
const BED_UNEVENNESS: f32 = 0.012;
/// Land counts as a bed if no more than this share of an easing length is not level across, and as rough from twice that.
const ROUGH_SHARE: f32 = 0.25;
/// A station where the land is too steep counts as this many that are not level, so that a lone step is eased.
const STEEP_WEIGHT: f32 = 8.0;

/// The memory for finding a course.
#[derive(Default)]
pub struct CourseFinder {
    /// For each station, the least base that clears the ground. A raised course needs it to be filled in.
    pub heights: Vec<f32>,
    grader: Grader,
    distances: Vec<f32>,
    /// The course that follows the land, and how far each station is from that to the eased one.
    following: Vec<f32>,
    roughness: Vec<f32>,
}

impl CourseFinder {
    /// Gives stations that are on the ground the heights of a road.
    pub fn grade(&mut self, list: &mut Vec<Station>, laying: &Laying, grade: Grade) {
        let Self { heights, grader, distances, following, roughness } = self;
        // A landing counts as no distance, which keeps it level.
        distances.clear();
        distances.push(0.0);
        let mut distance = 0.0;
        for pair in list.windows(2) {
            distance += if pair[0].is_landing { 0.0 } else { pair[1].run - pair[0].run };
            distances.push(distance);
        }
        let is_raised = matches!(laying.course, Course::Raised(_));
        if !is_raised {
            heights.clear();
            heights.extend(list.iter().map(|station| station.knot.point.y));
        }
        let fit = if is_raised { Grader::clear_ground } else { Grader::balance };
        let uneased = Grade { easing: 0.0, ..grade };

        following.clone_from(heights);
        fit(grader, uneased, distances, following);
        roughness.clear();
        roughness.extend((0..list.len()).map(|at| roughness_at(list, at, laying, (following[at] - heights[at]).abs())));
        fit(grader, grade, distances, heights);
        if roughness.contains(&0.0) {
            grader.smooth(grade, distances, roughness);
            roughness.iter_mut().for_each(|share| *share = (*share / ROUGH_SHARE - 1.0).clamp(0.0, 1.0));
            grader.smooth(grade, distances, roughness);
            if is_raised {
                // A short easing hides the steps of the heights' last bit.
                let width = laying.span[1] - laying.span[0];
                fit(grader, Grade { easing: grade.easing.min(width), ..grade }, distances, following);
            }
            for (at, height) in heights.iter_mut().enumerate() {
                *height = following[at] + (*height - following[at]) * roughness[at].clamp(0.0, 1.0);
            }
            fit(grader, uneased, distances, heights);
        }

        list.iter_mut().zip(&*heights).for_each(|(station, &height)| station.knot.point.y = height);
        if is_raised {
            thin(list, laying.clearance.tolerance, laying.footing.unwrap_or(f32::MAX));
        }
    }
}

/// How unlike a bed the land is at one station, where the gradient takes the road some way from it.
fn roughness_at(list: &[Station], at: usize, laying: &Laying, departure: f32) -> f32 {
    let station = &list[at];
    let size = station.knot.size.x;
    let allowed =
        BED_CAMBER * (laying.span[1] - laying.span[0]) * size + BED_UNEVENNESS * laying.field.cell_lengths()[1];
    if departure > allowed {
        return STEEP_WEIGHT;
    }
    let forward = list[(at + 1).min(list.len() - 1)].point() - list[at.saturating_sub(1)].point();
    let right = -forward.normalize_or_zero().perp() * size;
    let is_level_at = |x: f32| {
        laying
            .field
            .height(station.point() + right * x)
            .is_ok_and(|edge| (edge - station.knot.point.y).abs() <= allowed)
    };
    if laying.span.into_iter().all(is_level_at) { 0.0 } else { 1.0 }
}

/// Leaves out each added station whose base and foot are near enough to those of a straight stretch. This is the
/// sleeve method: the slopes that pass near every skipped station form an interval, which only narrows.
///
/// A landing stays level at any tolerance. The inner edge of its corner is short, so a slope there would be too steep.
fn thin(list: &mut Vec<Station>, base_tolerance: f32, foot_tolerance: f32) {
    let tolerances = Vec2::new(base_tolerance, foot_tolerance);
    let heights = |station: &Station| Vec2::new(station.knot.point.y, station.foot);
    let mut kept = 0;
    let mut slopes = [Vec2::NEG_INFINITY, Vec2::INFINITY];
    for at in 1..list.len() {
        let anchor = list[kept];
        let station = list[at];
        let rise = heights(&station) - heights(&anchor);
        let run = station.run - anchor.run;
        slopes = [slopes[0].max((rise - tolerances) / run), slopes[1].min((rise + tolerances) / run)];
        let can_skip = list.get(at + 1).filter(|_| !station.is_given && run > 0.0).is_some_and(|next| {
            let slope = (heights(next) - heights(&anchor)) / (next.run - anchor.run);
            // A mitre moves each edge along the slope. The station beside it ends that shift.
            let shift = slope.abs() * anchor.mitre.max(next.mitre);
            let is_near = slope.cmpge(slopes[0]).all() && slope.cmple(slopes[1]).all() && shift.cmple(tolerances).all();
            let tilts_landing = (anchor.is_landing || station.is_landing) && slope.x != 0.0;
            is_near && !tilts_landing
        });
        if !can_skip {
            kept += 1;
            list[kept] = station;
            slopes = [Vec2::NEG_INFINITY, Vec2::INFINITY];
        }
    }
    list.truncate(kept + 1);
}
