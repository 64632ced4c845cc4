//! Places openings along the paths as the graph has them: snapped, on any ground, and with their junctions.

use crate::error::Result;
use crate::extrude::junctions::{Graph, MwNetworkArm, Outlines, Station};
use crate::extrude::openings::{Cutter, MwOpening, MwOpeningFrame, PlainPoint, PlainWall};
use crate::polygon::topology::Lists;
use glam::{DVec2, Vec2};

/// Walls that part at less than this sine, which is 15 degrees, run along each other and make no junction.
const ALONGSIDE_SINE: f32 = 0.26;

/// The outlines of a network's openings, and the memory for finding them.
#[derive(Default)]
pub struct OpeningPlacer {
    pub outlines: Outlines,
    cutter: Cutter,
    wall: Vec<PlainPoint>,
}

impl OpeningPlacer {
    /// Replaces the outlines, and adds each path's frames to `frames`, which is empty. `lines` are the paths before
    /// snapping.
    pub fn place(
        &mut self,
        openings: &[MwOpening],
        lines: &Lists<Station>,
        graph: &Graph,
        frames: &mut Lists<MwOpeningFrame>,
    ) -> Result {
        let Self { outlines, cutter, wall } = self;
        outlines.rings.clear();
        outlines.paths.clear();
        cutter.begin(openings)?;
        if openings.is_empty() {
            return Ok(());
        }
        let mut links = 0..0;
        for path in 0..lines.count() {
            let count = graph.links[links.end..].iter().take_while(|link| link.path as usize == path).count();
            links = links.end..links.end + count;
            if count > 0 && cutter.has_any(path) {
                wall.clear();
                links.clone().for_each(|link| add_link(graph, link, wall));

                // Distances count from the path's own start, so an opening stays put when that is carried on or cut back.
                let line = &lines[path];
                let heading = (line[1].plan() - line[0].plan()).normalize_or_zero();
                let start = (graph.stations[links.start][0].plan() - line[0].plan()).dot(heading);
                let mut add = |ring: &[DVec2]| {
                    outlines.rings.items.extend(ring.iter().map(|corner| corner.as_vec2()));
                    outlines.rings.end_list();
                    outlines.paths.push(path as u32);
                };
                cutter.visit_outlines(
                    openings,
                    path,
                    PlainWall { points: wall, start },
                    &mut add,
                    &mut frames.items,
                )?;
            }
            frames.end_list();
        }
        Ok(())
    }
}

/// Appends a link's points, with the junction at each of its ends.
fn add_link(graph: &Graph, link: usize, wall: &mut Vec<PlainPoint>) {
    let first = wall.len();
    for station in &graph.stations[link] {
        let size = Vec2::new(2.0 * station.half_width, station.height);
        wall.push(PlainPoint { origin: station.point, size, junction: 0.0 });
    }
    let ends = &graph.links[link];
    let forward = MwNetworkArm { link: link as u32, node: ends.to, is_reversed: 0 };
    let backward = MwNetworkArm { node: ends.from, is_reversed: 1, ..forward };
    let last = wall.len() - 1;
    let arriving = wall[first.saturating_sub(1)].junction;
    wall[first].junction = junction_reach(graph, ends.from, forward).max(arriving);
    wall[last].junction = junction_reach(graph, ends.to, backward);
}

/// How far along one of a node's arms the others reach: to where the last of their faces crosses its own.
fn junction_reach(graph: &Graph, node: u32, arm: MwNetworkArm) -> f32 {
    let (heading, half_width) = departure(graph, arm);
    let mut reach = 0.0_f32;
    for &other in graph.arms_of(node) {
        let (other_heading, other_half_width) = departure(graph, other);
        let sine = heading.perp_dot(other_heading).abs();
        // A node with two arms of one path is only a bend.
        let is_bend = graph.arms_of(node).len() == 2
            && graph.links[other.link as usize].path == graph.links[arm.link as usize].path;
        if sine > ALONGSIDE_SINE && !is_bend {
            reach = reach.max((other_half_width + half_width * heading.dot(other_heading)) / sine);
        }
    }
    reach
}

/// The direction in which an arm leaves its node, and its half width there.
#[inline(never)]
fn departure(graph: &Graph, arm: MwNetworkArm) -> (Vec2, f32) {
    let stations = &graph.stations[arm.link as usize];
    let last = stations.len() - 1;
    let [near, far] = if arm.is_reversed == 0 { [0, 1] } else { [last, last - 1] };
    ((stations[far].plan() - stations[near].plan()).normalize_or_zero(), stations[near].half_width)
}
