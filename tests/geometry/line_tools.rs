//! Selecting, picking and reading streamlines.

use glam::Vec3;
use meshwright::color::MwColor;
use meshwright::generators::streamlines::{
    self, Lines, MwFilterRule, MwFilterVolume, MwLineColoring, MwLineFilter, MwLineIndex, MwLineShape, MwLineStyle,
    MwLineUvMode, MwUnselected,
};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::{Rng, assert_near, check, property, shapes};

/// Three parallel lines along x, of lengths 10, 20 and 30.
const POINTS: [[f32; 3]; 6] = [[0., 0., 0.], [10., 0., 0.], [0., 5., 0.], [20., 5., 0.], [0., 10., 0.], [30., 10., 0.]];

fn three(style: MwLineStyle) -> Lines<'static> {
    Lines { points: &POINTS, offsets: &[0, 2, 4, 6], style, ..Lines::default() }
}

fn build(lines: &Lines) -> OwnedMesh {
    let mesh = OwnedMesh::build(|writer| streamlines::build(&mut Default::default(), lines, writer)).unwrap();
    check::check(&mesh);
    mesh
}

fn selected(lines: Lines) -> Vec<u32> {
    let mut numbers = vec![0; 3];
    let count = streamlines::selected(&lines, &mut numbers).unwrap();
    numbers.truncate(count);
    numbers
}

/// Short walks, with some empty lines and gaps among them.
fn tangle(rng: &mut Rng, lines: usize, longest: usize) -> (Vec<[f32; 3]>, Vec<u32>) {
    let mut points = Vec::new();
    let mut offsets = vec![0];
    for _ in 0..lines {
        let start = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 30.0;
        let length = rng.usize(..longest);
        points.extend(shapes::walk(rng, length + 1, 0.5, 0.5)[1..].iter().map(|&point| (start + point).to_array()));
        if rng.u8(..60) == 0 && length > 2 {
            points[offsets[offsets.len() - 1] as usize + 1] = [f32::NAN; 3];
        }
        offsets.push(points.len() as u32);
    }
    (points, offsets)
}

#[test]
fn filters_and_a_mask_work_together() {
    let lines = three(MwLineStyle::default());
    let wall =
        |x, rule| MwFilterVolume { shape: MwLineFilter::Box, rule, center: [x, 0.0, 0.0], size: [1.0, 99.0, 1.0] };
    let ball = |y, rule| MwFilterVolume { shape: MwLineFilter::Sphere, rule, center: [5.0, y, 0.0], size: [2.0; 3] };
    let [include, exclude, any] = [MwFilterRule::Include, MwFilterRule::Exclude, MwFilterRule::IncludeAny];
    assert_eq!(selected(Lines { filters: &[wall(15.0, include)], ..lines }), [1, 2]);
    assert_eq!(selected(Lines { filters: &[wall(15.0, include), wall(25.0, exclude)], ..lines }), [1]);
    assert_eq!(selected(Lines { filters: &[wall(15.0, include), ball(10.5, include)], ..lines }), [2]);
    assert_eq!(selected(Lines { filters: &[ball(0.0, any), ball(10.0, any)], ..lines }), [0, 2]);
    assert_eq!(selected(Lines { filters: &[wall(15.0, include)], mask: &[1, 0, 1], ..lines }), [2]);
    assert_eq!(selected(Lines { filters: &[MwFilterVolume::default()], ..lines }), [0, 1, 2]);
}

#[test]
fn dimmed_lines_come_last_and_are_picked_last() {
    let style = MwLineStyle { unselected: MwUnselected::Dimmed, ..MwLineStyle::default() };
    let lines = Lines { mask: &[0, 1, 0], ..three(style) };
    let mesh = build(&lines);
    assert_eq!(mesh.positions, [2, 3, 0, 1, 4, 5].map(|point| POINTS[point]));
    assert_eq!(mesh.colors, [[MwColor::WHITE; 2], [style.dim_color; 2], [style.dim_color; 2]].concat());

    let pick = |lines: &Lines, x| streamlines::pick(lines, [x, -9.0, 0.0], [0.0, 1.0, 0.0], 0.1).unwrap().line;
    assert_eq!([pick(&lines, 5.0), pick(&lines, 25.0)], [1, 2]);
    assert_eq!(pick(&Lines { style: MwLineStyle::default(), ..lines }, 25.0), -1);
}

#[test]
fn the_index_picks_what_a_scan_picks() {
    property::for_all(30, (0..u64::MAX, 0..200_usize), |(seed, count)| {
        let rng = &mut Rng::with_seed(seed);
        let (points, offsets) = tangle(rng, count, 90);
        let mask: Vec<u8> = (0..count).map(|_| rng.u8(..2)).collect();
        let unselected = [MwUnselected::Hidden, MwUnselected::Dimmed][rng.usize(..2)];
        let style = MwLineStyle { unselected, ..MwLineStyle::default() };
        let lines = Lines { points: &points, offsets: &offsets, mask: &mask, style, ..Lines::default() };
        let index = MwLineIndex::new(&lines).unwrap();
        let mut hits = 0;
        for ray in 0..40 {
            let direction = if ray % 4 == 0 { Vec3::Y } else { Vec3::new(rng.f32() - 0.5, rng.f32() - 0.5, 0.3) };
            let target = points.get(rng.usize(..=points.len())).map(|&point| Vec3::from(point));
            let origin = target.filter(|point| point.is_finite()).unwrap_or_default() - direction * 50.0;
            let radius = rng.f32() + 0.01;
            let hit = index.pick(&lines, origin.into(), direction.into(), radius).unwrap();
            assert_eq!(hit, streamlines::pick(&lines, origin.into(), direction.into(), radius).unwrap());
            assert!(hit.line < 0 || unselected == MwUnselected::Dimmed || mask[hit.line as usize] != 0);
            hits += usize::from(hit.line >= 0);
        }
        assert!(count < 20 || hits > 5);
        assert!(index.pick(&three(style), [0.0; 3], [1.0; 3], 1.0).is_err());
    });
}

#[test]
fn short_lines_built_together_are_those_built_alone() {
    let (points, offsets) = tangle(&mut Rng::with_seed(3), 400, 45);
    for coloring in [MwLineColoring::Direction, MwLineColoring::Hue, MwLineColoring::Line] {
        let style = MwLineStyle { coloring, lit: 1, ..MwLineStyle::default() };
        let lines = Lines { points: &points, offsets: &offsets, style, ..Lines::default() };
        let together = build(&lines);
        let mut first = 0;
        let mut indices = Vec::new();
        for line in 0..400 {
            let end = offsets[line + 1] as usize;
            let alone = build(&Lines {
                points: &points[..end],
                offsets: &offsets[..line + 2],
                selection: Some((line, 1)),
                ..lines
            });
            let vertices = first..first + alone.positions.len();
            assert_eq!(together.positions[vertices.clone()], alone.positions);
            assert_eq!(together.colors[vertices.clone()], alone.colors);
            assert_eq!(together.uvs[vertices.clone()], alone.uvs);
            assert_eq!(together.tangents[vertices.clone()], alone.tangents);
            indices.extend(alone.indices.iter().map(|index| index + first as u32));
            first = vertices.end;
        }
        assert_eq!(together.indices, indices);
    }
}

#[test]
fn lit_hairlines_carry_their_direction() {
    assert_eq!(build(&three(MwLineStyle { lit: 1, ..MwLineStyle::default() })).tangents, [[1.0, 0.0, 0.0, 1.0]; 6]);
}

#[test]
fn v_can_be_the_time() {
    let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [4.0, 0.0, 0.0]];
    let times = points.map(|[x, _, _]| x * x - 3.0);
    for shape in [MwLineShape::Hairlines, MwLineShape::Ribbons, MwLineShape::Tubes] {
        let style = MwLineStyle { shape, width: 0.1, uv_mode: MwLineUvMode::Time, ..MwLineStyle::default() };
        let lines = Lines { points: &points, offsets: &[0, 5], times: &times, style, ..Lines::default() };
        let mesh = build(&lines);
        let sides = (0..mesh.positions.len()).filter(|&at| mesh.normals[at][0].abs() < 0.5);
        assert!(sides.clone().count() >= 5);
        for at in sides {
            assert_near!(mesh.uvs[at][1], mesh.positions[at][0].powi(2) - 3.0, 1e-5);
        }
        assert!(
            OwnedMesh::build(|writer| streamlines::build(
                &mut Default::default(),
                &Lines { times: &[], ..lines },
                writer
            ))
            .is_err()
        );
    }
}

#[test]
fn the_colour_scale_is_the_one_that_is_drawn() {
    let style = MwLineStyle { coloring: MwLineColoring::Scalar, ..MwLineStyle::default() };
    let lines = Lines { scalars: &[2.0, 7.0, f32::NAN, 3.0, 3.0, 3.0], ..three(style) };
    let scale = streamlines::color_scale(&lines).unwrap();
    let colors = build(&lines).colors;
    assert_eq!(scale.range, [2.0, 7.0]);
    assert_eq!([scale.colors[0], scale.colors[255], scale.colors[51]], [colors[0], colors[1], colors[3]]);
}

#[test]
fn the_suited_width_leaves_gaps_at_any_scale() {
    for scale in [0.001, 1.0, 500.0] {
        let ends = |line: u32| [0.0, 20.0].map(|z| [(line % 20) as f32 * scale, (line / 20) as f32 * scale, z * scale]);
        let points: Vec<_> = (0..400).flat_map(ends).collect();
        let offsets: Vec<_> = (0..=400).map(|line| 2 * line).collect();
        let measures = streamlines::measure(&Lines { points: &points, offsets: &offsets, ..Lines::default() }).unwrap();
        assert_near!(measures.suited_width / scale, 0.15, 0.02);
    }
}
