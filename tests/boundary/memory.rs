use crate::{PACKED, scene};
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwFile, MwLines};
use meshwright_kit::abi::{Buffers, Context, Layout, channels};
use meshwright_kit::map;
use std::alloc::{self, GlobalAlloc, System};
use std::cell::Cell;

/// What one thread has asked for.
#[derive(Clone, Copy)]
struct Usage {
    calls: usize,
    bytes: isize,
    peak: isize,
}

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, bytes: 0, peak: 0 }) });

fn count(change: isize) {
    let Usage { calls, bytes, peak } = USAGE.get();
    USAGE.set(Usage { calls: calls + 1, bytes: bytes + change, peak: peak.max(bytes + change) });
}

struct Counting;

// SAFETY: it only forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: alloc::Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: alloc::Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: alloc::Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller's contract is the same.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_rebuild_allocates_nothing() {
    for scene in (0..300).map(|seed| scene(seed, false)) {
        let context = &mut Context::default();
        let Ok(mut buffers) = scene.build_in(context, PACKED) else { continue };
        let mut rebuild = || {
            let before = USAGE.get().calls;
            buffers.mesh.clear();
            assert_eq!((scene.build)(context, &mut buffers.mesh), MwStatus::Ok);
            USAGE.get().calls - before
        };
        assert_eq!([rebuild(), rebuild(), rebuild()][2], 0, "{}", scene.text);
    }
}

#[test]
fn ten_million_points_load_and_build_in_bounded_memory() {
    const LINES: u32 = 100_000;
    let line =
        (0..100).flat_map(|at| [at as f32; 3]).chain([f32::NAN; 3]).flat_map(f32::to_le_bytes).collect::<Vec<_>>();
    let header = format!("{:64}", "mrtrix tracks\ndatatype: Float32LE\nfile: . 64\nEND\n");
    let bytes = [header.as_bytes(), &line.repeat(LINES as usize), &f32::INFINITY.to_le_bytes().repeat(3)].concat();
    USAGE.set(Usage { calls: 0, bytes: 0, peak: 0 });
    let (context, mut file) = (&mut Context::default(), MwFile::default());
    // SAFETY: the pointers are references.
    let status =
        unsafe { ffi::mw_file_read_lines(&mut *context.0, bytes.as_ptr(), bytes.len(), std::ptr::null(), &mut file) };
    assert_eq!(status, MwStatus::Ok);
    let lines = [MwLines {
        points: file.points,
        offsets: file.offsets,
        point_count: file.point_count,
        line_count: file.line_count,
        ..MwLines::default()
    }];
    let mut buffers = Buffers::new(Layout { channels: channels::CANVAS, ..PACKED }, context.size(&lines));
    assert_eq!((context.build(&lines, &mut buffers.mesh), buffers.mesh.index_count), (MwStatus::Ok, 198 * LINES));
    let held = bytes.len() + buffers.memory.iter().map(|buffer| buffer.bytes().len()).sum::<usize>();
    assert!(USAGE.get().peak as usize <= held / 2, "{} bytes beyond the file and the mesh", USAGE.get().peak);
    // SAFETY: the file is not used again.
    unsafe { ffi::mw_file_free(&mut file) };
}

#[test]
fn a_detailed_world_at_every_level_stays_within_ten_times_its_points() {
    let Some(set) = map::read("world-10m.topo.json") else { return };
    let bounds = map::bounds(&set);
    let context = &mut Context::default();
    USAGE.set(Usage { calls: 0, bytes: 0, peak: 0 });
    let mut world = map::Map::new(context, &meshwright_kit::abi::regions(&set), 0.0).unwrap();
    for doubling in 4..18 {
        let style = map::fitted(bounds, (1 << doubling) as f32, bounds.center());
        let view = ffi::MwMapView { style, ..Default::default() };
        assert_eq!(world.build(context, &view, &mut Default::default()), MwStatus::Ok);
    }
    let ratio = USAGE.get().peak as f64 / size_of_val(&set.points[..]) as f64;
    println!("the peak is {ratio:.1} times the points");
    assert!(ratio < 10.0);
}
