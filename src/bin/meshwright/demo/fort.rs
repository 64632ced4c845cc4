//! A wall, a ramp and a pipe.

use crate::model::Model;
use crate::preview::View;
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwJoin;

pub fn model() -> Result<Model> {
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
