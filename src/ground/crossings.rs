//! Brings roads that were graded apart to one height where they meet.
//!
//! The roads' stations form a graph, in which each link allows a greatest rise. Links run along each road, and between
//! stations whose beds overlap. The least heights above the given ones that every link allows are their upper Lipschitz
//! envelope, which Dijkstra's algorithm finds. Each station takes the mean of that and the lower envelope. A road that
//! meets no other keeps to its gradient already, and so keeps its heights.

use crate::compact_sort;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Roads whose directions are nearer than this cosine run together, and may climb. Others cross on the level.
pub const TOGETHER_COSINE: f32 = 0.87;
/// Stations meet within this many times the sum of their half widths, which takes in the corners of a square crossing.
const REACH: f32 = 1.5;
/// Stations of one road that are no more than this many apart are neighbours, and not a crossing.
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
type Link = (usize, usize, f32);

/// Changes the heights so that the roads meet.
pub fn level_crossings(stations: &mut [BedStation]) {
    let mut links = Vec::new();
    link_crossings(stations, &mut links);
    if links.is_empty() {
        return;
    }
    for (at, pair) in stations.windows(2).enumerate().filter(|(_, pair)| pair[0].road == pair[1].road) {
        if let Some(gradient) = pair[0].gradient {
            let rise = gradient * pair[0].point.distance(pair[1].point);
            links.extend([(at, at + 1, rise), (at + 1, at, rise)]);
        }
    }
    compact_sort::unstable_by_key(&mut links, |&(from, to, _)| (from, to));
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
}

/// Finds the stations that meet, among those in the same or neighbouring squares of a grid.
fn link_crossings(stations: &[BedStation], links: &mut Vec<Link>) {
    let side = 2.0 * REACH * stations.iter().fold(f32::MIN_POSITIVE, |widest, station| widest.max(station.half_width));
    let square_of = |point: Vec2| [point.y, point.x].map(|along| i64::from(libm::floorf(along / side) as i32));
    let mut sorted: Vec<_> = stations.iter().map(|station| square_of(station.point)).zip(0..).collect();
    compact_sort::unstable_by(&mut sorted, Ord::cmp);
    for &([row, column], from) in &sorted {
        for row in row - 1..=row + 1 {
            let first = sorted.partition_point(|&(square, _)| square < [row, column - 1]);
            for &(_, to) in sorted[first..].iter().take_while(|&&(square, _)| square <= [row, column + 1]) {
                let [a, b]: [&BedStation; 2] = [&stations[from], &stations[to]];
                let distance = a.point.distance(b.point);
                let reach = if a.is_platform() || b.is_platform() { 1.0 } else { REACH };
                let are_neighbours = a.road == b.road && usize::abs_diff(from, to) <= NEIGHBOURS;
                if let (Some(own), Some(other)) = (a.gradient, b.gradient)
                    && !are_neighbours
                    && !(a.is_platform() && b.is_platform())
                    && distance <= reach * (a.half_width + b.half_width)
                {
                    let run_together = a.direction.dot(b.direction).abs() > TOGETHER_COSINE;
                    links.push((from, to, if run_together { own.max(other) * distance } else { 0.0 }));
                }
            }
        }
    }
}

/// Lowers heights as little as the links allow. Those are in order of their starts.
fn lower_envelope(mut heights: Vec<f32>, links: &[Link]) -> Vec<f32> {
    // The bits of a float that is not negative sort as it does.
    let least = heights.iter().copied().fold(f32::MAX, f32::min);
    let rank = |height: f32| (height - least).abs().to_bits();
    let mut waiting: BinaryHeap<_> = heights.iter().map(|&height| rank(height)).zip(0..).map(Reverse).collect();
    while let Some(Reverse((_, from))) = waiting.pop() {
        let first = links.partition_point(|link| link.0 < from);
        for &(_, to, rise) in links[first..].iter().take_while(|link| link.0 == from) {
            if heights[from] + rise < heights[to] {
                heights[to] = heights[from] + rise;
                waiting.push(Reverse((rank(heights[to]), to)));
            }
        }
    }
    heights
}
