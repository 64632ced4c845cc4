//! The command line, as a user runs it.
#![cfg(feature = "cli")]

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

/// The exit code, and the standard output or error.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_meshwright")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(if output.status.success() { output.stdout } else { output.stderr }).unwrap(),
    )
}

/// The document, and its buffer as words.
fn read_glb(path: &Path) -> (Value, Vec<u32>) {
    let bytes = std::fs::read(path).unwrap();
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&bytes[20..end]).unwrap(), bytemuck::pod_collect_to_vec(&bytes[end + 8..]))
}

#[test]
fn each_command_prints_one_summary() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("straße.TXT"), "0 0 0\n10 0 0\n10 0 10\n").unwrap();
    std::fs::write(folder.path().join("map"), "4\n0,0,0\n0,0,2\n2,0,2\n2,0,0\n").unwrap();
    for (arguments, summary) in [
        (
            "radar --values -1,1,1,1 --min -3 --radius 10 --outline 1 -o a.PNG",
            "1 shape, 13 vertices, 12 triangles, bounds [-10.0, -10.0, 0.0] to [10.0, 5.0, 0.0]",
        ),
        (
            "regions map --height 3 -o a.png",
            "1 shape, 24 vertices, 12 triangles, bounds [0.0, 0.0, 0.0] to [2.0, 3.0, 2.0]",
        ),
        (
            // The first takes the whole of the first leg, and the second the top of the rest.
            "path straße.TXT --opening -5,34,0,2 --opening 20,99,-0.5,0,anchor=top -o a.glb",
            "1 shape, 24 vertices, 12 triangles, bounds [9.5, 0.0, 2.0] to [10.5, 1.5, 10.0]",
        ),
        (
            "path straße.TXT --width 2 --height 3 -o a.glb",
            "1 shape, 40 vertices, 20 triangles, bounds [0.0, 0.0, -1.0] to [11.0, 3.0, 10.0]",
        ),
        (
            "stroke straße.TXT --width 2 --dash 3,2 -o a.glb",
            "1 shape, 8 vertices, 4 triangles, bounds [0.0, -1.0, 0.0] to [8.0, 1.0, 0.0]",
        ),
        ("lines straße.TXT -o ä.GLB", "1 shape, 3 vertices, 2 segments, bounds [0.0, 0.0, 0.0] to [10.0, 0.0, 10.0]"),
        (
            "radar --values 0,0,0 -o a.png",
            "1 shape, 0 vertices, 0 triangles, bounds [0.0, 0.0, 0.0] to [0.0, 0.0, 0.0]",
        ),
    ] {
        assert_eq!(run(folder.path(), arguments), (0, format!("{summary}\n")));
    }
}

#[test]
fn a_paths_columns_set_its_width_height_and_roll() {
    let folder = tempfile::tempdir().unwrap();
    for (table, bounds) in [
        ("x,y,z,width,height\n0,0,0,4,3\n0,0,10,4,3\n", [-2.0, 0.0, 0.0, 2.0, 3.0, 10.0]),
        ("x,y,z,Width\n0,0,0,\n0,0,10,0.5\n", [-0.5, 0.0, 0.0, 0.5, 2.0, 10.0]),
        ("x,y,z,height,roll\n0,0,0,3,90\n0,0,10,3,90\n", [0.0, -0.5, 0.0, 3.0, 0.5, 10.0]),
    ] {
        std::fs::write(folder.path().join("a.csv"), table).unwrap();
        let (code, summary) = run(folder.path(), "path a.csv -o a.glb");
        assert_eq!(code, 0, "{summary}");
        let numbers = summary.split_once('[').unwrap().1.split(['[', ']', ',']);
        let found: Vec<f32> = numbers.filter_map(|number| number.trim().parse().ok()).collect();
        let is_near = |(found, expected): (&f32, f32)| (found - expected).abs() < 1e-4;
        assert!(found.len() == 6 && found.iter().zip(bounds).all(is_near), "{summary} from {table}");
    }
}

#[test]
fn gltf_is_mirrored_and_keeps_the_origin() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.json"), r#"{"type":"Polygon","coordinates":[[[100,0],[100,2],[104,0]]]}"#)
        .unwrap();
    assert_eq!(run(folder.path(), "regions a.json --origin 102,1 -o a.glb").0, 0);
    let (document, words) = read_glb(&folder.path().join("a.glb"));
    let corner =
        |at: usize| glam::Vec3::from_slice(bytemuck::cast_slice(&words[3 * words[words.len() - 3 + at] as usize..]));
    assert_eq!((&document["nodes"][0]["translation"], corner(0).x), (&json!([-102.0, 0.0, 1.0]), 2.0));
    assert_eq!((corner(1) - corner(0)).cross(corner(2) - corner(0)).y, 8.0, "it is anticlockwise from above");
}

#[test]
fn a_preview_shows_the_shapes_colour() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "radar --values 1,1,1,1 --fill-color 10e020ff -o a.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.path().join("a.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let filled = pixels.chunks(3).filter(|pixel| pixel == &[0x10, 0xe0, 0x20]).count();
    meshwright_kit::assert_near!(filled, 828 * 828 / 2, 2000);
}

#[test]
fn a_fault_is_one_message_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad"), "1 2 3\n4 5\n").unwrap();
    std::fs::write(folder.path().join("a.glb"), "old").unwrap();
    for (arguments, code, cause) in [
        ("lines bad -o a.glb", 1, "bad: line 2"),
        ("path missing -o a.glb", 1, "cannot read missing"),
        ("radar --values 1,inf,1 -o a.glb", 1, "value 1 holds inf"),
        ("radar --values 1,1,1 --outline -1 -o a.glb", 1, "outline_width"),
        ("radar --values 1,1,1 -o nowhere/a.glb", 1, "cannot write"),
        ("radar --values 1,1,1 -o a.obj", 2, ".glb or .png"),
        ("radar --values 1,1,1 --fill-color red -o a.glb", 2, "hexadecimal"),
    ] {
        let (found, message) = run(folder.path(), arguments);
        assert!(
            found == code && message.contains(cause) && (code == 2 || message.lines().count() == 1),
            "{arguments}: {message}"
        );
    }
    assert_eq!(
        (std::fs::read(folder.path().join("a.glb")).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".into(), 2)
    );
}

#[test]
fn set_reaches_any_field_of_a_style() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wall"), "0 0 0\n0 0 10\n").unwrap();
    let wall = |settings: &str| run(folder.path(), &format!("path wall --width 9 {settings} -o a.glb"));

    let (code, summary) = wall("--set width=2 --set centered=true --set start=4 --set color=#FF0000");
    assert_eq!(code, 0);
    assert!(summary.ends_with("bounds [-1.0, -1.0, 4.0] to [1.0, 1.0, 10.0]\n"), "{summary}");
    assert!(wall("--set profile=Ribbon").1.ends_with("bounds [-4.5, 0.0, 0.0] to [4.5, 0.0, 10.0]\n"));

    for (settings, cause) in [
        ("--set widht=2", "there is no field widht. The fields are "),
        ("--set width=wide", "it takes a finite number"),
        ("--set join=sharp", "`miter`, `bevel`, `round`"),
        ("--set color=red", "a colour is 8 hexadecimal digits"),
        ("--set width", "it must be FIELD=VALUE"),
    ] {
        let (code, message) = wall(settings);
        assert!(code != 0 && message.contains(cause), "{settings}: {message}");
    }
}

#[test]
fn regions_are_grouped_by_a_property() {
    let folder = tempfile::tempdir().unwrap();
    let square = |x: i32, realm: &str| {
        let ring = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]];
        json!({"type": "Feature", "properties": {"realm": realm}, "geometry": {"type": "Polygon", "coordinates": [ring]}})
    };
    let map = json!({"type": "FeatureCollection", "features": [square(0, "a"), square(1, "a"), square(2, "b")]});
    std::fs::write(folder.path().join("map.geojson"), map.to_string()).unwrap();
    let (code, summary) = run(folder.path(), "regions map.geojson --group-by realm -o map.glb");
    assert!(code == 0 && summary.contains("2 shapes, 10 vertices"), "{summary}");
    let (code, error) = run(folder.path(), "regions map.geojson --group-by Realm -o map.glb");
    assert!(code != 0 && error.contains("\"realm\""), "{error}");
}

#[test]
fn trace_follows_a_field_from_seeds_in_its_own_axes() {
    let folder = tempfile::tempdir().unwrap();
    let header = "# vtk DataFile Version 3.0\nwind\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 2\nSPACING 9 9 9";
    let field = format!("{header}\nPOINT_DATA 8\nVECTORS wind float\n{}", "0 2 0\n".repeat(8));
    std::fs::write(folder.path().join("a.vtk"), field).unwrap();
    std::fs::write(folder.path().join("in.txt"), "1 4 3\n").unwrap();
    std::fs::write(folder.path().join("out.txt"), "1 40 3\n").unwrap();
    for (arguments, code, part) in [
        ("--seeds in.txt --step 0.5 --length 2 --direction forward", 0, "[1.0, 3.0, 4.0] to [1.0, 3.0, 6.0]"),
        ("--seeds in.txt --step 0.5 --length 2 --direction backward", 0, "5 vertices"),
        ("--seeds in.txt", 0, "[1.0, 3.0, 0.0] to [1.0, 3.0, 9.0]"),
        ("--set seeding=box --set seed_count=7 --set sides=4 --style tubes", 0, "7 shapes"),
        ("--seeds out.txt", 1, "no seed is in moving flow"),
        ("--vectors gust", 1, "wind"),
    ] {
        let (actual, text) = run(folder.path(), &format!("trace a.vtk {arguments} -o a.glb"));
        assert!(actual == code && text.contains(part), "{arguments}: {text}");
    }
    assert!(run(folder.path(), "info a.vtk").1.contains(r#""vectors":"wind","size":[2,2,2]"#));
}

#[test]
fn shapes_lie_on_a_height_map_whose_bottom_row_is_at_zero() {
    let folder = tempfile::tempdir().unwrap();
    let mut encoder = png::Encoder::new(std::fs::File::create(folder.path().join("heights.png")).unwrap(), 2, 2);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_image_data(&[255, 255, 0, 0]).unwrap();
    std::fs::write(folder.path().join("map"), "4\n0,9,0\n0,9,2\n2,9,2\n2,9,0\n").unwrap();
    std::fs::write(folder.path().join("road"), "1 9 2\n7 9 2\n").unwrap();
    let ground = "--ground heights.png --ground-size 8,4,8 --lift 0.5 -o a.glb";
    for (command, expected) in [
        ("regions map", "bounds [0.0, 0.5, 0.0] to [2.0, 1.5, 2.0]"),
        ("path road --profile ribbon --width 2", "bounds [1.0, 1.0, 1.0] to [7.0, 2.0, 3.0]"),
    ] {
        let (_, summary) = run(folder.path(), &format!("{command} {ground}"));
        assert!(summary.contains(expected), "{summary}");
    }
    std::fs::write(folder.path().join("far"), "51 9 2\n57 9 2\n").unwrap();
    let (code, message) = run(folder.path(), &format!("path far {ground}"));
    assert!(code == 1 && message.contains("wholly off the ground"), "{message}");
    let (code, message) = run(folder.path(), "regions map --ground heights.png -o a.glb");
    assert!(code != 0 && message.contains("--ground-size"), "{message}");
}

#[test]
fn topojson_keeps_its_own_y_unless_it_is_said_to_run_down() {
    let folder = tempfile::tempdir().unwrap();
    let objects = json!({
        "land": {"type": "Polygon", "arcs": [[0]]},
        "shore": {"type": "LineString", "arcs": [0]},
    });
    let arcs = json!([[[10, 10], [400, 10], [400, 300], [10, 10]]]);
    let map = json!({"type": "Topology", "objects": objects, "arcs": arcs});
    std::fs::write(folder.path().join("a.json"), map.to_string()).unwrap();
    for command in ["regions a.json --object land", "lines a.json --object shore"] {
        for (flag, greatest) in [("", "to [400.0, 0.0, 300.0]"), (" --y-down", "to [400.0, 0.0, -10.0]")] {
            let (code, summary) = run(folder.path(), &format!("{command}{flag} -o a.glb"));
            assert!(code == 0 && summary.contains(greatest), "{command}{flag}: {summary}");
        }
    }
}

#[test]
fn info_gives_the_fault_of_text_that_is_neither_lines_nor_regions_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    for (text, fault) in
        [("0,0,0\n1,0,0\n2,oops,0\n", "lines, line 3"), ("3\n0,0,0\n1,0,0\n2,oops,0\n", "regions, line 4")]
    {
        std::fs::write(folder.path().join("a.txt"), text).unwrap();
        let (code, message) = run(folder.path(), "info a.txt");
        assert!(code == 1 && message.contains(fault), "{message}");
    }
}

#[test]
fn a_network_takes_its_bridges_from_tags_or_from_crossings() {
    let folder = tempfile::tempdir().unwrap();
    let line = |tags: &Value, points: Value| json!({"type": "Feature", "properties": tags, "geometry": {"type": "LineString", "coordinates": points}});
    let cases = [
        (json!({"bridge": "no"}), "", "[0.0, 0.0, 0.0] to [400.0, 0.0, 300.0]"),
        (json!({"bridge": "yes"}), "", "[0.0, 0.0, 0.0] to [400.0, 5.0, 300.0]"),
        (json!({"layer": -1}), "", "[0.0, -5.0, 0.0] to [400.0, 0.0, 300.0]"),
        (json!({}), " --bridge-crossings", "[0.0, 0.0, 0.0] to [400.0, 5.0, 300.0]"),
    ];
    for (tags, flag, bounds) in cases {
        let features = [line(&json!({}), json!([[0, 150], [400, 150]])), line(&tags, json!([[200, 0], [200, 300]]))];
        let map = json!({"type": "FeatureCollection", "features": features});
        std::fs::write(folder.path().join("a.json"), map.to_string()).unwrap();
        let (code, summary) = run(folder.path(), &format!("path a.json --network --profile ribbon{flag} -o a.glb"));
        assert!(code == 0 && summary.contains(bounds), "{tags}: {summary}");
    }
}

#[test]
fn a_network_joins_lines_whose_widths_come_from_a_property() {
    let folder = tempfile::tempdir().unwrap();
    let line = |size: Value, points: Value| json!({"type": "Feature", "properties": {"size": size}, "geometry": {"type": "LineString", "coordinates": points}});
    let features = [line(json!("main"), json!([[0, 0], [40, 0]])), line(json!("2 m"), json!([[0, 30], [0, 0]]))];
    std::fs::write(
        folder.path().join("a.json"),
        json!({"type": "FeatureCollection", "features": features}).to_string(),
    )
    .unwrap();
    // Only joined walls have the outer corner.
    let (code, summary) = run(folder.path(), "path a.json --network --width-property size --widths main=8 -o a.glb");
    assert!(code == 0 && summary.contains("bounds [-1.0, 0.0, -4.0] to [40.0, 2.0, 30.0]"), "{summary}");

    assert_eq!(run(folder.path(), "path a.json --network --profile ribbon -o a.glb").0, 0);
    let (document, _) = read_glb(&folder.path().join("a.glb"));
    let primitives = document["meshes"][0]["primitives"].as_array().unwrap();
    let part =
        |primitive: &Value, list: &str, key: &str| document[list][primitive[key].as_u64().unwrap() as usize].clone();
    let names =
        Vec::from_iter(primitives.iter().map(|primitive| part(primitive, "materials", "material")["name"].take()));
    assert_eq!(names, ["roads", "paving"]);
    // Each of the two roads is one quad, and the paving follows them.
    assert_eq!(part(&primitives[0], "accessors", "indices")["count"], 12);
    assert_eq!(part(&primitives[1], "accessors", "indices")["byteOffset"], 48);

    for (flags, cause) in
        [("--profile circle", "not of circles"), ("--width-property lanes", "no line has the property")]
    {
        let (code, message) = run(folder.path(), &format!("path a.json --network {flags} -o a.glb"));
        assert!(code != 0 && message.contains(cause), "{message}");
    }
}
