//! Plans again only the part of a network that an edit can have changed.
//!
//! What becomes of a leg depends only on the links within a *reach* of it, and on the chain that it is in. A wall's
//! texture also depends on the short sides before it. So a stretch or a junction is *stale* if it has a leg within reach
//! of a chain that has changed, or one whose texture follows from such a leg. All the others stay as they are.
//!
//! ```text
//!   +-----------------------+
//!   |  chosen links         |     They are planned as if there were no others, which is wrong near the rim.
//!   |   +---------------+   |
//!   |   | stale  ====   |   |     = has changed
//!   |   +---------------+   |
//!   +-----------------------+
//! ```
//!
//! Invariant: every link within reach of a stale part has been chosen, so that part is what a plan of the whole network
//! would make. A junction can be of any size, so this is checked afterwards, and more are chosen until it holds.

use super::holes::{OutlineCorner, rings_of};
use super::parts::Plan;
use super::planner::Planner;
use crate::error::Result;
use crate::extrude::junctions::graph::Graph;
use crate::extrude::junctions::rules::{Rules, resolution};
use crate::extrude::junctions::tools::{Matcher, Results, refill};
use crate::hash;
use crate::polygon::offset::MITER_LIMIT;
use crate::polygon::topology::Lists;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;

/// The reach holds this many kerb radii: two kerbs that share an edge, and two more that only touch, each 4 long.
const REACH_IN_KERBS: f32 = 16.0;
/// And this many of the greatest half width: two mitres or tapers of 4, and the margins of claims.
const REACH_IN_HALF_WIDTHS: f32 = 12.0;
/// And this many times the resolution, for the room that claims and cuts leave for rounding.
const REACH_IN_RESOLUTIONS: f32 = 128.0;
/// A wall's texture is mostly settled within this many legs of a junction.
const TEXTURE_HOPS: u32 = 4;
/// After so many choices that were too small, the whole network is planned.
const MOST_ROUNDS: u32 = 4;

/// What was last planned, and the memory for finding what has changed.
#[derive(Default)]
pub struct Reviser {
    links: Matcher,
    /// The centre line of each link in plan, and the box round it.
    lines: Results<Vec2>,
    link_boxes: Vec<Bounds>,
    reach: f32,
    /// How far a leg may stick out of the box round its centre line.
    overhang: f32,
    /// A part is stale if it has a leg in one of these.
    stale_boxes: Vec<Bounds>,
    stale: BoxIndex,
    /// Whether each link is to be planned. A chain is chosen whole.
    is_chosen: Vec<bool>,
    chosen: Vec<u32>,
    /// The boxes of the legs that the last search found.
    found: Vec<Bounds>,
    window: BoxIndex,
}

fn leg_boxes(line: &[Vec2]) -> impl Iterator<Item = Bounds> {
    line.windows(2).map(|leg| Bounds::of([leg[0], leg[1]]))
}

fn index(boxes: &[Bounds], margin: f32, index: &mut BoxIndex) {
    index.build(boxes.iter().map(|bounds| (0, bounds.grown(margin))));
}

impl Reviser {
    /// Makes all of the next plan stale.
    pub fn forget(&mut self) {
        self.links.forget();
    }

    /// The number of links in the last plan.
    pub fn planned_count(&self) -> usize {
        self.is_chosen.iter().filter(|&&is_chosen| is_chosen).count()
    }

    /// Plans the stale parts of a graph, and some round them. Returns the boxes in which a stale part has a leg, or
    /// nothing if the plan is of the whole network.
    pub fn revise(
        &mut self,
        graph: &Graph,
        rules: &Rules,
        outlines: &Lists<OutlineCorner>,
        planner: &mut Planner,
        plan: &mut Plan,
    ) -> Result<Option<&BoxIndex>> {
        let reach = self.compare(graph, rules, outlines);
        refill(&mut self.is_chosen, graph.links.iter().map(|_| false));
        self.chosen.clear();
        let is_most = |count: usize| 2 * count > graph.links.len();
        if !is_most(self.links.arrivals().count() + self.links.departures().count() / 2) {
            self.find_changes(graph, reach);
            let change_count = self.stale_boxes.len();
            refill(&mut self.found, self.stale_boxes.iter().copied());
            // The legs that are stale, those that meet them at a junction, and what is within reach of these.
            let mut hops = if rules.is_road { 1 } else { 1 + TEXTURE_HOPS };
            for _ in 0..MOST_ROUNDS {
                self.choose_near_found(graph, self.overhang);
                (0..hops).for_each(|_| self.choose_near_found(graph, 0.0));
                self.choose_near_found(graph, reach + self.overhang);
                if is_most(self.chosen.len()) {
                    break;
                }
                planner.plan(graph, &self.is_chosen, rules, outlines, plan)?;
                self.stale_boxes.truncate(change_count);
                if self.is_enough(graph, rules, planner, plan, reach) {
                    return Ok(Some(&self.stale));
                }
                hops *= 2;
            }
        }
        self.is_chosen.fill(true);
        planner.plan(graph, &self.is_chosen, rules, outlines, plan).map(|()| None)
    }

    /// Pairs the links with those of the last plan. Returns a reach that holds for both.
    fn compare(&mut self, graph: &Graph, rules: &Rules, outlines: &Lists<OutlineCorner>) -> f32 {
        let keys = self.links.begin();
        self.lines.begin();
        self.link_boxes.clear();
        let mut half_width = 0.0_f32;
        let mut path_start = (u32::MAX, Vec2::ZERO);
        for (link, stations) in graph.links.iter().zip(graph.stations.iter()) {
            // Paths are told apart by where they start, since their numbers shift.
            if path_start.0 != link.path {
                path_start = (link.path, stations[0].plan());
            }
            let [from, to] = [link.from, link.to].map(|node| u64::from(graph.nodes[node as usize].arm_count == 2));
            let key = hash::mix(bytemuck::cast(path_start.1), from << 1 | to);
            keys.push(stations.iter().fold(key, |key, station| station.hash(station.distance, key)));
            half_width = stations.iter().fold(half_width, |most, station| most.max(station.half_width));
            self.lines.new.items.extend(stations.iter().map(|station| station.plan()));
            self.lines.new.end_list();
            self.link_boxes.push(Bounds::of(stations.iter().map(|station| station.plan())));
        }
        add_openings(graph, outlines, keys);
        self.links.pair();

        let all = self.link_boxes.iter().fold(Bounds::of([Vec2::ZERO]), |all, &bounds| all.union(bounds));
        let rounding = resolution(all.min.abs().max(all.max.abs()).max_element() + half_width);
        self.overhang = MITER_LIMIT * half_width + REACH_IN_RESOLUTIONS * rounding;
        let reach =
            REACH_IN_KERBS * rules.kerb_radius + REACH_IN_HALF_WIDTHS * half_width + REACH_IN_RESOLUTIONS * rounding;
        reach.max(std::mem::replace(&mut self.reach, reach))
    }

    /// Chooses the chains that have changed, and makes stale all within reach of them or of a link that has gone.
    fn find_changes(&mut self, graph: &Graph, reach: f32) {
        for link in self.links.arrivals() {
            choose_chain(graph, link, &mut self.is_chosen, &mut self.chosen);
        }
        let gone = self.links.departures().map(|link| &self.lines.old[link]);
        let changed = self.chosen.iter().map(|&link| &self.lines.new[link as usize]);
        refill(&mut self.stale_boxes, gone.chain(changed).flat_map(leg_boxes).map(|bounds| bounds.grown(reach)));
    }

    /// Chooses the links that have a leg within a margin of those that were found. Those legs are then the found ones.
    fn choose_near_found(&mut self, graph: &Graph, margin: f32) {
        index(&self.found, margin, &mut self.window);
        self.found.clear();
        let all = self.window.bounds();
        for (link, _) in self.link_boxes.iter().enumerate().filter(|(_, bounds)| bounds.meets(all)) {
            let count = self.found.len();
            self.found.extend(leg_boxes(&self.lines.new[link]).filter(|&bounds| self.window.meets(bounds)));
            if self.found.len() > count {
                choose_chain(graph, link, &mut self.is_chosen, &mut self.chosen);
            }
        }
    }

    /// Finds the stale parts of a plan of the chosen links, and returns whether they had all that they depend on.
    fn is_enough(&mut self, graph: &Graph, rules: &Rules, planner: &mut Planner, plan: &Plan, reach: f32) -> bool {
        index(&self.stale_boxes, 0.0, &mut self.stale);
        if !rules.is_road {
            planner.fitter.add_shifted(&plan.strands, &self.stale, &mut self.stale_boxes);
            index(&self.stale_boxes, 0.0, &mut self.stale);
        }
        let mut is_sure = true;
        self.found.clear();
        for part in plan.parts_in(Some(&self.stale)) {
            for leg in plan.spans_of(part).iter().flat_map(|span| span.legs()) {
                self.found.push(plan.strands.leg(leg).bounds());
                is_sure &= rules.is_road || !plan.strands.is_unsure[plan.strands.owners[leg] as usize];
            }
        }
        let count = self.chosen.len();
        self.choose_near_found(graph, reach);
        is_sure && self.chosen.len() == count
    }
}

/// Folds each outline of an opening into the key of each link that it lies along.
fn add_openings(graph: &Graph, outlines: &Lists<OutlineCorner>, keys: &mut [u64]) {
    for (path, corners) in outlines.iter().enumerate().filter(|(_, corners)| !corners.is_empty()) {
        let links = graph.links_of(path);
        let starts = &graph.stations.offsets()[links.start + 1..links.end];
        let starts_before = |x: f32| starts.partition_point(|&start| graph.stations.items[start as usize].distance < x);
        for ring in rings_of(corners) {
            let Bounds { min, max } = Bounds::of(ring.iter().map(|corner| corner.point));
            let hash = ring.iter().fold(0, |hash, corner| hash::mix(hash, bytemuck::cast(corner.point)));
            for key in &mut keys[links.start + starts_before(min.x)..=links.start + starts_before(max.x)] {
                *key = hash::mix(*key, hash);
            }
        }
    }
}

/// Chooses a link, and those that carry on from it through nodes with two arms.
fn choose_chain(graph: &Graph, link: usize, is_chosen: &mut [bool], chosen: &mut Vec<u32>) {
    let mut next = chosen.len();
    if !std::mem::replace(&mut is_chosen[link], true) {
        chosen.push(link as u32);
    }
    while let Some(&link) = chosen.get(next) {
        next += 1;
        let link = &graph.links[link as usize];
        for arms in [link.from, link.to].map(|node| graph.arms_of(node)).into_iter().filter(|arms| arms.len() == 2) {
            let unchosen = arms.iter().filter(|arm| !std::mem::replace(&mut is_chosen[arm.link as usize], true));
            chosen.extend(unchosen.map(|arm| arm.link));
        }
    }
}
