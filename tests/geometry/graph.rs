use glam::DVec2;
use meshwright::color::MwColor;
use meshwright::generators::stroke::graph::{Graph, MwGraphStyle, Series};
use meshwright::generators::stroke::{
    MwAreaStyle, MwArrows, MwAxisRange, MwGraphAxis, MwGraphScale, MwStrokeStyle, MwStrokeUv, Scratch,
};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::check::{self, area, covering, ink};
use meshwright_kit::{Rng, assert_near};

const RECT: [f32; 4] = [0.0, 0.0, 400.0, 200.0];
const HALF: MwColor = MwColor::hex(0xffff_ff80);

fn axis(range: MwAxisRange, min: f32, max: f32) -> MwGraphAxis {
    MwGraphAxis { range, min, max, grid_cells: 0 }
}

fn graph<'a>(series: &'a [Series], x: MwGraphAxis, y: MwGraphAxis) -> Graph<impl Iterator<Item = Series<'a>> + Clone> {
    Graph { series: series.iter().copied(), rect: RECT, style: MwGraphStyle { x, y, ..MwGraphStyle::default() } }
}

#[track_caller]
fn draw(series: &[Series], x: MwGraphAxis, y: MwGraphAxis) -> OwnedMesh {
    let scratch = &mut Scratch::default();
    let mesh = OwnedMesh::build(|writer| graph(series, x, y).build(scratch, writer)).unwrap();
    check::check(&mesh);
    mesh
}

/// The line of a half transparent `LineGraphic`.
fn on_canvas(points: &[[f32; 2]]) -> Series<'_> {
    let style = MwStrokeStyle {
        width: 4.0,
        feather: 1.0,
        pixel_size: 1.0,
        color: HALF,
        join: MwJoin::Round,
        uv_mode: MwStrokeUv::Planar,
        ..MwStrokeStyle::default()
    };
    Series { points, style, ..Series::default() }
}

fn noise(samples: usize, height: f32) -> Vec<[f32; 2]> {
    let rng = &mut Rng::with_seed(1);
    (0..samples).map(|at| [at as f32, height * rng.f32()]).collect()
}

#[test]
fn vertices_follow_pixels_and_not_samples() {
    let fit = axis(MwAxisRange::Fit, 0.0, 1.0);
    for (samples, height) in [(5000, 1.0), (5000, 0.01), (5000, 0.0), (200_000, 1.0), (200_000, 0.01)] {
        let mesh = draw(&[on_canvas(&noise(samples, height))], fit, MwGraphAxis::default());
        assert!(mesh.positions.len() < 12 * 400, "{} for {samples} of {height}", mesh.positions.len());
    }
}

#[test]
fn vertices_follow_pixels_with_dashes_arrows_or_the_newest_sample_first() {
    let fit = axis(MwAxisRange::Fit, 0.0, 1.0);
    for samples in [5000, 200_000] {
        let points = noise(samples, 1.0);
        let backwards: Vec<_> = points.iter().rev().copied().collect();
        let [mut dashed, mut arrow] = [on_canvas(&points); 2];
        dashed.style.dashes = [6.0, 4.0, 0.0, 0.0];
        arrow.style.arrows = MwArrows::End;
        for (number, series) in [dashed, arrow, on_canvas(&backwards)].into_iter().enumerate() {
            let mesh = draw(&[series], fit, MwGraphAxis::default());
            assert!(mesh.positions.len() < 12 * 400, "{} for {samples} in case {number}", mesh.positions.len());
            assert_eq!(covering(&mesh, DVec2::new(123.41, 100.3)).len(), 1);
        }
    }
}

#[test]
fn an_axis_that_runs_backwards_mirrors_the_graph_and_is_as_cheap() {
    let points = noise(20_000, 1.0);
    let newest_first: Vec<_> = points.iter().rev().copied().collect();
    let last = points[points.len() - 1][0];
    let along =
        |samples, min, max| draw(&[on_canvas(samples)], axis(MwAxisRange::Fixed, min, max), MwGraphAxis::default());
    let forwards = along(&points, 0.0, last / 2.0);
    let mean_x = |mesh: &OwnedMesh| {
        mesh.positions.iter().map(|point| f64::from(point[0])).sum::<f64>() / mesh.positions.len() as f64
    };
    for samples in [&points, &newest_first] {
        let backwards = along(samples, last / 2.0, 0.0);
        assert!(backwards.positions.len() < forwards.positions.len() * 11 / 10);
        assert!((area(&backwards) / area(&forwards) - 1.0).abs() < 0.005);
        assert!((mean_x(&backwards) + mean_x(&forwards) - 400.0).abs() < 5.0);
    }
}

#[test]
fn smoothing_adds_nothing_to_legs_narrower_than_the_tolerance() {
    let points = noise(5000, 1.0);
    let mut smooth = on_canvas(&points);
    smooth.style.smooth = 1;
    let [plain, smooth] = [on_canvas(&points), smooth]
        .map(|series| draw(&[series], axis(MwAxisRange::Fit, 0.0, 1.0), MwGraphAxis::default()));
    assert_eq!(smooth.positions, plain.positions);
}

#[test]
fn a_graph_keeps_its_dashes_beside_its_noise() {
    let mut points = noise(5000, 1.0);
    points[..2500].iter_mut().for_each(|point| point[1] = 0.5);
    let mut series = on_canvas(&points);
    series.style.dashes = [6.0, 4.0, 0.0, 0.0];
    let mesh = draw(&[series], axis(MwAxisRange::Fit, 0.0, 1.0), MwGraphAxis::default());
    let layers = [103.1, 108.1, 303.1, 308.1].map(|x| covering(&mesh, DVec2::new(x, 100.3)).len());
    assert_eq!(layers, [1, 0, 1, 1]);
}

#[test]
fn an_area_with_no_line_has_a_soft_edge_and_covers_once() {
    let points = noise(60, 1.0);
    let line = on_canvas(&points);
    let area_style = MwAreaStyle { color: HALF, baseline_color: HALF, baseline: 0.5 };
    let series = Series { area: area_style, style: MwStrokeStyle { width: 0.0, ..line.style }, ..line };
    let mesh = draw(&[series], axis(MwAxisRange::Fit, 0.0, 1.0), MwGraphAxis::default());
    assert!(mesh.colors.iter().any(|color| color.a == 0));
    for (at, &[_, height]) in points.iter().enumerate().take(59).skip(1) {
        let rise = f64::from(height) * 200.0 - 100.0;
        for step in 0..rise.abs() as u32 {
            // The last step lies up to 0.9 past the sample, in the soft edge.
            let y = 100.0 + rise.signum() * (f64::from(step) + 0.87);
            let point = DVec2::new(at as f64 * 400.0 / 59.0 + 0.013, y);
            assert_eq!(covering(&mesh, point).len(), 1, "{point}");
        }
    }
}

#[test]
fn a_million_samples_keep_every_spike() {
    let mut points = noise(1_000_000, 0.1);
    let spikes = [(25_001, 1.0), (333_333, -1.0), (500_007, 0.6), (970_000, -0.4)];
    spikes.iter().for_each(|&(at, height)| points[at][1] = height);
    let mesh = draw(&[on_canvas(&points)], axis(MwAxisRange::Fixed, 0.0, 1e6), axis(MwAxisRange::Fixed, -1.0, 1.0));
    for (at, height) in spikes {
        let tip = DVec2::new(at as f64 / 2500.0 + 0.01, 100.0 + 100.0 * f64::from(height));
        let beyond = tip + DVec2::Y * 2.7 * f64::from(height.signum());
        assert_eq!((covering(&mesh, tip).len(), covering(&mesh, beyond).len()), (1, 0), "{at}");
    }
}

#[test]
fn countless_dropouts_stay_cheap_and_a_wide_gap_stays_open() {
    let mut points = noise(100_000, 1.0);
    points.iter_mut().step_by(7).for_each(|point| point[1] = f32::NAN);
    points[50_000..55_000].fill([f32::NAN; 2]);
    let mesh = draw(&[on_canvas(&points)], axis(MwAxisRange::Fit, 0.0, 1.0), MwGraphAxis::default());
    assert!(mesh.positions.len() < 12 * 400, "{}", mesh.positions.len());
    assert_eq!([190.1, 210.1, 230.1].map(|x| covering(&mesh, DVec2::new(x, 100.0)).len()), [1, 0, 1]);
}

#[test]
fn a_sample_between_two_gaps_is_a_dot() {
    let mesh = draw(
        &[on_canvas(&[[0.0, f32::NAN], [0.5, 0.5], [1.0, f32::NAN]])],
        MwGraphAxis::default(),
        MwGraphAxis::default(),
    );
    assert_near!(ink(&mesh), 0.5 * 4.0 * std::f64::consts::PI, 0.5);
}

#[test]
fn ranges_fit_the_data_that_shows() {
    let points = [[10.0, 3.0], [20.0, 47.0], [25.0, f32::NAN], [30.0, 12.0], [99.0, 900.0]];
    let series = [on_canvas(&points)];
    let [fit, rounded] = [MwAxisRange::Fit, MwAxisRange::FitRounded].map(|range| axis(range, 0.0, 1.0));
    let scale = |min, max| MwGraphScale { min, max, grid_step: 0.0 };
    assert_eq!(graph(&series, fit, fit).scales().unwrap(), [scale(10.0, 99.0), scale(3.0, 900.0)]);
    assert_eq!(graph(&series, axis(MwAxisRange::Fixed, 0.0, 50.0), rounded).scales().unwrap()[1], scale(0.0, 50.0));
    assert_eq!(graph(&[on_canvas(&points[..1])], fit, fit).scales().unwrap(), [scale(5.0, 15.0), scale(1.5, 4.5)]);
    assert_eq!(graph(&[], fit, fit).scales().unwrap(), [scale(0.0, 1.0); 2]);
}

#[test]
fn faults_name_the_series_and_the_axis() {
    let fit = axis(MwAxisRange::Fit, 0.0, 1.0);
    let series = [on_canvas(&[]), on_canvas(&[[0.0, 0.0], [1.0, f32::INFINITY]])];
    for y in [fit, MwGraphAxis::default()] {
        let error = OwnedMesh::build(|writer| graph(&series, y, y).build(&mut Scratch::default(), writer)).unwrap_err();
        assert_eq!(error.to_string(), "series 1: point 1 holds inf, which is not a finite number");
    }
    let error = graph(&[], fit, axis(MwAxisRange::Fixed, 2.0, 2.0)).scales().unwrap_err();
    assert_eq!(error.to_string(), "the y axis runs from 2 to the same value");
}

#[test]
fn a_fixed_range_cuts_the_line_and_keeps_one_that_runs_along_its_edge() {
    let series = [Series { points: &[[-1.0, 0.0], [0.5, 0.0], [0.5, 3.0], [2.0, 3.0]], ..Series::default() }];
    let fixed = axis(MwAxisRange::Fixed, 0.0, 1.0);
    let mesh = draw(&series, fixed, fixed);
    assert_eq!((mesh.header.bounds_min, mesh.header.bounds_max), ([0.0, -1.0, 0.0], [201.0, 201.0, 0.0]));
    assert_near!(area(&mesh), 2.0 * 401.0, 1e-2);
    assert_eq!(draw(&series, MwGraphAxis::default(), MwGraphAxis::default()).header.bounds_max, [800.0, 601.0, 0.0]);
    assert!(draw(&[on_canvas(&[[0.0, 2.0], [1.0, 1e6]])], fixed, fixed).positions.is_empty());
}

#[test]
fn what_a_fixed_range_leaves_is_as_it_would_be_uncut() {
    let fit = axis(MwAxisRange::Fit, 0.0, 1.0);
    for (samples, dashes) in [(12, [0.0; 4]), (12, [9.0, 5.0, 0.0, 0.0]), (90, [0.0; 4]), (3000, [0.0; 4])] {
        let points = noise(samples, 1.0);
        let line = on_canvas(&points);
        let area = MwAreaStyle { color: HALF, baseline_color: HALF.faded(), baseline: 0.5 };
        let series = [Series { style: MwStrokeStyle { dashes, ..line.style }, area, ..line }];
        let ranges = [MwAxisRange::Fixed, MwAxisRange::Unclipped];
        let [cut, whole] = ranges.map(|range| draw(&series, fit, axis(range, 0.25, 0.75)));
        assert_eq!([cut.header.bounds_min[1], cut.header.bounds_max[1]], [-2.5, 202.5]);
        let rng = &mut Rng::with_seed(3);
        for point in (0..100).map(|_| DVec2::new(400.0 * rng.f64(), 200.0 * rng.f64().powi(3))) {
            assert_eq!(covering(&cut, point).len(), covering(&whole, point).len(), "{samples} samples, at {point}");
        }
    }
}

#[test]
fn grid_lines_lie_at_round_values_and_cross_once() {
    let x = MwGraphAxis { grid_cells: 4, ..axis(MwAxisRange::Fixed, -0.5, 3.5) };
    let y = MwGraphAxis { grid_cells: 5, ..axis(MwAxisRange::Fixed, 0.0, 0.9) };
    assert_eq!(graph(&[], x, y).scales().unwrap().map(|scale| scale.grid_step), [1.0, 0.2]);
    let mesh = draw(&[], x, y);
    assert_near!(area(&mesh), 4.0 * 201.0 + 5.0 * 401.0 - 20.0, 0.05);
    assert_eq!([50.1, 100.1].map(|x| covering(&mesh, DVec2::new(x, 10.0)).len()), [1, 0]);
}

#[test]
fn an_area_fades_to_its_baseline_on_both_sides() {
    let area_style = MwAreaStyle { color: MwColor::WHITE, baseline_color: MwColor::WHITE.faded(), baseline: 0.5 };
    let no_line = MwStrokeStyle { width: 0.0, ..MwStrokeStyle::default() };
    for points in [[[0.0, 1.0], [1.0, 0.0]], [[1.0, 0.0], [0.0, 1.0]]] {
        let mesh = draw(
            &[Series { points: &points, style: no_line, area: area_style }],
            MwGraphAxis::default(),
            MwGraphAxis::default(),
        );
        // Two triangles, each with one opaque corner.
        assert_near!(area(&mesh), 20_000.0, 0.1);
        assert_near!(ink(&mesh), 20_000.0 / 3.0, 1.0);
    }
}

#[test]
fn an_area_meets_its_translucent_line_and_does_not_show_through_it() {
    let points = noise(60, 1.0);
    let line = on_canvas(&points);
    let area_style = MwAreaStyle { color: HALF, baseline_color: HALF, baseline: 0.0 };
    let series = Series { area: area_style, style: MwStrokeStyle { feather: 0.0, ..line.style }, ..line };
    let mesh = draw(&[series], axis(MwAxisRange::Fit, 0.0, 1.0), MwGraphAxis::default());
    for (at, &[_, height]) in points.iter().enumerate().take(58).skip(2) {
        for y in (0..(height * 200.0) as u32).step_by(3) {
            let point = DVec2::new(at as f64 * 400.0 / 59.0 + 0.013, f64::from(y) + 0.37);
            assert_eq!(covering(&mesh, point).len(), 1, "{point}");
        }
    }
}

#[test]
fn the_nearest_sample_is_measured_on_screen() {
    let series =
        [on_canvas(&[[0.0, 0.0], [50.0, 0.5], [60.0, f32::NAN], [101.0, 0.5]]), on_canvas(&[[55.0, 1.0], [70.0, 7.0]])];
    let graph = graph(&series, axis(MwAxisRange::Fixed, 0.0, 100.0), axis(MwAxisRange::Fixed, 0.0, 1.0));
    let found = |point| graph.nearest(point).map(|hit| (hit.series, hit.sample, hit.position)).unwrap();
    assert_eq!(found([240.0, 100.0]), (0, 1, [200.0, 100.0]));
    assert_eq!(found([200.0, 190.0]), (1, 0, [220.0, 200.0]));
    assert_eq!(found([280.0, 200.0]).1, 0, "a sample above the range is not shown");
    assert_eq!(found([400.0, 100.0]).1, 1, "a sample outside the range is not shown");
    assert_eq!(graph.nearest([203.0, 104.0]).unwrap().distance, 5.0);
}
