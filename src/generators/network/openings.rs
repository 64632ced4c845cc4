//! Places openings along the courses of their paths. A path whose course and openings are as they were keeps its own.

use super::course::Course;
use super::lines::LineMaker;
use super::style::MwNetworkStyle;
use crate::error::Result;
use crate::extrude::Laying;
use crate::extrude::junctions::{Graph, Matcher, OutlineCorner, Results};
use crate::extrude::openings::{Cutter, MwOpening, MwOpeningFrame, PlainPoint};
use crate::limits::MW_MAX_NETWORK_OPENING_CORNERS;
use crate::{ensure, hash};
use glam::{DVec2, Vec2};

/// Each link adds this to the limit on the corners of openings.
const CORNERS_PER_LINK: usize = 1024;

/// The outlines and the frames of each path's openings. There are no lists if no path has any.
#[derive(Default)]
pub struct OpeningPlacer {
    pub outlines: Results<OutlineCorner>,
    pub frames: Results<MwOpeningFrame>,
    pub paths: Matcher,
    cutter: Cutter,
    course: Course,
    wall: Vec<PlainPoint>,
}

fn hash_opening(hash: u64, opening: &MwOpening) -> u64 {
    let MwOpening { distance, width, bottom, top, shape, anchor, repeat, count, spacing, path: _ } = *opening;
    let choices = u64::from(count) << 32 | (shape as u64) << 16 | (anchor as u64) << 8 | repeat as u64;
    hash::floats(hash::mix(hash, choices), &[distance, width, bottom, top, spacing])
}

impl OpeningPlacer {
    /// Replaces the outlines and the frames.
    pub fn place(
        &mut self,
        openings: &[MwOpening],
        lines: &LineMaker,
        graph: &Graph,
        style: &MwNetworkStyle,
        laying: Option<&Laying>,
    ) -> Result {
        let Self { outlines, frames, paths, cutter, course, wall } = self;
        let floor = |point: Vec2| {
            let laying = laying.filter(|laying| laying.runs_above_ground())?;
            Some(laying.field.height(point).ok()? + laying.clearance.lift)
        };
        cutter.begin(openings)?;
        let count = if openings.is_empty() { 0 } else { lines.options.len() };
        paths.begin().extend((0..count).map(|path| {
            if !cutter.has_any(path) || !course.trace(lines, graph, path, style) {
                return 0;
            }
            // A frame holds the number of its opening.
            let add = |hash: u64, number: u32| hash_opening(hash::mix(hash, number.into()), &openings[number as usize]);
            cutter.numbers_in(path).fold(course.hash(), add)
        }));
        paths.pair();

        let most = MW_MAX_NETWORK_OPENING_CORNERS as usize + CORNERS_PER_LINK * graph.links.len();
        outlines.begin();
        frames.begin();
        for path in 0..count {
            if let Some(old) = paths.source(path) {
                outlines.reuse(old);
                frames.reuse(old);
            } else if cutter.has_any(path) && course.trace(lines, graph, path, style) {
                course.make_wall(wall);
                let mut add = |ring: &[DVec2]| {
                    if outlines.new.items.len() > most {
                        return;
                    }
                    for lap in [Some(0.0), course.lap].into_iter().flatten() {
                        outlines.new.items.extend(ring.iter().enumerate().map(|(at, corner)| OutlineCorner {
                            point: (corner + DVec2::X * f64::from(lap - course.lead)).as_vec2(),
                            is_last: at + 1 == ring.len(),
                        }));
                    }
                };
                cutter.visit_outlines(openings, path, (wall, &floor), &mut add, &mut frames.new.items)?;
            }
            let is_within = outlines.new.items.len() <= most;
            ensure!(is_within, LimitExceeded, "the openings have more than {most} corners. Is a point far away?");
            outlines.new.end_list();
            frames.new.end_list();
        }
        Ok(())
    }
}
