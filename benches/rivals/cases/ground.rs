//! Constrained Delaunay against earcut's refiner and spade, and draping against spade.
//!
//! Everybody gets a feature at a time. spade's input is made before the clock starts, which spares it finding the grid
//! points inside each county. It neither removes the triangles outside nor cuts the edges at the grid.

use super::Case;
use super::fill::{Feature, mirror_images, polygons, read_map};
use crate::ours::{Indices, Ours};
use glam::Vec2;
use meshwright::ffi::{MwGround, MwRegions};
use meshwright::generators::region::MwRegionStyle;
use meshwright::ground::Ground;
use meshwright::polygon::Bounds;
use meshwright_kit::abi::channels::POSITIONS;
use meshwright_kit::{abi, check, ground, shapes};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::hint::black_box;

pub const CASES: &[Case] = &[("delaunay", delaunay), ("drape", drape), ("drape-reach", drape_reach)];

/// The lift of a new `RegionMesh`.
const LIFT: f32 = 0.02;

fn delaunay(case: &str) {
    let features = mirror_images(&read_map("maps/world-10m.topo.json")).swap_remove(0);
    if features.is_empty() {
        return;
    }
    let sets: Vec<_> = features.iter().map(|rings| shapes::one_region(rings)).collect();
    let style = MwRegionStyle { delaunay: 1, ..MwRegionStyle::default() };
    let regions: Vec<_> = sets.iter().map(|set| MwRegions { style, ..abi::regions(set) }).collect();
    Ours::new(&regions, POSITIONS, Indices::Written).race(
        case,
        1,
        &mut [("earcut", &mut earcut(&features)), ("spade", &mut spade(&features, |_| Vec::new()))],
    );
}

/// The counties, stretched over a square.
fn counties(side: f32) -> Vec<Feature> {
    let mut features = read_map("maps/us-counties.topo.json");
    let bounds = Bounds::of(features.iter().flatten().flatten().copied());
    features.iter_mut().flatten().flatten().for_each(|point| *point = (*point - bounds.min) / bounds.size() * side);
    features
}

/// Runs `run` with some features as regions, on a ground or on none.
fn with_regions(features: &[Feature], ground: Option<Ground>, run: impl FnOnce(&MwRegions)) {
    let mut set = shapes::one_region(&features.concat());
    set.region_offsets = vec![0];
    set.region_offsets.extend(features.iter().scan(0, |end, rings| {
        *end += rings.len() as u32;
        Some(*end)
    }));
    let ground = ground.map(MwGround::from);
    let ground = ground.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    let style = MwRegionStyle { lift: LIFT, ..MwRegionStyle::default() };
    run(&MwRegions { ground, style, ..abi::regions(&set) });
}

/// Runs `race` with the counties on the corpus's terrain, whose cells are one unit across.
fn on_terrain(features: &[Feature], ground: Ground, race: impl FnOnce(Ours<MwRegions>)) {
    with_regions(features, Some(ground), |regions| race(Ours::new(&[*regions], POSITIONS, Indices::Written)));
}

/// Runs `run` with the counties, if the corpus has them.
pub fn with_counties(run: impl FnOnce(&MwRegions)) {
    let features = counties(1024.0);
    if !features.is_empty() {
        with_regions(&features, None, run);
    }
}

/// The same with the `drape` case's ground.
pub fn with_draped_counties(run: impl FnOnce(&MwRegions)) {
    let Some(heights) = ground::jacksboro(1025) else { return };
    with_regions(&counties(1024.0), Some(Ground::new(&heights, 1025, [1024.0, 600.0, 1024.0])), run);
}

fn drape(case: &str) {
    let Some(heights) = ground::jacksboro(1025) else { return };
    let features = counties(1024.0);
    let grid_points = |rings: &Feature| {
        let Bounds { min, max } = Bounds::of(rings.iter().flatten().copied());
        let row = |z: i32| (min.x as i32..=max.x as i32).map(move |x| Vec2::new(x as f32, z as f32));
        let nodes = (min.y as i32..=max.y as i32).flat_map(row);
        nodes.filter(|node| check::winding(rings, node.as_dvec2()) != 0).collect()
    };
    let ground = Ground::new(&heights, 1025, [1024.0, 600.0, 1024.0]);
    on_terrain(&features, ground, |ours| ours.race(case, 1, &mut [("spade", &mut spade(&features, grid_points))]));
}

/// The same counties on the same cells, when those are a sixteenth of the ground and when they are all of it.
fn drape_reach(case: &str) {
    let Some(large) = ground::jacksboro(4097) else { return };
    let small: Vec<f32> = large.chunks(4097).take(1025).flat_map(|row| &row[..1025]).copied().collect();
    let features = counties(1024.0);
    on_terrain(&features, Ground::new(&small, 1025, [1024.0, 2400.0, 1024.0]), |mut on_small| {
        on_terrain(&features, Ground::new(&large, 4097, [4096.0, 2400.0, 4096.0]), |on_large| {
            on_large.race(case, 1, &mut [("small-ground", &mut || on_small.pass())]);
        });
    });
}

fn earcut(features: &[Feature]) -> impl FnMut() {
    let polygons = polygons(features);
    let mut clipper = earcut::Earcut::<f64>::new();
    let mut refiner = earcut::Refiner::new();
    let mut points = Vec::<[f64; 2]>::new();
    let mut triangles = Vec::<u32>::new();
    move || {
        for polygon in &polygons {
            points.clear();
            points.extend(polygon.points.iter().map(|&[x, _, z]| [f64::from(x), f64::from(z)]));
            let holes = &polygon.ring_offsets[1..polygon.ring_offsets.len() - 1];
            clipper.earcut(points.iter().copied(), holes, &mut triangles);
            refiner.refine(&mut triangles, &points);
        }
    }
}

fn spade(features: &[Feature], inner_points: impl Fn(&Feature) -> Vec<Vec2>) -> impl FnMut() {
    let input = |rings: &Feature| {
        let mut points = Vec::new();
        let mut edges = Vec::new();
        for ring in rings {
            edges.extend((0..ring.len()).map(|at| [points.len() + at, points.len() + (at + 1) % ring.len()]));
            points.extend(ring);
        }
        points.extend(inner_points(rings));
        let points = points.iter().map(|point: &Vec2| Point2::new(f64::from(point.x), f64::from(point.y)));
        (points.collect::<Vec<_>>(), edges)
    };
    let inputs: Vec<_> = features.iter().map(input).collect();
    move || {
        for (points, edges) in &inputs {
            // An edge that crosses another is left out.
            let loaded =
                ConstrainedDelaunayTriangulation::<_>::try_bulk_load_cdt(points.clone(), edges.clone(), |_| {});
            black_box(loaded.unwrap().num_inner_faces());
        }
    }
}
