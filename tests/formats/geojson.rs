use crate::assert_refused;
use meshwright::error::Result;
use meshwright::formats::{self, MwMapOptions, MwProjection, RegionSet};
use meshwright::limits::MW_MAX_JSON_DEPTH;

const TRIANGLE: &str = r#"{"coordinates": [[[10, 20], [10, 22, 7, 99], [14, 20], [10, 20]]], "type": "Polygon"}"#;

fn read(text: &str) -> Result<RegionSet> {
    formats::read_regions(text.as_bytes(), &MwMapOptions::default())
}

#[test]
fn a_bare_polygon_keeps_heights_and_can_be_centred() {
    let text = format!("\u{feff}\r\n{TRIANGLE}");
    assert_eq!(read(&text).unwrap().points, [[10.0, 0.0, 20.0], [10.0, 7.0, 22.0], [14.0, 0.0, 20.0]]);
    let set = formats::read_regions(text.as_bytes(), &MwMapOptions { center: 1, ..MwMapOptions::default() }).unwrap();
    assert_eq!(set.placement.origin, [12.0, 0.0, 21.0]);
    assert_eq!(set.points, [[-2.0, 0.0, -1.0], [-2.0, 7.0, 1.0], [2.0, 0.0, -1.0]]);
}

#[test]
fn features_keep_names_and_other_geometry_is_counted() {
    let set = read(&format!(
        r#"{{"type": "FeatureCollection", "features": [
            {{"type": "Feature", "id": 7, "properties": null, "geometry": {TRIANGLE}}},
            {{"type": "Feature", "geometry": null}},
            {{"type": "Feature", "properties": {{"Name": "<b>\u00e9", "tags": [1]}}, "geometry": {{"type": "GeometryCollection",
              "geometries": [{TRIANGLE}, {{"type": "Point", "coordinates": [0, 0]}}, {TRIANGLE}]}}}}]}}"#
    ))
    .unwrap();
    assert_eq!((set.names, set.region_offsets, set.skipped), (vec!["7".into(), "<b>é".into()], vec![0, 1, 2], 2));
    assert_eq!(set.properties[1][1], ("tags".into(), "[1]".into()));
}

#[test]
fn faults_are_named() {
    assert_refused(
        read("{\"type\": \"Polygon\",\n\"coordinates\": [[\n[1, \"2\"]]]}"),
        &["line 3", "expected a finite number"],
    );
    assert_refused(read(r#"{"type": "Polygon", "coordinates": [[[1]]]}"#), &["two or more numbers"]);
    assert_refused(
        read(r#"{"type": "FeatureCollection", "features": [{"type": "Polygon"}]}"#),
        &["feature 0", "coordinates"],
    );
    assert_refused(read(r#"{"type": "Topology"}"#), &["Topology", "objects"]);
    assert_refused(read(&TRIANGLE[..30]), &["line 1"]);
    let mercator = MwMapOptions { projection: MwProjection::WebMercator, ..MwMapOptions::default() };
    assert_refused(
        formats::read_regions(TRIANGLE.replace("22", "5000000").as_bytes(), &mercator),
        &["projected already"],
    );
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth: usize| r#"{"type": "Point", "geometry": "#.repeat(depth) + "null" + &"}".repeat(depth);
    assert_eq!(read(&nested(MW_MAX_JSON_DEPTH as usize)).unwrap().skipped, 1);
    assert_refused(read(&nested(MW_MAX_JSON_DEPTH as usize + 1)), &["recursion limit"]);
}

#[test]
fn what_gdal_reads_is_read_with_empty_features_counted() {
    let feature = |geometry: &str| format!(r#"{{"type": "Feature", "geometry": {geometry}}}"#);
    let empty = [r#"{"type": "Polygon", "coordinates": null}"#, "{}", r#"{"type": "Polygon", "coordinates": [[]]}"#];
    let features = [feature(TRIANGLE), feature(empty[0]), feature(empty[1]), feature(empty[2]), feature(TRIANGLE)];
    let in_records = format!("\u{1e}{}\n", features.join("\n\u{1e}"));
    for text in [features.join("\n"), in_records, format!("[{}]", features.join(","))] {
        let set = read(&text).unwrap();
        assert_eq!((set.region_offsets, set.skipped), (vec![0, 1, 2], 3));
    }
}

#[test]
fn names_in_another_encoding_are_refused() {
    for name in [&b"C\xf4te"[..], b"\xb1\xb1\xbe\xa9"] {
        let bytes = [b"{\"type\": \"Feature\",\n\"properties\": {\"name\": \"", name, b"\"}}"].concat();
        assert_refused(formats::read_regions(&bytes, &MwMapOptions::default()), &["line 2", "not UTF-8"]);
    }
}
