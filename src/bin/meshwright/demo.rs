//! The four samples of `meshwright demo`.

use crate::model::Model;
use crate::preview::View;
use glam::{Vec2, Vec3};
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths};
use meshwright::generators::radar::{self, MwRadarGrid, MwRadarStyle, MwSeriesColors, Radar};
use meshwright::generators::region::{self, MwRegionStyle, Regions};
use meshwright::generators::streamlines::{self, Lines, MwLineColoring, MwLineShape, MwLineStyle};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwJoin;
use std::f32::consts::TAU;

pub fn models() -> Result<[(&'static str, Model); 4]> {
    Ok([("radar", character_sheet()?), ("regions", island()?), ("path", fort()?), ("lines", vortex()?)])
}

fn character_sheet() -> Result<Model> {
    let style = MwRadarStyle {
        outline_width: 2.5,
        feather: 0.25,
        marker_size: 4.5,
        grid: MwRadarGrid::Polygon,
        grid_rings: 5,
        grid_width: 0.6,
        spoke_width: 0.6,
        ..MwRadarStyle::default()
    };
    let series_colors = &[0x3d9b_ff00, 0xff8f_4d00]
        .map(|rgb| MwSeriesColors { fill: MwColor::hex(rgb | 0x58), outline: MwColor::hex(rgb | 0xff) });
    let values = [0.95, 0.7, 0.85, 0.4, 0.55, 0.8, 0.62, 0.5, 0.92, 0.0, 0.75, 0.9, 0.3, 0.86];
    let chart = Radar { axes: 7, series_colors, ..Radar::new(&values, &style) };
    Ok(Model::new(
        OwnedMesh::build(|writer| radar::build(&mut radar::Scratch::default(), &chart, writer))?,
        2,
        View::Front,
    ))
}

/// Sectors of a ring round a lake, bent by one smooth warp so that neighbours still share their points.
fn island() -> Result<Model> {
    const STEPS: i32 = 40;
    let place = |turn: i32, tier: i32| {
        let mut point = Vec2::from_angle(TAU * (turn % (8 * STEPS)) as f32 / (8 * STEPS) as f32)
            * (1.1 + 2.1 * tier as f32 / STEPS as f32);
        for octave in 0..5 {
            let (rate, turn) = (0.55 * 2.1_f32.powi(octave), Vec2::from_angle(0.9 + 1.9 * octave as f32));
            let wave = turn.rotate(point) * rate;
            point += Vec2::new((wave.y + 1.0).sin(), (wave.x + 2.0).cos()) * 0.3 / rate;
        }
        [1.25 * point.x, 0.0, point.y]
    };
    let (mut points, mut ring_offsets, mut heights) = (Vec::new(), vec![0], Vec::new());
    for (tier, sector, span) in (0..4).map(|sector| (0, 2 * sector + 1, 2)).chain((0..8).map(|sector| (1, sector, 1))) {
        let corners =
            [(sector, tier), (sector + span, tier), (sector + span, tier + 1), (sector, tier + 1), (sector, tier)];
        for side in corners.windows(2) {
            let (across, out) = (side[1].0 - side[0].0, side[1].1 - side[0].1);
            let steps = 0..STEPS * i32::abs(across + out);
            points.extend(
                steps.map(|step| place(side[0].0 * STEPS + step * across.signum(), side[0].1 * STEPS + step * out)),
            );
        }
        ring_offsets.push(points.len() as u32);
        heights.push(0.55 - 0.3 * tier as f32 + 0.07 * (sector * 5 % 3) as f32);
    }
    let style =
        MwRegionStyle { border_width: 0.04, border_color: MwColor::hex(0xf8f6_f0ff), ..MwRegionStyle::default() };
    let regions =
        Regions { points: &points, ring_offsets: &ring_offsets, heights: &heights, style, ..Regions::default() };
    let mesh = OwnedMesh::build(|writer| region::build(&mut region::Scratch::default(), &regions, &mut [], writer))?;
    Ok(Model::new(mesh, heights.len(), View::Oblique))
}

fn fort() -> Result<Model> {
    let round = |degrees: f32, radius: f32, height: f32| {
        [radius * degrees.to_radians().sin(), height, radius * degrees.to_radians().cos()]
    };
    let bastion = [(-16.0, 13.0), (-13.0, 16.0), (0.0, 20.0), (13.0, 16.0), (16.0, 13.0)];
    let wall: Vec<_> = (0..5)
        .flat_map(|side| bastion.map(|(turn, radius)| round(198.0 + 72.0 * side as f32 + turn, radius, 0.0)))
        .collect();
    let wall = [&[round(168.0, 12.3, 0.0)], &wall[..], &[round(156.0, 12.3, 0.0)]].concat();
    let road =
        [[30.0, 0.0, -12.0], [21.0, 0.0, -22.0], [9.0, 0.0, -22.0], round(162.0, 12.5, 0.0), round(140.0, 6.0, 0.0)];
    let ramp: Vec<_> =
        (0..15).map(|step| round(140.0 - 45.0 * step as f32, 6.0 - 0.2 * step as f32, 0.75 * step as f32)).collect();
    let pipe = [
        [-30.0, 0.8, -4.0],
        [-24.0, 0.8, -4.0],
        [-24.0, 7.0, -4.0],
        [-24.0, 7.0, 7.0],
        [-8.0, 7.0, 7.0],
        [-8.0, 0.0, 7.0],
    ];
    let paint = |rgba: u32| MwPathStyle { color: MwColor::hex(rgba), ..MwPathStyle::default() };
    let parts = [
        (&wall[..], MwPathStyle { width: 1.1, height: 3.0, ..paint(0xe6d3_b3ff) }),
        (
            &[&road[..], &ramp[1..]].concat(),
            MwPathStyle { width: 1.9, height: 0.35, smoothing: 0.01, ..paint(0x6fa8_dcff) },
        ),
        (
            &pipe,
            MwPathStyle {
                profile: MwProfile::Circle,
                width: 1.4,
                sides: 20,
                join: MwJoin::Round,
                ..paint(0xff8f_4dff)
            },
        ),
    ];
    let mut mesh = OwnedMesh::default();
    for (points, style) in parts {
        let paths = Paths { points, offsets: &[0, points.len() as u32], style, ..Paths::default() };
        mesh.append(|writer| path::build(&mut path::Scratch::default(), &paths, &mut [], writer).map(drop))?;
    }
    Ok(Model::new(mesh, parts.len(), View::Oblique))
}

/// Particles drawn into a vortex and up its core, coloured by speed.
fn vortex() -> Result<Model> {
    let velocity = |point: Vec3| {
        let (core, radius) = (Vec3::new(0.5 * (0.8 * point.y).sin(), point.y, 0.0), point.y.mul_add(0.12, 0.45));
        let outward = point - core;
        let pull = 1.0 / (outward.length_squared() + radius * radius);
        (Vec3::Y.cross(outward) * 1.3 + outward * (0.16 * point.y - 0.55) + Vec3::Y * 0.42) * pull
    };
    let (mut points, mut scalars, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
    for line in 0..70 {
        let start = Vec2::from_angle(2.4 * line as f32) * (3.0 + 0.02 * line as f32);
        let mut point = Vec3::new(start.x, -0.012 * line as f32, start.y);
        for _ in 0..170 + 2 * line {
            points.push(point.to_array());
            scalars.push(velocity(point).length());
            point += velocity(point + velocity(point).normalize() * 0.04).normalize() * 0.08;
        }
        offsets.push(points.len() as u32);
    }
    let style = MwLineStyle {
        shape: MwLineShape::Tubes,
        width: 0.06,
        coloring: MwLineColoring::Scalar,
        scalar_range: [0.1, 1.3],
        ..MwLineStyle::default()
    };
    let lines = Lines { points: &points, offsets: &offsets, scalars: &scalars, style, ..Lines::default() };
    Ok(Model::new(
        OwnedMesh::build(|writer| streamlines::build(&mut streamlines::Scratch::default(), &lines, writer))?,
        offsets.len() - 1,
        View::Oblique,
    ))
}
