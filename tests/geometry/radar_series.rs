//! Missing values, the looks of series, and charts as they blend on screen.

use glam::{DVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::generators::radar::{
    self, MwRadarFill, MwRadarGrid, MwRadarStyle, MwSeriesColors, MwSeriesDisplay, MwSeriesLook, Radar,
};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwAlign;
use meshwright_kit::check::{self, area, area_where, covering};
use meshwright_kit::exact::{Rule, Shape};
use meshwright_kit::picture::{Picture, View};
use meshwright_kit::property::{for_all, one_of};
use meshwright_kit::{Rng, assert_near, picture};
use proptest::collection::vec;
use proptest::prelude::{Just, prop_oneof};

const MISSING: f32 = f32::NAN;
const RED: MwColor = MwColor::hex(0xff00_00ff);
const GLASS: MwColor = MwColor::hex(0x3d9b_ff80);
const SOLID: MwSeriesLook = MwSeriesLook {
    display: MwSeriesDisplay::Filled,
    outline_width: 0.0,
    dash_length: 0.0,
    gap_length: 0.0,
    marker_size: 0.0,
};

#[track_caller]
fn build(radar: &Radar) -> OwnedMesh {
    let mesh = OwnedMesh::build(|writer| radar::build(&mut radar::Scratch::default(), radar, writer)).unwrap();
    check::check(&mesh);
    mesh
}

/// The corners of the values that are present.
fn corners(values: &[f32], radius: f32) -> Vec<Vec2> {
    let direction = |axis: usize| Vec2::from((std::f32::consts::TAU * axis as f32 / values.len() as f32).sin_cos());
    let present = values.iter().enumerate().filter(|(_, value)| !value.is_nan());
    present.map(|(axis, value)| direction(axis) * radius * value).collect()
}

fn red_area(mesh: &OwnedMesh) -> f64 {
    area_where(mesh, |vertex| mesh.colors[vertex] == RED)
}

#[test]
fn a_missing_value_is_skipped() {
    for outline_width in [0.0, 4.0] {
        let style = MwRadarStyle { outline_width, ..MwRadarStyle::default() };
        let area_of = |values: &[f32]| area(&build(&Radar::new(values, &style)));
        assert_near!(area_of(&[1.0, 1.0, MISSING, 1.0, 1.0, 1.0]), 21_650.64, 0.02);
        assert_near!(area_of(&[MISSING, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, MISSING]), 21_213.20, 0.02);
        assert_near!(area_of(&[1.0, 1.0, 1.0, MISSING]), 10_000.0, 0.02);
        assert_near!(area_of(&[1.0, 1.0, MISSING, MISSING, MISSING, MISSING]), 4_330.13, 0.02);
        assert_near!(area_of(&[1.0, MISSING, MISSING]), 0.0, 0.02);
        assert_eq!(area_of(&[MISSING; 4]), 0.0);
    }
}

#[test]
fn a_missing_value_has_a_cross_and_no_marker() {
    let values = [1.0, 1.0, 1.0, MISSING, 1.0, 1.0];
    let marked = MwRadarStyle { marker_size: 10.0, outline_color: RED, ..MwRadarStyle::default() };
    let all = red_area(&build(&Radar::new(&[1.0; 6], &marked)));
    assert_near!(red_area(&build(&Radar::new(&values, &marked))), all * 5.0 / 6.0, 0.01);
    let hit = radar::pick(&mut radar::Scratch::default(), &Radar::new(&values, &marked), [0.0, -52.0]).unwrap();
    assert_eq!((hit.axis, hit.series), (3, -1));

    let crossed = build(&Radar::new(&values, &MwRadarStyle { missing_mark_size: 8.0, ..marked }));
    let is_drawn = |x: f64, y: f64| !covering(&crossed, DVec2::new(x, y - 92.0)).is_empty();
    assert!(is_drawn(3.0, 3.1) && is_drawn(-3.0, 3.1) && !is_drawn(0.0, 3.0));
}

#[test]
fn an_infinite_value_is_an_error_even_beside_a_missing_one() {
    let style = MwRadarStyle::default();
    let chart = Radar::new(&[MISSING, 1.0, f32::INFINITY], &style);
    let error = OwnedMesh::build(|writer| radar::build(&mut radar::Scratch::default(), &chart, writer)).unwrap_err();
    assert!(error.to_string().contains("value 2 holds inf"), "{error}");
}

#[test]
fn each_series_has_its_own_look() {
    // A square with sides of 100.
    let style =
        MwRadarStyle { radius: 100.0 / 2_f32.sqrt(), fill_mode: MwRadarFill::Radial, ..MwRadarStyle::default() };
    let series_colors = &[GLASS, RED].map(|color| MwSeriesColors { fill: color, outline: color });
    let areas = |look: MwSeriesLook| {
        let chart = Radar { axes: 4, series_colors, series_looks: &[SOLID, look], ..Radar::new(&[1.0; 8], &style) };
        let mesh = build(&chart);
        let series = radar::pick(&mut radar::Scratch::default(), &chart, [1.0, 2.0]).unwrap().series;
        (
            check::ink(&mesh)
                - check::ink(&build(&Radar { series_colors: &series_colors[..1], ..Radar::new(&[1.0; 4], &style) })),
            series,
        )
    };
    let hollow = MwSeriesLook { display: MwSeriesDisplay::Hollow, outline_width: 2.0, ..SOLID };
    assert_near!(areas(hollow).0, 100.0 * 100.0 - 96.0 * 96.0, 0.1);
    assert_near!(areas(MwSeriesLook { dash_length: 6.0, gap_length: 4.0, ..hollow }).0, 400.0 * 2.0 * 0.6, 1.0);
    assert_near!(areas(MwSeriesLook { gap_length: 10.0, ..hollow }).0, 40.0 * std::f64::consts::PI, 8.0);
    assert_near!(areas(MwSeriesLook { outline_width: 0.0, marker_size: 10.0, ..hollow }).0, 314.16, 6.0);
    assert_eq!(areas(hollow).1, 1);
    assert_eq!(areas(MwSeriesLook { display: MwSeriesDisplay::Hidden, ..hollow }), (0.0, 0));
}

#[test]
fn a_translucent_series_and_its_markers_blend_once_at_any_scale() {
    let value = prop_oneof![1 => Just(0.0), 6 => 0.0..1.0_f32];
    let inputs = (vec(value, 4..9), one_of([0.0, 2.0]), one_of([0.0, 9.0]), one_of([0.75, 1.0, 2.0]));
    for_all(48, inputs, |(values, outline_width, marker_size, scale)| {
        let style = MwRadarStyle {
            radius: 50.0,
            least_radius: 0.1,
            feather: 1.0 / scale,
            outline_color: GLASS,
            fill_color: GLASS,
            outline_width,
            marker_size,
            ..MwRadarStyle::default()
        };
        let corners = corners(&values.iter().map(|value| value.max(0.1)).collect::<Vec<_>>(), 50.0);
        let circle =
            |center: &Vec2| (0..64).map(|at| center + Vec2::from_angle(at as f32 / 10.186) * 4.5).collect::<Vec<_>>();
        let markers = corners.iter().filter(|_| marker_size > 0.0).map(circle);
        let exact = Shape::union(markers.chain([corners.clone()]).map(|ring| Shape::polygon(&[ring], Rule::NonZero)));
        let mesh = build(&Radar::new(&values, &style));
        let [drawn, _] = picture::draw_both(&mesh, &exact, GLASS, scale.into());
        let difference = picture::compare(&mesh, &exact, GLASS, scale.into());
        assert!(drawn.most_opacity() < 0.53, "{}", drawn.most_opacity());
        assert!(difference.off_edges.error < 0.02 && difference.misplaced_ink < 0.1, "{difference:?}");
    });
}

#[test]
fn heaped_markers_leave_no_seam() {
    let style = MwRadarStyle {
        radius: 30.0,
        feather: 1.0,
        outline_color: GLASS,
        fill_color: GLASS,
        outline_width: 2.0,
        marker_size: 12.0,
        ..MwRadarStyle::default()
    };
    for axes in [5, 12, 40] {
        let values: Vec<f32> = (0..axes).map(|axis| 0.1 + 0.002 * axis as f32).collect();
        let mesh = build(&Radar::new(&values, &style));
        let drawn = Picture::of_mesh(View::around(DVec2::splat(-12.0)..DVec2::splat(12.0), 8.0), &mesh);
        assert!(drawn.most_opacity() < 0.51, "{axes}: {}", drawn.most_opacity());
        let rng = &mut Rng::with_seed(1);
        for point in (0..2000).map(|_| DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * 7.0) {
            assert_near!(drawn.color_at(point).w, 0.502, 0.01);
        }
    }
}

#[test]
fn rings_and_spokes_blend_once() {
    let clear = GLASS.faded();
    let widths = [[1.0, 1.0], [5.0, 5.0], [0.5, 4.0], [4.0, 0.5], [0.0, 4.0]];
    let inputs = (one_of([3, 4, 5, 8, 24]), one_of(widths), one_of([0.0, 0.5, 1.0]), one_of([false, true]));
    for_all(60, inputs, |(axes, [grid_width, spoke_width], feather, is_round)| {
        // Rows follow a circle only as far as its next corner, which is 1.6 from the axis on the inner ring.
        let spoke_width = if is_round { f32::min(spoke_width, 2.0) } else { spoke_width };
        let style = MwRadarStyle {
            radius: 48.0,
            grid: if is_round { MwRadarGrid::Circle } else { MwRadarGrid::Polygon },
            grid_rings: 2,
            grid_color: GLASS,
            band_color: clear,
            alternate_band_color: clear,
            grid_width,
            spoke_width,
            feather,
            ..MwRadarStyle::default()
        };
        let mesh = build(&Radar { axes, center: [0.13, 0.21], ..Radar::new(&[], &style) });
        let drawn = Picture::of_mesh(View::around(DVec2::splat(-56.0)..DVec2::splat(56.0), 3.0), &mesh);
        assert!(drawn.most_opacity() < 0.53, "{}", drawn.most_opacity());
        // Nor is a spoke any fainter where it crosses.
        if spoke_width > 1.0 && grid_width != 0.5 {
            for along in 0..135 {
                assert_near!(drawn.color_at(DVec2::new(0.3, f64::from(along) / 3.0)).w, 0.5, 0.02);
            }
        }
    });
}

#[test]
fn two_series_that_miss_one_value_each_show_their_cross() {
    let style = MwRadarStyle { missing_mark_size: 8.0, outline_color: GLASS, ..MwRadarStyle::default() };
    let mesh = build(&Radar { axes: 3, ..Radar::new(&[MISSING; 6], &style) });
    assert_eq!([92.1, 78.1].map(|y| covering(&mesh, DVec2::new(0.03, y)).len()), [1, 1]);
}

#[test]
fn hard_edged_dashes_and_markers_cover_no_point_twice() {
    let value = prop_oneof![1 => Just(0.0), 1 => Just(MISSING), 6 => 0.0..1.0_f32];
    for_all(60, (vec(value, 3..9), one_of([0.0, 4.0])), |(values, gap_length)| {
        let defaults = MwRadarStyle { outline_color: GLASS, least_radius: 0.1, ..MwRadarStyle::default() };
        let style = MwRadarStyle { radius: 40.0, outline_width: 3.0, marker_size: 9.0, gap_length, ..defaults };
        let mesh = build(&Radar { center: [3.0, 1.0], ..Radar::new(&values, &style) });
        let rng = &mut Rng::with_seed(1);
        for point in (0..150).map(|_| DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * 45.0) {
            let inked = covering(&mesh, point).iter().filter(|[(vertex, _), ..]| mesh.colors[*vertex].a > 0).count();
            assert!(inked <= 1, "{point} is covered {inked} times");
        }
    });
}

#[test]
fn a_spikes_feather_is_cut_off_alike_on_every_route_and_keeps_the_topology() {
    let style = MwRadarStyle { least_radius: 0.05, outline_width: 2.0, feather: 1.0, ..MwRadarStyle::default() };
    let spike = [1.0, 0.1, 0.6, 0.6, 0.1];
    for outline_align in [MwAlign::Inside, MwAlign::Center, MwAlign::Outside] {
        let style = MwRadarStyle { outline_align, ..style };
        let quick = build(&Radar::new(&spike, &style));
        // Colours by axis take the general route.
        let general = build(&Radar { axis_colors: &[style.fill_color; 5], ..Radar::new(&spike, &style) });
        assert_near!(area(&quick), area(&general), 0.01);
        assert_near!(check::ink(&quick), check::ink(&general), 0.5);
        assert_near!(quick.header.bounds_max[1], general.header.bounds_max[1], 1e-3);
        assert_eq!(quick.indices, build(&Radar::new(&[1.0; 5], &style)).indices);
    }
}

#[test]
fn a_kept_backplate_is_the_one_that_would_be_built() {
    let base = MwRadarStyle { grid: MwRadarGrid::Polygon, feather: 1.0, ..MwRadarStyle::default() };
    let changes = [
        MwRadarStyle { radius: 70.0, ..base },
        MwRadarStyle { start_angle: 10.0, ..base },
        MwRadarStyle { feather: 2.0, ..base },
        MwRadarStyle { grid: MwRadarGrid::Circle, ..base },
        MwRadarStyle { grid_rings: 2, ..base },
        MwRadarStyle { grid_width: 3.0, ..base },
        MwRadarStyle { spoke_width: 3.0, ..base },
        MwRadarStyle { grid_color: RED, ..base },
        MwRadarStyle { band_color: RED, ..base },
        MwRadarStyle { alternate_band_color: RED, ..base },
        MwRadarStyle { tint: RED, ..base },
        MwRadarStyle { uv_rect: [0.0, 0.0, 0.5, 0.5], ..base },
        MwRadarStyle { uv_mode: radar::MwRadarUv::Strip, ..base },
    ];
    let scratch = &mut radar::Scratch::default();
    let charts = changes.iter().map(|style| Radar::new(&[0.5; 5], style)).chain([Radar::new(&[0.5; 6], &base)]);
    for chart in charts.flat_map(|changed| [Radar::new(&[0.5; 5], &base), changed]) {
        let kept = OwnedMesh::build(|writer| radar::build(scratch, &chart, writer)).unwrap();
        assert_eq!(format!("{kept:?}"), format!("{:?}", build(&chart)));
    }
}

#[test]
fn hundreds_of_spikes_are_outlined_exactly() {
    let rng = &mut Rng::with_seed(2);
    for (least_radius, outline_align) in [(0.0, MwAlign::Inside), (0.05, MwAlign::Center), (0.0, MwAlign::Outside)] {
        let values: Vec<f32> =
            (0..160).map(|_| if rng.u8(..3) == 0 { least_radius } else { 0.3 + 0.7 * rng.f32() }).collect();
        let join = meshwright::polygon::offset::MwJoin::Round;
        let defaults = MwRadarStyle { outline_width: 1.0, outline_color: RED, ..MwRadarStyle::default() };
        let mesh = build(&Radar::new(&values, &MwRadarStyle { least_radius, outline_align, join, ..defaults }));
        let polygon = [corners(&values, 100.0)];
        let outer = -0.5 * f64::from(outline_align as u32);
        for point in (0..500).map(|_| DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * 100.0) {
            let side = if check::winding(&polygon, point) == 1 { 1.0 } else { -1.0 };
            let depth = side * check::distance(&polygon, point) - outer;
            let is_outline: Vec<_> =
                covering(&mesh, point).iter().map(|[(at, _), ..]| mesh.colors[*at] == RED).collect();
            if depth.abs() > 0.02 && (depth - 1.0).abs() > 0.02 {
                assert_eq!(is_outline, if depth < 0.0 { vec![] } else { vec![depth < 1.0] }, "{point} at {depth}");
            }
        }
    }
}
