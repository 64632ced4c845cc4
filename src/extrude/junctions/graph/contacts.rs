//! Finds where centre lines touch or cross at the same level.
//!
//! ```text
//!     |            |              \   /           |
//!   --+--        --o--          ---\-/---     ====|====   the other's width
//!     |                                       ----:----
//!   crossing     an end          a touch       an end that falls short
//! ```
//!
//! The contacts between two paths depend on those two alone, so they are kept while both stay as they are.

use crate::compact_sort::{self, Sorter};
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::rules::{Rules, is_same_level};
use crate::extrude::junctions::station::Station;
use crate::extrude::junctions::tools::{Matcher, Results, refill};
use crate::pair_budget::PairBudget;
use crate::polygon::segment::{crossing, nearest_fraction};
use crate::polygon::topology::Lists;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;

/// An end that falls short is carried on for at most this many times the gap that it may have: to about 15 degrees.
const LONGEST_EXTENSION: f32 = 4.0;
/// A path meets itself only where the way round is this many times the distance that may be bridged.
const LEAST_DETOUR: f32 = 4.0;

/// A place on a centre line: a fraction of the way from a station to the next.
#[derive(Clone, Copy)]
pub struct Place {
    pub leg: u32,
    pub t: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Crossing,
    /// An inner point of a path is within the snapping distance of another.
    Touch,
    /// So is an end.
    End,
    /// An end is further off, but on or beside the other's width.
    Short,
    /// The end of a road has that of another ahead of it, within the same distance.
    Gap,
}

#[derive(Clone, Copy)]
pub struct Contact {
    pub kind: Kind,
    /// The station of one path that touches, or that starts the leg that crosses.
    pub station: u32,
    /// The fraction of that leg.
    pub t: f32,
    /// The place on the other path.
    pub target: Place,
    /// The station's path, and the other.
    paths: [u32; 2],
    /// How far the station is from the other path.
    gap: f32,
}

/// The contacts among some lines, and the memory for finding them.
#[derive(Default)]
pub struct Contacts {
    /// In order of the other path, and then of the station.
    pub list: Vec<Contact>,
    kept: Vec<Contact>,
    found: Vec<Contact>,
    /// The legs of the paths that have changed, and then those of others near them.
    legs: Vec<(u32, Bounds)>,
    index: BoxIndex,
    sorter: Sorter,
}

impl Place {
    pub fn station(self, lines: &Lists<Station>) -> Station {
        let from = &lines.items[self.leg as usize];
        if self.t > 0.0 { from.towards(&lines.items[self.leg as usize + 1], self.t) } else { *from }
    }
}

impl Contact {
    fn key(&self) -> u64 {
        u64::from(self.paths[1]) << 32 | u64::from(self.station)
    }
}

/// The number and the box of each leg of a path that has a length in plan.
fn legs_of(lines: &Lists<Station>, path: usize, snap: f32) -> impl Iterator<Item = (u32, Bounds)> {
    let legs = (lines.range(path).start as u32..).zip(lines[path].windows(2));
    legs.filter(|(_, ends)| ends[0].plan() != ends[1].plan()).map(move |(leg, ends)| {
        let reach = ends[0].half_width.max(ends[1].half_width) + snap;
        (leg, Bounds::of([ends[0].plan(), ends[1].plan()]).grown(reach))
    })
}

impl Contacts {
    /// Brings the list up to date. `paths` pairs the new lines with the old.
    pub fn find(&mut self, all_lines: &Results<Station>, paths: &Matcher, rules: &Rules) -> Result {
        let Rules { snap, is_road, .. } = *rules;
        let lines = &all_lines.new;
        self.keep_unchanged(all_lines, paths);
        let Self { found, index, legs, .. } = self;
        refill(legs, paths.arrivals().flat_map(|path| legs_of(lines, path, snap)));
        index.build(legs.iter().copied());
        let changed_count = legs.len();
        for path in (0..lines.count()).filter(|&path| changed_count > 0 && paths.source(path).is_some()) {
            legs.extend(legs_of(lines, path, snap).filter(|&(_, bounds)| index.meets(bounds)));
        }
        if legs.len() > changed_count {
            index.build(legs.iter().copied());
        }

        let has_changed = |leg: usize| paths.source(lines.items[leg].path as usize).is_none();
        found.clear();
        let mut budget = PairBudget::for_network(lines.items.len());
        let is_complete = index.pairs(&mut |a, b| {
            let count = found.len();
            if a + 1 != b && (has_changed(a) || has_changed(b)) {
                Search { lines, snap, is_road, found }.test_legs(a, b);
            }
            budget.spend(found.len() - count)
        });
        ensure!(is_complete, LimitExceeded, "the paths meet each other too often. Is the snapping distance too great?");
        self.keep_the_best(lines);
        Ok(())
    }

    /// Moves the contacts between paths that have not changed from the list to `kept`, with their new numbers.
    fn keep_unchanged(&mut self, lines: &Results<Station>, paths: &Matcher) {
        let renumbered = |contact: Contact| {
            let [old_own, old_other] = contact.paths.map(|path| path as usize);
            let [own, other] = [paths.target(old_own)?, paths.target(old_other)?];
            let moved =
                |station: u32, old: usize, new: usize| station - lines.old.offsets()[old] + lines.new.offsets()[new];
            Some(Contact {
                station: moved(contact.station, old_own, own),
                target: Place { leg: moved(contact.target.leg, old_other, other), ..contact.target },
                paths: [own as u32, other as u32],
                ..contact
            })
        };
        refill(&mut self.kept, self.list.drain(..).filter_map(renumbered));
    }

    /// Makes the list of what was kept and what was found. Where paths run together, many stations are near, and only
    /// the nearest of each run counts.
    fn keep_the_best(&mut self, lines: &Lists<Station>) {
        let Self { list, kept, found, sorter, .. } = self;
        let other_path = |contact: &Contact| contact.paths[1];
        sorter.sort(found, Contact::key);
        // The order must owe nothing to that of the search, which depends on what else was searched.
        for ties in found.chunk_by_mut(|a, b| a.key() == b.key()).filter(|ties| ties.len() > 1) {
            compact_sort::unstable_by_key(ties, |contact| (contact.target.leg, contact.kind as u8));
        }
        let mut waiting = &kept[..];
        for (at, contact) in found.iter().enumerate() {
            let is_exact = contact.gap <= lines.items[contact.station as usize].resolution();
            let reach = u32::from(contact.kind == Kind::Touch && !is_exact);
            let is_rival = |other: &&Contact| {
                other_path(other) == other_path(contact) && other.station.abs_diff(contact.station) <= reach
            };
            let rank =
                |contact: &Contact| (contact.kind == Kind::Gap, contact.gap, contact.station, contact.target.leg);
            let wins = |other: &Contact| {
                let counts = match other.kind {
                    Kind::Crossing => reach > 0,
                    _ => other.paths[0] == contact.paths[0],
                };
                counts && rank(other) < rank(contact)
            };
            let is_kept = match contact.kind {
                // A crossing is listed from both of its legs, so that it outranks the touches of both.
                Kind::Crossing => contact.station < contact.target.leg,
                _ => {
                    let mut earlier = found[..at].iter().rev().take_while(is_rival);
                    !earlier.any(wins) && !found[at + 1..].iter().take_while(is_rival).any(wins)
                }
            };
            if is_kept {
                let earlier;
                (earlier, waiting) = waiting.split_at(waiting.partition_point(|other| other.key() < contact.key()));
                list.extend_from_slice(earlier);
                list.push(*contact);
            }
        }
        list.extend_from_slice(waiting);
    }
}

struct Search<'a> {
    lines: &'a Lists<Station>,
    snap: f32,
    is_road: bool,
    found: &'a mut Vec<Contact>,
}

impl Search<'_> {
    fn test_legs(&mut self, a: usize, b: usize) {
        let stations = &self.lines.items;
        let ends = |leg: usize| [stations[leg].plan(), stations[leg + 1].plan()];
        let resolution = [a, a + 1, b, b + 1].map(|at| stations[at].resolution()).into_iter().fold(0.0, f32::max);
        // Legs that cross within rounding of a station touch there instead.
        let crossed = crossing(ends(a), ends(b), resolution);
        for (side, [leg, other]) in [[a, b], [b, a]].into_iter().enumerate() {
            let crossed = crossed.map(|fractions| [fractions[side], fractions[1 - side]]);
            if let Some([t, other_t]) = crossed {
                let target = Place { leg: other as u32, t: other_t };
                let paths = [stations[leg].path, stations[other].path];
                self.add(Contact { kind: Kind::Crossing, station: leg as u32, t, target, paths, gap: 0.0 }, 0.0);
            }
            let line = self.lines.range(stations[leg].path as usize);
            for [station, neighbor] in [[leg, leg + 1], [leg + 1, leg]] {
                let is_end = station == line.start || station + 1 == line.end;
                if is_end || station == leg {
                    let probe = Probe { station, neighbor, is_end, other, resolution };
                    self.test_station(&probe, crossed.map(|fractions| fractions[1]));
                }
            }
        }
    }

    /// `crossed` is the fraction of the other leg at which the station's own leg crosses it.
    fn test_station(&mut self, probe: &Probe, crossed: Option<f32>) {
        let stations = &self.lines.items;
        let point = stations[probe.station].plan();
        let [from, to] = [&stations[probe.other], &stations[probe.other + 1]];
        let leg = [from.plan(), to.plan()];
        let point_at = |t: f32| leg[0] + (leg[1] - leg[0]) * t;
        let nearest = nearest_fraction(leg, point);
        let gap = point.distance(point_at(nearest));
        let snap = self.snap + probe.resolution;
        let reach = snap + from.half_width + (to.half_width - from.half_width) * nearest;

        let (kind, t, bridged) = if gap <= snap && !probe.is_end {
            (Kind::Touch, nearest, snap)
        } else if gap <= snap {
            // An end that overshoots goes back to the crossing, so that its leg keeps its direction.
            (Kind::End, crossed.filter(|&t| point.distance(point_at(t)) <= reach).unwrap_or(nearest), snap)
        } else if gap <= reach && probe.is_end {
            let onward = (point - stations[probe.neighbor].plan()).normalize_or_zero();
            let extension = [point, point + onward * (reach * LONGEST_EXTENSION)];
            match crossing(extension, leg, -probe.resolution) {
                Some([_, t]) => (Kind::Short, t, reach),
                None if self.is_road && self.is_facing_end(probe, nearest, onward) => (Kind::Gap, nearest, reach),
                None => return,
            }
        } else {
            return;
        };
        let target = Place { leg: probe.other as u32, t };
        let paths = [stations[probe.station].path, from.path];
        self.add(Contact { kind, station: probe.station as u32, t: 0.0, target, paths, gap }, bridged);
    }

    /// Whether a fraction of the other leg is the end of its path, lies ahead of the station, and faces it.
    fn is_facing_end(&self, probe: &Probe, t: f32, onward: Vec2) -> bool {
        let stations = &self.lines.items;
        let line = self.lines.range(stations[probe.other].path as usize);
        let [end, neighbor] = match t {
            ..=0.0 if probe.other == line.start => [probe.other, probe.other + 1],
            1.0.. if probe.other + 2 == line.end => [probe.other + 1, probe.other],
            _ => return false,
        };
        let gap = stations[end].plan() - stations[probe.station].plan();
        gap.dot(onward) > 0.0 && gap.dot(stations[end].plan() - stations[neighbor].plan()) < 0.0
    }

    /// Adds a contact, unless it is a bridge or only the same path a little further on.
    fn add(&mut self, contact: Contact, bridged: f32) {
        let own = Place { leg: contact.station, t: contact.t }.station(self.lines);
        let other = contact.target.station(self.lines);
        let is_next_door = own.path == other.path && (own.distance - other.distance).abs() <= LEAST_DETOUR * bridged;
        if !is_next_door && is_same_level(own.levels(), other.levels()) {
            self.found.push(contact);
        }
    }
}

/// A station, and a leg of another path to test it against.
struct Probe {
    station: usize,
    /// The other end of the station's own leg.
    neighbor: usize,
    is_end: bool,
    other: usize,
    resolution: f32,
}
