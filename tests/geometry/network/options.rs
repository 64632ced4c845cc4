//! What a path has of its own: its start and end, its offset and its join.

use super::judge::misplaced_area;
use super::{Built, Layout};
use glam::Vec3;
use meshwright::extrude::openings::{MwOpening, MwOpeningRepeat};
use meshwright::generators::network::{MwNetworkPathOptions, Scratch};
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::assert_near;
use meshwright_kit::check::{check, is_watertight, volume};
use std::f64::consts::PI;

const WALL: [f32; 2] = [1.0, 1.0];
const CORNER: [[f32; 2]; 3] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]];
const ROOM: [[f32; 2]; 5] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0], [0.0, 0.0]];

fn plain() -> MwNetworkPathOptions {
    MwNetworkPathOptions::default()
}

#[track_caller]
fn assert_volume(layout: &Layout, expected: f64) -> Built {
    let built = layout.build();
    check(&built.mesh);
    assert!(is_watertight(&built.mesh));
    assert_near!(misplaced_area(&built.mesh), 0.0, 1e-3);
    assert_near!(volume(&built.mesh), expected, 2e-3);
    built
}

fn trace(built: &Built, path: usize) -> Vec<[f32; 3]> {
    built.network.trace(&mut Scratch::default(), path).map(|point| point.position).collect()
}

#[test]
fn only_the_part_between_start_and_end_is_drawn_and_its_openings_keep_their_places() {
    let door = MwOpening { distance: 13.0, top: 0.5, ..MwOpening::default() };
    for (points, start, end, length) in
        [(&CORNER[..], 4.0, 16.0, 12.0), (&ROOM, 4.0, 16.0, 12.0), (&ROOM, 35.0, 16.0, 21.0)]
    {
        let layout = Layout::walls().with(points, WALL).having(MwNetworkPathOptions { start, end, ..plain() });
        let built = assert_volume(&Layout { openings: vec![door], ..layout }, length - 0.5);
        assert_eq!(built.network.opening_frames(0)[0].position, [10.0, 0.0, 3.0]);
        assert!(built.mesh.positions.iter().any(|&point| Vec3::from(point).distance(Vec3::new(10.5, 0.5, 3.5)) < 1e-4));
        let line = trace(&built, 0);
        assert_eq!((line[0], line[line.len() - 1][2]), ([0.0; 3], points[points.len() - 1][1]));
    }
    assert_volume(&Layout::walls().with(&CORNER, WALL).having(MwNetworkPathOptions { end: 0.0, ..plain() }), 0.0);
}

#[test]
fn battlements_stay_put_while_a_wall_grows() {
    let crenels = MwOpening { bottom: 0.5, repeat: MwOpeningRepeat::Fitted, ..MwOpening::default() };
    let [half, whole] = [13.3, 20.0].map(|end| {
        let layout = Layout::walls().with(&CORNER, WALL).having(MwNetworkPathOptions { end, ..plain() });
        Layout { openings: vec![crenels], ..layout }.build().network.opening_frames(0).to_vec()
    });
    assert_eq!(half.len(), whole.len());
    half.iter().zip(&whole).for_each(|(a, b)| assert_near!(a.distance, f64::from(b.distance), 1e-4));
}

#[test]
fn an_offset_moves_the_wall_and_not_its_path() {
    let door = MwOpening { distance: 13.0, top: 0.5, ..MwOpening::default() };
    let layout = Layout::walls().with(&CORNER, WALL).having(MwNetworkPathOptions { offset: [1.0, -0.5], ..plain() });
    let built = assert_volume(&Layout { openings: vec![door], ..layout }, 21.5);
    assert_eq!((built.mesh.header.bounds_min, built.mesh.header.bounds_max), ([0.0, -0.5, -1.5], [11.5, 0.5, 10.0]));
    assert_eq!(trace(&built, 0), [[0.0; 3], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0]]);
    assert_near!(built.network.opening_frames(0)[0].position[2], 3.0, 1e-4);
}

#[test]
fn a_corner_is_bevelled_or_round_and_its_texture_carries_on() {
    for (join, outside) in [(MwJoin::Bevel, 0.125), (MwJoin::Round, (PI / 16.0).sin())] {
        let layout = Layout::walls().with(&CORNER, WALL).having(MwNetworkPathOptions { join, ..plain() });
        let mesh = assert_volume(&layout, 19.75 + outside).mesh;
        let uprights = Vec::from_iter((0..mesh.positions.len()).filter(|&at| mesh.normals[at][1] == 0.0));
        for &a in &uprights {
            for &b in uprights.iter().filter(|&&b| mesh.positions[b] == mesh.positions[a]) {
                let jump = mesh.uvs[a][0] - mesh.uvs[b][0];
                assert!((jump - jump.round()).abs() < 0.04, "the texture jumps by {jump} at {:?}", mesh.positions[a]);
            }
        }
    }
}

#[test]
fn a_trace_is_snapped_and_counts_from_its_own_start() {
    let layout = Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], WALL).with(&[[3.0, 6.0], [3.0, 0.7]], WALL);
    let built = layout.with(&[[7.0, 0.5], [7.0, 8.0]], WALL).build();
    assert_eq!(trace(&built, 1), [[3.0, 0.0, 6.0], [3.0, 0.0, 0.0]]);
    assert_eq!(trace(&built, 2), [[7.0, 0.0, 0.5], [7.0, 0.0, 8.0]]);
    assert!(trace(&built, 3).is_empty());
}
