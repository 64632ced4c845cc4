//! Grounds to lay shapes on, and a judge of heights that shares no code with the library.

use crate::{Rng, check, corpus};
use glam::{DMat2, DVec2, DVec3, Vec2, Vec3Swizzles};
use meshwright::formats::image::Image;
use meshwright::ground::{Ground, MwDiagonal};
use meshwright::mesh::OwnedMesh;

/// `side` by `side` heights from about 0 to 1: hills with some roughness, level plains, and a ramp.
pub fn hills(rng: &mut Rng, side: usize) -> Vec<f32> {
    let phases = [(); 3].map(|()| 6.0 * rng.f32());
    let mut height = |at: usize| {
        let Vec2 { x, y } = Vec2::new((at % side) as f32, (at / side) as f32) / side as f32;
        let swell = 0.5 + 0.3 * (7.0 * x + phases[0]).sin() * (9.0 * y + phases[1]).cos();
        let hill = swell + 0.1 * (23.0 * (x + y) + phases[2]).sin() + 0.01 * rng.f32();
        hill.max(0.4).min(0.6 + 0.3 * x)
    };
    (0..side * side).map(&mut height).collect()
}

/// The corpus's terrain, resampled to `side` by `side` heights from 0 to 1.
pub fn jacksboro(side: usize) -> Option<Vec<f32>> {
    let image = Image::from_png(&corpus::read("terrain/derived_jacksboro.png")?).unwrap();
    let levels: Vec<f32> = image.channel(0).map(|level| f32::from(level) / 65_535.0).collect();
    let size = Vec2::new(image.width as f32, image.height as f32) - 1.0;
    // Bilinear interpolation leaves each new cell a twist, as real terrain has.
    let height = |at: usize| {
        let place = Vec2::new((at % side) as f32, (side - 1 - at / side) as f32) / (side - 1) as f32 * size;
        let cell = place.floor().min(size - 1.0);
        let across = place - cell;
        let first = cell.y as usize * image.width + cell.x as usize;
        let row = |start: usize| levels[start] + (levels[start + 1] - levels[start]) * across.x;
        row(first) + (row(first + image.width) - row(first)) * across.y
    };
    Some((0..side * side).map(height).collect())
}

/// The height of a ground at a point in plan.
pub fn height(ground: &Ground, point: DVec2) -> f64 {
    let [width, scale, depth] = ground.size.map(f64::from);
    let [x, base, z] = ground.origin.map(f64::from);
    let last = DVec2::new(ground.columns as f64, (ground.heights.len() / ground.columns) as f64) - 1.0;
    let axes = DMat2::from_cols_array_2d(&ground.axes.map(|axis| axis.map(f64::from)));
    let place =
        (axes.inverse() * (point - DVec2::new(x, z)) / DVec2::new(width, depth) * last).clamp(DVec2::ZERO, last);
    let cell = place.floor().min(last - 1.0);
    let DVec2 { x: u, y: v } = place - cell;
    let at = |right: usize, up: usize| {
        f64::from(ground.heights[(cell.y as usize + up) * ground.columns + cell.x as usize + right])
    };
    let raw = match ground.diagonal {
        MwDiagonal::Rising if u > v => at(0, 0) * (1.0 - u) + at(1, 0) * (u - v) + at(1, 1) * v,
        MwDiagonal::Rising => at(0, 0) * (1.0 - v) + at(0, 1) * (v - u) + at(1, 1) * u,
        MwDiagonal::Falling if u + v < 1.0 => at(0, 0) * (1.0 - u - v) + at(1, 0) * u + at(0, 1) * v,
        MwDiagonal::Falling => at(1, 1) * (u + v - 1.0) + at(1, 0) * (1.0 - v) + at(0, 1) * (1.0 - u),
    };
    base + raw * scale
}

/// The triangles that face up. Only rounding says which way a sliver faces, so those are left out.
pub fn tops(mesh: &OwnedMesh) -> impl Iterator<Item = [DVec3; 3]> {
    const SLIVER_WIDTH: f64 = 5e-5;
    check::triangles(mesh).filter(|&[a, b, c]| {
        let facing = (b - a).cross(c - a);
        facing.normalize_or_zero().y > 0.01 && facing.length() > SLIVER_WIDTH * a.distance(b).max(a.distance(c))
    })
}

/// The area in plan of the triangles that face up.
pub fn plan_area(mesh: &OwnedMesh) -> f64 {
    check::triangles(mesh).map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0).sum()
}

/// The least and greatest height above the ground, at the corners and some random points of each triangle that faces up.
pub fn clearances(mesh: &OwnedMesh, ground: &Ground) -> [f64; 2] {
    let rng = &mut Rng::with_seed(1);
    let mut range = [f64::INFINITY, f64::NEG_INFINITY];
    for [a, b, c] in tops(mesh) {
        let inner = [(); 6].map(|()| a.lerp(b.lerp(c, rng.f64()), rng.f64().sqrt()));
        for point in inner.into_iter().chain([a, b, c]) {
            let clearance = point.y - height(ground, point.xz());
            range = [range[0].min(clearance), range[1].max(clearance)];
        }
    }
    range
}
