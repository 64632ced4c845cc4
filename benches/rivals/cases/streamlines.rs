//! Hairlines and tubes against `llvm`, and against a copy of as many bytes as they write.
#![allow(unsafe_code)]

use super::Case;
use crate::llvm::Tuned;
use crate::ours::{Indices, Ours};
use crate::race::memcpy;
use glam::Vec3;
use meshwright::color::MwColor;
use meshwright::ffi::MwLines;
use meshwright::generators::streamlines::{MwLineShape, MwLineStyle};
use meshwright_kit::abi::channels::{CANVAS, COLORS, NORMALS, POSITIONS};
use meshwright_kit::{Rng, shapes};
use std::ops::RangeInclusive;

/// The different sets of lines in a pass.
const SETS: usize = 2;

pub const CASES: &[Case] = &[
    ("lines", |case| hairlines(case, &LineSet::several(1000, 512..=512), Indices::Kept)),
    // The lengths differ from set to set, so nobody can keep indices.
    ("lines-short", |case| hairlines(case, &LineSet::several(25_000, 10..=30), Indices::Written)),
    ("tubes", tubes),
];

pub struct LineSet {
    points: Vec<Vec3>,
    colors: Vec<MwColor>,
    offsets: Vec<u32>,
}

impl LineSet {
    pub fn several(lines: usize, lengths: RangeInclusive<usize>) -> [Self; SETS] {
        let rng = &mut Rng::with_seed(1);
        std::array::from_fn(|_| {
            let mut points = Vec::new();
            let mut offsets = vec![0];
            for _ in 0..lines {
                let length = rng.usize(lengths.clone());
                points.extend(shapes::walk(rng, length, 0.3, 0.2));
                offsets.push(points.len() as u32);
            }
            Self { colors: points.iter().map(|_| MwColor::hex(rng.u32(..))).collect(), points, offsets }
        })
    }

    pub fn describe(&self, shape: MwLineShape) -> MwLines {
        MwLines {
            points: self.points.as_ptr().cast(),
            offsets: self.offsets.as_ptr(),
            colors: self.colors.as_ptr(),
            point_count: self.points.len() as u32,
            line_count: self.offsets.len() as u32 - 1,
            style: MwLineStyle { shape, ..MwLineStyle::default() },
            ..MwLines::default()
        }
    }
}

fn hairlines(case: &str, sets: &[LineSet; SETS], indices: Indices) {
    let calls = sets.each_ref().map(|set| set.describe(MwLineShape::Hairlines));
    let ours = Ours::new(&calls, POSITIONS | COLORS, indices);
    let pass = |tuned: &mut Tuned| {
        for LineSet { points, colors, offsets } in sets {
            // SAFETY: the offsets rise to the number of points, and there is room for those.
            unsafe { tuned.lines(points.as_ptr(), colors.as_ptr(), offsets.as_ptr(), offsets.len() - 1) };
        }
    };
    let mut tuned = Tuned::new(sets.iter().map(|set| set.points.len()).max().unwrap(), indices);
    pass(&mut tuned);
    tuned.assert_matches(&ours.buffers);
    let mut copy = memcpy(ours.bytes / SETS, SETS, SETS);
    ours.race(case, SETS, &mut [("llvm", &mut || pass(&mut tuned)), ("memcpy", &mut copy)]);
}

fn tubes(case: &str) {
    let sets = LineSet::several(1000, 512..=512);
    let calls = sets.each_ref().map(|set| set.describe(MwLineShape::Tubes));
    let ours = Ours::new(&calls, CANVAS | NORMALS, Indices::Written);
    let mut copy = memcpy(ours.bytes / SETS, SETS, 1);
    ours.race(case, SETS, &mut [("memcpy", &mut copy)]);
}
