//! A town: streets with paved junctions, and walls that meet, with gates and battlements.

use crate::model::Model;
use crate::preview::View;
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::extrude::openings::{MW_EVERY_PATH, MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright::generators::network::{self, MwNetworkKind, MwNetworkStyle, Network, NetworkPaths};
use meshwright::mesh::OwnedMesh;

/// Lines on level ground, as x and z.
type Plan = [&'static [[f32; 2]]];

/// The outer wall, which ends where it starts, and the two walls of the keep, which end on it.
const WALLS: &Plan = &[
    &[[-30.0, -22.0], [30.0, -22.0], [30.0, 22.0], [-18.0, 22.0], [-30.0, 10.0], [-30.0, -22.0]],
    &[[12.0, 22.0], [12.0, 7.0], [30.0, 7.0]],
];
const STREETS: &Plan = &[
    &[[0.0, -32.0], [0.0, 32.0]],
    &[[-40.0, -4.0], [40.0, -4.0]],
    &[[-22.0, -4.0], [-22.0, 6.0], [-14.0, 14.0], [21.0, 14.0]],
    &[[-22.0, -4.0], [-12.0, -15.0], [20.0, -15.0], [20.0, -4.0]],
];

pub fn model() -> Result<Model> {
    let gate = |path: u32, distance: f32| MwOpening {
        path,
        distance,
        width: 4.5,
        top: 4.2,
        shape: MwOpeningShape::Arch,
        ..MwOpening::default()
    };
    let battlements = MwOpening {
        path: MW_EVERY_PATH,
        bottom: -0.8,
        top: 0.0,
        spacing: 2.0,
        anchor: MwOpeningAnchor::Top,
        repeat: MwOpeningRepeat::Fitted,
        ..MwOpening::default()
    };
    let openings = [gate(0, 30.0), gate(0, 78.0), gate(0, 134.0), gate(0, 183.0), gate(1, 8.0), battlements];

    let usual = MwNetworkStyle::default();
    let stone = MwNetworkStyle { width: 1.2, height: 6.0, color: MwColor::hex(0xe6d3_b3ff), ..usual };
    let paving = MwNetworkStyle { kind: MwNetworkKind::Roads, width: 3.5, color: MwColor::hex(0x8088_98ff), ..usual };
    let mut mesh = OwnedMesh::default();
    append_network(&mut mesh, STREETS, &[], paving)?;
    append_network(&mut mesh, WALLS, &openings, stone)?;
    Ok(Model::new(mesh, STREETS.len() + WALLS.len(), View::Oblique))
}

fn append_network(mesh: &mut OwnedMesh, plan: &Plan, openings: &[MwOpening], style: MwNetworkStyle) -> Result {
    let mut points = Vec::new();
    let mut offsets = vec![0];
    for line in plan {
        points.extend(line.iter().map(|&[x, z]| [x, 0.0, z]));
        offsets.push(points.len() as u32);
    }
    let scratch = &mut network::Scratch::default();
    let mut joined = Network::default();
    joined.set(scratch, &NetworkPaths { points: &points, offsets: &offsets, openings, style, ..Default::default() })?;
    mesh.append(|writer| network::build(scratch, &joined, 0..joined.chunks().len(), None, writer).map(drop))
}
