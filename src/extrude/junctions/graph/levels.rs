//! Lays a graph's links on a ground, so that those which meet agree on the height.
//!
//! Each link is first laid alone, as a single path is. Graded roads are then raised to meet. A junction gets a level
//! *platform* that clears the ground under it, and from each node the roads fall no faster than their gradient:
//!
//! ```text
//!            ____platform____
//!      _..-''       o        ''-.._      the least height that the node asks of its roads
//!   ...........________..............    the road as it was laid alone
//! ```

use super::links::Graph;
use crate::compact_sort;
use crate::error::Result;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{key_of, refill};
use crate::extrude::laying::{Course, Laying, Stations};
use crate::extrude::spine::{MwFrameMode, Spine};
use crate::ground::Draper;
use crate::polygon::topology::Lists;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BinaryHeap;

/// A platform reaches this many kerb radii beyond a road's edge, which holds the kerbs of most oblique junctions too.
const PLATFORM_KERBS: f32 = 2.0;
/// A wall's foot is buried out to this many half widths from a node, which holds the mitres of most corners.
const CORNER_REACH: f32 = 2.0;

/// The memory for laying a graph on a ground.
#[derive(Default)]
pub struct Leveller {
    spine: Spine,
    points: Vec<[f32; 3]>,
    stations: Stations,
    laid: Lists<Station>,
    /// The radius of each node's platform.
    platforms: Vec<f32>,
    /// Each entry is a height in its upper half, and a node in its lower.
    queue: BinaryHeap<u64>,
}

/// A station at another height, with any buried foot left where it was.
fn at_height(station: Station, height: f32) -> Station {
    let depth = if station.depth > 0.0 { station.depth + (height - station.point.y) } else { 0.0 };
    Station { point: station.point.with_y(height), depth, ..station }
}

fn run_of(stations: &[Station]) -> f32 {
    stations.windows(2).map(|leg| leg[0].plan().distance(leg[1].plan())).sum()
}

/// The least and greatest heights of the ground in a square.
fn heights_around(draper: &mut Draper, laying: &Laying, center: Vec2, radius: f32) -> Result<[f32; 2]> {
    let square = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|to| center + Vec2::from(to) * radius);
    draper.drape(&laying.field, &square, &[[0, 1], [1, 2], [2, 3], [3, 0]])?;
    Ok(draper.patch.heights.iter().fold([f32::MAX, f32::MIN], |[least, most], &y| [least.min(y), most.max(y)]))
}

impl Leveller {
    /// Lays the links. The laying's span is that of a path of the usual width.
    pub fn lay(&mut self, graph: &mut Graph, laying: &Laying, rules: &Rules) -> Result {
        self.stations.draper.begin(&laying.field, laying.clearance.tolerance);
        self.laid.clear();
        graph.nodes.iter_mut().for_each(|node| node.position[1] = f32::MIN);
        for (link, stations) in graph.links.iter().zip(graph.stations.iter()) {
            self.lay_link(stations, laying).map_err(|error| error.within("path", link.path as usize))?;
            let laid = &self.laid[self.laid.count() - 1];
            for (node, end) in [(link.from, laid[0]), (link.to, laid[laid.len() - 1])] {
                let height = &mut graph.nodes[node as usize].position[1];
                *height = height.max(end.point.y);
            }
        }
        if let Course::Raised(grade) = laying.course {
            self.find_platforms(graph, laying, rules)?;
            self.spread_heights(graph, grade.gradient);
            self.raise_links(graph, grade.gradient);
        } else {
            std::mem::swap(&mut graph.stations, &mut self.laid);
        }
        if let Some(footing) = laying.footing {
            self.bury_ends(graph, laying, footing)?;
        }
        graph.measure_links();
        Ok(())
    }

    /// Sinks the foot at each end of a link, which knew nothing of the corner there.
    fn bury_ends(&mut self, graph: &mut Graph, laying: &Laying, footing: f32) -> Result {
        for link in 0..graph.links.len() {
            let range = graph.stations.range(link);
            for end in [range.start, range.end - 1] {
                let end = &mut graph.stations.items[end];
                let [lowest, _] =
                    heights_around(&mut self.stations.draper, laying, end.plan(), CORNER_REACH * end.half_width)?;
                end.depth = end.depth.max(end.point.y - lowest + footing + laying.clearance.tolerance);
            }
        }
        Ok(())
    }

    fn lay_link(&mut self, given: &[Station], laying: &Laying) -> Result {
        let Self { spine, points, stations, laid, .. } = self;
        let usual_half_width = laying.span[1];
        refill(points, given.iter().map(|station| station.point.into()));
        let attributes = spine.begin(points);
        for (at, station) in given.iter().enumerate() {
            attributes.widths[at] = station.half_width / usual_half_width;
            attributes.heights[at] = station.height;
            attributes.rolls[at] = -libm::atanf(station.bank);
            attributes.colors[at] = station.color;
        }
        let [first, last] = [given[0], given[given.len() - 1]];
        if !spine.finish(false, MwFrameMode::Upright) {
            let height = laying.field.height(first.plan())? + laying.clearance.lift;
            laid.items.extend([first, last].map(|end| Station { point: end.point.with_y(height), ..end }));
            laid.end_list();
            return Ok(());
        }

        stations.lay(spine, laying)?;
        for station in &stations.list {
            let knot = station.knot;
            laid.items.push(Station {
                point: knot.point,
                half_width: knot.size.x * usual_half_width,
                height: knot.size.y,
                depth: if laying.footing.is_some() { knot.point.y - station.foot } else { 0.0 },
                bank: -libm::tanf(knot.roll),
                color: knot.color,
                ..first
            });
        }
        laid.end_list();
        Ok(())
    }

    /// Gives each junction a platform that holds its kerbs, and raises it clear of the ground.
    fn find_platforms(&mut self, graph: &mut Graph, laying: &Laying, rules: &Rules) -> Result {
        refill(&mut self.platforms, graph.nodes.iter().map(|_| 0.0));
        for (link, stations) in graph.links.iter().zip(self.laid.iter()) {
            for (node, end) in [(link.from, stations[0]), (link.to, stations[stations.len() - 1])] {
                if graph.nodes[node as usize].arm_count > 2 {
                    let radius = &mut self.platforms[node as usize];
                    *radius = radius.max(end.half_width + PLATFORM_KERBS * rules.kerb_radius);
                }
            }
        }
        let draper = &mut self.stations.draper;
        for (node, &radius) in graph.nodes.iter_mut().zip(&self.platforms).filter(|(_, radius)| **radius > 0.0) {
            let [_, highest] = heights_around(draper, laying, Vec3::from(node.position).xz(), radius)?;
            node.position[1] = node.position[1].max(highest + laying.clearance.lift);
        }
        Ok(())
    }

    /// Raises each node until no link need be steeper than the gradient: Dijkstra's algorithm, from the highest down.
    fn spread_heights(&mut self, graph: &mut Graph, gradient: f32) {
        let entry = |node: u32, height: f32| key_of(0, height) << 32 | u64::from(node);
        self.queue.clear();
        self.queue.extend((0..).zip(&graph.nodes).map(|(number, node)| entry(number, node.position[1])));
        while let Some(highest) = self.queue.pop() {
            let number = highest as u32;
            let node = graph.nodes[number as usize];
            if highest != entry(number, node.position[1]) {
                continue;
            }
            for arm in &graph.arms[node.first_arm as usize..][..node.arm_count as usize] {
                let run = run_of(&self.laid[arm.link as usize]);
                let level = self.level_runs([number, arm.node], run);
                let least = node.position[1] - gradient * (run - level[0] - level[1]);
                let height = &mut graph.nodes[arm.node as usize].position[1];
                if least > *height {
                    *height = least;
                    self.queue.push(entry(arm.node, least));
                }
            }
        }
    }

    /// How much of each end of a link is level. Platforms that are close leave half of it free to slope.
    fn level_runs(&self, nodes: [u32; 2], run: f32) -> [f32; 2] {
        nodes.map(|node| self.platforms[node as usize].min(run / 4.0))
    }

    fn raise_links(&mut self, graph: &mut Graph, gradient: f32) {
        graph.stations.clear();
        for (link, laid) in graph.links.iter().zip(self.laid.iter()) {
            let whole_run = run_of(laid);
            let level = self.level_runs([link.from, link.to], whole_run);
            let heights = [link.from, link.to].map(|node| graph.nodes[node as usize].position[1]);
            // Where each platform ends, and where a road that falls from it would meet a level one.
            let climbs = [heights[0] - laid[0].point.y, heights[1] - laid[laid.len() - 1].point.y];
            let feet = [level[0] + climbs[0] / gradient, whole_run - level[1] - climbs[1] / gradient];
            let mut bends = [level[0], whole_run - level[1], feet[0], feet[1]];
            compact_sort::unstable_by(&mut bends, f32::total_cmp);
            let raised = |station: Station, run: f32| {
                let from_start = heights[0] - gradient * (run - level[0]).max(0.0);
                let from_end = heights[1] - gradient * (whole_run - run - level[1]).max(0.0);
                at_height(station, station.point.y.max(from_start).max(from_end))
            };

            let stations = &mut graph.stations.items;
            stations.push(at_height(laid[0], heights[0]));
            let mut run = 0.0;
            for leg in laid.windows(2) {
                let length = leg[0].plan().distance(leg[1].plan());
                // A station nearer to a corner than this could fold its mitre.
                let room = leg[0].half_width;
                for bend in bends.into_iter().filter(|bend| (run + room..run + length - room).contains(bend)) {
                    stations.push(raised(leg[0].towards(&leg[1], (bend - run) / length), bend));
                }
                run += length;
                stations.push(raised(leg[1], run));
            }
            stations.pop();
            stations.push(at_height(laid[laid.len() - 1], heights[1]));
            graph.stations.end_list();
        }
    }
}
