//! Towns of crooked blocks, against i_overlay's outline of the same strokes.
//!
//! The peer makes no graph, kerbs, heights or triangles. A job is one street, so times that stay level are linear.

use super::Case;
use crate::ours::{Indices, Ours};
use crate::race::race;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::StrokeStyle;
use meshwright::ffi::MwNetworkPaths;
use meshwright::generators::network::{MwNetworkKind, MwNetworkStyle};
use meshwright_kit::Rng;
use meshwright_kit::abi::{Context, channels};
use meshwright_kit::network::{Network, town};
use std::hint::black_box;

pub const CASES: &[Case] = &[
    ("roads-100", |case| run(case, MwNetworkKind::Roads, 100)),
    ("roads-10k", |case| run(case, MwNetworkKind::Roads, 10_000)),
    ("roads-100k", |case| run(case, MwNetworkKind::Roads, 100_000)),
    ("walls-100", |case| run(case, MwNetworkKind::Walls, 100)),
    ("walls-10k", |case| run(case, MwNetworkKind::Walls, 10_000)),
    ("walls-100k", |case| run(case, MwNetworkKind::Walls, 100_000)),
];

fn run(case: &str, kind: MwNetworkKind, streets: usize) {
    let width = if kind == MwNetworkKind::Roads { 6.0 } else { 1.0 };
    let (points, offsets) = town(&mut Rng::with_seed(1), streets, 10.0 * width);
    let paths = MwNetworkPaths {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: points.len() as u32,
        path_count: streets as u32,
        style: MwNetworkStyle { kind, width, ..MwNetworkStyle::default() },
        ..MwNetworkPaths::default()
    };
    let mut context = Context::default();
    let mut network = Network::default();
    let chunks = network.set(&mut context, &paths).unwrap().chunks;
    let parts = Vec::from_iter((0..chunks).map(|chunk| network.part(chunk..chunk + 1)));
    let mut meshes = Ours::new(&parts, channels::CANVAS | channels::NORMALS, Indices::Written);
    let bytes = meshes.bytes / streets;

    let lines = Vec::from_iter(points.chunks(3).map(|line| Vec::from_iter(line.iter().map(|&[x, _, z]| [x, z]))));
    let mut outline = || drop(black_box(lines.stroke(StrokeStyle::new(width), false)));
    // A network that is set with the paths that it has does next to nothing, so it is emptied first.
    let afresh = |network: &mut Network, context: &mut Context| {
        network.set(context, &MwNetworkPaths { path_count: 0, ..paths }).unwrap();
        network.set(context, &paths).unwrap();
    };
    let mut build = || {
        afresh(&mut network, &mut context);
        meshes.pass();
    };
    race(case, streets, bytes, &mut build, &mut [("i_overlay", &mut outline)]);

    // Each edit moves the bend of another street. Its rival is finding the graph and the plan afresh.
    let mut edited = points.clone();
    let mut rng = Rng::with_seed(2);
    let mut edit = || {
        edited[3 * rng.usize(..streets) + 1][0] += (rng.f32() - 0.5) * width / 10.0;
        network.set(&mut context, &MwNetworkPaths { points: edited.as_ptr().cast(), ..paths }).unwrap();
    };
    let mut other = (Network::default(), Context::default());
    race(&format!("{case}-edit"), 1, 0, &mut edit, &mut [("afresh", &mut || afresh(&mut other.0, &mut other.1))]);
}
