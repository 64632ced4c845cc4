//! Corners, profiles and batches, against closed forms.

use super::*;

#[test]
fn a_corner_keeps_its_section() {
    let mesh = sweep(&CORNER, wall(2.0, 3.0));
    assert_near!(volume(&mesh), 120.0, 1e-4);
    assert_near!(check::area_where(&mesh, |vertex| mesh.normals[vertex][1] > 0.99), 40.0, 1e-4);
    assert!(
        mesh.positions.contains(&[11.0, 0.0, -1.0])
            && mesh.positions.contains(&[9.0, 3.0, 1.0])
            && is_watertight(&mesh)
    );
    assert!(mesh.normals.iter().all(|normal| normal.iter().any(|part| part.abs() > 0.9999)), "the normals are hard");
}

#[test]
fn bevel_and_round_joins_cut_the_corner() {
    for (join, lost) in [(MwJoin::Bevel, 0.5), (MwJoin::Round, 1.0 - 4.0 * 11.25_f64.to_radians().sin())] {
        let mesh = sweep(&CORNER, MwPathStyle { join, ..wall(2.0, 3.0) });
        assert_near!(volume(&mesh), 3.0 * (40.0 - lost), 1e-3);
        assert!(is_watertight(&mesh));
    }
}

#[test]
fn a_leg_shorter_than_the_width_has_the_right_footprint() {
    let mesh = sweep(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 0.5]], wall(2.0, 1.0));
    let cells = (-4..48).flat_map(|x| (-8..8).map(move |z| DVec2::new(f64::from(x) + 0.43, f64::from(z) + 0.61) / 4.0));
    // The end joins the fan round the inner corner, which takes a sliver from the 21.5 of the two legs' union.
    assert_near!(cells.filter(|&cell| is_under(&mesh, cell)).count() as f64 / 16.0, 21.5, 0.26);
    assert!(is_watertight(&mesh));
}

#[test]
fn a_full_reversal_is_clipped_at_the_mitre_limit() {
    for style in [wall(2.0, 1.0), following(2.0, 1.0)] {
        let mesh = sweep(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 0.0], [2.0, 0.0, 0.0]], style);
        assert_near!(mesh.header.bounds_max[0], 14.0, 1e-4);
        assert!(is_watertight(&mesh));
        for x in 0..14 {
            assert!([-0.9, 0.9].iter().all(|&z| is_under(&mesh, DVec2::new(f64::from(x) + 0.51, z))), "a gap at {x}");
        }
    }
}

#[test]
fn a_vertical_leg_does_not_twist() {
    let points = [[0.0, 0.0, 0.0], [0.0, 0.0, 5.0], [0.0, 10.0, 5.0]];
    let mesh = sweep(&points, following(2.0, 1.0));
    assert_near!(volume(&mesh), 30.0, 1e-4);
    assert!(mesh.positions.iter().all(|position| position[0].abs() == 1.0));
    assert_near!(volume(&sweep(&points, MwPathStyle { centered: 1, ..wall(2.0, 1.0) })), 30.0, 1e-4);
}

#[test]
fn a_loop_runs_its_texture_through_the_seam() {
    let mesh = sweep(&SQUARE, MwPathStyle { closed: 1, uv_length: 3.0, ..wall(1.0, 2.0) });
    assert_near!(surface_at(&mesh, 5.0, 0.0).1.y, 13.0 / 8.0, 1e-4);
    assert_near!(surface_at(&mesh, 0.0, 5.0).1.y, 13.0 * 7.0 / 8.0, 1e-4);
    assert_near!(volume(&mesh), 80.0, 1e-4);
    let smooth =
        sweep(&SQUARE, MwPathStyle { closed: 1, smoothing: 0.01, profile: MwProfile::Ribbon, ..wall(1.0, 2.0) });
    assert!(smooth.normals.iter().all(|normal| normal[1] > 0.9999));
    let pipe = sweep(
        &SQUARE,
        MwPathStyle { closed: 1, smoothing: 0.01, profile: MwProfile::Circle, sides: 5, ..wall(1.0, 2.0) },
    );
    let row = pipe.positions.len() / 6;
    assert_eq!((pipe.positions[row], pipe.normals[row]), (pipe.positions[2 * row - 1], pipe.normals[2 * row - 1]));
}

#[test]
fn adding_a_point_does_not_move_the_first_ring() {
    for style in [wall(1.0, 2.0), following(1.0, 2.0)] {
        let points = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [8.0, 0.0, 2.0]];
        let start =
            |mesh: OwnedMesh| mesh.positions.into_iter().filter(|position| position[0] == 0.0).collect::<Vec<_>>();
        assert_eq!(start(sweep(&points[..2], style)), start(sweep(&points, style)));
        assert_near!(sample(&points, style, 6.0).0.up[1], 1.0, 1e-6);
    }
}

#[test]
fn a_turn_on_a_slope_is_a_level_landing() {
    let mesh = sweep(
        &[[0.0, 0.0, 0.0], [10.0, 3.0, 0.0], [10.0, 6.0, 10.0]],
        MwPathStyle { profile: MwProfile::Ribbon, ..wall(2.0, 0.0) },
    );
    assert_near!(check::area_where(&mesh, |vertex| mesh.normals[vertex][1] > 0.9999), 4.0, 1e-4);
    assert_near!(area(&mesh), 4.0 + 4.0 * 90_f64.sqrt(), 1e-4);
}

#[test]
fn a_concave_profile_winds_either_way() {
    let mut profile = [(0., 0.), (0., 2.), (1., 2.), (1., 1.), (2., 1.), (2., 0.)]
        .map(|(x, y)| MwProfilePoint { position: [x, y], smooth: 0 });
    for _ in 0..2 {
        let style = MwPathStyle { profile: MwProfile::Custom, ..wall(1.0, 1.0) };
        let mesh = build(Paths { points: &STRAIGHT, profile: &profile, style, ..Paths::default() });
        assert_near!(volume(&mesh), 30.0, 1e-4);
        assert!(is_watertight(&mesh));
        profile.reverse();
    }
}

#[test]
fn size_roll_and_colour_vary_by_point() {
    let colors = [MwColor::hex(0xff00_00ff), MwColor::hex(0x0000_ffff)];
    let mesh = build(Paths {
        points: &STRAIGHT,
        sizes: &[[1.0, 1.0], [0.0, 0.0]],
        colors: &colors,
        style: wall(3.0, 2.0),
        ..Paths::default()
    });
    assert_near!(volume(&mesh), 20.0, 0.01);
    let color_at = |z: f32| mesh.colors[mesh.positions.iter().position(|position| position[2] == z).unwrap()];
    assert_eq!([color_at(0.0), color_at(10.0)], colors);
    assert!(
        Vec3::from(mesh.normals[mesh.indices[0] as usize]).distance(Vec3::new(0.0, 10.0, 2.0).normalize()) < 1e-3,
        "the top's normal follows the taper"
    );
    let rolled = build(Paths { points: &STRAIGHT, rolls: &[90.0, 90.0], style: wall(1.0, 2.0), ..Paths::default() });
    assert_near!(rolled.header.bounds_max[0], 2.0, 1e-5);
    assert_near!(
        volume(&build(Paths {
            points: &STRAIGHT,
            rolls: &[0.0, 360.0],
            style: following(1.0, 1.0),
            ..Paths::default()
        })),
        10.0,
        0.03
    );
}

#[test]
fn start_and_end_cut_the_path() {
    for (start, end, length) in
        [(2.0, 17.0, 15.0), (0.0, 10.0, 10.0), (10.0, 99.0, 10.0), (3.0, 4.0, 1.0), (5.0, 5.0, 0.0), (30.0, 40.0, 0.0)]
    {
        let mesh = sweep(&CORNER, MwPathStyle { start, end, ..wall(1.0, 2.0) });
        assert_near!(volume(&mesh), 2.0 * length, 1e-4);
        assert!(is_watertight(&mesh) && mesh.uvs.first().is_none_or(|uv| uv[0] == 1.0 - start));
    }
}

#[test]
fn smoothing_passes_through_the_points_and_spares_straight_runs() {
    let smooth = MwPathStyle { smoothing: 0.001, profile: MwProfile::Ribbon, ..wall(0.1, 0.0) };
    assert_eq!(sweep(&[[0.0; 3], [1.0, 0.0, 0.0], [5.0, 0.0, 0.0], [6.0, 0.0, 0.0]], smooth).positions.len(), 8);
    let circle: Vec<_> = (0..16)
        .map(|at| Vec2::from_angle(at as f32 * std::f32::consts::TAU / 16.0).extend(0.0).xzy().to_array())
        .collect();
    let (place, length) = sample(&circle, MwPathStyle { closed: 1, ..smooth }, 0.2);
    assert_near!(length, std::f64::consts::TAU, 0.01);
    assert_near!(Vec3::from(place.position).length(), 1.0, 0.002);
}

#[test]
fn places_wrap_on_a_loop_and_stop_at_an_end() {
    let (place, length) = sample(&SQUARE, MwPathStyle { closed: 1, ..wall(1.0, 1.0) }, -5.0);
    assert_eq!((place.position, place.forward, length), ([0.0, 0.0, 5.0], [0.0, 0.0, -1.0], 40.0));
    assert_eq!(sample(&SQUARE, wall(1.0, 1.0), 99.0).0.position, [0.0, 0.0, 10.0]);
}

#[test]
fn materials_are_grouped_across_a_batch() {
    let paths =
        Paths { points: &[STRAIGHT, [[5.0; 3]; 2], STRAIGHT].concat(), offsets: &[0, 2, 4, 6], ..Paths::default() };
    let (mut ranges, mut totals) = ([[MwRange::default(); 3]; 3], [MwRange::default(); 3]);
    let scratch = &mut path::Scratch::default();
    let mesh = OwnedMesh::build(|writer| path::build(scratch, &paths, &mut ranges, writer).map(|found| totals = found))
        .unwrap();
    assert_eq!(totals.map(|range| (range.first_index, range.index_count)), [(0, 12), (12, 36), (48, 24)]);
    assert_eq!(ranges[2][1], MwRange { first_vertex: 24, vertex_count: 24, first_index: 30, index_count: 18 });
    assert!(
        mesh.indices[..12].iter().all(|&index| mesh.normals[index as usize][1] > 0.99) && ranges[1][0].index_count == 0
    );
}
