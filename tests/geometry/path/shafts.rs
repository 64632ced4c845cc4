//! Upright paths with tall vertical legs.

use super::*;

#[test]
fn no_face_twists_whichever_way_a_wall_leaves_a_shaft() {
    for (end, centered) in
        [([5.0, 10.0, 5.0], 0), ([-5.0, 10.0, 5.0], 1), ([0.0, 10.0, 0.0], 1), ([0.0, 10.0, 10.0], 0)]
    {
        let mut points = [[0.0; 3], [0.0, 0.0, 5.0], [0.0, 10.0, 5.0], end];
        for _ in 0..2 {
            let mesh = sweep(&points, MwPathStyle { centered, ..wall(1.0, 2.0) });
            let is_askew = |vertex: usize| mesh.normals[vertex].iter().all(|part| part.abs() < 0.9999);
            assert_eq!(check::area_where(&mesh, is_askew), 0.0, "{points:?}");
            for [a, b, c] in triangles(&mesh) {
                let facing = (b - a).cross(c - a).abs();
                assert_near!(facing.max_element(), facing.length(), 1e-6, "{a} {b} {c} is askew");
            }
            assert_near!(volume(&mesh), 40.0, 1e-3, "{points:?}");
            assert!(is_watertight(&mesh));
            points.reverse();
        }
    }
}

#[test]
fn walls_stay_upright_on_the_slopes_beyond_a_shaft() {
    let points = [[0.0; 3], [0.0, 0.0, 5.0], [0.0, 10.0, 5.0], [9.0, 13.0, 5.0], [9.0, 16.0, 14.0]];
    let mesh = sweep(&points, wall(1.0, 2.0));
    assert!(mesh.positions.contains(&[8.5, 18.0, 14.0]) && mesh.positions.contains(&[9.5, 16.0, 14.0]));
}

#[test]
fn a_loop_with_shafts_closes_wherever_it_starts_and_can_be_trimmed() {
    let mut points = [[0.0; 3], [0.0, 0.0, 9.0], [0.0, 8.0, 9.0], [9.0, 8.0, 9.0], [9.0, 8.0, 0.0], [0.0, 8.0, 0.0]];
    for _ in 0..points.len() {
        let style = MwPathStyle { closed: 1, centered: 1, ..wall(1.0, 2.0) };
        for (start, end, length) in [(0.0, 99.0, 52.0), (30.5, 20.5, 42.0)] {
            let mesh = sweep(&points, MwPathStyle { start, end, ..style });
            assert_near!(volume(&mesh), 2.0 * length, 0.01, "{points:?}");
            assert!(is_watertight(&mesh));
        }
        points.rotate_left(1);
    }
}
