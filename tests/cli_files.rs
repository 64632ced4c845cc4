//! Files through the command line.
#![cfg(feature = "cli")]

use meshwright_kit::{corpus, samples};
use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// The standard output, or the message of a fault.
fn run(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_meshwright"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn info(folder: &TempDir, arguments: &str) -> Value {
    run(folder, &format!("info {arguments}")).unwrap().parse().unwrap()
}

fn gltf(folder: &TempDir, arguments: &str) -> Value {
    run(folder, &format!("{arguments} -o out.glb")).unwrap();
    let bytes = std::fs::read(folder.path().join("out.glb")).unwrap();
    serde_json::Deserializer::from_slice(&bytes[20..]).into_iter().next().unwrap().unwrap()
}

#[test]
fn every_format_is_described_and_drawn() {
    for (format, bytes) in samples::all() {
        let folder = folder(&[("file", &bytes)]);
        let description = info(&folder, "file");
        assert!(description["points"].as_u64() > Some(1), "{format}: {description}");
        let command = if description["regions"].is_array() { "regions" } else { "lines" };
        assert!(gltf(&folder, &format!("{command} file"))["accessors"][0]["count"].as_u64() > Some(1), "{format}");
    }
}

#[test]
fn info_gives_a_shapefiles_regions_with_their_neighbours() {
    let square = |x: f64| [[x, 0.0, 0.0], [x, 2.0, 0.0], [x + 2.0, 2.0, 0.0], [x + 2.0, 0.0, 0.0]];
    let shp = samples::shp(5, &[&[&square(0.0)], &[&square(2.0)], &[&square(9.0)]]);
    let folder = folder(&[("a.shp", &shp), ("a.DBF", &samples::dbf(&[b"C\xf4te", b"B", b"C"])), ("a.cpg", b"1252")]);
    let description = info(&folder, "a.shp");
    assert_eq!(description["format"], "Shapefile");
    assert_eq!(description["regions"][0], json!({"name": "Côte", "id": "", "area": 4.0, "neighbours": [1]}));
    assert_eq!(description["regions"][2]["neighbours"], json!([]));
    assert!(run(&folder, "lines a.shp -o a.png").unwrap_err().contains("has regions and no lines"));
}

#[test]
fn info_counts_the_corpus_neighbours() {
    let Some(world) = corpus::read("maps/world-110m.topo.json") else { return };
    let description = info(&folder(&[("world", &world)]), "world --object countries");
    let regions = description["regions"].as_array().unwrap();
    let neighbours =
        |name: &str| regions.iter().find(|region| region["name"] == name).unwrap()["neighbours"].as_array();
    assert_eq!(["Germany", "Lesotho"].map(|name| neighbours(name).unwrap().len()), [9, 1]);
}

#[test]
fn exports_are_not_mirrored() {
    // The tractogram reaches 65,504 to the right and 2 to the back. Seen from its front, in glTF, right is -X.
    let folder = folder(&[("a.trx", &samples::trx())]);
    let positions = &gltf(&folder, "lines a.trx")["accessors"][0];
    assert_eq!((&positions["min"][2], &positions["max"][0]), (&json!(-2.0), &json!(0.0)));

    // A viewer looks along -Z with X to the right, where a chart's second axis points.
    let positions = &gltf(&folder, "radar --values 0.1,1,0.1,0.1")["accessors"][0];
    assert!(positions["max"][0].as_f64() > Some(99.0), "{positions}");
}

#[test]
fn a_table_is_read_by_its_flags() {
    let folder = folder(&[("log.csv", b"car,x,y,z,speed\na,0,0,0,1\nb,0,0,1,2\na,1,0,0,3\nb,1,0,1,4\n")]);
    let description = info(&folder, "log.csv --line-column car");
    assert_eq!((&description["lines"], &description["scalars"]), (&json!(2), &json!(["speed"])));
    assert!(run(&folder, "lines log.csv --scalar speed -o a.glb").unwrap().contains("3 segments"));
    assert!(run(&folder, "lines log.csv --scalar heat -o a.glb").unwrap_err().contains("[\"speed\"]"));
}

#[test]
fn a_stroke_takes_the_x_and_y_of_a_map() {
    let folder = folder(&[("river", br#"{"type":"LineString","coordinates":[[0,0,70],[0,8,90]]}"#)]);
    let top = &gltf(&folder, "stroke river")["accessors"][0]["max"];
    assert_eq!(top[1].as_f64(), Some(8.0));
}

#[test]
fn a_fault_in_text_is_told_both_as_that_of_a_table_and_of_regions() {
    let folder = folder(&[("table", b"x,y,z\n0,0,0\n1,oops,1\n"), ("regions", b"4\n0,0,0\n1,0,0\n1,0,1\n")]);
    let message = run(&folder, "info table").unwrap_err();
    assert!(message.contains("read as lines, line 3: \"oops\" is not a number"), "{message}");
    assert!(run(&folder, "info regions").unwrap_err().ends_with("the count is 4, but the region has 3 points\n"));
}

#[test]
fn a_gps_track_keeps_its_degrees_and_gets_a_width_to_suit() {
    let folder = folder(&[("run.csv", b"lat,lon,ele\n45.98,7.66,1900\n45.99,7.66,1950\n45.99,7.67,1900")]);
    for command in ["path", "path --follow", "stroke", "lines --style tubes"] {
        let document = gltf(&folder, &format!("{command} run.csv"));
        let [min, max] = ["min", "max"].map(|end| document["accessors"][0][end][0].as_f64().unwrap());
        assert!((0.0099..0.011).contains(&(max - min)), "{command}: {min} to {max}");
        let refusal = run(&folder, &format!("{command} run.csv --width 3 -o out.png")).unwrap_err();
        assert!(refusal.contains("--local"), "{refusal}");
    }
}
