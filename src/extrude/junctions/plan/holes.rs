//! Turns the outlines of openings into pads that are taken out of the walls.
//!
//! An outline is cut into upright slices at each of its corners, and at each corner of the wall. A slice is a prism
//! across one leg, whose sill and head are straight. It also goes through any wall that lies along that leg, as where two
//! rooms have each been drawn whole.

use super::pads::{Pad, Pads};
use super::section::{LEFT, Leg, RIGHT, SHORTEST_EDGE, Section};
use super::strands::Strands;
use crate::compact_sort::{Sorter, key_of};
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::tools::refill;
use crate::limits::MW_MAX_NETWORK_POINTS;
use crate::polygon::topology::Lists;
use crate::polygon::{Bounds, BoxIndex};
use glam::{FloatExt, Vec2};

/// A slice reaches beyond a sloping wall by as much as that rises in this many half widths.
const SPARE_RUN: f32 = 2.0;
/// A wall lies along another if the cosine between them is above this, which is 15 degrees.
const ALONGSIDE_COSINE: f32 = 0.966;
/// Walls that are this part of the half width apart still lie against each other. A slice passes the further by as much.
const TOUCHING: f32 = 0.1;

/// A corner of a convex outline in the elevation of a path.
#[derive(Clone, Copy)]
pub struct OutlineCorner {
    /// x is a station's distance, and y a height.
    pub point: Vec2,
    /// Whether its outline ends with it.
    pub is_last: bool,
}

/// Each outline of one path.
pub fn rings_of(corners: &[OutlineCorner]) -> impl Iterator<Item = &[OutlineCorner]> {
    corners.split_inclusive(|corner| corner.is_last)
}

/// The memory for slicing.
#[derive(Default)]
pub struct Slicer {
    /// The legs, path by path and in order along each.
    legs: Vec<u32>,
    stops: Vec<f32>,
    sorter: Sorter,
}

/// The least and greatest heights of a convex outline at an x.
fn levels_at(ring: &[OutlineCorner], x: f32) -> [f32; 2] {
    let mut levels = [f32::MAX, f32::MIN];
    for (at, &OutlineCorner { point: from, .. }) in ring.iter().enumerate() {
        let to = ring[(at + 1) % ring.len()].point;
        let is_between = from.x.min(to.x) < x && x < from.x.max(to.x);
        if is_between || from.x == x {
            let y = if is_between { from.y.lerp(to.y, (x - from.x) / (to.x - from.x)) } else { from.y };
            levels = [levels[0].min(y), levels[1].max(y)];
        }
    }
    levels
}

impl Slicer {
    /// `index` holds the legs. `outlines` has those of each path end to end, or no lists if no path has any.
    pub fn add_holes(
        &mut self,
        strands: &Strands,
        index: &BoxIndex,
        outlines: &Lists<OutlineCorner>,
        pads: &mut Pads,
    ) -> Result {
        if outlines.items.is_empty() {
            return Ok(());
        }
        let Self { legs, stops, sorter } = self;
        let section = |leg: u32| &strands.sections.items[leg as usize];
        // A leg may run either way along its path.
        let reach = |leg: u32| {
            let [a, b] = section(leg).path_distances;
            [a.min(b), a.max(b)]
        };
        refill(legs, strands.legs().map(|leg| leg as u32));
        sorter.sort(legs, |&leg| key_of(section(leg).path, reach(leg)[0]));

        let paths = legs.chunk_by(|&a, &b| section(a).path == section(b).path);
        let rings =
            paths.flat_map(|legs| rings_of(&outlines[section(legs[0]).path as usize]).map(move |ring| (legs, ring)));
        for (legs, ring) in rings {
            refill(stops, ring.iter().map(|corner| corner.point.x));
            sorter.sort(stops, |&x| key_of(0, x));
            stops.dedup();
            for slice in stops.windows(2) {
                let first = legs.partition_point(|&leg| reach(leg)[1] <= slice[0]);
                for &leg in legs[first..].iter().take_while(|&&leg| reach(leg)[0] < slice[1]) {
                    let [least, most] = reach(leg);
                    let xs = [slice[0].max(least), slice[1].min(most)];
                    if xs[0] < xs[1] {
                        add_slice(strands, index, leg, xs, xs.map(|x| levels_at(ring, x)), pads);
                    }
                }
            }
            let most = MW_MAX_NETWORK_POINTS as usize;
            ensure!(pads.rings.items.len() <= most, LimitExceeded, "the openings pass the limit of {most} points");
        }
        Ok(())
    }
}

fn add_slice(
    strands: &Strands,
    index: &BoxIndex,
    number: u32,
    mut xs: [f32; 2],
    mut levels: [[f32; 2]; 2],
    pads: &mut Pads,
) {
    let leg = strands.leg(number as usize);
    let [start, end] = leg.from.path_distances;
    if end < start {
        xs.reverse();
        levels.reverse();
    }
    let [mut from, mut to] = xs.map(|x| leg.cut_anywhere((x - start) / (end - start) * leg.from.run));

    // A door reaches far below its wall, and must not cut the storey there. On a slope it keeps enough to spare for
    // the levels that a junction draws together.
    let spare = leg.facing(0.0).rises.map(|rise| rise.abs() * SPARE_RUN * leg.half_width());
    for (levels, section) in levels.iter_mut().zip([&from, &to]) {
        let [left, right] = section.rims.map(|rim| rim.levels);
        let foot = left[0].min(right[0]) - spare[0];
        let top = left[1].max(right[1]) + spare[1];
        *levels = levels.map(|level| level.max(foot).min(top));
    }
    let reaches = find_reaches(strands, index, number as usize, Leg { from: &from, to: &to }, levels[0]);
    widen(&mut from, reaches);
    widen(&mut to, reaches);
    pads.rings.items.extend(Leg { from: &from, to: &to }.ring());
    pads.rings.end_list();
    pads.list.push(Pad { legs: [number; 2], hole: Some(levels) });
}

/// How far to the left and the right of its centre line a slice must reach, to pass through the walls that lie along
/// its own. It is zero on a side that has none. `levels` are its sill and head.
fn find_reaches(strands: &Strands, index: &BoxIndex, own: usize, slice: Leg, levels: [f32; 2]) -> [f32; 2] {
    let half_width = slice.half_width();
    let margin = TOUCHING * half_width;
    let top = slice.from.rims[LEFT].levels[1];
    let ends = [slice.from.center, slice.to.center];
    let mut reaches = [0.0_f32; 2];
    index.meeting(Bounds::of(ends).grown(half_width + margin), &mut |number| {
        let other = strands.leg(number);
        if number == own || other.from.heading.dot(slice.from.heading).abs() < ALONGSIDE_COSINE {
            return;
        }
        // A leg that only carries on from the slice is not beside it.
        let [start, end] = [other.along(ends[0]), other.along(ends[1])];
        let rounding = SHORTEST_EDGE * other.resolution();
        let is_beside = start.max(end) > rounding && start.min(end) < other.from.run - rounding;
        let [other_foot, other_top] = other.levels_between([start, end]);
        let is_in_the_way = other_foot + margin < levels[1] && levels[0] < other_top - margin;
        // A battlement makes no hole in a taller wall behind it.
        let is_behind = levels[1] >= top && other_top > top + half_width;
        if !is_beside || !is_in_the_way || is_behind {
            return;
        }
        for along in [start, end] {
            let offset = slice.across(other.from.center + other.from.heading * along);
            if offset.abs() <= half_width + other.half_width() + margin {
                reaches[LEFT] = reaches[LEFT].max(other.half_width() - offset + margin);
                reaches[RIGHT] = reaches[RIGHT].max(other.half_width() + offset + margin);
            }
        }
    });
    reaches
}

/// Moves each rim out along the cross-section, if it is nearer to the centre line than its reach.
#[inline(never)]
fn widen(section: &mut Section, reaches: [f32; 2]) {
    let across = section.rims[RIGHT].point - section.rims[LEFT].point;
    for (side, outward) in [(LEFT, -across), (RIGHT, across)] {
        if reaches[side] > section.half_width && section.half_width > 0.0 {
            section.rims[side].point += outward * ((reaches[side] / section.half_width - 1.0) / 2.0);
        }
    }
}
