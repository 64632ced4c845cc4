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
