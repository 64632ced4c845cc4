use glam::Vec3;
use meshwright::color::MwColor;
use meshwright::generators::streamlines::{
    self, Lines, MwColorMap, MwLineColoring, MwLineFilter, MwLineShape, MwLineStyle,
};
use meshwright::mesh::OwnedMesh;
use meshwright::polyline::nearest_on_segment;
use meshwright_kit::check::{self, is_watertight, volume};
use meshwright_kit::{Rng, assert_near, property, shapes};

/// Three parallel lines along x, of lengths 10, 20 and 30.
const POINTS: [[f32; 3]; 6] = [[0., 0., 0.], [10., 0., 0.], [0., 5., 0.], [20., 5., 0.], [0., 10., 0.], [30., 10., 0.]];

fn three(style: MwLineStyle) -> Lines<'static> {
    Lines { points: &POINTS, offsets: &[0, 2, 4, 6], style, ..Lines::default() }
}

fn shaped(shape: MwLineShape) -> MwLineStyle {
    MwLineStyle { shape, ..MwLineStyle::default() }
}

fn colored(coloring: MwLineColoring) -> MwLineStyle {
    MwLineStyle { coloring, ..MwLineStyle::default() }
}

#[track_caller]
fn build(lines: Lines) -> OwnedMesh {
    let lines = Lines {
        offsets: if lines.offsets.is_empty() { &[0, lines.points.len() as u32] } else { lines.offsets },
        ..lines
    };
    let mesh =
        OwnedMesh::build(|writer| streamlines::build(&mut streamlines::Scratch::default(), &lines, writer)).unwrap();
    check::check(&mesh);
    assert!(
        streamlines::size(&lines).unwrap().is_none_or(
            |size| size.vertices >= mesh.positions.len() as u64 && size.indices >= mesh.indices.len() as u64
        )
    );
    mesh
}

fn length(mesh: &OwnedMesh) -> f32 {
    mesh.indices
        .chunks(2)
        .map(|ends| Vec3::from(mesh.positions[ends[0] as usize]).distance(mesh.positions[ends[1] as usize].into()))
        .sum()
}

#[test]
fn many_lines_make_one_mesh_with_no_bridges() {
    let points: Vec<_> = (0..100_000).map(|at| [(at % 100) as f32, (at / 100) as f32, 0.0]).collect();
    let mesh = build(Lines {
        points: &points,
        offsets: &Vec::from_iter((0..=1000).map(|line| 100 * line)),
        ..Lines::default()
    });
    assert_eq!(
        (mesh.positions.len(), mesh.indices.len(), length(&mesh), mesh.uvs[199]),
        (100_000, 198_000, 99_000.0, [0.5, 99.0])
    );
}

#[test]
fn a_long_line_is_whole() {
    let points: Vec<_> = (0..140_000).map(|at| [at as f32, 0.0, 0.0]).collect();
    assert_eq!(length(&build(Lines { points: &points, ..Lines::default() })), 139_999.0);
}

#[test]
fn gaps_repeated_points_and_lone_points_are_harmless() {
    for gap in [f32::NAN, f32::INFINITY] {
        let points = &[
            [0.0, 3.0, 0.0],
            [1.0, gap, 0.0],
            [2.0, 3.0, 0.0],
            [3.0, 3.0, 0.0],
            [3.0, 3.0, 0.0],
            [3.0, 3.0, 0.0],
            [9.0; 3],
        ];
        let mesh = build(Lines { points: &points[..4], ..Lines::default() });
        assert_eq!((mesh.indices.len(), length(&mesh)), (2, 1.0));
        for shape in [MwLineShape::Hairlines, MwLineShape::Ribbons, MwLineShape::Tubes] {
            let mesh = build(Lines {
                points,
                offsets: &[0, 6, 6, 7],
                style: MwLineStyle { shape, ..colored(MwLineColoring::Direction) },
                ..Lines::default()
            });
            assert_eq!((mesh.header.bounds_min[0], mesh.header.bounds_max[0]), (2.0, 3.0));
            assert!(mesh.colors.iter().all(|&color| color == MwColor::hex(0xff00_00ff)));
        }
    }
}

#[test]
fn ribbons_carry_each_lines_width() {
    let points = &POINTS.map(|[x, y, z]| [x.min(10.0), y, z]);
    let mut mesh = build(Lines { points, line_widths: &[1.0, 2.0, 4.0], ..three(shaped(MwLineShape::Ribbons)) });
    // As the shader moves them, for a camera that looks down.
    for (position, incoming) in mesh.positions.iter_mut().zip(&mesh.uv1) {
        *position = (Vec3::from(*position) + Vec3::Y.cross(Vec3::from_slice(incoming)) * incoming[3]).into();
    }
    assert_eq!([0, 1, 2].map(|line| check::area_where(&mesh, |vertex| vertex / 4 == line)), [10.0, 20.0, 40.0]);
    assert_eq!(
        (mesh.uv2[0], build(three(shaped(MwLineShape::PixelRibbons))).uv2[0]),
        ([1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 1.0])
    );
}

#[test]
fn tubes_are_closed_and_take_each_points_width() {
    let style = MwLineStyle { sides: 4, width: 2.0, ..shaped(MwLineShape::Tubes) };
    assert_near!(volume(&build(three(style))), 120.0, 1e-3);
    assert_near!(
        volume(&build(Lines { point_widths: &[1.0, 0.0, 1.0, 1.0, 2.0, 2.0], ..three(style) })),
        20.0 / 3.0 + 40.0 + 240.0,
        1e-2
    );
    property::for_all(100, property::walk(2..=300, 3.2, 0.5), |walk| {
        let points: Vec<_> = walk.iter().map(Vec3::to_array).collect();
        assert!(is_watertight(&build(Lines {
            points: &points,
            style: shaped(MwLineShape::Tubes),
            ..Lines::default()
        })));
    });
}

#[test]
fn each_colouring_gives_its_colours() {
    let hexes =
        |lines: Lines| build(lines).colors.iter().map(|color| u32::from_be_bytes(color.bytes())).collect::<Vec<_>>();
    let palette = &[0x0000_00ff, 0xffff_ffff].map(MwColor::hex);
    let tinted = MwLineStyle { tint: MwColor::hex(0xff00_ff80), ..MwLineStyle::default() };
    assert_eq!(hexes(Lines { colors: &[MwColor::hex(0x1020_30ff); 6], ..three(tinted) }), [0x1000_3080; 6]);
    assert_eq!(hexes(Lines { palette, ..three(colored(MwLineColoring::Line)) }), [0xff, 0xff, !0, !0, 0xff, 0xff]);
    assert_eq!(hexes(three(colored(MwLineColoring::Hue)))[..2], [0xff30_30ff, 0xf040_f0ff]);
    let points = &[[0.0; 3], [0.0, -3.0, 4.0]];
    assert_eq!(
        hexes(Lines { points, style: colored(MwLineColoring::Direction), ..Lines::default() }),
        [0x0099_ccff; 2]
    );
    assert_eq!(
        hexes(Lines { points, style: colored(MwLineColoring::DirectionZUp), ..Lines::default() }),
        [0x00cc_99ff; 2]
    );

    let by_scalar = |color_map, scalar_range| {
        let style = MwLineStyle { color_map, scalar_range, ..colored(MwLineColoring::Scalar) };
        hexes(Lines { scalars: &[2.0, 12.0, f32::NAN, 4.0, 4.0, 4.0], palette, ..three(style) })
    };
    assert_eq!(by_scalar(MwColorMap::Viridis, [0.0; 2])[..3], [0x4401_54ff, 0xfde7_25ff, 0x8080_80ff]);
    assert_eq!(by_scalar(MwColorMap::Diverging, [4.0, 3.0])[..2], [0xb31b_2cff, 0x2f4b_b8ff]);
    assert_eq!(by_scalar(MwColorMap::Palette, [0.0; 2])[3], 0x3333_33ff);
}

#[test]
fn filters_keep_the_right_lines() {
    let all = MwLineStyle::default();
    let volume = |filter, filter_center, size| MwLineStyle { filter, filter_center, filter_size: [size; 3], ..all };
    let cases = [
        (MwLineStyle { every_nth: 2, ..all }, 40.0),
        (MwLineStyle { min_length: 15.0, max_length: 25.0, ..all }, 20.0),
        (volume(MwLineFilter::Sphere, [5.0, 1.0, 1.0], 3.0), 10.0),
        (volume(MwLineFilter::Sphere, [5.0, 1.4, 1.4], 3.0), 0.0),
        (volume(MwLineFilter::Box, [5.0, 1.4, 1.4], 3.0), 10.0),
        (volume(MwLineFilter::Box, [22.0, 7.0, 0.0], 7.0), 50.0),
    ];
    cases.into_iter().for_each(|(style, expected)| assert_eq!(length(&build(three(style))), expected, "{style:?}"));
    let diagonal = Lines {
        points: &[[0.0; 3], [10.0, 10.0, 0.0]],
        style: volume(MwLineFilter::Box, [7.0, 3.0, 0.0], 3.0),
        ..Lines::default()
    };
    assert!(build(diagonal).positions.is_empty());
    assert_eq!(length(&build(Lines { selection: Some((1, 2)), ..three(cases[0].0) })), 30.0);
}

#[test]
fn simplifying_stays_within_its_tolerance() {
    let walk = shapes::walk(&mut Rng::with_seed(1), 2000, 0.3, 0.1);
    let points: Vec<_> = walk.iter().map(Vec3::to_array).collect();
    let kept = build(Lines {
        points: &points,
        style: MwLineStyle { simplify: 0.5, ..MwLineStyle::default() },
        ..Lines::default()
    })
    .positions;
    let is_near = |&point: &Vec3| {
        kept.windows(2).any(|leg| nearest_on_segment(leg[0].into(), leg[1].into(), point).distance(point) <= 0.5)
    };
    assert!(kept.len() < 500 && kept.last() == points.last() && walk.iter().all(is_near));
}

#[test]
fn a_ray_finds_the_first_drawn_line() {
    let pick = |style, x: f32| streamlines::pick(&three(style), [x, 20.0, 0.3], [0.0, -2.0, 0.0], 0.5).unwrap();
    let hit = pick(MwLineStyle::default(), 4.0);
    assert_eq!((hit.line, hit.distance, hit.position), (2, 10.0, [4.0, 10.0, 0.0]));
    assert_eq!(
        (
            pick(MwLineStyle { max_length: 25.0, ..MwLineStyle::default() }, 4.0).line,
            pick(MwLineStyle::default(), 31.0).line
        ),
        (1, -1)
    );
}

#[test]
fn a_ray_through_several_lines_picks_the_nearest() {
    let lines = Lines { points: &POINTS, offsets: &[0, 2, 4, 6], ..Lines::default() };
    let from_below = streamlines::pick(&lines, [5.0, -1.0, 0.0], [0.0, 1.0, 0.0], 0.1).unwrap();
    let from_above = streamlines::pick(&lines, [5.0, 11.0, 0.0], [0.0, -1.0, 0.0], 0.1).unwrap();
    assert_eq!([from_below.line, from_above.line], [0, 2]);
}

#[test]
fn a_box_leaves_out_a_line_that_only_points_at_it() {
    let style = MwLineStyle {
        filter: MwLineFilter::Box,
        filter_center: [15.0, 0.0, 0.0],
        filter_size: [2.0, 12.0, 2.0],
        ..MwLineStyle::default()
    };
    let mesh = build(Lines { points: &POINTS, offsets: &[0, 2, 4, 6], style, ..Lines::default() });
    assert_eq!(mesh.positions, POINTS[2..4]);
}
