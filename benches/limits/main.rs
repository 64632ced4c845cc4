//! Inputs at and past each limit, each in a process of its own that has 2 GB and 10 seconds. Linux only.

use glam::Vec2;
use meshwright::ffi::{MwLines, MwPaths, MwRadar};
use meshwright::formats;
use meshwright::generators::path::MwProfile;
use meshwright::generators::streamlines::MwLineShape;
use meshwright::mesh::MwMesh;
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::abi::{self, Buffers, Context, Layout, Shape, channels};
use meshwright_kit::{Rng, bombs, shapes};
use std::f32::consts::TAU;
use std::process::{Command, ExitCode};
use std::time::Instant;

/// A name, its sizes, and what to do with one.
type Case = (&'static str, &'static [usize], fn(usize) -> String);

const CASES: &[Case] = &[
    ("coast, points", &[400_000, 4_000_000, 4_200_000], |size| region(&[shapes::coast(&mut rng(), size)], 0.0)),
    ("comb, points", &[400_000, 4_000_000], |size| region(&[shapes::comb(&mut rng(), size)], 0.0)),
    ("spiral, points", &[400_000, 4_000_000], |size| region(&[spiral(size)], 0.0)),
    ("holes", &[50_000, 500_000], |size| region(&shapes::holes(&mut rng(), size), 0.0)),
    ("scribble, points", &[1_800, 5_700, 100_000], |size| region(&[scribble(size)], 0.0)),
    ("coast with a wide border, points", &[100_000, 1_000_000], |size| {
        region(&[shapes::coast(&mut rng(), size)], 10.0)
    }),
    ("radar with zeros, axes", &[400, 4_096, 4_097], radar),
    ("wall with round joins, points", &[40_000, 400_000, 4_200_000], |size| path(size, MwProfile::Box, 4)),
    ("pipe with round joins, sides", &[100, 1_024, 1_025], |size| path(100, MwProfile::Circle, size as u32)),
    ("tubes of 1,024 sides, points", &[4_000_000], tubes),
    ("GeoJSON, nesting", &[1_000_000], nested_json),
    ("gzip of zeros, MB", &[4_000], |size| read(&bombs::repeated(b"", &[0], size))),
    ("zip that claims a size, MB", &[4_000], |size| read(&bombs::zip_that_claims((size << 20) as u32))),
    ("blank PNG, side", &[8_192, 30_000], |size| read(&bombs::blank_png(size as u32))),
    ("PNG that claims a size, side", &[8_192, 100_000], |size| read(&bombs::png_that_claims(size as u32))),
    ("archive that swells when parsed, kind", &[0, 1, 2, 3, 4, 5, 6], swelling_archive),
];

fn rng() -> Rng {
    Rng::with_seed(1)
}

fn spiral(points: usize) -> Vec<Vec2> {
    let arm = |at: usize, gap: f32| Vec2::from_angle(TAU * (at % 64) as f32 / 64.0) * (2.0 + at as f32 / 64.0 + gap);
    (0..points / 2).map(|at| arm(at, 0.0)).chain((0..points / 2).rev().map(|at| arm(at, 0.5))).collect()
}

/// About a ninth of the square of its points are crossings.
fn scribble(points: usize) -> Vec<Vec2> {
    let mut rng = rng();
    (0..points).map(|_| Vec2::new(rng.f32(), rng.f32())).collect()
}

fn region(rings: &[Vec<Vec2>], border_width: f32) -> String {
    let set = shapes::one_region(rings);
    let mut regions = abi::regions(&set);
    regions.style.border_width = border_width;
    build(regions)
}

fn radar(axes: usize) -> String {
    let mut rng = rng();
    let values: Vec<_> = (0..axes).map(|_| if rng.u8(..3) == 0 { 0.0 } else { rng.f32() }).collect();
    let mut radar = MwRadar { values: values.as_ptr(), axis_count: axes as u32, ..MwRadar::default() };
    (radar.style.outline_width, radar.style.feather) = (4.0, 1.0);
    build(radar)
}

fn path(count: usize, profile: MwProfile, sides: u32) -> String {
    let (points, whole) = (shapes::walk(&mut rng(), count, 0.9, 0.2), [0, count as u32]);
    let mut paths = MwPaths {
        points: points.as_ptr().cast(),
        offsets: whole.as_ptr(),
        point_count: whole[1],
        path_count: 1,
        ..MwPaths::default()
    };
    (paths.style.join, paths.style.profile, paths.style.sides) = (MwJoin::Round, profile, sides);
    build(paths)
}

fn tubes(count: usize) -> String {
    let points = shapes::walk(&mut rng(), count, 0.3, 0.2);
    let offsets: Vec<_> = (0..=count as u32).step_by(1000).collect();
    let mut lines = MwLines {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: count as u32,
        line_count: offsets.len() as u32 - 1,
        ..MwLines::default()
    };
    (lines.style.shape, lines.style.sides) = (MwLineShape::Tubes, 1024);
    build(lines)
}

fn nested_json(depth: usize) -> String {
    let text = r#"{"type":"GeometryCollection","geometries":["#.repeat(depth) + &"]}".repeat(depth);
    read(text.as_bytes())
}

fn swelling_archive(kind: usize) -> String {
    /// Each of the files then unpacks to no more than the 64 MiB that any file may.
    const SIZE: usize = 30;
    let (name, make) = bombs::WHEN_PARSED[kind];
    format!("{} ({name})", read(&make(SIZE)))
}

fn read(file: &[u8]) -> String {
    timed(|| formats::read_regions(file, &Default::default()).map_or_else(|error| error.to_string(), |_| "read".into()))
}

/// Asks for the size and builds positions and indices, as a first call from Unity does.
fn build<S: Shape>(shape: S) -> String {
    timed(|| {
        let (mut context, mut mesh) = (Context::default(), MwMesh::default());
        let mut status = context.build(&[shape], &mut mesh);
        while mesh.needed_vertices > mesh.vertex_capacity || mesh.needed_indices > mesh.index_capacity {
            let layout = Layout { channels: channels::POSITIONS, is_interleaved: false, index_size: 4 };
            let mut buffers = Buffers::new(layout, (mesh.needed_vertices, mesh.needed_indices));
            (status, mesh) = (context.build(&[shape], &mut buffers.mesh), buffers.mesh);
        }
        if status == meshwright::error::MwStatus::Ok {
            format!("{} vertices", mesh.vertex_count)
        } else {
            context.error()
        }
    })
}

fn timed(work: impl FnOnce() -> String) -> String {
    let start = Instant::now();
    let (result, seconds) = (work(), start.elapsed().as_secs_f64());
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    format!("{seconds:.2} s | {} MB | {result}", peak.expect("the status has a peak") / 1024)
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().collect();
    if let [_, name, size] = &args[..] {
        let (_, _, work) = CASES.iter().find(|case| case.0 == name).expect("no such case");
        println!("{}", work(size.parse().expect("a size is a number")));
        return ExitCode::SUCCESS;
    }
    println!("| input | size | time | peak memory | result |\n|---|---:|---:|---:|---|");
    let mut code = ExitCode::SUCCESS;
    for (name, size) in CASES.iter().flat_map(|&(name, sizes, _)| sizes.iter().map(move |size| (name, size))) {
        let capped = ["-c", r#"ulimit -v 2000000; exec timeout 10 "$@""#, "sh", &args[0], name, &size.to_string()];
        let output = Command::new("sh").args(capped).output().expect("this needs a shell");
        if output.status.success() {
            println!("| {name} | {size} | {} |", String::from_utf8_lossy(&output.stdout).trim());
        } else {
            println!("| {name} | {size} | | | FAILED: {} |", output.status);
            code = ExitCode::FAILURE;
        }
    }
    code
}
