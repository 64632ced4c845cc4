//! What every format of map goes through: parts, the antimeridian, names, origins and projections.

use crate::{areas, assert_refused, length};
use glam::{DVec3, Vec3};
use meshwright::formats::{MwLineOptions, MwMapOptions, MwProjection, RegionSet, Source, read_lines, read_regions};
use meshwright_kit::{assert_near, corpus};
use serde_json::{Value, json};

fn read(value: &Value) -> RegionSet {
    read_regions(value.to_string().as_bytes(), &MwMapOptions::default()).unwrap()
}

fn square(x: f64, y: f64, side: f64) -> Value {
    json!([[[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]])
}

fn polygon(rings: Value) -> Value {
    json!({"type": "Polygon", "coordinates": rings})
}

fn with_properties(properties: Value) -> Value {
    json!({"type": "Feature", "id": "53", "properties": properties, "geometry": polygon(square(0.0, 0.0, 1.0))})
}

fn area_of_ring(ring: &[[f64; 2]]) -> f64 {
    areas(&read(&polygon(json!([ring]))))[0]
}

#[test]
fn parts_that_overlap_count_once() {
    let area = |parts: Value| areas(&read(&json!({"type": "MultiPolygon", "coordinates": parts})))[0];
    let large = square(0.0, 0.0, 10.0);
    assert_eq!(area(json!([large, square(5.0, 5.0, 10.0)])), 175.0);
    assert_eq!(area(json!([large, large])), 100.0);
    assert_eq!(area(json!([large, square(2.0, 2.0, 1.0)])), 100.0);
    let with_lake = json!([large[0], square(2.0, 2.0, 6.0)[0]]);
    assert_eq!(area(json!([with_lake, square(4.0, 4.0, 1.0)])), 65.0);
    assert_eq!(area(json!([with_lake, square(1.0, 1.0, 2.0)])), 65.0);
}

#[test]
fn a_ring_across_the_antimeridian_is_cut_there() {
    // A "C" that opens to the east, so that it crosses four times.
    let ring = [[176, 0], [179, 0], [-178, 0], [-177, 1], [179, 1], [179, 2], [-177, 2], [-178, 3], [179, 3], [176, 3]];
    let set = read(&polygon(json!([ring])));
    assert_eq!((areas(&set), set.ring_offsets.len() - 1), (vec![16.0], 3));
    assert!(set.points.iter().all(|point| (176.0..=180.0).contains(&point[0].abs())));
}

#[test]
fn a_ring_round_a_pole_is_a_cap() {
    for latitude in [70.0, -70.0] {
        for longitudes in [-180..171, -180..181, -175..176] {
            let mut ring: Vec<_> = longitudes.step_by(10).map(|longitude| [f64::from(longitude), latitude]).collect();
            assert_eq!(area_of_ring(&ring), 7200.0);
            ring.reverse();
            assert_eq!(area_of_ring(&ring), 7200.0);
        }
    }
}

#[test]
fn a_wide_shape_is_no_crossing() {
    assert_eq!(area_of_ring(&[[-170.0, 0.0], [170.0, 0.0], [170.0, 10.0], [-170.0, 10.0]]), 3400.0);
    assert_eq!(area_of_ring(&[[-170.0, 0.0], [170.0, 0.0], [160.0, 10.0], [-160.0, 10.0]]), 3300.0);
    assert_eq!(area_of_ring(&[[-170.0, 0.0], [170.0, 0.0], [0.0, 10.0]]), 1700.0);
    assert_eq!(area_of_ring(&[[-180.0, -90.0], [180.0, -90.0], [180.0, 90.0], [-180.0, 90.0]]), 64_800.0);
    let top = (-180..=180).step_by(10).map(|longitude| [f64::from(longitude), -70.0]);
    assert_eq!(area_of_ring(&top.chain([[180.0, -85.0], [-180.0, -85.0]]).collect::<Vec<_>>()), 5400.0);
}

#[test]
fn a_line_across_the_antimeridian_is_parted_there() {
    let line = |points: Value| json!({"type": "LineString", "coordinates": points}).to_string();
    let set = read_lines((line(json!([[177, 0], [179, 0], [-179, 2]])) + &line(json!([[0, 0], [1, 1]]))).as_bytes());
    let set = set.unwrap();
    assert_eq!((set.offsets, set.feature_offsets), (vec![0, 3, 5, 7], vec![0, 2, 3]));
    assert_eq!(set.points[2..4], [[180.0, 0.0, 1.0], [-180.0, 0.0, 1.0]]);
}

#[test]
fn the_uncut_world_has_no_stripes() {
    for name in ["derived_world_uncut.geojson", "world-110m.topo.json"] {
        let Some(bytes) = corpus::read(&format!("maps/{name}")) else { return };
        let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
        let areas = areas(&set);
        let area = |name: &str| areas[set.names.iter().position(|found| found == name).unwrap()];
        assert_eq!(areas.len(), 177);
        assert_near!(area("Russia"), 2935.216, 0.002);
        assert_near!(area("Fiji"), 1.639, 0.001);
        assert_near!(areas.iter().sum::<f64>(), 21_497, 1, "with Antarctica closed at the pole");
    }
}

#[test]
fn the_corpus_topologies_have_their_counts() {
    let Some(bytes) = corpus::read("maps/us-counties.topo.json") else { return };
    let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
    assert_eq!((set.ids.len(), &*set.ids[0], &*set.names[0]), (3142, "04015", "Mohave"));
    assert_near!(areas(&set).iter().sum::<f64>(), 333_332.9, 0.2);

    let set = read_regions(&corpus::read("maps/world-10m.topo.json").unwrap(), &MwMapOptions::default()).unwrap();
    assert_eq!(set.names.len(), 255);
    let rings = set.ring_offsets.windows(2).map(|ends| &set.points[ends[0] as usize..ends[1] as usize]);
    let mut edges = rings.flat_map(|ring| ring.windows(2)).filter(|edge| edge[0][2].abs() < 89.9);
    assert!(edges.all(|edge| (edge[0][0] - edge[1][0]).abs() < 30.0));
    assert_near!(areas(&set).iter().sum::<f64>(), 21_420, 30);
}

#[test]
fn a_topology_is_turned_over_only_if_its_y_is_said_to_run_down() {
    let y_down = MwMapOptions { y_down: 1, ..MwMapOptions::default() };
    // These could be a park in metres, or a page in pixels.
    for arc in [0, -1] {
        let text = format!(
            r#"{{"type": "Topology", "arcs": [[[10, 10], [610, 10], [610, 610], [10, 10]]],
            "objects": {{"land": {{"type": "Polygon", "arcs": [[{arc}]]}}}}}}"#
        );
        for (options, far_corner) in [(MwMapOptions::default(), [610.0, 0.0, 610.0]), (y_down, [610.0, 0.0, -610.0])] {
            assert!(read_regions(text.as_bytes(), &options).unwrap().points.contains(&far_corner));
        }
    }

    let Some(bytes) = corpus::read("maps/us-counties.topo.json") else { return };
    let set = read_regions(&bytes, &y_down).unwrap();
    let north = |id: &str| {
        let region = set.ids.iter().position(|other| other == id).unwrap();
        set.points[set.ring_offsets[set.region_offsets[region] as usize] as usize][2]
    };
    assert!(north("53033") > north("12086"), "Seattle lies north of Miami");
}

#[test]
fn a_topology_gives_any_of_its_objects() {
    let text = r#"{"type": "Topology", "transform": {"scale": [2, 1], "translate": [10, 20]},
        "arcs": [[[1, 0], [0, 1]], [[1, 1], [-1, 0], [0, -1], [1, 0]], [[1, 0], [2, 0], [0, 1], [-2, 0]]],
        "objects": {
            "plots": {"type": "GeometryCollection", "geometries": [
                {"type": "Polygon", "arcs": [[0, 1]], "id": 1}, {"type": null}, {"type": "Polygon", "arcs": [[2, -1]]}]},
            "fence": {"type": "LineString", "arcs": [-1], "properties": {"kind": "wire"}}}}"#;
    let set = read_regions(text.as_bytes(), &MwMapOptions::default()).unwrap();
    assert_eq!((areas(&set), set.skipped, set.property(0, "id")), (vec![2.0, 4.0], 1, Some("1")));
    assert_eq!(set.summary.objects, ["plots", "fence"]);

    let object = |name: &str| MwLineOptions { object: name.parse().unwrap(), ..MwLineOptions::default() };
    let fence = Source::of(text.as_bytes()).lines(&object("fence")).unwrap();
    assert_eq!(fence.points, [[12.0, 0.0, 21.0], [12.0, 0.0, 20.0]]);
    assert_eq!(fence.properties, [[("kind".into(), "wire".into())]]);
    assert_refused(Source::of(text.as_bytes()).lines(&object("wall")), &["\"wall\"", "\"plots\", \"fence\""]);
    let broken = text.replace("[2, -1]", "[2, -4]");
    assert_refused(read_regions(broken.as_bytes(), &MwMapOptions::default()), &["feature 2", "arc -4"]);
}

#[test]
fn a_name_is_found_or_chosen_and_the_id_is_kept() {
    for key in ["name", "nom", "NAME_1", "shapeName", "BoroName", "NAME10"] {
        let set = read(&with_properties(json!({"code": 7, key: "Washington"})));
        assert_eq!((&*set.names[0], &*set.ids[0]), ("Washington", "53"), "{key}");
    }
    assert_eq!(read(&with_properties(json!({"NAME_0": "France", "NAME_1": "Corse"}))).names, ["Corse"]);

    let text = with_properties(json!({"name": "Washington", "code": "WA"})).to_string();
    let named_by = |key: &str| {
        read_regions(text.as_bytes(), &MwMapOptions { name_property: key.parse().unwrap(), ..MwMapOptions::default() })
    };
    assert_eq!(named_by("code").unwrap().names, ["WA"]);
    assert_refused(named_by("iso"), &["\"iso\"", "\"code\""]);
}

#[test]
fn files_of_one_place_line_up_and_keep_their_detail() {
    // Countries in degrees, plots of a town in degrees, and plots in UTM metres.
    for (x, y, side) in [(2.0, 46.0, 5.0), (26.9431, 60.5257, 0.0001), (500_123.4, 5_400_000.1, 10.0)] {
        let west = read(&polygon(square(x, y, side)));
        let east = read(&polygon(square(x + side, y, side)));
        assert_eq!(west.points.iter().filter(|point| east.points.contains(point)).count(), 2);
        assert_near!(areas(&west)[0] / (side * side), 1, 1e-3);
    }
}

#[test]
fn a_town_is_in_true_metres_with_its_roads_in_register() {
    let Some(buildings) = corpus::read("maps/town_buildings.geojson") else { return };
    let projection = MwProjection::LocalMeters;
    let buildings = read_regions(&buildings, &MwMapOptions { projection, ..MwMapOptions::default() }).unwrap();
    let roads = corpus::read("maps/town_roads.geojson").unwrap();
    let roads = Source::of(&roads).lines(&MwLineOptions { projection, ..MwLineOptions::default() }).unwrap();
    assert_eq!((buildings.names.len(), roads.names.len(), roads.points.len()), (2185, 171, 952));
    assert_eq!(roads.placement, buildings.placement);
    // The geodesic length, from PROJ.
    assert_near!(length(&roads), 44684.8, 1.5);
}

#[test]
fn any_position_converts_to_local_space_and_back() {
    let text = polygon(square(26.94, 60.52, 0.01)).to_string();
    let position = DVec3::new(26.95, 60.53, 12.0);
    // The expected points are PROJ's.
    for (projection, expected) in [
        (MwProjection::None, [-0.05, 12.0, -0.47]),
        (MwProjection::WebMercator, [-5565.975, 12.0, -107129.43]),
        (MwProjection::LocalMeters, [-2745.254, 12.0, -52368.2]),
    ] {
        let set = read_regions(text.as_bytes(), &MwMapOptions { projection, ..MwMapOptions::default() }).unwrap();
        let converter = set.placement.converter().unwrap();
        let local = converter.to_local(position).unwrap();
        assert!(Vec3::from(local).abs_diff_eq(expected.into(), 0.01), "{local:?}");
        assert!(set.points.contains(&[local[0], 0.0, local[2]]));
        assert!(converter.to_file(local).abs_diff_eq(position, 1e-7));
    }
    let local = MwMapOptions { projection: MwProjection::LocalMeters, ..MwMapOptions::default() };
    assert_refused(read_regions(polygon(square(0.0, 0.0, 80.0)).to_string().as_bytes(), &local), &["too far"]);
}

#[test]
fn a_file_with_polygons_and_lines_gives_both() {
    let river = json!({"type": "MultiLineString", "coordinates": [[[0, 0], [0, 1, 5]], [[1, 0], [1, 1]]]});
    let river = json!({"type": "Feature", "properties": {"name": "Ouse"}, "geometry": river});
    let file = json!({"type": "FeatureCollection", "features": [with_properties(json!({})), river]});
    let lines = read_lines(file.to_string().as_bytes()).unwrap();
    assert_eq!((areas(&read(&file)), lines.summary.region_features), (vec![1.0], 1));
    assert_eq!((lines.points[1], lines.feature_offsets), ([0.0, 5.0, 1.0], vec![0, 2]));
    assert_eq!(lines.names, ["Ouse"]);

    let Some(bytes) = corpus::read("maps/rivers.geojson") else { return };
    let rivers = read_lines(&bytes).unwrap();
    assert_eq!((rivers.offsets.len() - 1, rivers.points.len()), (13, 1147));
    assert_near!(length(&rivers), 459.7627, 0.001);
}
