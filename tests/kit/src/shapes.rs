//! Seeded inputs.

use crate::Rng;
use glam::{Vec2, Vec3};
use meshwright::formats::RegionSet;
use std::f32::consts::TAU;

/// A ring with a random radius, from 0.3 to 1 of the greatest, at even angles.
pub fn star(rng: &mut Rng, points: usize, radius: f32) -> Vec<Vec2> {
    (0..points).map(|at| Vec2::from_angle(TAU * at as f32 / points as f32) * radius * (0.3 + 0.7 * rng.f32())).collect()
}

/// An island with detail at every scale.
pub fn coast(rng: &mut Rng, points: usize) -> Vec<Vec2> {
    let octaves = (1..points.ilog2()).map(|octave| {
        let heights: Vec<f64> = (0..2_usize << octave).map(|_| rng.f64() - 0.5).collect();
        (heights, 0.55_f64.powi(octave as i32))
    });
    let octaves: Vec<_> = octaves.collect();
    let point = |at: usize| {
        let turn = at as f64 / points as f64;
        let noise = octaves.iter().map(|(heights, size)| {
            let x = turn * heights.len() as f64;
            size * (heights[x as usize] * (1.0 - x.fract()) + heights[(x as usize + 1) % heights.len()] * x.fract())
        });
        (glam::DVec2::from_angle(turn * std::f64::consts::TAU) * 1000.0 * (1.0 + noise.sum::<f64>())).as_vec2()
    };
    (0..points).map(point).collect()
}

/// A square with octagonal holes on a jittered grid.
pub fn holes(rng: &mut Rng, count: usize) -> Vec<Vec<Vec2>> {
    let side = (count as f32).sqrt().ceil() as usize;
    let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * side as f32).to_vec();
    let holes = (0..count).map(|at| {
        let center = Vec2::new((at % side) as f32 + 0.4 + 0.2 * rng.f32(), (at / side) as f32 + 0.4 + 0.2 * rng.f32());
        (0..8).map(|corner| center + Vec2::from_angle(-TAU * corner as f32 / 8.0) * 0.3).collect()
    });
    [square].into_iter().chain(holes).collect()
}

/// A comb with long teeth, turned 30 degrees.
pub fn comb(rng: &mut Rng, points: usize) -> Vec<Vec2> {
    let teeth = points / 4;
    let mut ring = Vec::new();
    for tooth in 0..teeth {
        let (x, top) = (2.0 * tooth as f32, teeth as f32 * (1.0 + 0.1 * rng.f32()));
        ring.extend([Vec2::new(x, 1.0), Vec2::new(x, top), Vec2::new(x + 1.0, top), Vec2::new(x + 1.0, 1.0)]);
    }
    (ring[0].y, ring[4 * teeth - 1].y) = (-10.0, -10.0);
    ring.into_iter().map(|point| Vec2::from_angle(TAU / 12.0).rotate(point)).collect()
}

/// A few rings on a small integer grid, where touching and crossing are common.
pub fn grid_rings(rng: &mut Rng) -> Vec<Vec<Vec2>> {
    let (side, most) = (rng.i32(2..9), rng.usize(4..16));
    let ring = |rng: &mut Rng| {
        (0..rng.usize(0..most)).map(|_| Vec2::new(rng.i32(0..side) as f32, rng.i32(0..side) as f32)).collect()
    };
    (0..rng.usize(1..4)).map(|_| ring(rng)).collect()
}

/// A walk in steps of 1 to 2 that turns by up to about `turn` radians at each.
pub fn walk(rng: &mut Rng, points: usize, turn: f32, climb: f32) -> Vec<Vec3> {
    let (mut at, mut heading) = (Vec3::ZERO, rng.f32() * TAU);
    let step = |_| {
        heading += turn * (2.0 * rng.f32() - 1.0);
        at += Vec3::new(heading.cos(), climb * (2.0 * rng.f32() - 1.0), heading.sin()) * (1.0 + rng.f32());
        at
    };
    (0..points).map(step).collect()
}

/// Rings as one level region.
pub fn one_region(rings: &[Vec<Vec2>]) -> RegionSet {
    let mut set =
        RegionSet { ring_offsets: vec![0], region_offsets: vec![0, rings.len() as u32], ..RegionSet::default() };
    set.points.reserve_exact(rings.iter().map(Vec::len).sum());
    for ring in rings {
        set.points.extend(ring.iter().map(|point| [point.x, 0.0, point.y]));
        set.ring_offsets.push(set.points.len() as u32);
    }
    set
}
