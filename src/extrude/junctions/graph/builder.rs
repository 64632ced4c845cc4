//! Gathers contacts into nodes, and cuts the paths there into links.
//!
//! Each end of a path, and each side of a contact, is a *mark*. A *bond* says that two marks should be one node: the
//! two sides of a contact, or near neighbours along a path. The shortest bonds are made first, as in Kruskal's
//! algorithm. A bond is refused if its nodes have grown apart, so a row of tiny pieces does not collapse to a point.

use super::contacts::{Contact, Contacts, Kind, Place};
use super::links::{Graph, MwNetworkLink, MwNetworkNode};
use crate::compact_sort::{Sorter, key_of};
use crate::error::Result;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{DisjointSets, Matcher, NONE, Results, refill};
use crate::polygon::topology::Lists;
use glam::Vec3;

#[derive(Clone, Copy)]
struct Mark {
    path: u32,
    place: Place,
    station: Station,
    /// A node lies at the mark of the highest standing.
    standing: Standing,
    /// The half width of a road that crosses here. A dead end on that width has overshot.
    overshoot: f32,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    End,
    NearEnd,
    Through,
}

/// The memory for making graphs.
#[derive(Default)]
pub struct GraphBuilder {
    contacts: Contacts,
    /// The two ends of each path, then the rest.
    marks: Vec<Mark>,
    /// The marks' numbers, path by path and in order along each.
    order: Vec<u32>,
    bonds: Vec<[u32; 2]>,
    /// For each end, whether it has found something to meet.
    is_met: Vec<bool>,
    sets: DisjointSets,
    /// The node of each set's root, once a link has reached it.
    nodes: Vec<u32>,
    sorter: Sorter,
}

impl GraphBuilder {
    /// Replaces the graph. Each line has no stations or at least two, and a loop's last repeats its first.
    /// `paths` pairs the lines with those of the last graph.
    pub fn build(&mut self, lines: &Results<Station>, paths: &Matcher, rules: &Rules, graph: &mut Graph) -> Result {
        graph.clear();
        self.contacts.find(lines, paths, rules)?;
        let lines = &lines.new;
        self.mark_ends(lines);
        self.mark_contacts(lines, rules, graph);
        self.bond_neighbors(lines, rules.snap);
        self.make_bonds(rules.snap);
        refill(&mut self.nodes, self.marks.iter().map(|_| NONE));
        for at in 1..self.order.len() {
            let ends = [self.order[at - 1], self.order[at]];
            if self.marks[ends[0] as usize].path == self.marks[ends[1] as usize].path {
                self.add_link(lines, rules, ends, graph);
            }
        }
        graph.find_arms();
        graph.measure_links();
        Ok(())
    }

    fn mark_ends(&mut self, lines: &Lists<Station>) {
        self.marks.clear();
        self.bonds.clear();
        self.is_met.clear();
        for path in 0..lines.count() {
            let range = lines.range(path);
            let line = &lines[path];
            for (at, station) in [(range.start, line.first()), (range.end.saturating_sub(1), line.last())] {
                let place = Place { leg: at as u32, t: 0.0 };
                let station = station.copied().unwrap_or_default();
                self.marks.push(Mark { path: path as u32, place, station, standing: Standing::End, overshoot: 0.0 });
            }
            let is_loop = line.first().map(|first| first.point) == line.last().map(|last| last.point);
            self.is_met.extend([is_loop; 2]);
            if is_loop {
                self.bonds.push([2 * path as u32, 2 * path as u32 + 1]);
            }
        }
    }

    fn mark_contacts(&mut self, lines: &Lists<Station>, rules: &Rules, graph: &mut Graph) {
        let snap = rules.snap;
        // An end that falls short is carried on only if it meets nothing nearer, and turns aside only as a last resort.
        let round_of = |kind: Kind| match kind {
            Kind::Crossing | Kind::Touch | Kind::End => 0,
            Kind::Short => 1,
            Kind::Gap => 2,
        };
        let has_layers = rules.bridges_crossings || lines.items.iter().any(|station| station.layer != 0);
        let last_round = self.contacts.list.iter().map(|contact| round_of(contact.kind)).max().unwrap_or(0);
        for round in 0..=last_round {
            for at in 0..self.contacts.list.len() {
                let contact = self.contacts.list[at];
                if round_of(contact.kind) != round || (has_layers && passes_by(lines, &contact, rules, graph)) {
                    continue;
                }
                let own = self.mark_at(lines, Place { leg: contact.station, t: contact.t }, snap);
                if matches!(contact.kind, Kind::End | Kind::Short | Kind::Gap) {
                    let was_met = std::mem::replace(&mut self.is_met[own as usize], true);
                    if was_met && round > 0 {
                        continue;
                    }
                }
                let target = self.mark_at(lines, contact.target, snap);
                self.bonds.push([own, target]);
                if rules.is_road && contact.kind == Kind::Crossing {
                    self.marks[own as usize].overshoot = self.marks[target as usize].station.half_width;
                    self.marks[target as usize].overshoot = self.marks[own as usize].station.half_width;
                }
            }
        }
    }

    /// The number of an end's own mark, or of a new one.
    fn mark_at(&mut self, lines: &Lists<Station>, place: Place, snap: f32) -> u32 {
        let place = if place.t >= 1.0 { Place { leg: place.leg + 1, t: 0.0 } } else { place };
        let path = lines.items[place.leg as usize].path;
        let ends = [2 * path, 2 * path + 1];
        let is_here = |end: &u32| place.t == 0.0 && self.marks[*end as usize].place.leg == place.leg;
        ends.into_iter().find(is_here).unwrap_or_else(|| {
            let station = place.station(lines);
            let is_near = |end: u32| (self.marks[end as usize].station.distance - station.distance).abs() <= snap;
            let standing = if ends.into_iter().any(is_near) { Standing::NearEnd } else { Standing::Through };
            self.marks.push(Mark { path, place, station, standing, overshoot: 0.0 });
            self.marks.len() as u32 - 1
        })
    }

    fn bond_neighbors(&mut self, lines: &Lists<Station>, snap: f32) {
        let Self { marks, order, bonds, is_met, sorter, .. } = self;
        refill(order, (0..marks.len() as u32).filter(|&mark| !lines[marks[mark as usize].path as usize].is_empty()));
        sorter.sort(order, |&mark| {
            let place = marks[mark as usize].place;
            key_of(place.leg, place.t)
        });
        for pair in order.windows(2) {
            let [a, b] = [&marks[pair[0] as usize], &marks[pair[1] as usize]];
            // A path that is shorter than the snapping distance is not snapped away.
            let is_whole_path = a.standing == Standing::End && b.standing == Standing::End;
            let has_dead_end = pair.iter().any(|&mark| is_met.get(mark as usize) == Some(&false));
            let overshoot = a.overshoot.max(b.overshoot);
            // Nor is one that would be cut back from both of its ends.
            let length = marks[2 * a.path as usize + 1].station.distance - marks[2 * a.path as usize].station.distance;
            let reach = if has_dead_end && length > 2.0 * (snap + overshoot) { snap + overshoot } else { snap };
            let is_near = b.station.distance - a.station.distance <= reach + a.station.resolution();
            if a.path == b.path && is_near && !is_whole_path {
                bonds.push([pair[0], pair[1]]);
            }
        }
    }

    fn make_bonds(&mut self, snap: f32) {
        let Self { marks, bonds, sets, sorter, .. } = self;
        let station = |mark: u32| &marks[mark as usize].station;
        let gap = |[a, b]: [u32; 2]| station(a).plan().distance(station(b).plan());
        // The last term makes the choice the same whichever order the contacts were found in.
        let rank = |mark: u32| {
            let Mark { standing, station, place, .. } = marks[mark as usize];
            (standing, station.half_width, !key_of(place.leg, place.t))
        };
        sets.reset(marks.len());
        let mut bond_roots = |bond: [u32; 2], is_exact: bool| {
            let [a, b] = bond.map(|mark| sets.root(mark));
            if a != b && (is_exact || gap([a, b]) <= gap(bond) + snap + station(a).resolution()) {
                if rank(a) >= rank(b) { sets.join(a, b) } else { sets.join(b, a) }
            }
        };
        // Most bonds have no length. None of those is refused, so they need no order.
        bonds.retain(|&bond| {
            let is_exact = station(bond[0]).plan() == station(bond[1]).plan();
            if is_exact {
                bond_roots(bond, true);
            }
            !is_exact
        });
        sorter.sort(bonds, |&bond| key_of(0, gap(bond)));
        bonds.iter().for_each(|&bond| bond_roots(bond, false));
    }

    /// Adds the link between two marks that follow each other, unless snapping has left nothing of it.
    fn add_link(&mut self, lines: &Lists<Station>, rules: &Rules, ends: [u32; 2], graph: &mut Graph) {
        let roots = ends.map(|mark| self.sets.root(mark));
        let marks = ends.map(|mark| self.marks[mark as usize]);
        let centers = roots.map(|root| self.marks[root as usize].station.point);
        let [start, end] = [0, 1].map(|side| moved(marks[side].station, centers[side], rules));
        let moves = [marks[0].station.plan().distance(start.plan()), marks[1].station.plan().distance(end.plan())];
        let resolution = start.resolution().max(end.resolution());
        if roots[0] == roots[1] && end.distance - start.distance <= moves[0] + moves[1] + rules.snap + resolution {
            return;
        }

        // Stations that a moved end has passed, or nearly, would make the line double back.
        let past_last = marks[1].place.leg as usize + usize::from(marks[1].place.t > 0.0);
        let mut inner = lines.items.get(marks[0].place.leg as usize + 1..past_last).unwrap_or(&[]);
        let is_passed = |station: &Station, end: &Station, moved: f32| {
            moved > 0.0 && station.plan().distance(end.plan()) <= 2.0 * moved.min(rules.snap)
        };
        while inner.first().is_some_and(|first| is_passed(first, &start, moves[0])) {
            inner = &inner[1..];
        }
        while inner.last().is_some_and(|last| is_passed(last, &end, moves[1])) {
            inner = &inner[..inner.len() - 1];
        }
        graph.stations.items.push(start);
        graph.stations.items.extend_from_slice(inner);
        graph.stations.items.push(end);
        graph.stations.end_list();

        let [from, to] = [0, 1].map(|side| {
            let node = &mut self.nodes[roots[side] as usize];
            if *node == NONE {
                *node = graph.nodes.len() as u32;
                graph.nodes.push(MwNetworkNode { position: centers[side].into(), ..MwNetworkNode::default() });
            }
            *node
        });
        let path = marks[0].path;
        graph.links.push(MwNetworkLink { path, from, to, start: start.distance, end: end.distance, length: 0.0 });
    }
}

/// Returns whether a contact is between roads that do not meet there. If one passes over the other, it notes that.
///
/// Roads of different layers meet only where one ends on the other, as a bridge does on its approach.
fn passes_by(lines: &Lists<Station>, contact: &Contact, rules: &Rules, graph: &mut Graph) -> bool {
    let pair = [Place { leg: contact.station, t: contact.t }, contact.target].map(|place| place.station(lines));
    let has_one_layer = pair[0].layer == pair[1].layer;
    let passes_over = match contact.kind {
        Kind::Crossing => !has_one_layer || rules.bridges_crossings,
        Kind::Touch => !has_one_layer,
        Kind::Short => return !has_one_layer,
        Kind::End | Kind::Gap => false,
    };
    if passes_over {
        // Maps draw a bridge as a short line of its own, so within one layer the shorter path is the upper.
        let rank = |station: &Station| {
            let line = &lines[station.path as usize];
            (station.layer, line[0].distance - line[line.len() - 1].distance, station.distance)
        };
        graph.overpasses.push(if rank(&pair[0]) > rank(&pair[1]) { pair } else { [pair[1], pair[0]] });
    }
    passes_over
}

/// A station, moved to its node. A wall keeps a height that differs by more than the snapping distance.
fn moved(station: Station, node: Vec3, rules: &Rules) -> Station {
    let takes_height = rules.is_road || (station.point.y - node.y).abs() <= rules.snap;
    Station { point: if takes_height { node } else { node.with_y(station.point.y) }, ..station }
}
