use crate::assert_refused;
use glam::Vec3;
use meshwright::formats::{MwAxes, MwLineOptions, Source, read_lines};
use meshwright_kit::samples;
use meshwright_kit::{assert_near, corpus};

fn tck(datatype: &str, encode: fn(f32) -> Vec<u8>) -> Vec<u8> {
    let header = format!("mrtrix tracks\ncount: 2\ndatatype: {datatype}\nfile: . 80\nEND\n");
    let triples = [1.0, 2.0, f32::NAN, 3.0, f32::NAN, f32::INFINITY].into_iter().flat_map(|x| [x, x + 1.0, x + 2.0]);
    format!("{header:\0<80}").bytes().chain(triples.flat_map(encode)).collect()
}

/// 2 mm voxels in RAS, and one line of two points with a scalar each and one property.
fn trk(is_big: bool) -> Vec<u8> {
    let mut bytes = vec![0; 1040];
    let mut put = |at: usize, little: &[u8], swaps: bool| {
        bytes[at..at + little.len()].copy_from_slice(little);
        if is_big && swaps {
            bytes[at..at + little.len()].reverse();
        }
    };
    [(0, "TRACK"), (38, "fa"), (948, "RAS")].into_iter().for_each(|(at, text)| put(at, text.as_bytes(), false));
    [36, 238].into_iter().for_each(|at| put(at, &1_i16.to_le_bytes(), true));
    [(988, 1_i32), (992, 2), (996, 1000), (1000, 2)]
        .into_iter()
        .for_each(|(at, number)| put(at, &number.to_le_bytes(), true));
    let header = [12, 16, 20, 440, 460, 480].map(|at| (at, 2_f32)).into_iter().chain([(500, 1.0)]);
    header
        .chain((1004..).step_by(4).zip([1.0, 1.0, 1.0, 0.25, 3.0, 1.0, 5.0, 0.5, 9.0]))
        .for_each(|(at, number)| put(at, &number.to_le_bytes(), true));
    bytes
}

#[test]
fn every_corpus_file_has_its_counts_and_length() {
    let fornix = (300, 14_576, 12_165.764, Some([92.29693, 115.46075, 66.92552]));
    let office = (22, 613, f64::NAN, Some([0.0691603, 2.1439013, 0.77562124]));
    let standard = (120, 360, 448.999, Some([-0.5, -1.5, 1.0]));
    for (name, (lines, points, length, first)) in [
        ("dipy_tracks300.trk", fornix),
        ("derived_fornix_v42_ascii.vtk", fornix),
        ("derived_fornix_v51_binary.vtk", fornix),
        ("derived_tracks300.trk.gz", fornix),
        ("derived_tracks300.trx", (300, 14_576, 12_165.764, Some([92.79693, 115.96075, 67.42552]))),
        ("slicer_tractography.vtp", (20, 1293, f64::NAN, Some([-26.295462, -72.52456, 43.0558]))),
        ("derived_office_base64_zlib.vtp", office),
        ("derived_office_unstructured.vtk", office),
        ("derived_disk_out_ref_strings.vtk", (26, 2510, f64::NAN, None)),
        ("vtkdata_bore.vtk", (1, 44, f64::NAN, None)),
        ("togeojson_run.gpx", (1, 206, f64::NAN, None)),
        ("nibabel_standard.tck", standard),
        ("nibabel_standard.trk", standard),
        ("nibabel_standard.LPS.trk", standard),
        ("nibabel_simple.tck", (3, 8, 25.981, None)),
        ("surfice_helix.vtk", (6, 600, f64::NAN, None)),
    ] {
        let Some(bytes) = corpus::read(&format!("lines/{name}")) else { return };
        let set = read_lines(&bytes).unwrap();
        assert_eq!((set.offsets.len() - 1, set.points.len()), (lines, points), "{name}");
        assert!(first.is_none_or(|first| Vec3::from(first).distance(set.points[0].into()) < 1e-3), "{name}");
        let legs = set.offsets.windows(2).flat_map(|ends| set.points[ends[0] as usize..ends[1] as usize].windows(2));
        if !length.is_nan() {
            assert_near!(
                legs.map(|leg| f64::from(Vec3::from(leg[0]).distance(leg[1].into()))).sum::<f64>(),
                length,
                0.01,
                "in {name}"
            );
        }
    }
}

#[test]
fn tck_comes_in_both_widths_and_orders() {
    for bytes in [
        tck("Float32LE", |x| x.to_le_bytes().into()),
        tck("Float32BE", |x| x.to_be_bytes().into()),
        tck("Float64LE", |x| f64::from(x).to_le_bytes().into()),
        tck("Float64BE", |x| f64::from(x).to_be_bytes().into()),
    ] {
        let set = read_lines(&bytes).unwrap();
        assert_eq!((set.offsets, set.points[2]), (vec![0, 2, 3], [3.0, 4.0, 5.0]));
        let triple = (bytes.len() - 80) / 6;
        for cut in 14..bytes.len() {
            match [0, 3, 5].iter().position(|triples| cut == 80 + triples * triple) {
                Some(whole_lines) => assert_eq!(read_lines(&bytes[..cut]).unwrap().offsets.len(), whole_lines + 1),
                None => assert_refused(read_lines(&bytes[..cut]), &["byte"]),
            }
        }
    }
}

#[test]
fn trk_is_shifted_by_half_a_voxel_and_keeps_its_scalars() {
    for bytes in [trk(false), trk(true)] {
        let set = read_lines(&bytes).unwrap();
        assert_eq!((set.points, set.scalars), (vec![[0.0; 3], [2.0, 0.0, 4.0]], vec![("fa".into(), vec![0.25, 0.5])]));
        (6..bytes.len()).for_each(|cut| assert_refused(read_lines(&bytes[..cut]), &["byte"]));
    }
}

#[test]
fn a_count_in_a_trk_sizes_nothing() {
    let mut huge = trk(false);
    huge[1000..1004].copy_from_slice(&i32::MAX.to_le_bytes());
    assert_refused(read_lines(&huge), &["byte 1000"]);
}

#[test]
fn converting_axes_keeps_the_right_side_on_the_right() {
    // Facing +Z in Unity with +Y up, +X is to the right, as it is in RAS.
    let options = MwLineOptions { axes: MwAxes::ByFormat, scale: 0.5, ..MwLineOptions::default() };
    let set = Source::of(&trk(false)).lines(&options).unwrap();
    assert_eq!(set.points[1], [1.0, 2.0, 0.0]);
}

#[test]
fn a_tck_count_that_disagrees_is_ignored() {
    let whole = tck("Float32LE", |x| x.to_le_bytes().into());
    for counts in ["count: 900", "count: 9\ncount: 2"] {
        let header = format!("mrtrix tracks\n{counts}\ndatatype: Float32LE\nfile: . 80\nEND\n");
        let bytes = [format!("{header:\0<80}").as_bytes(), &whole[80..]].concat();
        assert_eq!(read_lines(&bytes).unwrap().offsets, [0, 2, 3]);
    }
}

#[test]
fn a_steep_trk_gives_its_strongest_axis_first_choice() {
    // Taken in order, the first column would claim x, which the second lies nearer to. The point is nibabel's.
    let rows: [f32; 12] = [-1.26, 1.5, 0.34, 0.0, -0.98, -1.14, 1.32, 0.0, 1.2, 0.66, 1.46, 0.0];
    let mut bytes = trk(false);
    bytes[440..488].copy_from_slice(rows.map(f32::to_le_bytes).as_flattened());
    let point = Vec3::from(read_lines(&bytes).unwrap().points[1]);
    assert!(point.abs_diff_eq(Vec3::new(-2.32, 4.92, 1.60), 1e-3), "{point}");
}

#[test]
fn trx_has_half_floats_and_data_for_points_and_lines() {
    let set = read_lines(&samples::trx()).unwrap();
    assert_eq!((set.points, set.offsets), (vec![[1.0, -2.0, 0.5], [0.0; 3], [65_504.0, 1.0, 1.0]], vec![0, 2, 3]));
    assert_eq!(set.scalars, [("fa".into(), vec![0.25, 0.5, 1.0]), ("bundle".into(), vec![7.0, 7.0, 9.0])]);
}

#[test]
fn gpx_gives_tracks_and_routes_with_their_numbers() {
    let set = read_lines(samples::GPX.as_bytes()).unwrap();
    assert_eq!((&set.offsets[..], &set.feature_offsets[..]), (&[0, 2, 3, 5][..], &[0, 2, 3][..]));
    assert_eq!(set.points[..2], [[1.0, 30.0, 2.0], [3.0, 30.0, 4.0]], "a missing height is its neighbour's");
    assert_eq!(set.names, ["Côte", "Back"]);
    assert_eq!((&set.channel("time")[..2], set.channel("hr")[1]), (&[0.0, 90.5][..], 130.0));
    assert_refused(read_lines(samples::GPX.replace("lat=\"4\"", "lat=\"4,5\"").as_bytes()), &["line 4", "4,5"]);
    let latin = samples::GPX.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect::<Vec<_>>();
    assert_eq!(read_lines(&latin).unwrap().names, set.names);
}
