//! Triangulation against earcut, lyon and i_triangle, each reusing its memory, the last two checking their input.
//!
//! Everybody gets a feature at a time. earcut cannot tell an island from a hole, so it is told, before the clock starts.

use super::Case;
use crate::ours::{Indices, Ours};
use crate::race::Peer;
use glam::Vec2;
use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, VertexBuffers, geometry_builder, math};
use meshwright::formats::{self, RegionSet};
use meshwright_kit::abi::channels::POSITIONS;
use meshwright_kit::{Rng, abi, check, corpus, shapes};

/// Rings. Each outer ring comes before its holes, and winds as the first ring does.
pub type Feature = Vec<Vec<Vec2>>;

pub const CASES: &[Case] = &[
    ("fill-small", |case| fill(case, &generate(2, small_rings))),
    ("fill-coast", |case| fill(case, &generate(2, |rng| vec![vec![shapes::coast(rng, 100_000)]]))),
    ("fill-holes", |case| fill(case, &generate(8, |rng| vec![shapes::holes(rng, 1000)]))),
    ("fill-comb", |case| fill(case, &generate(2, |rng| vec![vec![shapes::comb(rng, 10_000)]]))),
    ("fill-countries", |case| fill(case, &mirror_images(&read_map("maps/countries.geojson")))),
    ("fill-counties", |case| fill(case, &mirror_images(&read_map("maps/us-counties.topo.json")))),
    ("fill-footprints", |case| fill(case, &mirror_images(&footprints()))),
    ("fill-crossing", |case| {
        fill(case, &mirror_images(&Vec::from_iter(["water", "water-huge"].into_iter().filter_map(corpus::polygon))))
    }),
];

fn generate(inputs: usize, features: fn(&mut Rng) -> Vec<Feature>) -> Vec<Vec<Feature>> {
    let rng = &mut Rng::with_seed(1);
    (0..inputs).map(|_| features(rng)).collect()
}

/// Four different inputs from one set of real data.
pub fn mirror_images(features: &[Feature]) -> Vec<Vec<Feature>> {
    let image = |signs: Vec2| {
        let mirror = |ring: &Vec<Vec2>| ring.iter().map(|point| point * signs).collect();
        features.iter().map(|rings| rings.iter().map(mirror).collect()).collect()
    };
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(Vec2::from).map(image).into()
}

fn small_rings(rng: &mut Rng) -> Vec<Feature> {
    let ring = |_| {
        let points = rng.usize(8..=64);
        vec![shapes::star(rng, points, 10.0)]
    };
    (0..4000).map(ring).collect()
}

pub fn read_map(name: &str) -> Vec<Feature> {
    let Some(bytes) = corpus::read(name) else { return Vec::new() };
    let set = formats::read_regions(&bytes, &Default::default()).unwrap();
    let ring = |ends: &[u32]| {
        set.points[ends[0] as usize..ends[1] as usize].iter().map(|&[x, _, z]| Vec2::new(x, z)).collect()
    };
    let feature = |ends: &[u32]| set.ring_offsets[ends[0] as usize..=ends[1] as usize].windows(2).map(ring).collect();
    set.region_offsets.windows(2).filter(|ends| ends[0] < ends[1]).map(feature).collect()
}

/// A town's buildings, shuffled with as many axis-aligned L, T and U shapes.
fn footprints() -> Vec<Feature> {
    // Each digit pair is a corner's column and row on an uneven grid.
    const LETTERS: [&[usize]; 3] = [
        &[0x00, 0x20, 0x21, 0x11, 0x12, 0x02],
        &[0x10, 0x20, 0x21, 0x31, 0x32, 0x02, 0x01, 0x11],
        &[0x00, 0x30, 0x32, 0x22, 0x21, 0x11, 0x12, 0x02],
    ];
    let rng = &mut Rng::with_seed(1);
    let mut features = read_map("maps/town_buildings.geojson");
    for number in 0..features.len() {
        let [columns, rows] = [(); 2].map(|()| [0.0, 8.0, 16.0, 24.0].map(|line| line + 5.0 * rng.f32()));
        let quarter_turn = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rng.usize(..4)];
        let corner = |digits: &usize| quarter_turn.rotate(Vec2::new(columns[digits >> 4], rows[digits & 15]));
        features.push(vec![LETTERS[number % 3].iter().map(corner).collect()]);
    }
    rng.shuffle(&mut features);
    features
}

/// Races on each input in turn. The times are those of one input.
fn fill(case: &str, inputs: &[Vec<Feature>]) {
    let features = inputs.concat();
    if features.is_empty() {
        return;
    }
    let sets: Vec<_> = features.iter().map(|rings| shapes::one_region(rings)).collect();
    let regions: Vec<_> = sets.iter().map(abi::regions).collect();
    let mut peers: [Peer; 3] = [
        ("earcut", &mut earcut(&features)),
        ("lyon", &mut lyon(&features)),
        ("i_triangle", &mut i_triangle(&features)),
    ];
    // earcut gets crossing rings wrong.
    let peers = &mut peers[usize::from(case == "fill-crossing")..];
    Ours::new(&regions, POSITIONS, Indices::Written).race(case, inputs.len(), peers);
}

/// Each outer ring with its holes.
pub fn polygons(features: &[Feature]) -> Vec<RegionSet> {
    let is_anticlockwise =
        |rings: &[Vec<Vec2>]| check::edges(&rings[..1]).map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0;
    let mut polygons = Vec::new();
    for rings in features {
        let outer_winding = is_anticlockwise(rings);
        let is_hole = |_: &_, ring: &Vec<Vec2>| is_anticlockwise(std::slice::from_ref(ring)) != outer_winding;
        polygons.extend(rings.chunk_by(is_hole).map(shapes::one_region));
    }
    polygons
}

fn earcut(features: &[Feature]) -> impl FnMut() {
    let polygons = polygons(features);
    let mut clipper = earcut::Earcut::<f64>::new();
    let mut triangles = Vec::<u32>::new();
    move || {
        for RegionSet { points, ring_offsets, .. } in &polygons {
            let holes = &ring_offsets[1..ring_offsets.len() - 1];
            clipper.earcut(points.iter().map(|&[x, _, z]| [x.into(), z.into()]), holes, &mut triangles);
        }
    }
}

fn lyon(features: &[Feature]) -> impl FnMut() {
    let path = |rings: &Feature| {
        let mut builder = Path::builder();
        for ring in rings {
            let points: Vec<_> = ring.iter().map(|point| math::point(point.x, point.y)).collect();
            builder.add_polygon(Polygon { points: &points, closed: true });
        }
        builder.build()
    };
    let paths: Vec<Path> = features.iter().map(path).collect();
    let mut tessellator = FillTessellator::new();
    let mut mesh = VertexBuffers::<math::Point, u32>::new();
    move || {
        for path in &paths {
            mesh.clear();
            let builder = &mut BuffersBuilder::new(&mut mesh, geometry_builder::Positions);
            tessellator.tessellate_path(path, &FillOptions::DEFAULT, builder).unwrap();
        }
    }
}

fn i_triangle(features: &[Feature]) -> impl FnMut() {
    let shape = |rings: &Feature| rings.iter().map(|ring| ring.iter().map(Vec2::to_array).collect()).collect();
    let shapes: Vec<Vec<Vec<[f32; 2]>>> = features.iter().map(shape).collect();
    let mut triangulator = Triangulator::<u32>::default();
    let mut mesh = Triangulation::with_capacity(0);
    move || shapes.iter().for_each(|shape| triangulator.triangulate_into(shape, &mut mesh))
}
