use crate::quads;
use glam::{DVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::polygon::offset::{MwCap, MwJoin};
use meshwright_kit::assert_near;
use meshwright_kit::exact::{Pen, Rule, Shape};
use meshwright_kit::picture::{Picture, View, compare, draw_both};
use std::f64::consts::PI;

/// White with an opacity of 0.4.
const GLASS: MwColor = MwColor::hex(0xffff_ff66);
const CORNER: [Vec2; 3] = [Vec2::ZERO, Vec2::new(10.0, 0.0), Vec2::new(10.0, 10.0)];

fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> [[f32; 3]; 4] {
    [[left, bottom, 0.0], [left, top, 0.0], [right, top, 0.0], [right, bottom, 0.0]]
}

fn square(least: f32, most: f32) -> Vec<Vec2> {
    rectangle([least; 2], [most; 2]).map(|corner| Vec2::from_slice(&corner)).to_vec()
}

fn area(shape: &Shape) -> f64 {
    Picture::of_shape(View::around(shape.bounds(), 16.0), shape, MwColor::WHITE).ink()
}

#[test]
fn exact_strokes_have_their_areas() {
    for (join, lost) in [(MwJoin::Miter, 0.0), (MwJoin::Bevel, 0.5), (MwJoin::Round, 1.0 - PI / 4.0)] {
        for (cap, gained) in [(MwCap::Butt, 0.0), (MwCap::Square, 4.0), (MwCap::Round, PI)] {
            let pen = Pen { join, cap, ..Pen::mitred(2.0) };
            assert_near!(area(&Shape::stroke(&CORNER, pen)), 40.0 - lost + gained, 2e-3);
        }
        let pen = Pen { join, is_closed: true, ..Pen::mitred(2.0) };
        assert_near!(area(&Shape::stroke(&square(0.0, 10.0), pen)), 80.0 - 4.0 * lost, 2e-3);
    }
}

#[test]
fn a_reversal_is_cut_at_the_mitre_limit_and_nan_is_a_gap() {
    assert_near!(area(&Shape::stroke(&[CORNER[0], CORNER[1], CORNER[0]], Pen::mitred(2.0))), 28.0, 1e-6);
    let broken = [CORNER[0], CORNER[1], Vec2::NAN, CORNER[2], Vec2::new(0.0, 10.0)];
    assert_near!(area(&Shape::stroke(&broken, Pen::mitred(2.0))), 40.0, 1e-6);
}

#[test]
fn exact_polygons_follow_their_rule_and_unite() {
    let rings = [square(0.0, 4.0), square(1.0, 2.0)];
    assert_near!(area(&Shape::polygon(&rings, Rule::EvenOdd)), 15.0, 1e-9);
    assert_near!(area(&Shape::polygon(&rings, Rule::NonZero)), 16.0, 1e-9);
    let squares = [0.0, 2.0].map(|least| Shape::polygon(&[square(least, least + 4.0)], Rule::EvenOdd));
    assert_near!(area(&Shape::union(squares)), 28.0, 1e-9);
}

#[test]
fn a_right_mesh_matches_at_any_scale_though_its_edges_cross_pixel_centres() {
    let mesh = quads(&[rectangle([0.0, -1.0], [9.0, 1.0]), rectangle([9.0, -1.0], [11.0, 10.0])], GLASS);
    let tiles = quads(&[rectangle([0.0, 0.0], [2.5, 4.0]), rectangle([2.5, 0.0], [4.0, 4.0])], GLASS);
    for scale in [1.0, 3.0, 20.0] {
        assert!(compare(&mesh, &Shape::stroke(&CORNER, Pen::mitred(2.0)), GLASS, scale).anywhere.error < 1e-9);
        let whole = Shape::polygon(&[square(0.0, 4.0)], Rule::EvenOdd);
        assert!(compare(&tiles, &whole, GLASS, scale).anywhere.error < 1e-9);
    }
}

#[test]
fn an_overlap_a_notch_a_spike_and_a_wrong_colour_are_found() {
    let shape = Shape::stroke(&CORNER, Pen::mitred(2.0));
    let planks = quads(&[rectangle([0.0, -1.0], [10.0, 1.0]), rectangle([9.0, 0.0], [11.0, 10.0])], GLASS);
    let difference = compare(&planks, &shape, GLASS, 4.0);
    assert_near!(difference.excess.error, 0.4 * 0.6, 1e-9);
    assert!(difference.excess.at.abs_diff_eq(DVec2::new(9.5, 0.5), 0.5));
    assert_near!(difference.lack.error, 0.4, 1e-9);
    assert!(difference.lack.at.abs_diff_eq(DVec2::new(10.5, -0.5), 0.5));
    assert_near!(difference.off_edges.error, 0.4, 1e-9);
    assert_near!(difference.misplaced_ink, 1.6 / 40.0, 1e-9);
    assert_near!(difference.ink_ratio, 39.6 / 40.0, 1e-9);

    let shape = Shape::polygon(&[square(0.0, 4.0)], Rule::EvenOdd);
    let spiked = quads(&[rectangle([0.0; 2], [4.0; 2]), rectangle([50.0; 2], [51.0; 2])], GLASS);
    assert_eq!(compare(&spiked, &shape, GLASS, 1.0).off_edges.at, DVec2::splat(50.5));
    let red = compare(&quads(&[rectangle([0.0; 2], [4.0; 2])], MwColor::hex(0xff00_0066)), &shape, GLASS, 1.0);
    assert!(red.misplaced_ink < 1e-9 && red.anywhere.error > 0.39);
}

#[test]
fn a_feather_of_one_pixel_matches_where_a_hard_edge_does_not() {
    let shape = Shape::stroke(&[Vec2::new(0.0, 0.25), Vec2::new(8.0, 0.25)], Pen::mitred(4.0));
    let hard = compare(&quads(&[rectangle([0.0, -1.75], [8.0, 2.25])], GLASS), &shape, GLASS, 1.0);
    assert_near!(hard.anywhere.error, 0.1, 1e-9);
    assert!(hard.off_edges.error < 1e-9);

    let bands = [[-2.25, -1.25], [-1.25, 1.75], [1.75, 2.75]].map(|[low, high]| rectangle([0.0, low], [8.0, high]));
    let mut soft = quads(&bands, GLASS);
    for outer in [0, 3, 9, 10] {
        soft.colors[outer] = GLASS.faded();
    }
    assert!(compare(&soft, &shape, GLASS, 1.0).anywhere.error < 1e-9);
}

#[test]
fn a_view_may_show_a_part_and_is_saved_with_y_up() {
    let mesh = quads(&[rectangle([-1e3, 1.0], [1e3, 1e3])], MwColor::WHITE);
    let shape = Shape::stroke(&[Vec2::new(-1e3, 51.0), Vec2::new(1e3, 51.0)], Pen::mitred(100.0));
    let view = View { origin: DVec2::ZERO, scale: 1.0, width: 1, height: 2 };
    let drawn = Picture::of_mesh(view, &mesh);
    let exact = Picture::of_shape(view, &shape, MwColor::WHITE);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("part.png");
    drawn.save_beside(&exact, &path);
    let mut bytes = [0; 18];
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    assert_eq!(bytes, [[255; 3], [255; 3], [0; 3], [38; 3], [38; 3], [0; 3]].as_flattened());
}

#[test]
fn an_empty_mesh_lacks_everything() {
    let [drawn, exact] = draw_both(&quads(&[], GLASS), &Shape::stroke(&CORNER, Pen::round(2.0)), GLASS, 2.0);
    assert_near!(drawn.difference(&exact).misplaced_ink, 1.0, 1e-9);
    assert_near!(exact.most_opacity(), 0.4, 1e-9);
    assert_near!(exact.color_at(DVec2::new(5.0, 0.0)).w, 0.4, 1e-9);
}
