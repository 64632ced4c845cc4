//! Lays a graph's links on a ground, so that those which meet agree on the height.
//!
//! Each link is first laid alone, as a single path is. Graded roads are then raised to meet, on platforms that clear the
//! ground.
//!
//! A link is laid again, and the ground round a node measured again, only if it or that ground has changed.

use super::links::Graph;
use super::platforms::{Platforms, platform_radius};
use crate::error::Result;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{Matcher, Results, refill};
use crate::extrude::laying::{Course, Laying, Stations};
use crate::extrude::spine::{MwFrameMode, Spine};
use crate::ground::{Digest, Draper, Grade};
use crate::limits::{MW_MAX_NETWORK_POINTS, MW_MAX_NETWORK_STEPS};
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, hash};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::FRAC_1_SQRT_2;

/// A wall's foot is buried out to this many half widths from a node, which holds the mitres of most corners.
const CORNER_REACH: f32 = 2.0;
/// What is laid along a link depends on the ground out to this many half widths: a mitre, and the width beyond it.
const LINK_REACH: f32 = 5.0;
/// Each link adds this to the limit on steps.
const STEPS_PER_LINK: u64 = 256;

/// The shapes in which the ground is measured, clockwise: round the end of a wall, and under a platform.
const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
const OCTAGON: [[f32; 2]; 8] = {
    let side = FRAC_1_SQRT_2;
    [[-side, -side], [-1.0, 0.0], [-side, side], [0.0, 1.0], [side, side], [1.0, 0.0], [side, -side], [0.0, -1.0]]
};

/// The least and greatest heights of the ground round some points, which are kept from one graph to the next.
#[derive(Default)]
struct Survey {
    /// Each point, and how far the shape reaches from it. One with no size has no heights.
    places: Vec<(Vec2, f32)>,
    matcher: Matcher,
    heights: Results<[f32; 2]>,
    corners: Vec<Vec2>,
    edges: Vec<[u32; 2]>,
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
    platforms: Platforms,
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

impl Survey {
    fn measure(&mut self, draper: &mut Draper, laying: &Laying, digest: &mut Digest, shape: &[[f32; 2]]) -> Result {
        let count = shape.len() as u32;
        refill(&mut self.edges, (0..count).map(|at| [at, (at + 1) % count]));
        let key = |&(center, radius): &(Vec2, f32)| {
            digest.add(&laying.field, [center; 2], radius, hash::floats(0, &[center.x, center.y, radius]))
        };
        self.matcher.begin().extend(self.places.iter().map(key));
        self.matcher.pair();
        self.heights.begin();
        for (at, &(center, radius)) in self.places.iter().enumerate() {
            let heights = match self.matcher.source(at) {
                Some(old) => self.heights.old.items[old],
                None if radius > 0.0 => {
                    refill(&mut self.corners, shape.iter().map(|&to| center + Vec2::from(to) * radius));
                    draper.drape(&laying.field, &self.corners, &self.edges)?;
                    draper
                        .patch
                        .heights
                        .iter()
                        .fold([f32::MAX, f32::MIN], |[least, most], &y| [least.min(y), most.max(y)])
                }
                None => [f32::MAX, f32::MIN],
            };
            self.heights.new.items.push(heights);
        }
        Ok(())
    }
}

/// Adds the heights that a link was given to those of the ground, at the stations that it has been laid with.
fn add_rises(given: &[Station], laid: &mut [Station], lift: f32) {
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
        let Station { point: Vec3 { y: rise, .. }, freedom, datum, .. } = given[leg].towards(&given[leg + 1], t);
        let station = &mut laid[at];
        let on_ground = station.point.y;
        station.freedom = freedom;
        station.point.y = on_ground.lerp(datum + lift, freedom.abs()) + rise;
        station.point.y += freedom.max(0.0) * (on_ground - station.point.y).max(0.0);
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
        graph.stations.clear();
        for laid in self.laid.new.iter() {
            graph.stations.items.extend_from_slice(laid);
            graph.stations.end_list();
        }
        if let Course::Raised(grade) | Course::Balanced(grade) = laying.course {
            let is_bed = matches!(laying.course, Course::Balanced(_));
            graph.measure_links();
            if !is_bed {
                self.clear_platforms(graph, laying, digest, rules)?;
            }
            self.platforms.level(graph, rules, grade.gradient, is_bed);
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
        refill(&mut self.end_ground.places, ends.map(|end| (end.plan(), CORNER_REACH * end.half_width)));
        self.end_ground.measure(&mut self.stations.draper, laying, digest, &SQUARE)?;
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
        let first = given[0];
        // A span only has to stay above the ground, if that, and will be straightened.
        let course = match laying.course {
            Course::Raised(grade) if first.layer > 0 => Some(Course::Raised(Grade { easing: 0.0, ..grade })),
            Course::Raised(_) | Course::Balanced(_) if first.layer != 0 => None,
            course => Some(course),
        };
        let Some(course) = course.filter(|_| spine.finish(false, MwFrameMode::Upright)) else {
            for &station in given {
                let height = laying.field.height(station.plan())? + laying.clearance.lift;
                laid.items.push(Station { point: station.point + Vec3::Y * height, ..station });
            }
            return Ok(());
        };

        stations.lay(spine, &Laying { course, ..*laying })?;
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
        if given.iter().any(|station| station.point.y != 0.0 || station.freedom != 0.0) {
            add_rises(given, laid, laying.clearance.lift);
        }
        if rules.is_road && matches!(laying.course, Course::Hugging) {
            // A track lies on the ground right across, and what follows it should lean as it does.
            for at in 0..laid.len() {
                let heading =
                    (laid[(at + 1).min(laid.len() - 1)].plan() - laid[at.max(1) - 1].plan()).normalize_or_zero();
                laid[at].bank =
                    laying.field.slope(laid[at].plan()).dot(-heading.perp()) * (1.0 - laid[at].freedom.abs());
            }
        }
        Ok(())
    }

    /// Puts each node at the least height that clears the ground under its platform.
    fn clear_platforms(&mut self, graph: &mut Graph, laying: &Laying, digest: &mut Digest, rules: &Rules) -> Result {
        let nodes = (0..).zip(&graph.nodes);
        let places = nodes.map(|(at, node)| (Vec3::from(node.position).xz(), platform_radius(graph, at, rules)));
        refill(&mut self.platform_ground.places, places);
        self.platform_ground.measure(&mut self.stations.draper, laying, digest, &OCTAGON)?;
        for (node, [_, highest]) in graph.nodes.iter_mut().zip(&self.platform_ground.heights.new.items) {
            node.position[1] = highest + laying.clearance.lift;
        }
        Ok(())
    }
}
