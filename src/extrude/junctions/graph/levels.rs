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
//!
//! A link is laid again, and the ground round a node measured again, only if it or that ground has changed.

use super::links::Graph;
use crate::compact_sort::{self, key_of};
use crate::error::Result;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{Matcher, Results, refill};
use crate::extrude::laying::{Course, Laying, Stations};
use crate::extrude::spine::{MwFrameMode, Spine};
use crate::ground::{Digest, Draper};
use crate::limits::{MW_MAX_NETWORK_POINTS, MW_MAX_NETWORK_STEPS};
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, hash};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BinaryHeap;

/// A platform reaches this many kerb radii beyond a road's edge, which holds the kerbs of most oblique junctions too.
const PLATFORM_KERBS: f32 = 2.0;
/// A wall's foot is buried out to this many half widths from a node, which holds the mitres of most corners.
const CORNER_REACH: f32 = 2.0;
/// What is laid along a link depends on the ground out to this many half widths: a mitre, and the width beyond it.
const LINK_REACH: f32 = 5.0;
/// Each link adds this to the limit on steps.
const STEPS_PER_LINK: u64 = 256;

/// The least and greatest heights of the ground in some squares, which are kept from one graph to the next.
#[derive(Default)]
struct Survey {
    /// The middle of each square, and half of its side. One with no size has no heights.
    squares: Vec<(Vec2, f32)>,
    matcher: Matcher,
    heights: Results<[f32; 2]>,
}

/// The memory for laying a graph on a ground.
#[derive(Default)]
pub struct Leveller {
    spine: Spine,
    points: Vec<[f32; 3]>,
    stations: Stations,
    links: Matcher,
    /// Each link as it is laid alone.
    laid: Results<Station>,
    platform_ground: Survey,
    end_ground: Survey,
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

/// Refuses too many steps before any is made.
fn check_steps(graph: &Graph, laying: &Laying) -> Result {
    let Course::Stepped(length) = laying.course else { return Ok(()) };
    let run: f64 = graph.stations.iter().map(|stations| f64::from(run_of(stations))).sum();
    let most = u64::from(MW_MAX_NETWORK_STEPS) + STEPS_PER_LINK * graph.links.len() as u64;
    ensure!(
        run <= most as f64 * f64::from(length),
        LimitExceeded,
        "the walls would have more than {most} steps. Is a point far away, or the step length too small?"
    );
    Ok(())
}

/// The least and greatest heights of the ground in a square.
fn heights_around(draper: &mut Draper, laying: &Laying, center: Vec2, radius: f32) -> Result<[f32; 2]> {
    let square = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|to| center + Vec2::from(to) * radius);
    draper.drape(&laying.field, &square, &[[0, 1], [1, 2], [2, 3], [3, 0]])?;
    Ok(draper.patch.heights.iter().fold([f32::MAX, f32::MIN], |[least, most], &y| [least.min(y), most.max(y)]))
}

impl Survey {
    fn measure(&mut self, draper: &mut Draper, laying: &Laying, digest: &mut Digest) -> Result {
        let key = |&(center, radius): &(Vec2, f32)| {
            digest.add(&laying.field, [center; 2], radius, hash::floats(0, &[center.x, center.y, radius]))
        };
        self.matcher.begin().extend(self.squares.iter().map(key));
        self.matcher.pair();
        self.heights.begin();
        for (at, &(center, radius)) in self.squares.iter().enumerate() {
            let heights = match self.matcher.source(at) {
                Some(old) => self.heights.old.items[old],
                None if radius > 0.0 => heights_around(draper, laying, center, radius)?,
                None => [f32::MAX, f32::MIN],
            };
            self.heights.new.items.push(heights);
        }
        Ok(())
    }
}

/// Adds the heights that a link was given to those of the ground, at the stations that it has been laid with.
fn add_rises(given: &[Station], laid: &mut [Station]) {
    let mut leg = 0;
    let mut along = 0.0;
    for at in 0..laid.len() {
        let length = |leg: usize| given[leg].plan().distance(given[leg + 1].plan());
        along += laid[at.max(1) - 1].plan().distance(laid[at].plan());
        while leg + 2 < given.len() && along >= length(leg) {
            along -= length(leg);
            leg += 1;
        }
        let t = if at + 1 == laid.len() { 1.0 } else { along / length(leg).max(LEAST_LENGTH) };
        let rise = given[leg].towards(&given[leg + 1], t).point.y;
        let station = &mut laid[at];
        station.point.y += rise;
        station.depth += if station.depth > 0.0 { rise.max(0.0) } else { 0.0 };
    }
}

impl Leveller {
    /// Has all of the next graph laid afresh.
    pub fn forget(&mut self) {
        self.links.forget();
        self.platform_ground.matcher.forget();
        self.end_ground.matcher.forget();
    }

    /// Lays the links, whose own heights count from the ground. The laying's span is that of a path of the usual width.
    pub fn lay(&mut self, graph: &mut Graph, laying: &Laying, digest: &mut Digest, rules: &Rules) -> Result {
        check_steps(graph, laying)?;
        self.stations.draper.begin(&laying.field, laying.clearance.tolerance);
        self.links.begin().extend(graph.stations.iter().map(|stations| {
            stations.windows(2).fold(stations[0].hash(0.0, 0), |key, leg| {
                let reach = LINK_REACH * leg[0].half_width.max(leg[1].half_width);
                digest.add(&laying.field, [leg[0].plan(), leg[1].plan()], reach, leg[1].hash(0.0, key))
            })
        }));
        self.links.pair();
        self.laid.begin();
        graph.nodes.iter_mut().for_each(|node| node.position[1] = f32::MIN);
        for (number, (link, stations)) in graph.links.iter().zip(graph.stations.iter()).enumerate() {
            match self.links.source(number) {
                Some(old) => self.laid.reuse(old).iter_mut().for_each(|station| station.path = link.path),
                None => {
                    self.lay_link(stations, laying, rules).map_err(|error| error.within("path", link.path as usize))?
                }
            }
            self.laid.new.end_list();
            let most = MW_MAX_NETWORK_POINTS as usize;
            let count = self.laid.new.items.len();
            ensure!(count <= most, LimitExceeded, "on its ground, the network passes the limit of {most} points");
            let laid = &self.laid.new[number];
            for (node, end) in [(link.from, laid[0]), (link.to, laid[laid.len() - 1])] {
                let height = &mut graph.nodes[node as usize].position[1];
                *height = height.max(end.point.y);
            }
        }
        if let Course::Raised(grade) = laying.course {
            self.find_platforms(graph, laying, digest, rules)?;
            self.spread_heights(graph, grade.gradient);
            self.raise_links(graph, grade.gradient);
        } else {
            graph.stations.clear();
            for laid in self.laid.new.iter() {
                graph.stations.items.extend_from_slice(laid);
                graph.stations.end_list();
            }
        }
        if let Some(footing) = laying.footing {
            self.bury_ends(graph, laying, digest, footing)?;
        }
        graph.measure_links();
        Ok(())
    }

    /// Sinks the foot at each end of a link, which knew nothing of the corner there.
    fn bury_ends(&mut self, graph: &mut Graph, laying: &Laying, digest: &mut Digest, footing: f32) -> Result {
        let ends = graph.stations.iter().flat_map(|stations| [stations[0], stations[stations.len() - 1]]);
        refill(&mut self.end_ground.squares, ends.map(|end| (end.plan(), CORNER_REACH * end.half_width)));
        self.end_ground.measure(&mut self.stations.draper, laying, digest)?;
        for (link, heights) in self.end_ground.heights.new.items.chunks(2).enumerate() {
            let range = graph.stations.range(link);
            for (end, [lowest, _]) in [range.start, range.end - 1].into_iter().zip(heights) {
                let end = &mut graph.stations.items[end];
                end.depth = end.depth.max(end.point.y - lowest + footing + laying.clearance.tolerance);
            }
        }
        Ok(())
    }

    /// Adds a link's stations to the list that is being made.
    fn lay_link(&mut self, given: &[Station], laying: &Laying, rules: &Rules) -> Result {
        let Self { spine, points, stations, laid: Results { new: laid, .. }, .. } = self;
        let usual_half_width = laying.span[1];
        refill(points, given.iter().map(|station| station.point.with_y(0.0).into()));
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
            laid.items.extend([first, last].map(|end| Station { point: end.point + Vec3::Y * height, ..end }));
            return Ok(());
        }

        stations.lay(spine, laying)?;
        let start = laid.items.len();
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
        let laid = &mut laid.items[start..];
        if given.iter().any(|station| station.point.y != 0.0) {
            add_rises(given, laid);
        }
        if rules.is_road && matches!(laying.course, Course::Hugging) {
            // A track lies on the ground right across, and what follows it should lean as it does.
            for at in 0..laid.len() {
                let heading =
                    (laid[(at + 1).min(laid.len() - 1)].plan() - laid[at.max(1) - 1].plan()).normalize_or_zero();
                laid[at].bank = laying.field.slope(laid[at].plan()).dot(-heading.perp());
            }
        }
        Ok(())
    }

    /// Gives each junction a platform that holds its kerbs, and raises it clear of the ground.
    fn find_platforms(&mut self, graph: &mut Graph, laying: &Laying, digest: &mut Digest, rules: &Rules) -> Result {
        refill(&mut self.platforms, graph.nodes.iter().map(|_| 0.0));
        for (link, stations) in graph.links.iter().zip(self.laid.new.iter()) {
            for (node, end) in [(link.from, stations[0]), (link.to, stations[stations.len() - 1])] {
                if graph.nodes[node as usize].arm_count > 2 {
                    let radius = &mut self.platforms[node as usize];
                    *radius = radius.max(end.half_width + PLATFORM_KERBS * rules.kerb_radius);
                }
            }
        }
        let centers = graph.nodes.iter().map(|node| Vec3::from(node.position).xz());
        refill(&mut self.platform_ground.squares, centers.zip(self.platforms.iter().copied()));
        self.platform_ground.measure(&mut self.stations.draper, laying, digest)?;
        for (node, [_, highest]) in graph.nodes.iter_mut().zip(&self.platform_ground.heights.new.items) {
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
                let run = run_of(&self.laid.new[arm.link as usize]);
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
        for (link, laid) in graph.links.iter().zip(self.laid.new.iter()) {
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
