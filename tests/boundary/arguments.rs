use crate::PACKED;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwFile, MwLines, MwPaths, MwRadar, MwRegions, MwStrokes};
use meshwright::generators::path::{MwPathStyle, MwProfile};
use meshwright::limits::{MW_MAX_AXES, MW_MAX_SHAPE_POINTS};
use meshwright::mesh::MwMesh;
use meshwright_kit::abi::{Buffers, Context, Shape};
use meshwright_kit::scenes::{HOSTILE, KINDS, Scene};
use meshwright_kit::{Rng, check, property};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

static NUMBERS: [f32; 12] = [0.0, 0.5, 0.0, 4.0, 0.5, 0.0, 4.0, 1.0, 3.0, 0.0, 0.0, 5.0];
static WHOLE: [u32; 2] = [0, 4];

fn radar() -> MwRadar {
    MwRadar { values: NUMBERS.as_ptr(), axis_count: 6, ..MwRadar::default() }
}

fn paths() -> MwPaths {
    MwPaths { points: NUMBERS.as_ptr(), offsets: WHOLE.as_ptr(), point_count: 4, path_count: 1, ..MwPaths::default() }
}

fn regions() -> MwRegions {
    MwRegions {
        points: NUMBERS.as_ptr(),
        ring_offsets: WHOLE.as_ptr(),
        point_count: 4,
        ring_count: 1,
        ..MwRegions::default()
    }
}

#[track_caller]
fn assert_refused<S: Shape>(shapes: &[S], change: impl Fn(&mut MwMesh), cause: &str) {
    let (context, mut buffers) = (&mut Context::default(), Buffers::new(PACKED, (999, 999)));
    change(&mut buffers.mesh);
    let status = context.build(shapes, &mut buffers.mesh);
    assert!(
        matches!(status, MwStatus::InvalidArgument | MwStatus::LimitExceeded) && context.error().contains(cause),
        "{status:?}: {}",
        context.error()
    );
}

#[test]
fn a_bad_mesh_is_refused() {
    assert_refused(&[radar()], |mesh| mesh.uvs.data = mesh.uvs.data.wrapping_add(1), "uvs are not aligned");
    assert_refused(&[radar()], |mesh| mesh.normals.stride = 8, "stride of normals");
    assert_refused(&[radar()], |mesh| mesh.normals.stride = 14, "stride of normals");
    assert_refused(
        &[radar()],
        |mesh| mesh.normals.data = mesh.positions.data.wrapping_add(12),
        "normals overlap its positions",
    );
    assert_refused(&[radar()], |mesh| mesh.indices = mesh.colors.data, "indices overlap its colors");
    assert_refused(&[radar()], |mesh| mesh.index_size = 3, "index_size");
    assert_refused(&[radar()], |mesh| mesh.vertex_count = 1000, "pass its capacities");
    assert_refused(
        &[radar()],
        |mesh| mesh.uv2.data = std::ptr::without_provenance_mut(usize::MAX - 15),
        "end of memory",
    );
}

#[test]
fn bad_input_is_refused_by_name() {
    let keep = |_: &mut MwMesh| ();
    assert_refused(&[radar(), MwRadar { values: null(), ..radar() }], keep, "radar 1: values is null");
    assert_refused(
        &[MwRadar { values: NUMBERS.as_ptr().wrapping_byte_add(1), ..radar() }],
        keep,
        "values is not aligned",
    );
    assert_refused(&[MwRadar { series_count: u32::MAX, ..radar() }], keep, "series pass the limit");
    assert_refused(&[MwRadar { axis_count: MW_MAX_AXES + 1, series_count: 0, ..radar() }], keep, "axes pass the limit");
    assert_refused(&[MwPaths { offsets: [3, 1].as_ptr(), ..paths() }], keep, "offsets falls from 3 to 1");
    assert_refused(&[MwPaths { point_count: 3, ..paths() }], keep, "past the 3");
    assert_refused(
        &[MwPaths { style: MwPathStyle { profile: MwProfile::Circle, sides: u32::MAX, ..paths().style }, ..paths() }],
        keep,
        "profile points pass",
    );
    assert_refused(
        &[MwRegions { region_offsets: [0, 2].as_ptr(), region_count: 1, ..regions() }],
        keep,
        "region_offsets ends at 2",
    );
    let (many, count) = (vec![0.0; 3 * MW_MAX_SHAPE_POINTS as usize + 3], MW_MAX_SHAPE_POINTS + 1);
    assert_refused(
        &[MwPaths { points: many.as_ptr(), offsets: [0, count].as_ptr(), point_count: count, ..paths() }],
        keep,
        "limit",
    );
    let broken = [NUMBERS.map(|number| if number == 3.0 { f32::NAN } else { number })];
    assert_refused(
        &[MwRegions { points: broken[0].as_ptr(), ..regions() }],
        keep,
        "region 0: ring 0: point 2 holds NaN",
    );
}

#[test]
fn too_many_crossings_are_refused() {
    let rng = &mut Rng::with_seed(1);
    let scribble: Vec<_> = (0..3 * 9000).map(|_| rng.f32()).collect();
    assert_refused(
        &[MwRegions { points: scribble.as_ptr(), ring_offsets: [0, 9000].as_ptr(), point_count: 9000, ..regions() }],
        |_| (),
        "cross more than",
    );
}

#[test]
fn every_export_survives_null_pointers() {
    let mut owner = Context::default();
    for context in [null_mut(), &raw mut *owner.0] {
        // SAFETY: each pointer is null or valid.
        let statuses = unsafe {
            ffi::mw_radar_default(null_mut());
            ffi::mw_mesh_clear(null_mut());
            ffi::mw_file_free(null_mut());
            ffi::mw_file_free(&mut MwFile::default());
            ffi::mw_context_destroy(null_mut());
            ffi::mw_region_index_destroy(null_mut());
            ffi::mw_region_palette(0, null_mut());
            assert_eq!(ffi::mw_region_index_pick(null(), 0.0, 0.0), -1);
            assert!(!ffi::mw_context_error(context).is_null());
            [
                ffi::mw_radar_build(context, &radar(), 1, null_mut()),
                ffi::mw_radar_build_copies(context, &radar(), null(), 1, &mut MwMesh::default()),
                ffi::mw_radar_points(context, &radar(), null_mut()),
                ffi::mw_radar_pick(context, &radar(), 0.0, 0.0, null_mut()),
                ffi::mw_strokes_build(context, null(), 1, &mut MwMesh::default()),
                ffi::mw_regions_measure(context, &regions(), null_mut()),
                ffi::mw_region_recolor(context, null(), null(), null(), null()),
                ffi::mw_region_index_create(context, &regions(), null_mut()),
                ffi::mw_path_sample(context, &paths(), null(), 1, null_mut(), null_mut()),
                ffi::mw_lines_pick(context, &MwLines::default(), null(), 1.0, null_mut()),
                ffi::mw_file_read_lines(context, null(), 1, null(), &mut MwFile::default()),
                ffi::mw_file_read_regions(context, null(), 0, null(), null_mut()),
                ffi::mw_region_text_write(context, null(), 0, null(), 0, null_mut()),
            ]
        };
        assert_eq!(statuses, [MwStatus::InvalidArgument; 13]);
    }
}

/// Overwrites each word of a style in turn, whether it is a number, a colour or an enum.
fn poison_each_field<S: Shape, T>(shape: S, style: fn(&mut S) -> &mut T) {
    let (context, mut buffers) = (&mut Context::default(), Buffers::new(PACKED, (50_000, 200_000)));
    for (word, bits) in (0..size_of::<T>() / 4)
        .flat_map(|word| HOSTILE.map(f32::to_bits).into_iter().chain([0, 99, u32::MAX]).map(move |bits| (word, bits)))
    {
        let mut poisoned = std::mem::MaybeUninit::new(shape);
        buffers.mesh.clear();
        // SAFETY: the word lies within the style, and only the export reads the result.
        let status = unsafe {
            std::ptr::from_mut(style(poisoned.assume_init_mut())).cast::<u32>().add(word).write(bits);
            S::BUILD(&mut *context.0, poisoned.as_ptr(), 1, &mut buffers.mesh)
        };
        assert_ne!(status, MwStatus::Panic, "word {word} as {bits:#x}: {}", context.error());
        check::check(&buffers.to_owned_mesh());
    }
}

#[test]
fn any_bits_in_any_option_give_a_status_or_a_valid_mesh() {
    let (points, offsets) = (NUMBERS.as_ptr(), WHOLE.as_ptr());
    poison_each_field(radar(), |shape| &mut shape.style);
    poison_each_field(paths(), |shape| &mut shape.style);
    poison_each_field(regions(), |shape| &mut shape.style);
    poison_each_field(MwStrokes { points, offsets, point_count: 4, line_count: 1, ..MwStrokes::default() }, |shape| {
        &mut shape.style
    });
    poison_each_field(MwLines { points, offsets, point_count: 4, line_count: 1, ..MwLines::default() }, |shape| {
        &mut shape.style
    });
}

#[test]
fn random_and_hostile_scenes_give_a_status_or_a_valid_mesh() {
    let [_, kinds @ .., _, _, _, _] = KINDS;
    verify_scenes(kinds, 4000);
}

#[test]
fn random_and_hostile_scenes_on_a_ground_give_a_status_or_a_valid_mesh() {
    let [.., regions, paths] = KINDS;
    verify_scenes([regions, paths], 600);
}

#[test]
fn random_and_hostile_openings_give_a_status_or_a_valid_mesh() {
    verify_scenes(["openings"], 600);
}

#[test]
fn random_and_hostile_networks_give_a_status_or_a_valid_mesh() {
    verify_scenes(["network", "network on ground"], 200);
}

#[test]
fn bent_caps_shrunk_pipes_and_tracks_of_no_width_face_their_normals() {
    for seed in [1855, 8920, 17135, 18844, 19320] {
        verify_seed("paths on ground", seed);
    }
}

#[test]
fn a_reveal_in_a_twisted_wall_has_unit_normals() {
    verify_seed("openings", 20148);
}

fn verify_seed(kind: &str, seed: u64) {
    let mut bytes = [0; 400];
    Rng::with_seed(seed).fill(&mut bytes);
    assert!(Scene::new(kind, &bytes, false).verify(&mut Context::default()), "with seed {seed}");
}

fn verify_scenes<const N: usize>(kinds: [&'static str; N], cases: u32) {
    // One context serves every scene, as it does for a user.
    let context = RefCell::new(Context::default());
    let built = Cell::new(0);
    let inputs = (property::one_of(kinds), property::one_of([false, true]), property::scene_bytes());
    property::for_all(cases, inputs, |(kind, allows_hostile, bytes)| {
        let scene = Scene::new(kind, &bytes, allows_hostile);
        match catch_unwind(AssertUnwindSafe(|| scene.verify(&mut context.borrow_mut()))) {
            Ok(is_built) => built.set(built.get() + u32::from(is_built)),
            Err(panic) => {
                let reason = panic.downcast_ref::<String>().map_or("the check failed", String::as_str);
                panic!("{reason}\nin {}", scene.text);
            }
        }
    });
    assert!(built.get() > cases / 2, "only {} scenes were built", built.get());
}
