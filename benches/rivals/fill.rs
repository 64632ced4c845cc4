//! Triangulation against earcut, lyon and i_triangle, each reusing its memory, the last two checking their input.

use crate::race::{Contender, is_wanted, ours, race};
use glam::Vec2;
use i_triangle::float::triangulation::Triangulation;
use i_triangle::float::triangulator::Triangulator;
use lyon_tessellation::path::Path;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, VertexBuffers, geometry_builder, math};
use meshwright::formats::{self, RegionSet};
use meshwright_kit::abi::channels::POSITIONS;
use meshwright_kit::{Rng, abi, corpus, shapes};

type Polygon = Vec<Vec<Vec2>>;

pub fn run() {
    let rng = &mut Rng::with_seed(1);
    fill(
        "fill-small",
        (0..4000)
            .map(|_| {
                let size = rng.usize(8..=64);
                vec![shapes::star(rng, size, 10.0)]
            })
            .collect(),
    );
    fill("fill-coast", vec![vec![shapes::coast(rng, 100_000)]]);
    fill("fill-holes", vec![shapes::holes(rng, 1000)]);
    fill("fill-comb", vec![vec![shapes::comb(rng, 10_000)]]);
    fill("fill-countries", countries());
    fill("fill-crossing", ["water", "water-huge"].into_iter().filter_map(corpus::polygon).collect());
}

/// One outer ring and its holes at a time, as earcut needs them.
fn countries() -> Vec<Polygon> {
    let set = formats::read_regions(&corpus::read("maps/countries.geojson").unwrap_or_default(), &Default::default())
        .unwrap();
    let mut polygons: Vec<Polygon> = Vec::new();
    for ends in set.ring_offsets.windows(2) {
        let ring = [set.points[ends[0] as usize..ends[1] as usize].iter().map(|&[x, _, z]| Vec2::new(x, z)).collect()];
        match polygons.last_mut() {
            Some(outer) if meshwright_kit::check::edges(&ring).map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0 => {
                outer.extend(ring)
            }
            _ => polygons.push(ring.into()),
        }
    }
    polygons
}

fn fill(case: &str, polygons: Vec<Polygon>) {
    if !is_wanted(case) || polygons.is_empty() {
        return;
    }
    let inputs: Vec<_> = polygons.iter().map(|rings| shapes::one_region(rings)).collect();
    let regions: Vec<_> = inputs.iter().map(abi::regions).collect();

    let (mut clipper, mut triangles) = (earcut::Earcut::<f64>::new(), Vec::<u32>::new());
    let mut earcut = || {
        for RegionSet { points, ring_offsets: rings, .. } in &inputs {
            clipper.earcut(
                points.iter().map(|&[x, _, z]| [x.into(), z.into()]),
                &rings[1..rings.len() - 1],
                &mut triangles,
            );
        }
    };

    let paths: Vec<_> = polygons.iter().map(lyon_path).collect();
    let (mut tessellator, mut out) = (FillTessellator::new(), VertexBuffers::<math::Point, u32>::new());
    let mut lyon = || {
        for path in &paths {
            out.clear();
            tessellator
                .tessellate_path(
                    path,
                    &FillOptions::DEFAULT,
                    &mut BuffersBuilder::new(&mut out, geometry_builder::Positions),
                )
                .unwrap();
        }
    };

    let shapes: Vec<Vec<Vec<[f32; 2]>>> = polygons
        .iter()
        .map(|rings| rings.iter().map(|ring| ring.iter().map(Vec2::to_array).collect()).collect())
        .collect();
    let (mut triangulator, mut mesh) = (Triangulator::<u32>::default(), Triangulation::with_capacity(0));
    let mut i_triangle = || shapes.iter().for_each(|shape| triangulator.triangulate_into(shape, &mut mesh));

    let mut peers: [Contender; 3] = [("earcut", &mut earcut), ("lyon", &mut lyon), ("i_triangle", &mut i_triangle)];
    // earcut gets crossing rings wrong.
    race(
        case,
        1,
        &mut ours(regions.chunks(1).collect(), POSITIONS).0,
        &mut peers[usize::from(case == "fill-crossing")..],
    );
}

fn lyon_path(rings: &Polygon) -> Path {
    let mut builder = Path::builder();
    for ring in rings {
        let points: Vec<_> = ring.iter().map(|point| math::point(point.x, point.y)).collect();
        builder.add_polygon(lyon_tessellation::path::Polygon { points: &points, closed: true });
    }
    builder.build()
}
