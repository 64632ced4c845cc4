//! Makes strands from links.
//!
//! Links are chained through every node that has just two arms, so a street in many pieces is one street. A chain is
//! then broken wherever a mitre cannot join its legs: at a change of size, a very sharp corner, or a leg so short that
//! its inner edge would run backwards.

use super::section::{Facing, LEFT, Leg, RIGHT, Rim, SHORTEST_EDGE, Section};
use super::strands::{LONGEST_MITRE, Strands};
use crate::compact_sort::{Sorter, key_of};
use crate::extrude::junctions::graph::{Graph, MwNetworkArm};
use crate::extrude::junctions::rules::{Rules, resolution};
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{NONE, refill};
use crate::extrude::style::HARD_TURN_COSINE;
use crate::polygon::offset::MwJoin;
use crate::polygon::segment::nearest_fraction;
use glam::Vec2;

/// Two roads that meet end to end are one street if the tangent of half their turn is below this: 45 degrees.
const STREET_TURN: f32 = 0.414;
/// A corner gets a round or bevelled join if the tangent of half its turn is above this: 30 degrees.
const JOINED_TURN: f32 = 0.267;
/// Sizes that differ by less than this part are the same.
const SAME_SIZE: f32 = 1e-3;
/// A station that is in the way of a mitre is left out if that moves the line by less than this part of its half width.
const SPARE_STATION: f32 = 0.04;

/// A corner of a chain. It has two stations where links meet, or where the path steps straight up.
#[derive(Clone, Copy)]
struct Joint {
    arriving: Station,
    leaving: Station,
    /// The hub at which the chain is broken, or `NONE`.
    hub: u32,
}

/// The memory for making strands.
#[derive(Default)]
pub struct Chainer {
    joints: Vec<Joint>,
    is_used: Vec<bool>,
    /// The hub of each arm. The graph's nodes have the first numbers.
    arm_hubs: Vec<u32>,
    hub_count: u32,
    /// The arms, hub by hub.
    order: Vec<u32>,
    sorter: Sorter,
}

impl Joint {
    fn plan(&self) -> Vec2 {
        self.leaving.plan()
    }

    fn changes_size(&self) -> bool {
        let [a, b] = [&self.arriving, &self.leaving];
        let step = SAME_SIZE * a.half_width + resolution(a.point.y.abs());
        (a.half_width - b.half_width).abs() > SAME_SIZE * a.half_width
            || (a.height - b.height).abs() > SAME_SIZE * a.height
            || (a.bank - b.bank).abs() > SAME_SIZE
            || (a.point.y - b.point.y).abs() > step
    }
}

/// The tangent of half the turn at the middle one of three joints. It is positive to the left.
fn half_turn([before, at, after]: [&Joint; 3]) -> f32 {
    let arriving = (at.plan() - before.plan()).normalize_or_zero();
    let leaving = (after.plan() - at.plan()).normalize_or_zero();
    ((leaving - arriving).length() / (leaving + arriving).length()).copysign(arriving.perp_dot(leaving))
}

impl Chainer {
    /// Replaces the strands with those of the chosen links.
    pub fn build(&mut self, graph: &Graph, is_chosen: &[bool], rules: &Rules, strands: &mut Strands) {
        strands.sections.clear();
        strands.owners.clear();
        strands.is_loop.clear();
        self.arm_hubs.clear();
        self.hub_count = graph.nodes.len() as u32;
        refill(&mut self.is_used, is_chosen.iter().map(|&is_chosen| !is_chosen));
        for link in 0..graph.links.len() as u32 {
            if !self.is_used[link as usize] {
                let is_loop = self.gather(graph, link);
                self.drop_spare_joints(rules);
                self.add_chain(is_loop, rules, strands);
            }
        }
        let lacks_links = |&hub: &u32| {
            (hub as usize) < graph.nodes.len() && graph.arms_of(hub).iter().any(|arm| !is_chosen[arm.link as usize])
        };
        refill(&mut strands.is_unsure, self.arm_hubs.chunks(2).map(|hubs| hubs.iter().any(lacks_links)));
        self.find_hubs(strands);
    }

    /// Makes the joints those of the chain that holds a link, in that link's direction. Returns whether it is a loop.
    fn gather(&mut self, graph: &Graph, link: u32) -> bool {
        let own = MwNetworkArm { link, node: graph.links[link as usize].to, is_reversed: 0 };
        let mut back = graph.turned(own);
        let mut is_loop = false;
        while let Some(next) = graph.next_in_street(back).filter(|_| !is_loop) {
            is_loop = next.link == link;
            back = next;
        }

        self.joints.clear();
        let mut arm = graph.turned(back);
        loop {
            self.is_used[arm.link as usize] = true;
            let stations = &graph.stations[arm.link as usize];
            for at in 0..stations.len() {
                let station = if arm.is_reversed == 0 { stations[at] } else { stations[stations.len() - 1 - at] };
                self.push(Station { bank: if arm.is_reversed == 0 { station.bank } else { -station.bank }, ..station });
            }
            match graph.next_in_street(arm).filter(|next| !self.is_used[next.link as usize]) {
                Some(next) => arm = next,
                None => break,
            }
        }

        let last = self.joints.len() - 1;
        if is_loop {
            self.joints[0].arriving = self.joints[last].arriving;
            self.joints[last] = self.joints[0];
        } else {
            self.joints[0].hub = back.node;
            self.joints[last].hub = arm.node;
        }
        is_loop
    }

    fn push(&mut self, station: Station) {
        match self.joints.last_mut() {
            Some(last) if last.plan().distance(station.plan()) <= 2.0 * SHORTEST_EDGE * station.resolution() => {
                last.leaving = Station { point: last.leaving.point.with_y(station.point.y), ..station };
            }
            _ => self.joints.push(Joint { arriving: station, leaving: station, hub: NONE }),
        }
    }

    /// Leaves out joints that add nothing to the line, and lie within the mitre of a corner beside them.
    fn drop_spare_joints(&mut self, rules: &Rules) {
        let joints = &mut self.joints;
        if joints.len() < 4 {
            return;
        }
        let mut kept = 1;
        for at in 1..joints.len() - 1 {
            let [before, joint, after] = [&joints[kept - 1], &joints[at], &joints[at + 1]];
            let is_within = |corner: [&Joint; 3]| {
                let reach = half_turn(corner).abs().min(LONGEST_MITRE) * corner[1].leaving.half_width;
                corner[1].plan().distance(joint.plan()) <= reach * (1.0 + SPARE_STATION)
            };
            let is_in_the_way = (kept > 1 && is_within([&joints[kept - 2], before, joint]))
                || joints.get(at + 2).is_some_and(|next| is_within([joint, after, next]));
            let is_spare = || {
                let t = nearest_fraction([before.plan(), after.plan()], joint.plan());
                let without = before.leaving.towards(&after.arriving, t);
                let with = &joint.leaving;
                let error = without.point.distance(with.point)
                    + (without.half_width - with.half_width).abs()
                    + (without.height - with.height).abs();
                // On a ground, the line must not sink, nor its foot rise.
                let loss = (without.levels()[0] - with.levels()[0]).max(0.0) * f32::from(with.depth > 0.0)
                    + (with.point.y - without.point.y).max(0.0);
                let is_needed = rules.has_ground && loss > SAME_SIZE * with.half_width;
                error <= SPARE_STATION * with.half_width
                    && !is_needed
                    && !joint.changes_size()
                    && joint.arriving.layer == with.layer
                    && without.freedom == with.freedom
                    && joint.arriving.color == with.color
                    && (joint.arriving.path == with.path || rules.is_road)
                    && before.plan().distance(after.plan()) > before.plan().distance(joint.plan())
            };
            if !(is_in_the_way && is_spare()) {
                joints[kept] = joints[at];
                kept += 1;
            }
        }
        joints[kept] = joints[joints.len() - 1];
        joints.truncate(kept + 1);
    }

    /// How far the mitre at a joint reaches along its legs, as a part of the half width. A break has none.
    fn mitre(&self, at: usize) -> f32 {
        let joints = &self.joints;
        let last = joints.len() - 1;
        if joints[at].hub != NONE {
            return 0.0;
        }
        let before = if at == 0 { last - 1 } else { at - 1 };
        half_turn([&joints[before], &joints[at], &joints[if at == last { 1 } else { at + 1 }]])
    }

    fn break_at(&mut self, at: usize) {
        let last = self.joints.len() - 1;
        // Only a loop has ends that are not broken yet, and they are one joint.
        for twin in if at == 0 || at == last { [0, last] } else { [at, at] } {
            self.joints[twin].hub = self.hub_count;
        }
        self.hub_count += 1;
    }

    /// Breaks the chain at the sharper end of a leg that folds. Returns whether it did.
    fn mend_leg(&mut self, leg: usize) -> bool {
        let [from, to] = [&self.joints[leg], &self.joints[leg + 1]];
        let reaches = [self.mitre(leg) * from.leaving.half_width, self.mitre(leg + 1) * to.leaving.half_width];
        let shortest_edge = from.plan().distance(to.plan()) - (reaches[0] + reaches[1]).abs();
        let folds = shortest_edge < SHORTEST_EDGE * from.leaving.resolution() && reaches != [0.0; 2];
        if folds {
            self.break_at(leg + usize::from(reaches[1].abs() > reaches[0].abs()));
        }
        folds
    }

    fn add_chain(&mut self, is_loop: bool, rules: &Rules, strands: &mut Strands) {
        let last = self.joints.len() - 1;
        if last < 1 + usize::from(is_loop) {
            return;
        }
        for at in 0..last {
            let joint = &self.joints[at];
            let joins_paths = joint.arriving.path != joint.leaving.path;
            let sharpest = match joint.leaving.join {
                MwJoin::Bevel | MwJoin::Round => JOINED_TURN,
                MwJoin::Miter if rules.is_road && joins_paths => STREET_TURN,
                MwJoin::Miter => LONGEST_MITRE,
            };
            if joint.hub == NONE && (joint.changes_size() || self.mitre(at).abs() > sharpest) {
                self.break_at(at);
            }
        }
        // A break takes a mitre away from the legs on both sides, which can fold the one behind.
        let mut leg = 0;
        while last > 1 && leg < last + usize::from(is_loop) {
            leg = if self.mend_leg(leg % last) { (leg % last).saturating_sub(1) } else { leg + 1 };
        }

        let first_break = self.joints.iter().position(|joint| joint.hub != NONE);
        if let Some(first_break) = first_break.filter(|&at| at > 0) {
            self.joints[..last].rotate_left(first_break);
            self.joints[last] = self.joints[0];
        }
        let mut start = 0;
        for end in 1..=last {
            if end == last || self.joints[end].hub != NONE {
                self.add_strand(start, end, rules, strands);
                start = end;
            }
        }
    }

    fn add_strand(&mut self, start: usize, end: usize, rules: &Rules, strands: &mut Strands) {
        let joints = &self.joints;
        let is_loop = joints[start].hub == NONE;
        let first = strands.sections.items.len();
        let leg_from = |at: usize| (joints[at + 1].plan() - joints[at].plan()).normalize_and_length();
        let mut distance = 0.0;
        for at in start..=end {
            let joint = &joints[at];
            let (heading, run) = if at < end { leg_from(at) } else { (Vec2::ZERO, 0.0) };
            let mut section = if is_loop && at == end {
                strands.sections.items[first]
            } else if at == end {
                section_at(&joint.arriving, -leg_from(at - 1).0.perp())
            } else {
                let depth =
                    if joint.hub == NONE { joint.arriving.depth.max(joint.leaving.depth) } else { joint.leaving.depth };
                // A track that is beside no span has no datum.
                let datum = if joint.leaving.datum == 0.0 { joint.arriving.datum } else { joint.leaving.datum };
                section_at(&Station { depth, datum, ..joint.leaving }, -heading.perp() - heading * self.mitre(at))
            };
            section.facings[0].color = joint.arriving.color;
            section.facings[1].color = joint.leaving.color;
            let v = joints[start].leaving.distance + distance as f32;
            let path = joint.leaving.path;
            let path_distances = [joint.leaving.distance, joints[end.min(at + 1)].arriving.distance];
            let layer = joint.leaving.layer.min(joints[end.min(at + 1)].arriving.layer);
            strands.sections.items.push(Section { distance, heading, run, v, path, path_distances, layer, ..section });
            distance += f64::from(run);
        }
        let sections = &mut strands.sections.items[first..];
        shade(sections, is_loop);
        measure_edges(sections, rules.uv_size.y);
        strands.owners.extend(sections.iter().map(|_| strands.is_loop.len() as u32));
        strands.sections.end_list();
        strands.is_loop.push(is_loop);
        self.arm_hubs.extend([joints[start].hub, joints[end].hub]);
    }

    /// Lists the arms of each hub, in order of angle.
    fn find_hubs(&mut self, strands: &mut Strands) {
        let Self { arm_hubs, order, sorter, .. } = self;
        let count = arm_hubs.len() as u32;
        refill(&mut strands.neighbors, (0..count).map(|arm| [arm ^ 1; 2]));
        strands.hubs.clear();
        refill(order, (0..count).filter(|&arm| arm_hubs[arm as usize] != NONE));
        sorter.sort(order, |&arm| {
            // A pseudo-angle, which rises from -2 to 2 anticlockwise.
            let Vec2 { x, y } = strands.arm(arm).heading;
            key_of(arm_hubs[arm as usize], (1.0 - x / (x.abs() + y.abs())).copysign(y))
        });
        for arms in order.chunk_by(|&a, &b| arm_hubs[a as usize] == arm_hubs[b as usize]) {
            for (at, &arm) in arms.iter().enumerate() {
                strands.neighbors[arm as usize] = [1, arms.len() - 1].map(|step| arms[(at + step) % arms.len()]);
            }
            strands.hubs.items.extend_from_slice(arms);
            strands.hubs.end_list();
        }
    }
}

/// A cross-section whose right rim is `right` times the half width from the centre.
fn section_at(station: &Station, right: Vec2) -> Section {
    let Station { half_width, bank, join, freedom, datum, .. } = *station;
    let rim = |offset: f32| Rim {
        point: station.plan() + right * offset,
        levels: station.levels().map(|level| level + bank * offset),
        u: 0.0,
    };
    Section {
        rims: [rim(-half_width), rim(half_width)],
        center: station.plan(),
        half_width,
        join,
        freedom,
        datum,
        ..Section::default()
    }
}

/// Gives each cross-section its facings. Those of a gentle corner are the mean of its two legs'.
fn shade(sections: &mut [Section], is_loop: bool) {
    let last = sections.len() - 1;
    let mut arriving = Leg::at(sections, if is_loop { last - 1 } else { 0 }).facing(1.0);
    for at in 0..=last {
        let leaving = if at < last || is_loop { Leg::at(sections, at % last).facing(0.0) } else { arriving };
        let direction = |facing: &Facing, level: usize| facing.heading.extend(facing.rises[level]).normalize_or_zero();
        let is_gentle = |level: usize| direction(&arriving, level).dot(direction(&leaving, level)) > HARD_TURN_COSINE;
        let mut facings = [arriving, leaving];
        if arriving != leaving && is_gentle(1) && arriving.heading.dot(leaving.heading) > HARD_TURN_COSINE {
            let heading = (arriving.heading + leaving.heading).normalize();
            facings = [Facing {
                heading,
                edges: [LEFT, RIGHT].map(|side| (arriving.edges[side] + leaving.edges[side]).normalize_or(heading)),
                rises: [0, 1].map(|level| (arriving.rises[level] + leaving.rises[level]) / 2.0),
                color: leaving.color,
            }; 2];
        }
        for (kept, facing) in sections[at].facings.iter_mut().zip(facings) {
            *kept = Facing { color: kept.color, ..facing };
        }
        // A track that comes free of the ground takes more and more of its own slope.
        let comes_free = at < last && sections[at].freedom != sections[at + 1].freedom;
        arriving = if comes_free { Leg::at(sections, at).facing(1.0) } else { leaving };
    }
}

/// Sets each rim's texture coordinate from the length of its edge. It rises to the right, as seen from outside.
fn measure_edges(sections: &mut [Section], repeat_length: f32) {
    for (side, sense) in [(LEFT, -1.0), (RIGHT, 1.0)] {
        let mut length = 0.0;
        let mut previous = sections[0].rims[side].point;
        for rim in sections.iter_mut().map(|section| &mut section.rims[side]) {
            length += f64::from(std::mem::replace(&mut previous, rim.point).distance(rim.point));
            rim.u = sense * length as f32 / repeat_length;
        }
    }
}
