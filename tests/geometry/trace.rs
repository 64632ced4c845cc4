//! The tracer against closed forms. Their fields are linear, so interpolation adds no error of its own.

use glam::Vec3;
use meshwright::field::{
    Field, MwLineEnd, MwSeedFrame, MwSeeding, MwTraceDirection, MwTraceStyle, Trace, TracedLines, Tracer,
};
use meshwright_kit::{assert_near, property};
use std::f32::consts::TAU;

const CUBE: [usize; 3] = [9, 8, 7];
const SQUARE: [usize; 3] = [9, 8, 1];

/// A flow sampled from -4 to 4 along each axis that is not flat.
struct Grid {
    vectors: Vec<[f32; 3]>,
    heights: Vec<f32>,
    planes: [Vec<f32>; 3],
    is_even: bool,
}

impl Grid {
    fn even(size: [usize; 3], flow: impl Fn(Vec3) -> Vec3) -> Self {
        Self { is_even: true, ..Self::spaced(size, |place| place, flow) }
    }

    fn spaced(size: [usize; 3], warp: fn(f32) -> f32, flow: impl Fn(Vec3) -> Vec3) -> Self {
        let plane =
            |at, points| if points == 1 { 0.0 } else { 4.0 * warp(2.0 * at as f32 / (points - 1) as f32 - 1.0) };
        let planes = size.map(|points| (0..points).map(|at| plane(at, points)).collect::<Vec<_>>());
        let [x, y, z] = &planes;
        let points = z.iter().flat_map(|&z| y.iter().flat_map(move |&y| x.iter().map(move |&x| Vec3::new(x, y, z))));
        let vectors = points.clone().map(|point| flow(point).into()).collect();
        Self { vectors, heights: points.map(|point| point.z + 2.0 * point.x).collect(), planes, is_even: false }
    }

    fn field(&self) -> Field<'_> {
        let size = self.planes.each_ref().map(Vec::len);
        Field {
            vectors: &self.vectors,
            scalars: &self.heights,
            size,
            origin: self.planes.each_ref().map(|planes| planes[0]),
            spacing: size.map(|points| 8.0 / (points - 1) as f32),
            planes: self.planes.each_ref().map(|planes| if self.is_even { &[] } else { &planes[..] }),
        }
    }

    fn trace(&self, style: MwTraceStyle) -> TracedLines {
        Tracer::default().trace(&Trace { field: self.field(), style, ..Trace::default() }).unwrap().clone()
    }

    fn line(&self, seed: [f32; 3], style: MwTraceStyle) -> TracedLines {
        let style = MwTraceStyle { seeding: MwSeeding::Points, ..style };
        let trace = Trace { field: self.field(), seeds: &[seed], style, ..Trace::default() };
        Tracer::default().trace(&trace).unwrap().clone()
    }
}

fn vortex(at: Vec3) -> Vec3 {
    Vec3::new(-at.y, at.x, 0.0)
}

fn helix(at: Vec3) -> Vec3 {
    vortex(at).with_z(0.25)
}

fn saddle(at: Vec3) -> Vec3 {
    Vec3::new(at.x, -at.y, 0.0)
}

fn forward(step: f32, length: f32) -> MwTraceStyle {
    MwTraceStyle { direction: MwTraceDirection::Forward, step, tolerance: 0.0, length, ..MwTraceStyle::default() }
}

fn last(lines: &TracedLines) -> Vec3 {
    lines.points[lines.points.len() - 1].into()
}

#[test]
fn the_error_falls_as_the_fourth_power_of_the_step() {
    let on_helix = |rise: f32| {
        let time = 4.0 / (1.0 + rise * rise).sqrt();
        move |end: Vec3| end.distance(Vec3::new(time.cos(), time.sin(), rise * time))
    };
    let off_hyperbola = |end: Vec3| (end.x * end.y - 0.5).abs();
    let falls = |grid: Grid, seed, error: &dyn Fn(Vec3) -> f32| {
        let errors = [0.5, 0.25, 0.125].map(|step| error(last(&grid.line(seed, forward(step, 4.0)))));
        // Below a millionth, the rounding of floats takes over.
        assert!(errors[1] > 1e-6 && errors[2] < 1e-4, "{errors:?}");
        for pair in errors.windows(2).filter(|pair| pair[1] > 1e-6) {
            assert!((3.5..5.2).contains(&(pair[0] / pair[1]).log2()), "{errors:?}");
        }
    };
    falls(Grid::even(SQUARE, vortex), [1.0, 0.0, 0.0], &on_helix(0.0));
    falls(Grid::even(CUBE, helix), [1.0, 0.0, 0.0], &on_helix(0.25));
    falls(Grid::even(SQUARE, saddle), [0.25, 2.0, 0.0], &off_hyperbola);
}

#[test]
fn a_helix_carries_its_speed_time_and_scalars_on_any_grid() {
    for grid in [Grid::even(CUBE, helix), Grid::spaced(CUBE, |place| place * place.abs(), helix)] {
        let line = grid.line([2.0, 0.0, 0.0], MwTraceStyle { length: 20.0, ..MwTraceStyle::default() });
        let speed = (4.0_f32 + 0.0625).sqrt();
        assert_eq!(line.ends, [[MwLineEnd::Length; 2]]);
        assert_near!(line.times[0], -20.0 / speed, 1e-3);
        assert!(line.times.is_sorted());
        for (at, &time) in line.times.iter().enumerate() {
            let point = Vec3::from(line.points[at]);
            assert_near!(point.distance(Vec3::new(2.0 * time.cos(), 2.0 * time.sin(), 0.25 * time)), 0.0, 2e-4);
            assert_near!(line.speeds[at], speed, 1e-4);
            assert_near!(line.scalars[at], point.z + 2.0 * point.x, 1e-4);
        }
    }
}

#[test]
fn time_through_a_saddle_is_the_logarithm_of_x() {
    let line = Grid::even(SQUARE, saddle).line([0.5, 0.5, 0.0], MwTraceStyle::default());
    assert_eq!(line.ends, [[MwLineEnd::Boundary; 2]]);
    assert_near!(line.points[0][1], 4.0, 1e-6);
    assert_near!(last(&line).x, 4.0, 1e-6);
    for (point, time) in line.points.iter().zip(&line.times) {
        assert_near!(*time, (point[0] / 0.5).ln(), 1e-3);
    }
}

#[test]
fn adaptive_steps_keep_the_drawn_line_within_the_tolerance() {
    let grid = Grid::even(SQUARE, vortex);
    for (radius, tolerance) in [(0.05, 0.002), (0.5, 0.01), (3.0, 0.001)] {
        let line = grid.line([radius, 0.0, 0.0], MwTraceStyle { tolerance, ..forward(0.5, 30.0) });
        let misses = line.points.windows(2).map(|ends| radius - Vec3::from(ends[0]).midpoint(ends[1].into()).length());
        let worst = misses.fold(0.0, f32::max);
        assert!((0.4..=1.02).contains(&(worst / (0.5 * tolerance))), "{worst} at {radius}");
    }
}

#[test]
fn a_vortex_closes_after_one_turn_in_each_plane() {
    for (size, axis) in [([1, 5, 6], Vec3::X), ([5, 1, 6], Vec3::Y), ([5, 6, 1], Vec3::Z)] {
        // The part of the flow that leaves the plane is ignored, and so is that of the seed.
        let grid = Grid::even(size, |at| axis.cross(at) + axis);
        let line = grid.line([1.0; 3], MwTraceStyle::default());
        assert_eq!(line.ends, [[MwLineEnd::Closed; 2]]);
        assert_eq!([line.points[0].into(), last(&line)], [Vec3::ONE - axis; 2]);
        assert_near!(line.times[line.times.len() - 1], TAU, 1e-3);

        let open = grid.line([1.0; 3], MwTraceStyle { close_loops: 0, ..MwTraceStyle::default() });
        assert_eq!(open.ends, [[MwLineEnd::Length; 2]]);
    }
}

#[test]
fn a_line_that_spirals_into_a_loop_closes_there() {
    let grid = Grid::even([81, 81, 1], |at| vortex(at) + at * (2.0 - at.length()));
    let line = grid.line([0.2, 0.0, 0.0], forward(0.1, 900.0));
    assert_eq!(line.ends, [[MwLineEnd::Seed, MwLineEnd::Closed]]);
    assert_near!(last(&line).length(), 2.0, 0.01);
}

#[test]
fn a_line_says_why_it_ends() {
    let sink = Grid::even([9; 3], |at| -at);
    let line = sink.line([1.0, 2.0, 0.5], MwTraceStyle::default());
    assert_eq!(line.ends, [[MwLineEnd::Boundary, MwLineEnd::Still]]);
    assert_near!(last(&line).length(), 0.0, 0.01);
    let slow = sink.line([1.0, 2.0, 0.5], MwTraceStyle { still_speed: 1.0, ..MwTraceStyle::default() });
    assert_near!(last(&slow).length(), 1.0, 0.01);
    let few = sink.line([1.0, 2.0, 0.5], MwTraceStyle { max_steps: 3, ..forward(0.1, 9.0) });
    assert_eq!((few.ends[0][1], few.points.len()), (MwLineEnd::Steps, 4));

    for missing in [Vec3::NAN, Vec3::INFINITY, Vec3::splat(9.97e36)] {
        let walled = Grid::even(CUBE, |at| if at.x > 1.5 { missing } else { Vec3::X });
        let line = walled.line([0.0; 3], MwTraceStyle::default());
        assert_eq!(line.ends, [[MwLineEnd::Boundary, MwLineEnd::Missing]]);
        assert_near!(last(&line).x, 1.0, 0.01);
        assert_eq!(walled.line([3.0; 3], MwTraceStyle::default()).ends, [[MwLineEnd::Missing; 2]]);
    }
    for (seed, end) in [([0.0; 3], MwLineEnd::Still), ([4.1, 0.0, 0.0], MwLineEnd::Outside)] {
        let line = sink.line(seed, MwTraceStyle::default());
        assert_eq!((line.ends[0], line.points.len()), ([end; 2], 0));
    }
    assert_eq!(sink.line([4.0; 3], MwTraceStyle::default()).points[0], [4.0; 3], "the last cell is read");
}

#[test]
fn seeds_fill_their_shapes() {
    let grid = Grid::even(CUBE, |_| Vec3::X);
    let frame = MwSeedFrame { center: [1.0, 0.0, 0.0], x: [0.0, 2.0, 0.0], y: [0.0, 0.0, 2.0], z: [2.0, 0.0, 0.0] };
    let seeds = |seeding| -> Vec<Vec3> {
        let style = MwTraceStyle { seeding, seed_count: 1001, max_steps: 1, ..forward(0.1, 1.0) };
        let trace = Trace { field: grid.field(), frame: Some(frame), style, ..Trace::default() };
        Tracer::default()
            .trace(&trace)
            .unwrap()
            .points
            .iter()
            .step_by(2)
            .map(|&seed| Vec3::from(seed) - Vec3::X)
            .collect()
    };
    let line = seeds(MwSeeding::Line);
    assert_eq!([line[0], line[500], line[1000]], [-Vec3::Y, Vec3::ZERO, Vec3::Y]);
    assert!(seeds(MwSeeding::Plane).iter().all(|seed| seed.x == 0.0));
    assert!(seeds(MwSeeding::Sphere).iter().all(|seed| seed.length() <= 1.0001));
    for (seeding, share) in [(MwSeeding::Plane, TAU / 32.0), (MwSeeding::Sphere, 0.125), (MwSeeding::Box, TAU / 96.0)] {
        assert_near!(seeds(seeding).iter().filter(|seed| seed.length() < 0.5).count() as f32 / 1001.0, share, 0.02);
    }
}

#[test]
fn evenly_spaced_lines_neither_crowd_nor_leave_holes() {
    let cells = |at: Vec3| Vec3::new(at.x.sin() * at.y.cos() + 0.2, -at.x.cos() * at.y.sin(), 0.4 * at.x.cos());
    let islands = |at: Vec3| if at.x.abs() < 0.3 { Vec3::NAN } else { Vec3::Y };
    let spiral = |at: Vec3| vortex(at) - 0.01 * at;
    let square = [33, 33, 1];
    for (grid, spacing) in [
        (Grid::even(square, cells), 0.4),
        (Grid::even(square, islands), 0.4),
        (Grid::even(square, spiral), 0.4),
        (Grid::even([17; 3], cells), 1.2),
    ] {
        let lines = grid.trace(MwTraceStyle { spacing, ..MwTraceStyle::default() });
        let nearest = |point: Vec3, among: &[[f32; 3]]| {
            among.iter().map(|&other| point.distance(other.into())).fold(f32::MAX, f32::min)
        };
        for ends in lines.offsets.windows(2) {
            let (earlier, own) = lines.points[..ends[1] as usize].split_at(ends[0] as usize);
            assert!(own.iter().step_by(3).all(|&point| nearest(point.into(), earlier) > 0.4 * spacing));
        }
        let depth = Vec3::new(7.0, 7.0, if grid.planes[2].len() > 1 { 7.0 } else { 0.0 });
        let rng = &mut meshwright_kit::Rng::with_seed(1);
        for _ in 0..200 {
            let point = (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * depth;
            assert!(point.x.abs() < 0.6 || nearest(point, &lines.points) < 1.6 * spacing, "a hole at {point}");
        }
        let length: f32 = lines.times.len() as f32 * (spacing / 4.0).min(0.11);
        assert!(depth.z > 0.0 || length < 2.0 * 64.0 / spacing, "a spiral does not crowd itself");
    }
}

#[test]
fn lines_have_the_same_bytes_however_the_seeds_are_split() {
    let grid = Grid::spaced(CUBE, |place| place * place.abs(), |at| Vec3::new(at.z.sin(), at.x.cos(), at.y.sin()));
    let seedings = property::one_of([MwSeeding::Even, MwSeeding::Box, MwSeeding::Line]);
    property::for_all(10, (seedings, 0..300_usize), |(seeding, split)| {
        let style = MwTraceStyle { seeding, seed_count: 300, spacing: 1.5, length: 4.0, ..MwTraceStyle::default() };
        let mut tracer = Tracer::default();
        let mut trace = |selection| {
            tracer.trace(&Trace { field: grid.field(), selection, style, ..Trace::default() }).unwrap().clone()
        };
        let [whole, first, rest] = [trace(None), trace(Some((0, split))), trace(Some((split, usize::MAX)))];
        assert_eq!(whole.points, [first.points, rest.points].concat());
        assert_eq!(whole.times, [first.times, rest.times].concat());
        assert_eq!(whole.scalars, [first.scalars, rest.scalars].concat());
        assert_eq!(whole.ends, [first.ends, rest.ends].concat());
    });
}

#[test]
fn any_field_gives_finite_lines_within_it_or_an_error() {
    const NUMBERS: [f32; 10] = [0.0, 1.0, -1.0, 0.3, 1e-20, 1e-9, 1e11, -1e30, f32::NAN, f32::INFINITY];
    property::for_all(150, 0..u64::MAX, |seed| {
        let rng = &mut meshwright_kit::Rng::with_seed(seed);
        let size = [(); 3].map(|()| rng.usize(1..5));
        let seeding = [MwSeeding::Even, MwSeeding::Sphere][rng.usize(..2)];
        let mut number =
            |usual: f32| if rng.u8(..12) == 0 { NUMBERS[rng.usize(..10)] } else { usual * (rng.f32() + 0.1) };
        let vectors: Vec<_> = (0..size.iter().product()).map(|_| [(); 3].map(|()| number(2.0) - 1.0)).collect();
        let origin = [(); 3].map(|()| number(5.0));
        let field =
            Field { vectors: &vectors, size, origin, spacing: [(); 3].map(|()| number(1.0)), ..Field::default() };
        let [step, tolerance, length] = [number(0.0), number(0.01), number(0.0)];
        let style =
            MwTraceStyle { seeding, seed_count: 9, step, tolerance, length, max_steps: 40, ..MwTraceStyle::default() };
        if let Ok(lines) = Tracer::default().trace(&Trace { field, style, ..Trace::default() }) {
            let [min, max] = field.bounds();
            assert!(lines.points.iter().all(|&point| Vec3::from(point).clamp(min, max) == point.into()));
            assert!(lines.times.iter().chain(&lines.speeds).all(|value| value.is_finite()));
        }
    });
}

#[test]
fn bad_input_is_named() {
    let grid = Grid::even(SQUARE, vortex);
    let field = grid.field();
    let style = MwTraceStyle::default();
    let message =
        |field, style| Tracer::default().trace(&Trace { field, style, ..Trace::default() }).unwrap_err().to_string();
    assert!(message(Field { size: [72, 1, 1], ..field }, style).contains("two axes"));
    assert!(message(Field { size: [9, 9, 1], ..field }, style).contains("72 vectors"));
    assert!(message(Field { spacing: [1.0, -1.0, 1.0], ..field }, style).contains("spacing along y"));
    assert!(message(Field { planes: [&[0.0; 9], &[], &[]], ..field }, style).contains("planes along x"));
    assert!(message(field, MwTraceStyle { spacing: 1e-5, ..style }).contains("limit"));
    assert!(message(field, MwTraceStyle { step: f32::NAN, ..style }).contains("step"));
}

#[test]
fn default_lines_pass_noise_by_but_not_slow_flow() {
    let noise = |at: Vec3| Vec3::new((at.x * 913.0 + at.y * 71.0).sin(), (at.y * 577.0 + at.x * 333.0).sin(), 0.0);
    let vessel = Grid::even([65, 65, 1], |at| if at.y.abs() < 0.5 { Vec3::X } else { noise(at) * 0.01 });
    let lines = vessel.trace(MwTraceStyle::default());
    assert!(lines.ends.len() >= 8 && lines.points.iter().all(|point| point[1].abs() < 0.6));

    let charge = Grid::even([64, 64, 1], |at| at / at.length().powi(4));
    let lines = charge.trace(MwTraceStyle::default());
    assert!(lines.points.iter().any(|&point| Vec3::from(point).length() > 5.0));
    assert!(lines.speed_range[1] < 0.5 * lines.speeds.iter().copied().fold(0.0, f32::max));
}

fn default_lines(vectors: &[[f32; 3]], size: [usize; 3], spacing: [f32; 3]) -> TracedLines {
    let field = Field { vectors, size, spacing, ..Field::default() };
    Tracer::default().trace(&Trace { field, ..Trace::default() }).unwrap().clone()
}

#[test]
fn a_thin_field_shows_each_layer_if_they_differ() {
    let slab = |top| [[[1.0, 0.0, 0.0]; 4], [top; 4]].concat();
    let sheared = default_lines(&slab([0.0, 1.0, 0.0]), [2; 3], [100.0, 100.0, 1.0]);
    for layer in [0.0..0.25, 0.3..0.7, 0.75..1.01] {
        let starts = sheared.offsets.windows(2).map(|ends| sheared.points[ends[0] as usize]);
        assert!(starts.filter(|point| layer.contains(&point[2])).count() >= 10, "{layer:?}");
    }

    let extruded = default_lines(&slab([1.0, 0.0, 0.0]), [2; 3], [100.0, 100.0, 1.0]);
    assert!(extruded.points.iter().all(|point| point[2] == 0.5));
}

#[test]
fn a_narrow_channel_shows_its_profile() {
    let profile = |row: usize| [1.0 - (row as f32 / 4.0 - 1.0).powi(2), 0.0, 0.0];
    let vectors: Vec<_> = (0..18).map(|at| profile(at / 2)).collect();
    let lines = default_lines(&vectors, [2, 9, 1], [100.0, 0.25, 1.0]);
    assert!((11..=13).contains(&lines.ends.len()), "{}", lines.ends.len());
}

#[test]
fn a_step_is_the_way_across_a_cell_along_the_flow() {
    let first_step = |flow: [f32; 3]| {
        let vectors = vec![flow; 201 * 201];
        let field = Field { vectors: &vectors, size: [201, 201, 1], spacing: [1.0, 0.25, 1.0], ..Field::default() };
        let style = MwTraceStyle { seeding: MwSeeding::Points, ..forward(0.0, 10.0) };
        let trace = Trace { field, seeds: &[[1.0, 1.0, 0.0]], style, ..Trace::default() };
        let points = Tracer::default().trace(&trace).unwrap().points.clone();
        Vec3::from(points[0]).distance(points[1].into())
    };
    assert_near!(first_step([1.0, 0.0, 0.0]), 1.0, 1e-4);
    assert_near!(first_step([0.0, 1.0, 0.0]), 0.25, 1e-4);
}

#[test]
fn a_faint_uniform_flow_is_traced_and_takes_the_last_colour() {
    let lines = default_lines(&[[1e-15, 0.0, 0.0]; 4], [2, 2, 1], [1.0; 3]);
    assert!(lines.ends.len() > 30);
    assert_eq!(lines.speed_range[0], 0.0);
    assert_near!(lines.speed_range[1] * 1e15, 1.0, 1e-5);
}

#[test]
fn colours_spread_over_most_points_round_a_source_and_beside_creeping_flow() {
    let share_below = |values: &[f32], [least, greatest]: [f32; 2], share: f32| {
        let level = least + share * (greatest - least);
        values.iter().filter(|&&value| value < level).count() as f32 / values.len() as f32
    };
    let charge = Grid::even([64, 64, 1], |at| at / at.length().powi(3)).trace(MwTraceStyle::default());
    assert!(share_below(&charge.speeds, charge.speed_range, 0.1) < 0.6);

    let creeping = Grid::even([33, 33, 1], |at| Vec3::X * if at.y > 3.2 { 1e-9 } else { 1.0 });
    let lines = creeping.trace(MwTraceStyle { spacing: 0.2, ..MwTraceStyle::default() });
    assert!(lines.times.iter().any(|&time| time.abs() > 1e8));
    assert!(lines.time_range.iter().all(|time| time.abs() < 30.0), "{:?}", lines.time_range);
}
