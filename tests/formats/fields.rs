//! Vector fields from VTK's files.

use crate::assert_refused;
use glam::{DVec3, Vec3};
use meshwright::error::Result;
use meshwright::field::{MwSeeding, MwTraceDirection, MwTraceStyle, Trace, Tracer};
use meshwright::formats::{FieldSet, MwAxes, MwLineOptions, Source};
use meshwright_kit::{assert_near, corpus};

const VECTORS: &str = "POINT_DATA 4\nVECTORS flow float\n1 2 3 4 5 6 7 8 9 10 11 12\n";

fn read(bytes: &[u8], axes: MwAxes) -> Result<FieldSet> {
    Source::of(bytes).field(&MwLineOptions { axes, ..MwLineOptions::default() }).map(Option::unwrap)
}

fn legacy(dataset: &str, data: &str) -> Vec<u8> {
    format!("# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET {dataset}\n{data}").into_bytes()
}

#[test]
fn the_office_is_traced_as_vtk_traces_it() {
    let Some(bytes) = corpus::read("fields/office.vtk") else { return };
    for axes in [MwAxes::Unity, MwAxes::ByFormat, MwAxes::RightHandedYUp, MwAxes::Lps] {
        let set = read(&bytes, axes).unwrap();
        let converter = set.placement.converter().unwrap();
        let seeds = [[0.1, 2.1, 0.5], [2.0, 2.0, 1.5]].map(|seed| converter.to_local(seed.into()).unwrap());
        let direction = MwTraceDirection::Forward;
        let style = MwTraceStyle { seeding: MwSeeding::Points, direction, length: 1.0, ..MwTraceStyle::default() };
        let mut tracer = Tracer::default();
        let lines = tracer.trace(&Trace { field: set.field(), seeds: &seeds, style, ..Trace::default() }).unwrap();
        for (line, expected) in [[0.9924, 1.7878, 0.2377], [2.0147, 1.356, 2.0715]].into_iter().enumerate() {
            let end = converter.to_file(lines.points[lines.offsets[line + 1] as usize - 1]);
            assert_near!(end.distance(DVec3::from(expected)), 0.0, 0.002, "{end}");
        }
    }
}

#[test]
fn an_image_starts_where_its_extent_does() {
    let Some(bytes) = corpus::read("fields/derived_carotid.vti") else { return };
    let set = read(&bytes, MwAxes::ByFormat).unwrap();
    assert_eq!(set.field().size, [41, 26, 31]);
    assert_eq!(set.field().bounds(), [Vec3::new(120.0, 11.0, 85.0), Vec3::new(160.0, 36.0, 115.0)]);
}

#[test]
fn each_kind_of_grid_gives_the_same_field() {
    for dataset in [
        "STRUCTURED_POINTS\nDIMENSIONS 2 2 1\nORIGIN 1 2 3\nSPACING 1 4 1",
        "RECTILINEAR_GRID\nDIMENSIONS 2 2 1\nX_COORDINATES 2 float\n1 2\nY_COORDINATES 2 float\n2 6\nZ_COORDINATES 1 float\n3",
        "STRUCTURED_GRID\nDIMENSIONS 2 1 2\nPOINTS 4 float\n1 2 3 2 2 3 1 6 3 2 6 3",
    ] {
        let set = read(
            &legacy(dataset, &format!("{VECTORS}SCALARS heat float\nLOOKUP_TABLE default\n5 6 7 8\n")),
            MwAxes::Lps,
        )
        .unwrap();
        let field = set.field();
        assert_eq!(field.bounds(), [Vec3::new(-2.0, 3.0, -6.0), Vec3::new(-1.0, 3.0, -2.0)]);
        assert_eq!(field.vectors, [[-10.0, 12.0, -11.0], [-7.0, 9.0, -8.0], [-4.0, 6.0, -5.0], [-1.0, 3.0, -2.0]]);
        assert_eq!(field.scalars, [8.0, 7.0, 6.0, 5.0]);
        assert_eq!(set.scalar_names, ["heat"]);
    }
}

#[test]
fn the_vectors_of_cells_lie_at_their_middles() {
    let bytes =
        legacy("STRUCTURED_POINTS\nDIMENSIONS 3 3 1\nORIGIN 0 0 0\nSPACING 2 2 2", &VECTORS.replace("POINT", "CELL"));
    assert_eq!(
        read(&bytes, MwAxes::Unity).unwrap().field().bounds(),
        [Vec3::new(1.0, 1.0, 0.0), Vec3::new(3.0, 3.0, 0.0)]
    );
}

#[test]
fn the_pieces_of_an_image_are_joined() {
    let piece = |extent: &str, values: &str| {
        let array =
            format!(r#"<DataArray type="Float32" Name="U" NumberOfComponents="2" format="ascii">{values}</DataArray>"#);
        format!(r#"<Piece Extent="{extent}"><PointData>{array}</PointData></Piece>"#)
    };
    let pieces = piece("2 3 0 1 0 0", "2 0 3 0 2 1 3 1") + &piece("1 2 0 1 0 0", "1 0 2 0 1 1 2 1");
    let image = format!(r#"<ImageData WholeExtent="1 3 0 1 0 0" Origin="0 0 0" Spacing="1 1 1">{pieces}</ImageData>"#);
    let set = read(format!(r#"<VTKFile type="ImageData">{image}</VTKFile>"#).as_bytes(), MwAxes::Unity).unwrap();
    assert_eq!(set.field().origin, [1.0, 0.0, 0.0]);
    assert_eq!(set.field().vectors, [0.0, 1.0].map(|y| [1.0, 2.0, 3.0].map(|x| [x, y, 0.0])).as_flattened());
}

#[test]
fn other_grids_are_named() {
    let refused =
        |dataset: &str, data: &str, parts: &[&str]| assert_refused(read(&legacy(dataset, data), MwAxes::Unity), parts);
    let points = "POINTS 4 float\n0 0 0 1 0 0 0 1 0 2 2 0";
    let image = "STRUCTURED_POINTS\nDIMENSIONS 2 2 1";
    refused(
        &format!("STRUCTURED_GRID\nDIMENSIONS 2 2 1\n{points}"),
        VECTORS,
        &["curvilinear STRUCTURED_GRID", "Resample"],
    );
    refused(
        &format!("UNSTRUCTURED_GRID\n{points}\nCELLS 1 5\n4 0 1 3 2\nCELL_TYPES 1\n9"),
        VECTORS,
        &["UNSTRUCTURED_GRID"],
    );
    refused(&format!("{image}\nDIRECTION 0.8 0.6 0 -0.6 0.8 0 0 0 1"), VECTORS, &["turned"]);
    refused(
        image,
        "POINT_DATA 4\nSCALARS heat float\nLOOKUP_TABLE default\n5 6 7 8\n",
        &["no array of vectors", "heat"],
    );
    refused("STRUCTURED_POINTS\nDIMENSIONS 900 900 1", VECTORS, &["4 of 810000"]);
    assert_refused(meshwright::formats::read_lines(&legacy(image, VECTORS)), &["grid", "trace"]);

    let lines = legacy(&format!("POLYDATA\n{points}\nLINES 1 3\n2 0 1"), VECTORS);
    for bytes in [&lines[..], b"0 0 0\n1 1 1\n"] {
        assert!(Source::of(bytes).field(&MwLineOptions::default()).unwrap().is_none());
    }
}
