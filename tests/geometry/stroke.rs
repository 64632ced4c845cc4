use glam::{DVec2, Vec2, Vec3Swizzles};
use meshwright::color::MwColor;
use meshwright::extrude::planar::Stroker;
use meshwright::generators::stroke::{self, MwStrokeStyle, MwStrokeUv, Strokes};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::{MwCap, MwJoin};
use meshwright_kit::check::{self, area, covering, ink};
use meshwright_kit::{Rng, assert_near, shapes};

const CORNER: [[f32; 2]; 3] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]];

#[track_caller]
fn draw(points: &[[f32; 2]], colors: &[MwColor], style: MwStrokeStyle) -> OwnedMesh {
    let strokes = Strokes { points, offsets: &[0, points.len() as u32], colors, style };
    let mesh = OwnedMesh::build(|writer| stroke::build(&mut Stroker::default(), &strokes, writer)).unwrap();
    check::check(&mesh);
    mesh
}

#[test]
fn joins_and_caps_have_their_areas() {
    let circle = 16.0 * 11.25_f64.to_radians().sin();
    for (join, lost) in [(MwJoin::Miter, 0.0), (MwJoin::Bevel, 0.5), (MwJoin::Round, 1.0 - circle / 4.0)] {
        for (cap, gained) in [(MwCap::Butt, 0.0), (MwCap::Square, 4.0), (MwCap::Round, circle)] {
            let style = MwStrokeStyle { join, cap, ..MwStrokeStyle::default() };
            assert_near!(area(&draw(&CORNER, &[], style)), 40.0 - lost + gained, 1e-4);
            assert_near!(ink(&draw(&CORNER, &[], MwStrokeStyle { feather: 0.2, ..style })), 40.0 - lost + gained, 0.03);
        }
    }
}

#[test]
fn a_line_thinner_than_its_feather_is_fainter() {
    let mesh =
        draw(&[[0.0, 0.0], [100.0, 0.0]], &[], MwStrokeStyle { width: 0.25, feather: 1.0, ..MwStrokeStyle::default() });
    assert_near!(ink(&mesh), 25.0, 0.2);
}

#[test]
fn a_loop_has_equal_corners_and_a_closed_seam() {
    let square = [[0.0, 0.0], [0.0, 30.0], [30.0, 30.0], [30.0, 30.0], [30.0, 0.0], [0.0, 0.0]];
    let mesh = draw(&square, &[], MwStrokeStyle { width: 4.0, closed: 1, uv_length: 50.0, ..MwStrokeStyle::default() });
    assert_eq!((area(&mesh), mesh.uvs[0], mesh.uvs[4]), (480.0, [0.0, 1.0], [2.0, 1.0]));
}

#[test]
fn uvs_and_colours_follow_the_points() {
    let colors = [0xff00_00ff, 0x00ff_00ff, 0x0000_ffff].map(MwColor::hex);
    let mesh = draw(&CORNER, &colors, MwStrokeStyle { uv_mode: MwStrokeUv::Stretch, ..MwStrokeStyle::default() });
    assert_eq!((&mesh.colors[..3], &mesh.uvs[3..]), (&colors[..], &[[0.0, 0.0], [0.5, 0.0], [1.0, 0.0]][..]));
    let mesh =
        draw(&CORNER, &[], MwStrokeStyle { uv_mode: MwStrokeUv::Planar, uv_length: 2.0, ..MwStrokeStyle::default() });
    assert_eq!(mesh.uvs[1], [4.5, 0.5]);
}

#[test]
fn one_point_draws_nothing() {
    assert!(draw(&[[1.0, 1.0]; 3], &[], MwStrokeStyle::default()).positions.is_empty());
}

#[test]
fn a_round_stroke_covers_what_lies_within_half_its_width() {
    for seed in crate::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let (count, turn, width) = (rng.usize(2..20), rng.f32() * 3.2, 0.2 + 5.0 * rng.f32());
        let mut points: Vec<Vec2> = shapes::walk(rng, count, turn, 0.0).iter().map(|point| point.xz()).collect();
        if rng.bool() {
            points.iter_mut().for_each(|point| *point = point.round());
        }
        let style = MwStrokeStyle { width, join: MwJoin::Round, cap: MwCap::Round, ..MwStrokeStyle::default() };
        let mesh = draw(&points.iter().map(|point| point.to_array()).collect::<Vec<_>>(), &[], style);
        let there_and_back = [points.iter().chain(points.iter().rev()).copied().collect()];
        for _ in 0..if mesh.positions.is_empty() { 0 } else { 100 } {
            let point = points[rng.usize(..count)].as_dvec2()
                + DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * f64::from(width);
            let depth = check::distance(&there_and_back, point) * 2.0 / f64::from(width);
            assert!(
                if covering(&mesh, point).is_empty() { depth > 0.99 } else { depth < 1.01 },
                "{point} with seed {seed}"
            );
        }
    }
}
