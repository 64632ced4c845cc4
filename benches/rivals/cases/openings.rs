//! Walls with openings, against `memcpy` of as many bytes.

use super::Case;
use crate::ours::{Indices, Ours};
use crate::race;
use meshwright::extrude::openings::{MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright::ffi::MwPaths;
use meshwright::generators::path::MwPathStyle;
use meshwright_kit::abi::channels::{CANVAS, NORMALS};
use meshwright_kit::{Rng, shapes};

const TANGENTS: u8 = 4;
/// What a `PathMesh` builds.
const COMPONENT: u8 = CANVAS | NORMALS | TANGENTS;

pub const CASES: &[Case] =
    &[("door", door), ("door-long", door_in_long_wall), ("castle", castle), ("castle-long", long_castle)];

/// A wall 4 high, whose legs are 10 to 20 long.
fn race_wall(case: &str, point_count: u32, openings: &[MwOpening]) {
    let walk = shapes::walk(&mut Rng::with_seed(1), point_count as usize, 0.9, 0.0);
    let points: Vec<_> = walk.iter().map(|point| point * 10.0).collect();
    let offsets = [0, point_count];
    let paths = [MwPaths {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        openings: openings.as_ptr(),
        point_count,
        path_count: 1,
        opening_count: openings.len() as u32,
        style: MwPathStyle { height: 4.0, ..MwPathStyle::default() },
        ..MwPaths::default()
    }];
    let ours = Ours::new(&paths, COMPONENT, Indices::Written);
    let mut copy = race::memcpy(ours.bytes, 1, 1);
    ours.race(case, 1, &mut [("memcpy", &mut copy)]);
}

fn door(case: &str) {
    race_wall(case, 4, &[MwOpening { distance: 5.0, ..MwOpening::default() }]);
}

fn door_in_long_wall(case: &str) {
    race_wall(case, 1000, &[MwOpening { distance: 5.0, ..MwOpening::default() }]);
}

/// Battlements above a row of arches.
fn castle_openings() -> [MwOpening; 2] {
    let fitted = MwOpening { repeat: MwOpeningRepeat::Fitted, ..MwOpening::default() };
    [
        MwOpening { anchor: MwOpeningAnchor::Top, bottom: -0.6, top: 0.0, ..fitted },
        MwOpening { shape: MwOpeningShape::Arch, spacing: 15.0, ..fitted },
    ]
}

fn castle(case: &str) {
    race_wall(case, 20, &castle_openings());
}

fn long_castle(case: &str) {
    race_wall(case, 200, &castle_openings());
}
