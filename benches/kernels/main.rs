//! Criterion benchmarks of each kernel through the C ABI, in a packed and an interleaved layout.

use criterion::Criterion;
use meshwright::ffi::{MwLines, MwPaths, MwRadar};
use meshwright::formats;
use meshwright::generators::radar::MwRadarStyle;
use meshwright::generators::streamlines::{MwLineShape, MwLineStyle};
use meshwright_kit::abi::channels::{CANVAS, NORMALS};
use meshwright_kit::abi::{self, Buffers, Context, Layout, Shape};
use meshwright_kit::{Rng, shapes};

fn bench<S: Shape>(criterion: &mut Criterion, name: &str, channels: u8, shapes: &[S]) {
    for (layout, is_interleaved) in [("packed", false), ("interleaved", true)] {
        let mut context = Context::default();
        let (vertices, indices) = context.size(shapes);
        let mut buffers = Buffers::new(Layout { channels, is_interleaved, index_size: 4 }, (vertices + 8, indices));
        criterion.bench_function(&format!("{name}/{layout}"), |bencher| {
            bencher.iter(|| {
                buffers.mesh.clear();
                context.build(shapes, &mut buffers.mesh)
            });
        });
    }
}

fn main() {
    let (criterion, rng) = (&mut Criterion::default().configure_from_args(), &mut Rng::with_seed(1));
    let values: Vec<_> = (0..6000).map(|_| 0.3 + 0.7 * rng.f32()).collect();
    let style = MwRadarStyle { outline_width: 4.0, ..MwRadarStyle::default() };
    let charts: Vec<_> = values
        .chunks(6)
        .map(|values| MwRadar { values: values.as_ptr(), axis_count: 6, style, ..MwRadar::default() })
        .collect();
    bench(criterion, "radar", CANVAS, &charts[..1]);
    bench(criterion, "radar-batch", CANVAS, &charts);

    let (wall, whole) = (shapes::walk(rng, 1000, 0.9, 0.0), [0, 1000]);
    let path = MwPaths {
        points: wall.as_ptr().cast(),
        offsets: whole.as_ptr(),
        point_count: 1000,
        path_count: 1,
        ..MwPaths::default()
    };
    bench(criterion, "path", CANVAS | NORMALS, &[path]);

    let coast = shapes::one_region(&[shapes::coast(rng, 1000)]);
    bench(criterion, "region", CANVAS | NORMALS, &[abi::regions(&coast)]);

    let points: Vec<_> = (0..1000).flat_map(|_| shapes::walk(rng, 512, 0.3, 0.2)).collect();
    let offsets: Vec<u32> = (0..=1000).map(|line| 512 * line).collect();
    let lines = MwLines {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: 512_000,
        line_count: 1000,
        ..MwLines::default()
    };
    bench(criterion, "lines", CANVAS, &[lines]);
    bench(
        criterion,
        "tubes",
        CANVAS | NORMALS,
        &[MwLines { style: MwLineStyle { shape: MwLineShape::Tubes, ..lines.style }, ..lines }],
    );

    let row = |point: &glam::Vec3| {
        format!("{:.3} {:.3} {:.3} {} {} {}\n", point.x, point.y, point.z, rng.u8(..), rng.u8(..), rng.u8(..))
    };
    let text =
        points.iter().map(row).collect::<Vec<_>>().chunks(512).map(<[_]>::concat).collect::<Vec<_>>().join("===\n");
    criterion.bench_function("lines-text", |bencher| bencher.iter(|| formats::read_lines(text.as_bytes())));
    criterion.final_summary();
}
