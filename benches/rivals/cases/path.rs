//! A level box wall against `llvm`, a road and round joins against `memcpy`, and nearest points against rstar.
#![allow(unsafe_code)]

use super::Case;
use crate::llvm::Tuned;
use crate::ours::{Indices, Ours};
use crate::race;
use glam::Vec3;
use meshwright::extrude::{MeasuredPath, MwPathHit, MwPathSample};
use meshwright::ffi::MwPaths;
use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths};
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::abi::channels::{CANVAS, NORMALS, POSITIONS, UVS};
use meshwright_kit::{Rng, shapes};
use rstar::RTree;
use rstar::primitives::Line;
use std::hint::black_box;

const POINTS: usize = 1000;
const MANY_POINTS: usize = 10_000;
const TANGENTS: u8 = 4;
/// What a `PathMesh` builds.
const COMPONENT: u8 = CANVAS | NORMALS | TANGENTS;

pub const CASES: &[Case] = &[
    ("path", wall),
    ("road", road),
    ("path-round", round),
    ("path-nearest", nearest),
    ("path-sample", sample),
    ("path-hairpins", hairpins),
    ("path-varied", varied),
];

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

/// Races the sweeps of some walks, with every index written, against a copy of as many bytes.
fn race_memcpy(case: &str, walks: &[Vec<Vec3>], rolls: *const f32, style: MwPathStyle) {
    let offsets = [0, walks[0].len() as u32];
    let describe = |walk: &Vec<Vec3>| MwPaths {
        points: walk.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        rolls,
        point_count: offsets[1],
        path_count: 1,
        style,
        ..MwPaths::default()
    };
    let paths: Vec<_> = walks.iter().map(describe).collect();
    let ours = Ours::new(&paths, COMPONENT, Indices::Written);
    let mut copy = race::memcpy(ours.bytes / walks.len(), walks.len(), 1);
    ours.race(case, walks.len(), &mut [("memcpy", &mut copy)]);
}

/// A road 6 wide through points 10 to 20 apart, with slopes of up to 1 in 10 and banks of up to 10 degrees.
fn road(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walk = |_| shapes::walk(rng, POINTS, 0.5, 0.1).iter().map(|point| point * 10.0).collect();
    let walks: Vec<Vec<Vec3>> = (0..8).map(walk).collect();
    let rolls: Vec<f32> = (0..POINTS).map(|_| 20.0 * rng.f32() - 10.0).collect();
    let style = MwPathStyle { profile: MwProfile::Ribbon, width: 6.0, smoothing: 0.02, ..MwPathStyle::default() };
    race_memcpy(case, &walks, rolls.as_ptr(), style);
}

fn round(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walks: Vec<_> = (0..4).map(|_| shapes::walk(rng, MANY_POINTS, 0.9, 0.0)).collect();
    race_memcpy(case, &walks, std::ptr::null(), MwPathStyle { join: MwJoin::Round, ..MwPathStyle::default() });
}

/// A scribble: a wall that turns by up to 178 degrees at each point.
fn hairpins(case: &str) {
    let walk = shapes::walk(&mut Rng::with_seed(1), MANY_POINTS, 3.1, 0.0);
    race_memcpy(case, &[walk], std::ptr::null(), MwPathStyle::default());
}

/// A thin wall whose roll changes at every point.
fn varied(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walk = shapes::walk(rng, MANY_POINTS, 0.9, 0.0);
    let rolls: Vec<f32> = (0..MANY_POINTS).map(|_| 10.0 * rng.f32()).collect();
    race_memcpy(case, &[walk], rolls.as_ptr(), MwPathStyle { width: 0.2, height: 0.4, ..MwPathStyle::default() });
}

/// One place on a path that has not been measured. The peer only adds up the lengths of the legs.
fn sample(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walk = shapes::walk(rng, MANY_POINTS, 0.9, 0.1);
    let paths = Paths { points: bytemuck::cast_slice(&walk), offsets: &[0, MANY_POINTS as u32], ..Paths::default() };
    let scratch = &mut path::Scratch::default();
    let mut ours = || {
        let mut place = [MwPathSample::default()];
        path::sample_once(scratch, &paths, &[black_box(5000.0)], &mut place).unwrap();
        black_box(place);
    };
    let mut scalar = || {
        black_box(black_box(&walk).windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>());
    };
    race::race(case, 1, 0, &mut ours, &mut [("scalar", &mut scalar)]);
}

/// Points up to 10 from the path on each axis, asked one at a time. The peer finds only the nearest leg.
fn nearest(case: &str) {
    let rng = &mut Rng::with_seed(1);
    let walk: Vec<[f32; 3]> = shapes::walk(rng, MANY_POINTS, 0.9, 0.1).iter().map(Vec3::to_array).collect();
    let near = |_| walk[rng.usize(..MANY_POINTS)].map(|number| number + 20.0 * rng.f32() - 10.0);
    let queries: Vec<[f32; 3]> = (0..4096).map(near).collect();

    let mut measured = MeasuredPath::default();
    let paths = Paths { points: &walk, offsets: &[0, MANY_POINTS as u32], ..Paths::default() };
    path::measure(&mut path::Scratch::default(), &paths, 0, &mut measured).unwrap();
    let mut ours = || {
        for &query in &queries {
            let mut hit = [MwPathHit::default()];
            path::nearest(&measured, &[query], &mut hit).unwrap();
            black_box(hit);
        }
    };
    let tree = RTree::bulk_load(walk.windows(2).map(|leg| Line::new(leg[0], leg[1])).collect());
    let mut rstar = || {
        for &query in &queries {
            black_box(tree.nearest_neighbor(query));
        }
    };
    race::race(case, queries.len(), 0, &mut ours, &mut [("rstar", &mut rstar)]);
}
