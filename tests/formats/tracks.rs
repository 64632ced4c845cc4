use crate::assert_refused;
use glam::Vec3;
use meshwright::color::MwColor;
use meshwright::formats::{MwAxes, MwLineOptions, Source, read_lines};
use meshwright_kit::{assert_near, corpus};

const VTK: &str = "# vtk DataFile Version 5.1\ntitle\nASCII\nDATASET POLYDATA\nPOINTS 5 float\n0 0 0 1 0 0 2 0 0\n3 0 0 4 0 0\n\
    METADATA\nINFORMATION 0\n\nLINES 3 5\nOFFSETS vtktypeint64\n0 2 5\nCONNECTIVITY vtktypeint64\n0 1 2 3 4\n";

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
    let standard = (120, 360, 448.999, Some([-0.5, -1.5, 1.0]));
    for (name, (lines, points, length, first)) in [
        ("dipy_tracks300.trk", fornix),
        ("derived_fornix_v42_ascii.vtk", fornix),
        ("derived_fornix_v51_binary.vtk", fornix),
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
fn vtk_comes_in_both_layouts_with_its_attributes() {
    assert_eq!(read_lines(VTK.as_bytes()).unwrap().offsets, [0, 2, 5]);
    assert_eq!(
        read_lines(format!("\u{feff}{}", VTK.replace('\n', "\r\n")).as_bytes()).unwrap(),
        read_lines(VTK.as_bytes()).unwrap()
    );
    let old = "# vtk DataFile Version 4.2\n\nASCII\ndataset polydata\npoints 3 double\n0 0 0 1 0 0 2 0 0\nVERTICES 1 2\n1 0\nLINES 2 6\n2 2 1\n2 1 0\n\
        CELL_DATA 3\nSCALARS id int\nLOOKUP_TABLE default\n1 2 3\nPOINT_DATA 3\nNORMALS n float\n0 0 1 0 0 1 0 0 1\nCOLOR_SCALARS c 3\n1 0 0 0 1 0 0 0 1\n\
        FIELD f 2\nwall%20shear 1 3 float\n5 6 7\nu 3 3 float\n3 4 0 0 0 0 0 0 2\n";
    let set = read_lines(old.as_bytes()).unwrap();
    assert_eq!((set.points[0], set.colors[0]), ([2.0, 0.0, 0.0], MwColor::hex(0xffff)));
    assert_eq!(set.scalars, [("wall shear".into(), vec![7.0, 6.0, 6.0, 5.0]), ("u".into(), vec![2.0, 0.0, 0.0, 5.0])]);
}

#[test]
fn an_inconsistent_file_is_refused_and_its_counts_size_nothing() {
    let changed = |from: &str, to: &str| read_lines(VTK.replace(from, to).as_bytes());
    assert_refused(changed("POINTS 5", "POINTS 4000000000000"), &["line 5", "stops inside"]);
    assert_refused(changed("POINTS 5", "POINTS 4"), &["line 7", "section"]);
    assert_refused(changed("0 2 5", "0 6 5"), &["line", "do not agree"]);
    assert_refused(changed("2 3 4\n", "2 3 5\n"), &["line", "point 5"]);
    assert_refused(changed("POLYDATA", "STRUCTURED_GRID"), &["line 4", "POLYDATA"]);
    assert_refused(changed("ASCII\nDATASET POLYDATA\nPOINTS 5", "BINARY\nDATASET POLYDATA\nPOINTS 500"), &["byte 57"]);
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
