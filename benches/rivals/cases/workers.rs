//! Two threads that share a build into one mesh, against the plain call on one thread. The second thread is started on
//! the clock, once for each call.

use super::{Case, ground, streamlines, trace};
use crate::ours::{Indices, Ours};
use crate::race::race;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwField, MwLines, MwTrace, MwTracedLines};
use meshwright::generators::streamlines::{MwLineColoring, MwLineShape, MwLineStyle};
use meshwright::mesh::MwMesh;
use meshwright_kit::abi::channels::{CANVAS, NORMALS};
use meshwright_kit::abi::{Buffers, Context, Layout};
use meshwright_kit::team::{Shareable, Team};

pub const CASES: &[Case] = &[
    ("two-workers-drape", |case| ground::with_draped_counties(|regions| share(case, regions))),
    ("two-workers-fill", |case| ground::with_counties(|regions| share(case, regions))),
    ("two-workers-trace", trace_into_mesh),
    ("two-workers-tubes", |case| lines(case, MwLineShape::Tubes)),
    ("two-workers-ribbons", |case| lines(case, MwLineShape::Ribbons)),
    ("two-workers-hairlines", |case| lines(case, MwLineShape::Hairlines)),
];

/// What a component in a scene asks for.
const CHANNELS: u8 = CANVAS | NORMALS;

fn lines(case: &str, shape: MwLineShape) {
    let [set, _] = streamlines::LineSet::several(1000, 512..=512);
    share(case, &set.describe(shape));
}

fn share<S: Shareable>(case: &str, shape: &S) {
    let shapes = std::slice::from_ref(shape);
    let mut one = Ours::new(shapes, CHANNELS, Indices::Written);
    let mut two = Ours::new(shapes, CHANNELS, Indices::Written).buffers;
    let context = &mut Context::default();
    let team = &mut Team::of(2);
    let mut pass = |mesh: &mut MwMesh| {
        mesh.clear();
        assert_eq!(team.build(context, shape, mesh), MwStatus::Ok);
    };
    race(case, 1, one.bytes, &mut || pass(&mut two.mesh), &mut [("one-worker", &mut || one.pass())]);
    assert!(two.contents() == one.buffers.contents(), "both sides give the same bytes");
}

/// The `trace` case's lines, as hairlines that are coloured by speed.
#[allow(unsafe_code)]
fn trace_into_mesh(case: &str) {
    /// More than the 10,000 lines of up to 201 points.
    const ROOM: u32 = 2_100_000;
    let input = trace::Input::new();
    let trace = input.trace();
    let trace = MwTrace {
        field: MwField::of(&trace.field),
        seeds: trace.seeds.as_ptr().cast(),
        seed_count: trace.seeds.len() as u32,
        style: trace.style,
        ..MwTrace::default()
    };
    let hairlines = |traced: &MwTracedLines| MwLines {
        points: traced.points,
        offsets: traced.offsets,
        scalars: traced.speeds,
        point_count: traced.point_count,
        line_count: traced.line_count,
        style: MwLineStyle {
            coloring: MwLineColoring::Scalar,
            scalar_range: traced.speed_range,
            ..MwLineStyle::default()
        },
        ..MwLines::default()
    };
    let layout = Layout { channels: CANVAS, is_interleaved: false, index_size: 4 };
    let [mut one, mut two] = [(); 2].map(|()| (Context::default(), Buffers::new(layout, (ROOM, 2 * ROOM))));
    let mut alone = || {
        let (context, Buffers { mesh, .. }) = &mut one;
        let traced = &mut MwTracedLines::default();
        mesh.clear();
        // SAFETY: the pointers are references, and the input outlives the race.
        assert_eq!(unsafe { ffi::mw_trace(&mut *context.0, &trace, traced) }, MwStatus::Ok);
        assert_eq!(context.build(&[hairlines(traced)], mesh), MwStatus::Ok);
        24 * mesh.vertex_count as usize + 4 * mesh.index_count as usize
    };
    let team = &mut Team::of(2);
    let mut shared = || {
        let (context, Buffers { mesh, .. }) = &mut two;
        let traced = &mut MwTracedLines::default();
        mesh.clear();
        assert_eq!(team.trace(context, &trace, traced), MwStatus::Ok);
        assert_eq!(team.build(context, &hairlines(traced), mesh), MwStatus::Ok);
    };
    race(case, 1, alone(), &mut shared, &mut [("one-worker", &mut || _ = alone())]);
    assert!(two.1.contents() == one.1.contents(), "both sides give the same bytes");
}
