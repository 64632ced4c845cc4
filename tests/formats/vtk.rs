use crate::assert_refused;
use meshwright::color::MwColor;
use meshwright::formats::{LineSet, MwAxes, MwLineOptions, Source, read_lines};
use meshwright_kit::{corpus, samples};

const VTK: &str = "# vtk DataFile Version 5.1\ntitle\nASCII\nDATASET POLYDATA\nPOINTS 5 float\n0 0 0 1 0 0 2 0 0\n3 0 0 4 0 0\n\
    METADATA\nINFORMATION 0\n\nLINES 3 5\nOFFSETS vtktypeint64\n0 2 5\nCONNECTIVITY vtktypeint64\n0 1 2 3 4\n";

fn with(more: &str) -> LineSet {
    read_lines(format!("{VTK}{more}").as_bytes()).unwrap()
}

fn names(set: &LineSet) -> Vec<&str> {
    set.scalars.iter().map(|(name, _)| name.as_str()).collect()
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
    assert_eq!(
        set.scalars,
        [
            ("u".into(), vec![2.0, 0.0, 0.0, 5.0]),
            ("id".into(), vec![2.0, 2.0, 3.0, 3.0]),
            ("wall shear".into(), vec![7.0, 6.0, 6.0, 5.0]),
            ("n".into(), vec![1.0; 4])
        ]
    );
}

#[test]
fn an_inconsistent_file_is_refused_and_its_counts_size_nothing() {
    let changed = |from: &str, to: &str| read_lines(VTK.replace(from, to).as_bytes());
    assert_refused(changed("POINTS 5", "POINTS 4000000000000"), &["line 5", "stops inside"]);
    assert_refused(changed("POINTS 5", "POINTS 4"), &["line 7", "section"]);
    assert_refused(changed("0 2 5", "0 6 5"), &["line", "do not agree"]);
    assert_refused(changed("2 3 4\n", "2 3 5\n"), &["line", "point 5"]);
    assert_refused(changed("POLYDATA", "STRUCTURED_GRID"), &["StructuredGrid", "POLYDATA"]);
    assert_refused(
        changed("ASCII\nDATASET POLYDATA\nPOINTS 5", "BINARY\nDATASET POLYDATA\nPOINTS 500"),
        &["byte 68", "stops inside"],
    );
}

#[test]
fn what_is_not_needed_is_passed_over() {
    let speed = "speed 1 5 float\n1 2 3 4 5\n";
    for skipped in [
        "tag 1 5 string\na%20b\n\nPOINTS\n\nlast\n\n",
        "flag 1 5 bit\n0 1 1 0 1\n",
        "pair 2 5 int\n0 0 0 0 0 0 0 0 0 0\nMETADATA\nCOMPONENT_NAMES\n\nsecond\nINFORMATION 0\n\n",
    ] {
        assert_eq!(
            with(&format!("POINT_DATA 5\nFIELD f 2\n{skipped}{speed}")).channel("speed"),
            [1.0, 2.0, 3.0, 4.0, 5.0]
        );
    }
    let on_keyword_rows = VTK.replace("float\n", "float ").replace("int64\n", "int64 ");
    assert_eq!(read_lines(on_keyword_rows.as_bytes()).unwrap(), with(""));
    let binary = read_lines(&samples::binary_vtk()).unwrap();
    assert_eq!((binary.channel("flag"), binary.channel("speed")), (&[1.0, 0.0][..], &[3.0, 4.0][..]));
}

#[test]
fn an_unstructured_grid_gives_its_line_cells() {
    let text = "# vtk DataFile Version 3.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 3 float\n0 0 0 1 0 0 2 0 0\n\
        CELLS 3 11\n3 0 1 2\n2 2 0\n3 0 1 2\nCELL_TYPES 3\n5 3 4\nCELL_DATA 3\nSCALARS id int 1\nLOOKUP_TABLE default\n7 8 9";
    let set = read_lines(text.as_bytes()).unwrap();
    assert_eq!((&set.offsets[..], set.channel("id")), (&[0, 2, 5][..], &[8.0, 8.0, 9.0, 9.0, 9.0][..]));
}

#[test]
fn names_are_decoded_and_each_line_keeps_its_data() {
    let set = with("CELL_DATA 2\nCOLOR_SCALARS c 3\n1 0 0 0 0 1\nFIELD f 1\nTemp%C3%A9rature 1 2 float\n20 30\n");
    assert_eq!(set.channel("Température"), [20.0, 20.0, 30.0, 30.0, 30.0]);
    assert_eq!(set.colors[1..3], [0xff00_00ff, 0x0000_ffff].map(MwColor::hex));
}

#[test]
fn slicers_space_is_heeded() {
    let text = VTK.replace("title", "3D Slicer output. SPACE=LPS").replace("0 0 0 1", "10 20 30 1");
    let first_point = |text: &str, literal_vtk: u32| {
        let options = MwLineOptions { axes: MwAxes::ByFormat, literal_vtk, ..MwLineOptions::default() };
        Source::of(text.as_bytes()).lines(&options).unwrap().points[0]
    };
    assert_eq!(first_point(&text, 0), [-10.0, 30.0, -20.0]);
    assert_eq!(first_point(&text, 1), [10.0, 30.0, 20.0]);
    assert_eq!(first_point(samples::VTP, 0), [-10.0, 30.0, -20.0]);
}

#[test]
fn the_first_channel_is_the_active_scalars_or_the_speed() {
    let vectors = "0 0 1 ".repeat(5);
    let traced = format!(
        "POINT_DATA 5\nVECTORS Normals float\n{vectors}\nFIELD f 3\nVorticity 3 5 float\n{vectors}\n\
         Temp 1 5 float\n1 2 3 4 5\nflow 3 5 float\n{vectors}\n"
    );
    assert_eq!(names(&with(&traced)), ["flow", "Temp", "Vorticity", "Normals"]);
    assert_eq!(names(&with(&format!("{traced}SCALARS p float\n1 2 3 4 5\n")))[0], "p");
    let literal = MwLineOptions { literal_vtk: 1, ..MwLineOptions::default() };
    let in_order = Source::of(format!("{VTK}{traced}").as_bytes()).lines(&literal).unwrap();
    assert_eq!(names(&in_order), ["Normals", "Vorticity", "Temp", "flow"]);

    let Some(bytes) = corpus::read("lines/derived_disk_out_ref_strings.vtk") else { return };
    assert_eq!(names(&read_lines(&bytes).unwrap())[0], "V");
}

#[test]
fn vtp_comes_in_every_encoding() {
    let expected = read_lines(samples::VTP.as_bytes()).unwrap();
    assert_eq!(expected.points, [[10.0, 20.0, 30.0], [1.0, 2.0, 3.0]]);
    for choices in 0..32 {
        let [is_appended, is_raw, is_compressed, is_big_endian, has_long_sizes] =
            std::array::from_fn(|bit| choices >> bit & 1 == 1);
        let encoding = samples::VtpEncoding { is_appended, is_raw, is_compressed, is_big_endian, has_long_sizes };
        let set = read_lines(&samples::vtp(encoding)).unwrap();
        assert_eq!((&set.points, &set.offsets), (&expected.points, &expected.offsets), "{encoding:?}");
    }
    let lz4 = samples::VTP.replace("<VTKFile", "<VTKFile compressor=\"vtkLZ4DataCompressor\"");
    assert_refused(read_lines(lz4.as_bytes()), &["LZ4", "zlib"]);
}
