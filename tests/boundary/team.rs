//! Builds and traces that threads share give what one thread gives.

use crate::PACKED;
use glam::Vec2;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwField, MwGround, MwLines, MwRegions, MwTeam, MwTrace, MwTracedLines};
use meshwright::field::{Field, MwSeeding, MwTraceStyle};
use meshwright::generators::region::{MwRegionRange, MwRegionStyle};
use meshwright::generators::streamlines::{MwLineColoring, MwLineShape, MwLineStyle, MwUnselected};
use meshwright::ground::Ground;
use meshwright::mesh::MwMesh;
use meshwright_kit::abi::{Buffers, Context, Layout, UNTOUCHED, channels};
use meshwright_kit::team::{Shareable, Team};
use meshwright_kit::{Rng, shapes};
use std::f32::consts::TAU;

const SHAPES: [MwLineShape; 3] = [MwLineShape::Hairlines, MwLineShape::Ribbons, MwLineShape::Tubes];

/// Lines of very uneven lengths, of which some are empty and some have gaps.
struct Bundle {
    points: Vec<[f32; 3]>,
    offsets: Vec<u32>,
    scalars: Vec<f32>,
    mask: Vec<u8>,
}

impl Bundle {
    fn new(line_count: usize) -> Self {
        let rng = &mut Rng::with_seed(7);
        let mut points = Vec::new();
        let mut offsets = vec![0];
        for line in 0..line_count {
            let length = if line == 9 { 2000 } else { rng.usize(0..30) };
            points.extend(shapes::walk(rng, length, 0.3, 0.2).iter().map(|point| point.to_array()));
            offsets.push(points.len() as u32);
        }
        points.iter_mut().step_by(997).for_each(|point| point[0] = f32::NAN);
        let scalars = points.iter().map(|_| rng.f32()).collect();
        Self { points, offsets, scalars, mask: (0..line_count).map(|_| rng.u8(0..3)).collect() }
    }

    fn describe(&self, shape: MwLineShape) -> MwLines {
        MwLines {
            points: self.points.as_ptr().cast(),
            offsets: self.offsets.as_ptr(),
            scalars: self.scalars.as_ptr(),
            point_count: self.points.len() as u32,
            line_count: self.offsets.len() as u32 - 1,
            style: MwLineStyle { shape, coloring: MwLineColoring::Scalar, ..MwLineStyle::default() },
            ..MwLines::default()
        }
    }
}

fn counts(mesh: &MwMesh) -> [u32; 4] {
    [mesh.vertex_count, mesh.index_count, mesh.needed_vertices, mesh.needed_indices]
}

/// Appends the shape twice to buffers of some room, alone and with a team, and returns the last status.
#[track_caller]
fn assert_same<S: Shareable>(team: &mut Team, shape: &S, layout: Layout, room: (u32, u32)) -> MwStatus {
    let [mut one, mut many] = [(); 2].map(|()| (Context::default(), Buffers::new(layout, room)));
    let mut status = MwStatus::Ok;
    for _ in 0..2 {
        status = one.0.build(&[*shape], &mut one.1.mesh);
        assert_eq!(team.build(&mut many.0, shape, &mut many.1.mesh), status, "{}", many.0.error());
        assert_eq!(many.0.error(), one.0.error());
        assert_eq!((counts(&many.1.mesh), many.1.mesh.topology), (counts(&one.1.mesh), one.1.mesh.topology));
        assert!(many.1.contents() == one.1.contents());
    }
    status
}

/// The same in every layout, with exactly the room that it needs and with a little less.
#[track_caller]
fn assert_same_in_any_room<S: Shareable>(team: &mut Team, shape: &S) {
    let context = &mut Context::default();
    let mut query = MwMesh::default();
    assert_eq!(team.build(context, shape, &mut query), MwStatus::Ok);
    assert_eq!((query.needed_vertices, query.needed_indices), context.size(&[*shape]));

    let mut once = Buffers::new(PACKED, context.size(&[*shape]));
    assert_eq!(context.build(&[*shape], &mut once.mesh), MwStatus::Ok);
    let vertices = 2 * once.mesh.vertex_count;
    let indices = 2 * once.mesh.index_count;
    assert_eq!(assert_same(team, shape, PACKED, (vertices, indices)), MwStatus::Ok);
    assert_eq!(assert_same(team, shape, PACKED, (vertices * 3 / 4, indices)), MwStatus::BufferTooSmall);
    assert_eq!(assert_same(team, shape, PACKED, (vertices, indices - 1)), MwStatus::BufferTooSmall);
    let narrow = Layout { channels: channels::CANVAS, is_interleaved: true, index_size: 2 };
    let expected = if vertices > u16::MAX.into() { MwStatus::IndexOverflow } else { MwStatus::Ok };
    assert_eq!(assert_same(team, shape, narrow, (vertices, indices)), expected);
}

#[test]
fn lines_have_the_same_bytes_on_any_number_of_threads() {
    let bundle = Bundle::new(300);
    for (threads, shape) in [1, 3].into_iter().flat_map(|threads| SHAPES.map(|shape| (threads, shape))) {
        let team = &mut Team::of(threads);
        let plain = bundle.describe(shape);
        assert_same_in_any_room(team, &plain);
        let style =
            MwLineStyle { unselected: MwUnselected::Dimmed, coloring: MwLineColoring::Direction, ..plain.style };
        assert_same_in_any_room(
            team,
            &MwLines { mask: bundle.mask.as_ptr(), skip_first: 5, skip_last: 3, style, ..plain },
        );
    }
}

#[test]
fn regions_have_the_same_bytes_and_ranges_on_any_number_of_threads() {
    const SIDE: usize = 7;
    const CORNERS: usize = 9;
    let rng = &mut Rng::with_seed(5);
    let star_point = |number: usize| {
        let star = number / CORNERS;
        let corner = Vec2::from_angle(-TAU * number as f32 / CORNERS as f32) * (1.0 + 3.0 * rng.f32());
        [(star % SIDE) as f32 * 9.0 + 5.0 + corner.x, 0.0, (star / SIDE) as f32 * 9.0 + 5.0 + corner.y]
    };
    let points: Vec<[f32; 3]> = (0..SIDE * SIDE * CORNERS).map(star_point).collect();
    let offsets: Vec<u32> = (0..=points.len() as u32).step_by(CORNERS).collect();
    let heights: Vec<f32> = (0..33 * 33).map(|node| if node % 33 < 16 { 0.0 } else { rng.f32() }).collect();
    let ground = MwGround::from(Ground::new(&heights, 33, [64.0, 2.0, 64.0]));
    let flat = MwRegions {
        points: points.as_ptr().cast(),
        ring_offsets: offsets.as_ptr(),
        point_count: points.len() as u32,
        ring_count: offsets.len() as u32 - 1,
        skip_first: 2,
        ..MwRegions::default()
    };
    let slabs = MwRegionStyle { border_width: 0.2, height: 1.0, ..flat.style };
    let team = &mut Team::of(3);
    for regions in [flat, MwRegions { style: slabs, ..flat }, MwRegions { ground: &ground, ..flat }] {
        assert_same_in_any_room(team, &regions);

        let context = &mut Context::default();
        let [mut one, mut many] = [[MwRegionRange::default(); SIDE * SIDE - 2]; 2];
        let mut buffers = Buffers::new(PACKED, context.size(&[regions]));
        assert_eq!(
            context.build(&[MwRegions { ranges: one.as_mut_ptr(), ..regions }], &mut buffers.mesh),
            MwStatus::Ok
        );
        buffers.mesh.clear();
        assert_eq!(
            team.build(context, &MwRegions { ranges: many.as_mut_ptr(), ..regions }, &mut buffers.mesh),
            MwStatus::Ok
        );
        assert_eq!(
            many.map(|region| (region.range, region.row_counts)),
            one.map(|region| (region.range, region.row_counts))
        );
    }
}

#[test]
fn a_team_reports_the_first_fault_and_then_works_again() {
    let team = &mut Team::of(4);
    let mut bundle = Bundle::new(300);
    let room = (200_000, 1_000_000);
    let good = bundle.describe(MwLineShape::Tubes);
    let too_few_sides = MwLines { style: MwLineStyle { sides: 0, ..good.style }, ..good };
    assert_eq!(assert_same(team, &too_few_sides, PACKED, room), MwStatus::InvalidArgument);
    assert_eq!(assert_same(team, &MwLines { line_count: 0, point_count: 0, ..good }, PACKED, room), MwStatus::Ok);
    assert_eq!(assert_same(team, &good, PACKED, room), MwStatus::Ok);

    // The long line's fault is found after those of the lines behind it.
    let last_of_long = bundle.offsets[10] as usize - 1;
    bundle.points[last_of_long..].iter_mut().for_each(|point| point[1] = 1e30);
    assert_eq!(assert_same(team, &bundle.describe(MwLineShape::Tubes), PACKED, room), MwStatus::LimitExceeded);
}

#[test]
fn finishing_what_nobody_shared_is_an_error() {
    let context = &mut Context::default();
    let team = &mut MwTeam::default();
    // SAFETY: the pointers are references or null.
    let statuses = unsafe {
        [
            ffi::mw_team_finish(&mut *context.0, team, &mut MwMesh::default()),
            ffi::mw_trace_finish(&mut *context.0, team, &mut MwTracedLines::default()),
            ffi::mw_team_finish(&mut *context.0, std::ptr::null_mut(), &mut MwMesh::default()),
            ffi::mw_lines_share(&mut *context.0, std::ptr::null(), &MwLines::default(), &MwMesh::default()),
        ]
    };
    assert_eq!(statuses, [MwStatus::InvalidArgument; 4]);
}

#[test]
fn a_shared_rebuild_keeps_the_indices_that_are_still_right() {
    let team = &mut Team::of(3);
    let context = &mut Context::default();
    let bundle = Bundle::new(300);
    let lines = bundle.describe(MwLineShape::Tubes);
    let mut buffers = Buffers::new(PACKED, context.size(&[lines]));
    let mut rebuild = |lines: &MwLines, buffers: &mut Buffers| {
        buffers.mesh.held_topology_key = buffers.mesh.topology_key;
        buffers.mesh.clear();
        assert_eq!(team.build(context, lines, &mut buffers.mesh), MwStatus::Ok);
        buffers.mesh.topology_key
    };
    let key = rebuild(&lines, &mut buffers);
    // SAFETY: that is the whole index buffer.
    unsafe { buffers.mesh.indices.write_bytes(UNTOUCHED, 4 * buffers.mesh.index_capacity as usize) };
    assert!(key != 0 && rebuild(&lines, &mut buffers) == key);
    assert!(buffers.memory[0].bytes().iter().all(|&byte| byte == UNTOUCHED));

    let masked = MwLines { mask: bundle.mask.as_ptr(), ..lines };
    let mut fresh = Buffers::new(PACKED, (buffers.mesh.vertex_capacity, buffers.mesh.index_capacity));
    let mut reused = Buffers::new(PACKED, (buffers.mesh.vertex_capacity, buffers.mesh.index_capacity));
    assert_eq!(Context::default().build(&[masked], &mut fresh.mesh), MwStatus::Ok);
    assert!(rebuild(&lines, &mut reused) == key && rebuild(&masked, &mut reused) != key);
    assert!(reused.contents() == fresh.contents());
}

#[test]
fn a_trace_has_the_same_bytes_on_any_number_of_threads() {
    const SIDE: usize = 9;
    let rng = &mut Rng::with_seed(3);
    let vectors: Vec<[f32; 3]> = (0..SIDE.pow(3)).map(|_| [1.0, rng.f32() - 0.5, rng.f32() - 0.5]).collect();
    let scalars: Vec<f32> = (0..2 * vectors.len()).map(|_| rng.f32()).collect();
    let field = Field { vectors: &vectors, scalars: &scalars, size: [SIDE; 3], spacing: [1.0; 3], ..Field::default() };
    let team = &mut Team::of(3);
    for (seeding, first_seed, max_steps) in [
        (MwSeeding::Box, 0, 99),
        (MwSeeding::Box, 0, 0),
        (MwSeeding::Plane, 41, 99),
        (MwSeeding::Even, 2, 99),
        (MwSeeding::Line, 999, 99),
    ] {
        let style = MwTraceStyle { seeding, seed_count: 333, max_steps, ..MwTraceStyle::default() };
        let trace = MwTrace { field: MwField::of(&field), first_seed, style, ..MwTrace::default() };
        let [mut one, mut many] = [(); 2].map(|()| (Context::default(), MwTracedLines::default()));
        // SAFETY: the pointers are references.
        let status = unsafe { ffi::mw_trace(&mut *one.0.0, &trace, &mut one.1) };
        assert_eq!(status == MwStatus::Ok, max_steps > 0);
        assert_eq!((team.trace(&mut many.0, &trace, &mut many.1), many.0.error()), (status, one.0.error()));
        assert!(status != MwStatus::Ok || words(&many.1) == words(&one.1), "{seeding:?}");
        assert_eq!(one.1.point_count > 0, status == MwStatus::Ok && first_seed < style.seed_count);
    }
}

/// All that lines with two channels of scalars hold.
fn words(lines: &MwTracedLines) -> Vec<u32> {
    let points = lines.point_count as usize;
    let arrays = [
        (lines.points.cast::<u32>(), 3 * points),
        (lines.offsets, lines.line_count as usize + 1),
        (lines.speeds.cast(), points),
        (lines.times.cast(), points),
        (lines.scalars.cast(), 2 * points),
        (lines.ends.cast(), 2 * lines.line_count as usize),
        (lines.speed_range.as_ptr().cast(), 2),
        (lines.time_range.as_ptr().cast(), 2),
    ];
    // SAFETY: the lines' context is alive, and each array has that many words.
    arrays.into_iter().flat_map(|(data, count)| unsafe { std::slice::from_raw_parts(data, count) }).copied().collect()
}
