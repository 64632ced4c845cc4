//! Brings roads that were graded apart to one height where they meet.
//!
//! The roads' stations form a graph, in which each link allows a greatest rise. Links run along each road, and between
//! stations whose beds overlap. The least heights above the given ones that every link allows are their upper Lipschitz
//! envelope, which Dijkstra's algorithm finds. Each station takes the mean of that and the lower envelope. A road that
//! meets no other keeps to its gradient already, and so keeps its heights.

use crate::compact_sort;
use crate::ensure;
use crate::error::Result;
use crate::pair_budget::PairBudget;
use crate::polygon::{Bounds, BoxIndex};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Roads whose directions are nearer than this cosine run together, and may climb. Others cross on the level.
pub const TOGETHER_COSINE: f32 = 0.87;
/// Stations meet within this many times the sum of their half widths, which takes in the corners of a square crossing.
const REACH: f32 = 1.5;
/// Only stations that are this many half widths apart are tested for crossings. Those between are held by the gradient,
/// to within a centimetre on a road 6 wide. Testing all of a densely drawn road would cost the square of its density.
const LEAST_SPACING: f32 = 1.0 / 16.0;
/// Tested stations of one road that are no more than this many apart are neighbours, and not a crossing.
const NEIGHBOURS: usize = 16;

/// One station of a road. Those of a road follow each other, about a half width apart.
#[derive(Clone, Copy, Debug)]
pub struct BedStation {
    pub road: usize,
    pub point: Vec2,
    /// Zero for a platform, which takes its height from the roads that cross it.
    pub direction: Vec2,
    pub height: f32,
    pub half_width: f32,
    /// The greatest rise for a unit of run, or none if the height must stay.
    pub gradient: Option<f32>,
}

impl BedStation {
    pub fn is_platform(&self) -> bool {
        self.direction == Vec2::ZERO
    }
}

/// From one station to another, with the most that the height may change.
#[derive(Clone, Copy)]
struct Link {
    from: u32,
    to: u32,
    rise: f32,
}

impl Link {
    fn both_ways(from: u32, to: u32, rise: f32) -> [Self; 2] {
        [Self { from, to, rise }, Self { from: to, to: from, rise }]
    }
}

/// Changes the heights so that the roads meet.
pub fn level_crossings(stations: &mut [BedStation]) -> Result {
    let mut links = link_crossings(stations)?;
    if links.is_empty() {
        return Ok(());
    }
    for (at, pair) in (0..).zip(stations.windows(2)).filter(|(_, pair)| pair[0].road == pair[1].road) {
        if let Some(gradient) = pair[0].gradient {
            let rise = gradient * pair[0].point.distance(pair[1].point);
            links.extend(Link::both_ways(at, at + 1, rise));
        }
    }
    compact_sort::unstable_by_key(&mut links, |link| (link.from, link.to));
    let has_no_say = |station: &BedStation| station.is_platform() && station.gradient.is_some();
    let envelope = |sense: f32| {
        let height = |station: &BedStation| if has_no_say(station) { f32::MAX } else { sense * station.height };
        lower_envelope(stations.iter().map(height).collect(), &links)
    };
    let lower = envelope(1.0);
    let negated_upper = envelope(-1.0);
    for (at, station) in stations.iter_mut().enumerate().filter(|&(at, _)| lower[at] < f32::MAX) {
        station.height = (lower[at] - negated_upper[at]) / 2.0;
    }
    Ok(())
}

/// Links the stations that meet, both ways.
fn link_crossings(stations: &[BedStation]) -> Result<Vec<Link>> {
    let tested = space_out(stations);
    let reach_of = |&at: &u32| {
        let station = &stations[at as usize];
        Bounds::of([station.point]).grown(REACH * station.half_width)
    };
    let mut index = BoxIndex::default();
    index.build((0..).zip(tested.iter().map(reach_of)));

    let mut links = Vec::new();
    let mut budget = PairBudget::for_beds(tested.len());
    let is_complete = index.pairs(&mut |earlier, later| {
        let [from, to] = [tested[earlier], tested[later]];
        let [a, b] = [&stations[from as usize], &stations[to as usize]];
        let are_neighbours = a.road == b.road && later - earlier <= NEIGHBOURS;
        if !are_neighbours && let Some(rise) = rise_between(a, b) {
            links.extend(Link::both_ways(from, to, rise));
        }
        // A link costs little more than the test that found it, so it is not charged as an overlap.
        budget.spend(0)
    });
    ensure!(
        is_complete,
        LimitExceeded,
        "hundreds of roads lie on top of each other: are their widths in the same units as their points?"
    );
    Ok(links)
}

/// The numbers of the stations that are to be tested: those whose heights may change, at the least spacing or more.
fn space_out(stations: &[BedStation]) -> Vec<u32> {
    let mut tested: Vec<u32> = Vec::new();
    for (at, station) in (0..).zip(stations).filter(|(_, station)| station.gradient.is_some()) {
        let is_too_near = |&last: &u32| {
            let last = &stations[last as usize];
            last.road == station.road && last.point.distance(station.point) < LEAST_SPACING * station.half_width
        };
        if !tested.last().is_some_and(is_too_near) {
            tested.push(at);
        }
    }
    tested
}

/// The most that the heights of two stations may differ, if they meet.
fn rise_between(a: &BedStation, b: &BedStation) -> Option<f32> {
    let distance = a.point.distance(b.point);
    let reach = if a.is_platform() || b.is_platform() { 1.0 } else { REACH };
    if (a.is_platform() && b.is_platform()) || distance > reach * (a.half_width + b.half_width) {
        return None;
    }
    let run_together = a.direction.dot(b.direction).abs() > TOGETHER_COSINE;
    Some(if run_together { a.gradient?.max(b.gradient?) * distance } else { 0.0 })
}

/// Lowers heights as little as the links allow. Those are in order of their starts.
fn lower_envelope(mut heights: Vec<f32>, links: &[Link]) -> Vec<f32> {
    // The bits of a float that is not negative sort as it does.
    let least = heights.iter().copied().fold(f32::MAX, f32::min);
    let rank = |height: f32| (height - least).abs().to_bits();
    let mut waiting: BinaryHeap<_> = heights.iter().map(|&height| rank(height)).zip(0..).map(Reverse).collect();
    while let Some(Reverse((queued_rank, from))) = waiting.pop() {
        let height = heights[from as usize];
        // A station that has been lowered since it was queued has had its turn.
        if queued_rank != rank(height) {
            continue;
        }
        let first = links.partition_point(|link| link.from < from);
        for &Link { to, rise, .. } in links[first..].iter().take_while(|link| link.from == from) {
            if height + rise < heights[to as usize] {
                heights[to as usize] = height + rise;
                waiting.push(Reverse((rank(height + rise), to)));
            }
        }
    }
    heights
}
