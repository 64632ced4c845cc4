use glam::{DVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::generators::radar::{
    self, MwRadarFill, MwRadarGrid, MwRadarHit, MwRadarStyle, MwRadarUv, MwSeriesColors, Radar,
};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::{MwAlign, MwJoin};
use meshwright_kit::check::{self, area, area_where, covering};
use meshwright_kit::property::{for_all, one_of, sampler};
use meshwright_kit::{Rng, assert_near};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};

const OUTLINE: MwColor = MwColor::hex(0xff00_00ff);
const FILL: MwColor = MwColor::hex(0x0000_ffff);

fn style(outline_width: f32) -> MwRadarStyle {
    MwRadarStyle { outline_width, outline_color: OUTLINE, fill_color: FILL, ..MwRadarStyle::default() }
}

#[track_caller]
fn build(radar: &Radar) -> OwnedMesh {
    let mesh = OwnedMesh::build(|writer| radar::build(&mut radar::Scratch::default(), radar, writer)).unwrap();
    check::check(&mesh);
    mesh
}

#[track_caller]
fn chart(values: &[f32], style: MwRadarStyle) -> OwnedMesh {
    build(&Radar::new(values, &style))
}

fn outline_area(mesh: &OwnedMesh) -> f64 {
    area_where(mesh, |vertex| mesh.colors[vertex] == OUTLINE)
}

fn polygon(values: &[f32]) -> [Vec<Vec2>; 1] {
    let angle = |axis: usize| std::f64::consts::TAU * axis as f64 / values.len() as f64;
    [values
        .iter()
        .enumerate()
        .map(|(axis, value)| DVec2::new(angle(axis).sin(), angle(axis).cos()).as_vec2() * 100.0 * value)
        .collect()]
}

/// A third of the values are zero, and half of the charts have theirs in quarters.
fn any_values() -> impl Strategy<Value = Vec<f32>> {
    let value = prop_oneof![1 => Just(0.0), 2 => 0.0..1.0_f32];
    let values = prop_oneof![vec(value.clone(), 3..9), vec(value, 3..24)];
    (values, any::<bool>()).prop_map(|(values, is_stepped)| {
        values.into_iter().map(|value| if is_stepped { (value * 4.0).ceil() / 4.0 } else { value }).collect()
    })
}

fn random_point(rng: &mut Rng, reach: f64) -> DVec2 {
    DVec2::from_angle(rng.f64() * 7.0) * rng.f64() * reach
}

#[test]
fn a_regular_pentagon_has_its_area_and_outline() {
    let mesh = chart(&[1.0; 5], style(10.0));
    assert_near!(area(&mesh), 23_776.41, 0.01);
    assert_near!(outline_area(&mesh), 5_514.58, 0.01);
    assert_eq!((mesh.positions.len(), mesh.positions[0], mesh.uvs[0]), (16, [0.0, 100.0, 0.0], [0.5, 1.0]));
    assert!(mesh.positions[1][0] > 0.0, "the axes go clockwise");
}

#[test]
fn all_zeros_draw_nothing() {
    for (width, feather) in [(0.0, 0.0), (10.0, 0.0), (10.0, 1.0)] {
        assert!(chart(&[0.0; 3], MwRadarStyle { feather, ..style(width) }).positions.is_empty());
    }
}

#[test]
fn values_are_clamped_to_the_range_and_the_least_radius() {
    let values = [150.0, -20.0, 50.0, 100.0, 100.0];
    assert_near!(area(&chart(&values, MwRadarStyle { max_value: 100.0, ..style(0.0) })), 11_888.21, 0.01);
    assert_near!(area(&chart(&[0.0; 4], MwRadarStyle { least_radius: 0.1, ..style(0.0) })), 200.0, 1e-3);
    let axis_ranges = &[[0.0, 10.0], [10.0, 0.0], [0.0, 4.0], [2.0, 2.0]];
    let mesh = build(&Radar { axis_ranges, ..Radar::new(&[2.0; 4], &style(0.0)) });
    assert_eq!(mesh.positions[..4], [[0.0, 20.0, 0.0], [80.0, 0.0, 0.0], [0.0, -50.0, 0.0], [0.0; 3]]);
}

#[test]
fn an_outline_wider_than_the_shape_leaves_no_fill() {
    let mesh = chart(&[1.0, 0.1, 0.1, 0.1, 0.1], style(10.0));
    assert_near!(outline_area(&mesh), 1_093.72, 0.01);
    assert_near!(area(&mesh), 1_093.72, 0.01);
}

#[test]
fn a_square_has_four_equal_corners_with_each_join() {
    let square =
        MwRadarStyle { radius: 30.0 / 2_f32.sqrt(), start_angle: 45.0, outline_align: MwAlign::Center, ..style(4.0) };
    for (join, expected) in
        [(MwJoin::Miter, 480.0), (MwJoin::Bevel, 472.0), (MwJoin::Round, 464.0 + 64.0 * 11.25_f64.to_radians().sin())]
    {
        assert_near!(outline_area(&chart(&[1.0; 4], MwRadarStyle { join, ..square })), expected, 1e-3);
    }
    assert_near!(
        area(&chart(&[1.0; 4], MwRadarStyle { outline_align: MwAlign::Outside, ..square })),
        38.0 * 38.0,
        1e-3
    );
}

#[test]
fn a_long_mitre_is_clipped_at_four_offsets() {
    let mesh = chart(&[1.0, 0.05, 0.05, 0.05], MwRadarStyle { outline_align: MwAlign::Outside, ..style(2.0) });
    assert_near!(mesh.header.bounds_max[1], 108.0, 1e-3);
}

#[test]
fn a_strip_repeats_a_whole_number_of_times() {
    let mesh = chart(&[1.0; 5], MwRadarStyle { uv_mode: MwRadarUv::Strip, ..style(10.0) });
    assert_eq!((mesh.uvs[0], mesh.positions[0]), ([0.0, 1.0], mesh.positions[5]));
    assert_near!(mesh.uvs[5][0], 9.0, 1e-5);
}

#[test]
fn a_feather_straddles_the_edge_and_keeps_the_ink() {
    for width in [0.0, 0.2, 0.5, 10.0] {
        let mesh = chart(&[1.0; 5], MwRadarStyle { feather: 0.5, ..style(width) });
        assert_near!(check::ink(&mesh), 23_776.41, 1.5, "at width {width}");
        assert_near!(mesh.positions[0][1], 100.0 + 0.25 / 36_f64.to_radians().cos(), 1e-4);
        assert_eq!(mesh.colors[0], if width > 0.0 { OUTLINE.faded() } else { FILL.faded() });
    }
}

#[test]
fn a_frame_puts_the_textures_border_on_the_outline() {
    let frame = MwRadarStyle { uv_mode: MwRadarUv::Frame, ..style(10.0) };
    let mesh = chart(&[1.0; 4], frame);
    assert_eq!(mesh.uvs[..4], [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);
    let inner = &mesh.uvs[mesh.uvs.len() - 6..];
    let expected = [[0.1, 0.1], [0.1, 0.9], [0.9, 0.9], [0.9, 0.1], [0.1, 0.1], [0.5, 0.5]];
    inner.iter().zip(expected).for_each(|(&uv, expected)| assert!(Vec2::from(uv).distance(expected.into()) < 1e-6));
    for axes in [3, 5, 6, 7, 11] {
        let mesh = chart(&vec![1.0; axes], frame);
        let uv_area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|at| Vec2::from(mesh.uvs[at as usize]));
            (c - a).perp_dot(b - a) / 2.0
        };
        assert_near!(mesh.indices.as_chunks().0.iter().map(uv_area).sum::<f32>(), 1.0, 1e-5, "with {axes} axes");
    }
}

#[test]
fn a_sprite_keeps_every_uv_in_its_rectangle() {
    for uv_mode in [MwRadarUv::Planar, MwRadarUv::Frame] {
        let mesh =
            chart(&[1.0, 0.0, 0.7, 1.0, 0.4], MwRadarStyle { uv_mode, uv_rect: [0.25, 0.5, 0.5, 0.75], ..style(8.0) });
        assert!(mesh.uvs.iter().all(|[u, v]| (0.25..=0.5).contains(u) && (0.5..=0.75).contains(v)));
    }
}

#[test]
fn colours_follow_series_axes_and_radius() {
    let series_colors = &[FILL, OUTLINE].map(|fill| MwSeriesColors { fill, outline: fill });
    let mesh =
        build(&Radar { axes: 4, series_colors, ..Radar::new(&[1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.5], &style(0.0)) });
    assert_eq!((outline_area(&mesh), area(&mesh)), (5000.0, 25_000.0));
    let mesh = build(&Radar { axis_colors: &[OUTLINE, FILL, OUTLINE, FILL], ..Radar::new(&[1.0; 4], &style(0.0)) });
    assert_eq!(mesh.colors, [OUTLINE, FILL, OUTLINE, FILL, OUTLINE, MwColor::hex(0x7f00_7fff)]);
    let radial = MwRadarStyle { fill_mode: MwRadarFill::Radial, center_color: FILL.faded(), ..style(0.0) };
    assert_eq!(
        chart(&[1.0, 0.5, 1.0], radial).colors.iter().map(|color| color.a).collect::<Vec<_>>(),
        [255, 128, 255, 255, 0]
    );
}

#[test]
fn the_backplate_and_markers_have_their_areas() {
    let bands = MwRadarStyle {
        grid: MwRadarGrid::Polygon,
        grid_width: 0.0,
        spoke_width: 0.0,
        band_color: OUTLINE,
        ..style(0.0)
    };
    let mesh = chart(&[0.0; 4], bands);
    assert_near!(area(&mesh), 20_000.0, 0.01);
    assert_near!(outline_area(&mesh), 20_000.0 * (16.0 - 9.0 + 4.0 - 1.0) / 16.0, 0.01);
    assert_near!(area(&chart(&[0.0; 3], bands)), 12_990.38, 0.01);
    assert_near!(area(&chart(&[0.0; 4], MwRadarStyle { grid: MwRadarGrid::Circle, ..bands })), 31_416.0, 25.0);
    let lines = MwRadarStyle { grid_width: 1.0, spoke_width: 2.0, grid_color: FILL, ..bands };
    // Each spoke is pointed at both ends, to fit its sector and the rim.
    let spoke = 2.0 * 100.0 - 2.0;
    assert_near!(area(&chart(&[0.0; 4], lines)) - 20_000.0, 4.0 * spoke + 1000.0 * 2_f64.sqrt(), 0.01);
    assert_near!(outline_area(&chart(&[1.0; 4], MwRadarStyle { marker_size: 10.0, ..style(0.0) })), 314.16, 6.0);
}

#[test]
fn picking_finds_the_axis_and_the_topmost_series() {
    let style = style(0.0);
    let radar = Radar { axes: 4, center: [10.0, 0.0], ..Radar::new(&[0.8, 0.8, 0.8, 0.8, 0.3, 0.3, 0.0, 0.0], &style) };
    for (point, axis, series) in [
        ([15.0, 10.0], 0, 1),
        ([5.0, 10.0], 0, 0),
        ([70.0, -5.0], 1, 0),
        ([10.0, -90.0], 2, -1),
        ([80.0, 70.0], -1, -1),
    ] {
        assert_eq!(
            radar::pick(&mut radar::Scratch::default(), &radar, point).unwrap(),
            MwRadarHit { axis, series },
            "at {point:?}"
        );
    }
}

#[test]
fn an_inside_outline_tiles_the_polygon_at_full_width() {
    let widths = (one_of([0.5, 3.0, 10.0, 40.0]), 0.5..1.5_f32).prop_map(|(width, factor)| width * factor);
    let joins = one_of([MwJoin::Miter, MwJoin::Miter, MwJoin::Round]);
    for_all(1500, (any_values(), widths, joins, sampler()), |(values, width, join, mut rng)| {
        let (mesh, polygon) = (chart(&values, MwRadarStyle { join, ..style(width) }), polygon(&values));
        let expected: f64 = check::edges(&polygon).map(|(a, b)| b.perp_dot(a) / 2.0).sum();
        assert_near!(area(&mesh), expected, 0.1);
        for point in (0..100).map(|_| random_point(&mut rng, 100.0)) {
            let (cover, depth) = (covering(&mesh, point), check::distance(&polygon, point) / f64::from(width));
            if depth > 1e-3 {
                assert_eq!(cover.len() as i32, check::winding(&polygon, point), "{point}");
            }
            let farthest = if join == MwJoin::Round { 1.01 } else { 4.2 };
            for [(vertex, _), ..] in cover {
                assert!(if mesh.colors[vertex] == OUTLINE { depth < farthest } else { depth > 0.99 }, "{point}");
            }
        }
    });
}

fn any_style() -> impl Strategy<Value = MwRadarStyle> {
    let options = (
        one_of([MwAlign::Inside, MwAlign::Center, MwAlign::Outside]),
        one_of([MwJoin::Miter, MwJoin::Bevel, MwJoin::Round]),
        one_of([MwRadarUv::Planar, MwRadarUv::Frame, MwRadarUv::Strip]),
        one_of([MwRadarFill::Solid, MwRadarFill::Radial]),
        one_of([0.0, 0.0, 0.1, 0.6]),
        one_of([0.0, 0.5, 4.0, 15.0]),
    );
    options.prop_map(|(outline_align, join, uv_mode, fill_mode, least_radius, width)| MwRadarStyle {
        outline_align,
        join,
        uv_mode,
        fill_mode,
        least_radius,
        ..style(width)
    })
}

#[test]
fn no_options_cover_a_point_twice() {
    let inputs = (any_values(), any_style(), one_of([0.0, 1.0, 2.0]), sampler());
    for_all(600, inputs, |(values, style, feather, mut rng)| {
        let style = MwRadarStyle { feather, ..style };
        let (mesh, polygon) = (chart(&values, style), polygon(&values));
        for point in (0..60).map(|_| random_point(&mut rng, 120.0)) {
            let (cover, is_inside) = (covering(&mesh, point).len(), check::winding(&polygon, point) == 1);
            assert!(cover == 1 || (cover == 0 && !is_inside), "{point} is covered {cover} times");
        }
    });
}

#[test]
fn an_animation_from_zero_changes_smoothly() {
    for_all(12, (any_values(), any_style()), |(target, style)| {
        let style = MwRadarStyle { uv_mode: MwRadarUv::Planar, ..style };
        let outline_at = |time: f32| {
            // The first axis grows alone, so the shape changes as well as its size.
            let values: Vec<_> = target
                .iter()
                .enumerate()
                .map(|(axis, value)| if axis == 0 { time } else { value * time * time })
                .collect();
            outline_area(&chart(&values, style))
        };
        let areas: Vec<_> = (10..=500).map(|step| outline_at(step as f32 / 500.0)).collect();
        let jump = areas.windows(3).map(|three| (three[0] + three[2] - 2.0 * three[1]).abs()).fold(0.0, f64::max);
        assert!(jump <= 2.0 * f64::from(style.outline_width) + 0.01, "the outline jumps by {jump}");
    });
}

#[test]
fn slices_of_the_wrong_length_are_errors_that_name_them() {
    let style = MwRadarStyle::default();
    let scratch = &mut radar::Scratch::default();
    let chart = Radar::new(&[1.0; 6], &style);
    let colors = [radar::MwSeriesColors { fill: style.fill_color, outline: style.outline_color }; 2];
    let faults = [
        (Radar { values: &[1.0; 5], ..chart }, "5 values do not make whole series of 6 axes"),
        (Radar { values: &[1.0; 7], ..chart }, "7 values do not make whole series of 6 axes"),
        (Radar { axis_ranges: &[[0.0, 1.0]; 5], ..chart }, "axis_ranges has 5 of 6 entries"),
        (Radar { axis_colors: &[style.fill_color; 2], ..chart }, "axis_colors has 2 of 6 entries"),
        (Radar { series_colors: &colors, ..chart }, "series_colors has 2 of 1 entries"),
    ];
    for (fault, message) in faults {
        let errors = [
            OwnedMesh::build(|writer| radar::build(scratch, &fault, writer)).err(),
            OwnedMesh::build(|writer| radar::build_copies(scratch, &fault, fault.values, &[[0.0; 2]], writer)).err(),
            radar::pick(scratch, &fault, [0.0; 2]).err(),
            radar::points(scratch, &fault, &mut [[0.0; 2]; 20]).err(),
        ];
        assert_eq!(errors.map(|error| error.unwrap().to_string()), [message; 4]);
    }
    let copies = OwnedMesh::build(|writer| radar::build_copies(scratch, &chart, &[1.0; 11], &[[0.0; 2]; 2], writer));
    assert_eq!(copies.unwrap_err().to_string(), "11 values do not make 2 charts of 6");
    let points = radar::points(scratch, &chart, &mut [[0.0; 2]; 11]);
    assert_eq!(points.unwrap_err().to_string(), "points has 11 of 12 entries");
}

#[test]
fn points_are_the_tips_and_then_the_values() {
    let style = MwRadarStyle { radius: 10.0, ..style(0.0) };
    let chart = Radar { center: [1.0, 2.0], ..Radar::new(&[0.5; 4], &style) };
    let mut points = [[0.0; 2]; 8];
    radar::points(&mut radar::Scratch::default(), &chart, &mut points).unwrap();
    assert_eq!(points, [[1., 12.], [11., 2.], [1., -8.], [-9., 2.], [1., 7.], [6., 2.], [1., -3.], [-4., 2.]]);
}

#[test]
fn a_marker_picks_its_series_from_outside_the_polygon() {
    let style = MwRadarStyle { radius: 100.0, marker_size: 10.0, ..style(0.0) };
    let series_at = |y| radar::pick(&mut radar::Scratch::default(), &Radar::new(&[0.5; 4], &style), [0.0, y]);
    assert_eq!([54.0, 56.0].map(|y| series_at(y).unwrap().series), [0, -1]);
}

#[test]
fn appending_to_an_owned_mesh_keeps_its_bounds_and_a_failure_changes_nothing() {
    let style = MwRadarStyle { radius: 10.0, ..style(0.0) };
    let scratch = &mut radar::Scratch::default();
    let mut mesh = OwnedMesh::default();
    for (x, is_usable) in [(-50.0, true), (f32::NAN, false), (70.0, true)] {
        let chart = Radar { center: [x, 0.0], ..Radar::new(&[1.0; 4], &style) };
        assert_eq!(mesh.append(|writer| radar::build(scratch, &chart, writer)).is_ok(), is_usable);
    }
    assert_eq!((mesh.header.bounds_min, mesh.header.bounds_max), ([-60.0, -10.0, 0.0], [80.0, 10.0, 0.0]));
    assert_near!(area(&mesh), 400.0, 1e-3);
}
