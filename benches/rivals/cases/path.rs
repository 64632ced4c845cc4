//! A level box wall against `llvm`.
#![allow(unsafe_code)]

use super::Case;
use crate::llvm::Tuned;
use crate::ours::{Indices, Ours};
use glam::Vec3;
use meshwright::ffi::MwPaths;
use meshwright::generators::path::MwPathStyle;
use meshwright_kit::abi::channels::{NORMALS, POSITIONS, UVS};
use meshwright_kit::{Rng, shapes};
use std::hint::black_box;

const POINTS: usize = 1000;

pub const CASES: &[Case] = &[("path", wall)];

fn wall(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walks: Vec<_> = (0..8).map(|_| shapes::walk(rng, POINTS, 0.9, 0.0)).collect();
    let offsets = [0, POINTS as u32];
    let style = black_box(MwPathStyle::default());
    let describe = |walk: &Vec<Vec3>| MwPaths {
        points: walk.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: POINTS as u32,
        path_count: 1,
        style,
        ..MwPaths::default()
    };
    let paths: Vec<_> = walks.iter().map(describe).collect();
    let ours = Ours::new(&paths, POSITIONS | NORMALS | UVS, Indices::Kept);

    let pass = |tuned: &mut Tuned| {
        for walk in &walks {
            // SAFETY: there is room for the 16 vertices of each point.
            unsafe { tuned.wall(walk.as_ptr(), walk.len(), style.width, style.height) };
        }
    };
    let mut tuned = Tuned::new(16 * POINTS, Indices::Kept);
    pass(&mut tuned);
    tuned.assert_matches(&ours.buffers);
    ours.race(case, walks.len(), &mut [("llvm", &mut || pass(&mut tuned))]);
}
