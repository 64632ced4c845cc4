//! The provinces of four nations, on the hills of an island.

use crate::model::Model;
use crate::preview::View;
use glam::{IVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::generators::region::{self, MwRegionStyle, Regions};
use meshwright::ground::Ground;
use meshwright::mesh::OwnedMesh;
use std::f32::consts::TAU;

/// The island is a ring round a lake, cut into this many sectors and tiers.
const SECTORS: i32 = 12;
const TIERS: i32 = 2;
/// The points along each side of a province.
const STEPS: i32 = 30;
const HEIGHTS_PER_SIDE: usize = 129;
const NATION_COLORS: [u32; 4] = [0xe88b_7dff, 0x6fa8_dcff, 0xf0dc_82ff, 0x8fc7_8aff];

pub fn model() -> Result<Model> {
    let mut points = Vec::new();
    let mut ring_offsets = vec![0];
    let mut colors = Vec::new();
    for tier in 0..TIERS {
        for sector in 0..SECTORS {
            add_province(IVec2::new(sector, tier), &mut points);
            ring_offsets.push(points.len() as u32);
            let nation = (sector + tier) % SECTORS * NATION_COLORS.len() as i32 / SECTORS;
            colors.push(MwColor::hex(NATION_COLORS[nation as usize]));
        }
    }

    let heights = hills();
    let ground = Ground { origin: [-8.0, 0.0, -8.0], ..Ground::new(&heights, HEIGHTS_PER_SIDE, [16.0, 1.5, 16.0]) };
    let style = MwRegionStyle {
        border_width: 0.025,
        border_color: MwColor::hex(0xf8f6_f0ff),
        lift: 0.01,
        ..MwRegionStyle::default()
    };
    let regions = Regions {
        points: &points,
        ring_offsets: &ring_offsets,
        colors: &colors,
        ground: Some(ground),
        style,
        ..Regions::default()
    };
    let mesh = OwnedMesh::build(|writer| region::build(&mut region::Scratch::default(), &regions, &mut [], writer))?;
    Ok(Model::new(mesh, colors.len(), View::Oblique))
}

/// Walks round one cell of the grid of sectors and tiers.
fn add_province(cell: IVec2, points: &mut Vec<[f32; 3]>) {
    let mut node = cell * STEPS;
    for direction in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        for _ in 0..STEPS {
            points.push(place(node));
            node += direction;
        }
    }
}

/// Bends the grid into a ring, and roughens it by one smooth warp, so that neighbours still share their points.
fn place(node: IVec2) -> [f32; 3] {
    let steps_round = SECTORS * STEPS;
    let radius = 1.1 + 2.1 * node.y as f32 / STEPS as f32;
    let mut point = Vec2::from_angle(TAU * (node.x % steps_round) as f32 / steps_round as f32) * radius;
    for octave in 0..5 {
        let rate = 0.55 * 2.1_f32.powi(octave);
        let wave = Vec2::from_angle(0.9 + 1.9 * octave as f32).rotate(point) * rate;
        point += Vec2::new((wave.y + 1.0).sin(), (wave.x + 2.0).cos()) * 0.3 / rate;
    }
    [1.25 * point.x, 0.0, point.y]
}

/// Heights from 0 to 1: broad ranges, with crags on their tops.
fn hills() -> Vec<f32> {
    let height = |at: usize| {
        let [x, z] = [at % HEIGHTS_PER_SIDE, at / HEIGHTS_PER_SIDE].map(|step| step as f32 / HEIGHTS_PER_SIDE as f32);
        let ranges = 0.5 + 0.5 * (15.0 * x + 2.0 * (7.0 * z).sin()).sin() * (14.0 * z - 3.0 * x).cos();
        let crags = (47.0 * x + 17.0 * z).sin() * (43.0 * z - 13.0 * x).sin();
        ranges * ranges * (0.85 + 0.15 * crags)
    };
    (0..HEIGHTS_PER_SIDE * HEIGHTS_PER_SIDE).map(height).collect()
}
