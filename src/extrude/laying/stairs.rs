//! The stepped top of a wall.

use super::station::{CORNER_ROOM, RESOLUTION, Station};
use crate::error::Result;
use crate::input;

/// A riser's run, as a part of a step's length. It cannot be zero, or its two ends would be one point.
const RISER_RUN: f32 = 1e-3;

/// The memory for making steps.
#[derive(Default)]
pub struct Stairs {
    /// The height of each step.
    levels: Vec<f32>,
    /// The run at which each starts, and the last one ends.
    edges: Vec<f32>,
}

impl Stairs {
    /// Makes the base a stair of equal steps, each as high as the highest ground on it.
    pub fn step(&mut self, hugging: &[Station], step_length: f32, is_closed: bool, list: &mut Vec<Station>) -> Result {
        let Self { levels, edges } = self;
        let last = hugging[hugging.len() - 1];
        let extent = hugging.iter().fold(last.run, |most, station| most.max(station.point().abs().max_element()));
        let least_run = RESOLUTION * extent;
        let count = (libm::roundf(last.run / step_length.max(4.0 * least_run)) as usize).max(1);
        input::shape_size(count.saturating_mul(2).saturating_add(hugging.len()))?;
        let length = last.run / count as f32;
        let riser = (RISER_RUN * length).max(least_run);
        let at_run = |run: f32| {
            let leg = hugging[1..hugging.len() - 1].partition_point(|station| station.run <= run);
            let [from, to] = [&hugging[leg], &hugging[leg + 1]];
            from.towards(to, ((run - from.run) / (to.run - from.run)).min(1.0))
        };
        let within = |start: f32, end: f32| {
            let first = hugging.partition_point(|station| station.run <= start);
            &hugging[first..hugging.partition_point(|station| station.run < end).max(first)]
        };

        // A riser comes just before the edge of each step. One in a corner would be folded, so it moves past that.
        edges.clear();
        edges.push(0.0);
        let mut corners = hugging.iter().filter(|station| station.is_given).peekable();
        let room = |corner: &Station| CORNER_ROOM * corner.mitre + 3.0 * riser;
        for step in 1..count {
            let mut edge = step as f32 * length;
            while let Some(corner) = corners.next_if(|corner| corner.run - room(corner) < edge) {
                edge = edge.max(corner.run + room(corner));
            }
            if edge > edges[edges.len() - 1] + length / 4.0 && edge < last.run - length / 4.0 {
                edges.push(edge);
            }
        }
        edges.push(last.run);

        levels.clear();
        levels.extend(edges.windows(2).map(|ends| {
            let at_ends = at_run(ends[0]).knot.point.y.max(at_run(ends[1]).knot.point.y);
            within(ends[0], ends[1]).iter().fold(at_ends, |level, station| level.max(station.knot.point.y))
        }));
        let last_step = levels.len() - 1;
        if is_closed {
            // One step runs through the seam.
            levels[0] = levels[0].max(levels[last_step]);
            levels[last_step] = levels[0];
        }

        list.clear();
        list.push(hugging[0].at_height(levels[0]));
        for (step, &level) in levels.iter().enumerate() {
            let next_level = levels.get(step + 1).copied().unwrap_or(level);
            if next_level == level && step < last_step {
                continue;
            }
            let start = list[list.len() - 1].run;
            let end = edges[step + 1];
            list.extend(within(start + riser, end - 2.0 * riser).iter().map(|station| station.at_height(level)));
            if step < last_step {
                list.extend([at_run(end - riser).at_height(level), at_run(end).at_height(next_level)]);
            }
        }
        list.push(last.at_height(levels[last_step]));
        Ok(())
    }
}
