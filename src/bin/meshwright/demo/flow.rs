//! Particles traced into a vortex and up its core, coloured by speed.

use crate::model::Model;
use crate::preview::View;
use glam::{USizeVec3, Vec2, Vec3};
use meshwright::error::Result;
use meshwright::field::{Field, MwSeeding, MwTraceDirection, MwTraceStyle, Trace, Tracer};
use meshwright::generators::streamlines::{self, Lines, MwLineColoring, MwLineShape, MwLineStyle};
use meshwright::mesh::OwnedMesh;

/// The field's points along each axis, the distance between them, and the first of them.
const SIDE: usize = 61;
const SPACING: f32 = 0.2;
const ORIGIN: Vec3 = Vec3::new(-6.0, -2.0, -6.0);
const SEEDS: usize = 70;

pub fn model() -> Result<Model> {
    let point =
        |at: usize| ORIGIN + USizeVec3::new(at % SIDE, at / SIDE % SIDE, at / (SIDE * SIDE)).as_vec3() * SPACING;
    let vectors: Vec<[f32; 3]> = (0..SIDE.pow(3)).map(|at| velocity(point(at)).into()).collect();
    let field =
        Field { vectors: &vectors, size: [SIDE; 3], origin: ORIGIN.into(), spacing: [SPACING; 3], ..Field::default() };
    let seeds: Vec<[f32; 3]> = (0..SEEDS).map(|number| seed(number as f32)).collect();
    let tracing = MwTraceStyle {
        seeding: MwSeeding::Points,
        direction: MwTraceDirection::Forward,
        length: 20.0,
        ..MwTraceStyle::default()
    };
    let mut tracer = Tracer::default();
    let traced = tracer.trace(&Trace { field, seeds: &seeds, style: tracing, ..Trace::default() })?;

    let style = MwLineStyle {
        shape: MwLineShape::Tubes,
        width: 0.06,
        coloring: MwLineColoring::Scalar,
        scalar_range: traced.speed_range,
        ..MwLineStyle::default()
    };
    let lines =
        Lines { points: &traced.points, offsets: &traced.offsets, scalars: &traced.speeds, style, ..Lines::default() };
    let mesh = OwnedMesh::build(|writer| streamlines::build(&mut streamlines::Scratch::default(), &lines, writer))?;
    Ok(Model::new(mesh, SEEDS, View::Oblique))
}

/// A swirl round a wavering core, which draws in at its foot and spreads at its top.
fn velocity(point: Vec3) -> Vec3 {
    let core = Vec3::new(0.5 * (0.8 * point.y).sin(), point.y, 0.0);
    let radius = 0.45 + 0.12 * point.y;
    let outward = point - core;
    let pull = 1.0 / (outward.length_squared() + radius * radius);
    (Vec3::Y.cross(outward) * 1.3 + outward * (0.16 * point.y - 0.55) + Vec3::Y * 0.42) * pull
}

/// Seeds lie round the foot, each turned from the last by the golden angle.
fn seed(number: f32) -> [f32; 3] {
    let place = Vec2::from_angle(2.4 * number) * (3.0 + 0.02 * number);
    [place.x, -0.012 * number, place.y]
}
