//! A rebuild leaves alone the indices that its buffer holds, and only those.

use crate::{PACKED, scene};
use meshwright::error::MwStatus;
use meshwright::ffi::{MwPaths, MwRadar, MwStrokes};
use meshwright::mesh::Writer;
use meshwright_kit::Rng;
use meshwright_kit::abi::{Buffers, Context};

/// No build here makes this index, so one that is still in the buffer afterwards was kept.
const MARK: u32 = u32::MAX;

fn buffers() -> Buffers {
    Buffers::new(PACKED, (20_000, 60_000))
}

fn hold_and_clear(buffers: &mut Buffers) {
    buffers.mesh.held_topology_key = buffers.mesh.topology_key;
    buffers.mesh.clear();
}

fn mark(buffers: &mut Buffers) {
    // SAFETY: the buffer has that many 32-bit indices.
    unsafe { buffers.mesh.indices.write_bytes(0xff, 4 * buffers.mesh.index_capacity as usize) }
}

fn kept(buffers: &Buffers) -> u32 {
    buffers.contents().1.iter().filter(|&&index| index == MARK).count() as u32
}

fn add_radar(context: &mut Context, buffers: &mut Buffers, axes: u32) {
    let values = [0.8; 16];
    let radar = MwRadar { values: values.as_ptr(), axis_count: axes, ..MwRadar::default() };
    assert_eq!(context.build(&[radar], &mut buffers.mesh), MwStatus::Ok);
}

fn add_strokes(context: &mut Context, buffers: &mut Buffers, lines: u32) {
    let points: Vec<_> = (0..3 * lines).map(|at| [50.0 * at as f32, (at % 2) as f32]).collect();
    let offsets: Vec<_> = (0..=lines).map(|line| 3 * line).collect();
    let strokes = MwStrokes {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: 3 * lines,
        line_count: lines,
        ..MwStrokes::default()
    };
    assert_eq!(context.build(&[strokes], &mut buffers.mesh), MwStatus::Ok);
}

fn add_mixed_kinds(context: &mut Context, buffers: &mut Buffers) {
    let points = [[0.0_f32; 3], [5.0, 0.0, 0.0], [9.0, 0.0, 3.0]];
    let offsets = [0, 3];
    let path = MwPaths {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: 3,
        path_count: 1,
        ..MwPaths::default()
    };
    add_radar(context, buffers, 5);
    add_strokes(context, buffers, 100);
    add_strokes(context, buffers, 0);
    assert_eq!(context.build(&[path], &mut buffers.mesh), MwStatus::Ok);
    add_radar(context, buffers, 12);
}

#[test]
fn calls_of_mixed_kinds_rewrite_no_index_even_with_two_meshes_in_turn() {
    let context = &mut Context::default();
    let mut meshes = [buffers(), buffers()];
    for frame in 0..3 {
        for (number, buffers) in meshes.iter_mut().enumerate() {
            hold_and_clear(buffers);
            mark(buffers);
            add_radar(context, buffers, 3 + number as u32);
            add_mixed_kinds(context, buffers);
            assert_eq!(kept(buffers), if frame == 0 { 0 } else { buffers.mesh.index_count });
            assert_eq!(buffers.mesh.held_topology_key, 0);
        }
    }
}

#[test]
fn a_mesh_that_shrinks_or_grows_keeps_what_it_shares_with_the_last() {
    let context = &mut Context::default();
    let buffers = &mut buffers();
    let mut last_count = 0;
    for lines in [100, 100, 40, 40, 70, 1, 2, 3, 3] {
        hold_and_clear(buffers);
        mark(buffers);
        add_strokes(context, buffers, lines);
        assert_eq!(kept(buffers), last_count.min(buffers.mesh.index_count), "{lines} lines");
        last_count = buffers.mesh.index_count;
    }
}

#[test]
fn nothing_is_kept_on_a_stale_or_foreign_word() {
    type Upset = fn(&mut Context, &mut Buffers);
    let upsets: [(&str, Upset); 4] = [
        ("cleared with no key", |context, buffers| {
            buffers.mesh.clear();
            add_radar(context, buffers, 5);
        }),
        ("a made-up key", |_, buffers| buffers.mesh.held_topology_key ^= 0x55),
        ("a smaller buffer", |_, buffers| buffers.mesh.index_capacity -= 1),
        ("rolled back", |context, buffers| {
            let before = buffers.mesh;
            add_radar(context, buffers, 7);
            buffers.mesh = before;
        }),
    ];
    for (name, upset) in upsets {
        let context = &mut Context::default();
        let buffers = &mut buffers();
        add_mixed_kinds(context, buffers);
        hold_and_clear(buffers);
        add_radar(context, buffers, 5);
        upset(context, buffers);
        mark(buffers);
        let radar_indices = buffers.mesh.index_count;
        add_strokes(context, buffers, 100);
        assert_eq!(kept(buffers), radar_indices, "{name}");
    }
}

#[test]
fn any_history_of_calls_gives_the_mesh_that_a_fresh_build_does() {
    let rng = &mut Rng::with_seed(3);
    let mut contexts = [Context::default(), Context::default()];
    let scenes: Vec<_> = (0..15).map(|seed| scene(seed, false)).collect();
    let mut calls = [0; 4];
    let reused = &mut buffers();
    for frame in 0..150 {
        calls[rng.usize(1..4)] = rng.usize(..scenes.len());
        hold_and_clear(reused);
        let mut fresh = buffers();
        for &call in &calls[..rng.usize(1..=4)] {
            let status = (scenes[call].build)(&mut contexts[usize::from(rng.u8(..8) == 0)], &mut reused.mesh);
            assert_eq!((scenes[call].build)(&mut Context::default(), &mut fresh.mesh), status);
        }
        assert!(reused.contents() == fresh.contents(), "frame {frame}");
    }
}

fn key_of(build: impl FnOnce(&mut Writer)) -> u64 {
    let mut buffers = Buffers::new(PACKED, (99, 99));
    // SAFETY: the buffers are as large as the mesh says.
    let mut writer = unsafe { Writer::new(&mut buffers.mesh) };
    writer.add_vertices(3);
    build(&mut writer);
    writer.finish().unwrap();
    buffers.mesh.topology_key
}

#[test]
fn unannounced_indices_leave_a_mesh_with_no_key() {
    for is_keyed in [[true, true], [true, false], [false, true]] {
        let key = key_of(|writer| {
            for is_keyed in is_keyed {
                if is_keyed { writer.add_keyed_indices(0, &[0, 1, 2]) } else { writer.add_indices(0, &[0, 1, 2]) }
            }
        });
        assert_eq!(key != 0, is_keyed == [true, true]);
    }
}

#[test]
fn a_key_changes_with_any_index_and_with_the_vertices_before_it() {
    let mut keys = std::collections::BTreeSet::new();
    for changed in 0..21 {
        for extra_vertices in 0..2 {
            let indices: [u32; 21] = std::array::from_fn(|at| u32::from(at == changed));
            keys.insert(key_of(|writer| {
                writer.add_vertices(extra_vertices);
                writer.add_keyed_indices(0, &indices);
            }));
        }
    }
    assert_eq!(keys.len(), 42);
}
