//! Turns the outlines of openings into pads that are taken out of the walls.
//!
//! An outline is cut into upright slices at each of its corners, and at each corner of the wall. A slice is a prism
//! across one leg, whose sill and head are straight.

use super::pads::{Pad, Pads};
use super::section::Leg;
use super::strands::Strands;
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::tools::{Sorter, key_of, refill};
use crate::limits::MW_MAX_NETWORK_POINTS;
use crate::polygon::topology::Lists;
use glam::{FloatExt, Vec2};

/// A slice reaches beyond a sloping wall by as much as that rises in this many half widths.
const SPARE_RUN: f32 = 2.0;

/// Convex outlines in the elevations of paths: x is a station's distance, and y a height.
#[derive(Default)]
pub struct Outlines {
    /// The corners of each.
    pub rings: Lists<Vec2>,
    /// The path of each.
    pub paths: Vec<u32>,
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
fn levels_at(ring: &[Vec2], x: f32) -> [f32; 2] {
    let mut levels = [f32::MAX, f32::MIN];
    for (at, &from) in ring.iter().enumerate() {
        let to = ring[(at + 1) % ring.len()];
        let is_between = from.x.min(to.x) < x && x < from.x.max(to.x);
        if is_between || from.x == x {
            let y = if is_between { from.y.lerp(to.y, (x - from.x) / (to.x - from.x)) } else { from.y };
            levels = [levels[0].min(y), levels[1].max(y)];
        }
    }
    levels
}

impl Slicer {
    pub fn add_holes(&mut self, strands: &Strands, outlines: &Outlines, pads: &mut Pads) -> Result {
        if outlines.paths.is_empty() {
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

        for (ring, &path) in outlines.rings.iter().zip(&outlines.paths) {
            refill(stops, ring.iter().map(|corner| corner.x));
            sorter.sort(stops, |&x| key_of(0, x));
            stops.dedup();
            for slice in stops.windows(2) {
                let first = legs.partition_point(|&leg| (section(leg).path, reach(leg)[1]) <= (path, slice[0]));
                for &leg in
                    legs[first..].iter().take_while(|&&leg| (section(leg).path, reach(leg)[0]) < (path, slice[1]))
                {
                    let [least, most] = reach(leg);
                    let xs = [slice[0].max(least), slice[1].min(most)];
                    if xs[0] < xs[1] {
                        add_slice(strands.leg(leg as usize), leg, xs, xs.map(|x| levels_at(ring, x)), pads);
                    }
                }
            }
            let most = MW_MAX_NETWORK_POINTS as usize;
            ensure!(pads.rings.items.len() <= most, LimitExceeded, "the openings pass the limit of {most} points");
        }
        Ok(())
    }
}

fn add_slice(leg: Leg, number: u32, mut xs: [f32; 2], mut levels: [[f32; 2]; 2], pads: &mut Pads) {
    let [start, end] = leg.from.path_distances;
    if end < start {
        xs.reverse();
        levels.reverse();
    }
    let [from, to] = xs.map(|x| leg.cut_anywhere((x - start) / (end - start) * leg.from.run));

    // A door reaches far below its wall, and must not cut the storey there. On a slope it keeps enough to spare for
    // the levels that a junction draws together.
    let spare = leg.facing(0.0).rises.map(|rise| rise.abs() * SPARE_RUN * leg.half_width());
    for (levels, section) in levels.iter_mut().zip([&from, &to]) {
        let [left, right] = section.rims.map(|rim| rim.levels);
        let foot = left[0].min(right[0]) - spare[0];
        let top = left[1].max(right[1]) + spare[1];
        *levels = levels.map(|level| level.max(foot).min(top));
    }
    pads.rings.items.extend(Leg { from: &from, to: &to }.ring());
    pads.rings.end_list();
    pads.list.push(Pad { legs: [number; 2], hole: Some(levels) });
}
