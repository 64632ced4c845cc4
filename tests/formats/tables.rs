//! Line text from spreadsheets and logs.

use crate::assert_refused;
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::formats::{LineSet, MwLineOptions, MwMapOptions, Source, read_regions};
use meshwright_kit::assert_near;

const RED: MwColor = MwColor::hex(0xff00_00ff);

/// Only rows with more text after them are read the quick way, so each text is read both ways.
#[track_caller]
fn read_with(text: &str, options: &MwLineOptions) -> Result<LineSet> {
    let read = |text: &str| Source::of(text.as_bytes()).lines(options);
    let padded = format!("{text}\n{}", "# padding\n".repeat(9));
    assert_eq!(format!("{:?}", read(&padded).ok()), format!("{:?}", read(text).ok()));
    read(text)
}

#[track_caller]
fn read(text: &str) -> Result<LineSet> {
    read_with(text, &MwLineOptions::default())
}

#[test]
fn a_row_that_starts_with_numbers_is_never_a_title() {
    assert_refused(read("0,0,0,start of the wall\n10,0,0\n10,0,10"), &["line 1", "start"]);
}

#[test]
fn columns_go_by_name() {
    for text in [
        "PosX,PosZ,PosY\n1,3,2\n4,6,5",
        "id,x,y,z\n0,1,2,3\n1,4,5,6",
        "name,X,Y,Z\n\"gate, north\",1,2,3\n\"two\nrows\",4,5,6",
        ",x,y,z\n0,1,2,3\n1,4,5,6",
        "\"U:0\",\"Points:0\",\"Points:1\",\"Points:2\"\n9,1,2,3\n9,4,5,6",
        "Survey of 3 May\n\nz (m);y (m);x (m);note\nm;m;m;\n3,0;2;1;start of the wall\n\n6;5;4",
        "# time z y x\n0 3 2 1\n1  6  5  4",
        "t\thead_x\thead_y\thead_z\tvx\tvy\n0\t1\t2\t3\t0\t0\n1\t4\t5\t6\t0\t0",
        "Points in x z y order\n1 2 3 0 0 9\n4 5 6 0 0 9",
        "note,x,y,z\n\u{1b}[31mred\0,1,2,3\nplain and long enough,4,5,6",
        "id,Rechts,Hoch,Tief\n0,1,2,3\n1,4,5,6",
    ] {
        let set = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((set.points, set.offsets), (vec![[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], vec![0, 2]), "{text}");
    }
    for text in ["x,y\n1,2", "id,x,y\n0,1,2", "time,value\n1,2"] {
        assert_eq!(read(text).unwrap().points, [[1.0, 2.0, 0.0]], "{text}");
    }
    assert_eq!(read("lat,lon,ele\n0.25,0.125,9").unwrap().points, [[0.125, 9.0, 0.25]]);
}

#[test]
fn other_numbers_are_named_scalars() {
    for names in [["rotX", "rotY", "rotZ"], ["u", "v", "w"]] {
        let set = read(&format!("x,y,z,{}\n0,0,0,10,20,30\n1,1,1,40,50,60", names.join(","))).unwrap();
        assert!(set.colors.is_empty());
        assert_eq!(set.scalars[1], (names[1].into(), vec![20.0, 50.0]));
    }
    let set = read("id,x,y,z,Width (m),roll,note,speed\n1,0,0,0,6,10,gate,\n2,1,1,1,8,-5,,3").unwrap();
    assert_eq!((set.channel("width"), set.channel("roll")), (&[6.0, 8.0][..], &[10.0, -5.0][..]));
    assert!(set.scalars.len() == 4 && set.scalars[0].0 == "speed" && set.scalars[0].1[0].is_nan());
}

#[test]
fn colours_come_in_any_order_and_range() {
    for text in [
        "x,y,z,blue,green,red\n0,0,0,0,0,255",
        "0 0 0 1 0 0 1",
        "0 0 0 1.0 0 0\n1 1 1 0.5 0.25 0",
        "0 0 0 #FF0000",
        "0,0,0,\"#ff0000ff\"",
        "colour,x,y,z\n#FF0000,0,0,0",
        "x,y,z,color\n0,0,0,red",
    ] {
        assert_eq!(read(text).unwrap().colors[0], RED, "{text}");
    }
    assert_eq!(read("0 0 0 1 0 0\n0 0 0 2 0 0").unwrap().colors[0], MwColor::hex(0x0100_00ff));
    assert_refused(read("0 0 0 255 0 0\n0 0 0 0.5 0 0"), &["line 2", "0 to 1", "0 to 255"]);
}

#[test]
fn a_column_parts_the_lines() {
    let set = read("line,x,y,z\n7,0,0,0\n7,1,0,0\n8,2,0,0\n8,3,0,0\n7,4,0,0\n,5,0,0").unwrap();
    assert_eq!(set.points.iter().map(|point| point[0]).collect::<Vec<_>>(), [0.0, 1.0, 4.0, 5.0, 2.0, 3.0]);
    assert_eq!((set.offsets, set.names), (vec![0, 4, 6], vec!["7".into(), "8".into()]));
    assert_eq!(read("track_id,x,y\n100000001,0,0\n100000001,1,0\n100000002,2,0").unwrap().offsets, [0, 2, 3]);

    let by = |name: &str| MwLineOptions { line_column: name.parse().unwrap(), ..MwLineOptions::default() };
    let cars = "Car,x,z\nred,0,0\nblue,0,1\nred,1,0\nblue,1,1";
    assert_eq!(read_with(cars, &by("car")).unwrap().names, ["red", "blue"]);
    assert_refused(read_with(cars, &by("bus")), &["\"bus\"", "\"Car\""]);
    assert_eq!(read_with("line,x,y\n1,0,0\n2,0,1\n3,0,2", &by("-")).unwrap().offsets, [0, 3]);
}

#[test]
fn blank_rows_part_lines_on_request() {
    let parting = MwLineOptions { blank_rows_part_lines: 1, ..MwLineOptions::default() };
    for text in ["0 0 0\n1 1 1\n\n2 2 2", "x,y\n0,0\n1,1\n,\n2,2"] {
        assert_eq!(read(text).unwrap().offsets, [0, 3]);
        assert_eq!(read_with(text, &parting).unwrap().offsets, [0, 2, 3]);
    }
}

#[test]
fn one_field_may_be_quoted() {
    for text in ["\"0.5\",0,10", "\"0,5\",0,10", "0.5,0,\"10\"", "\"0.5 0 10\""] {
        assert_eq!(read(text).unwrap().points, [[0.5, 0.0, 10.0]], "{text}");
    }
}

#[test]
fn thousands_are_read_only_where_the_file_settles_them() {
    assert_refused(read("950\t0\t10\n1,050\t0\t10"), &["line 2", "1.05", "1050"]);
    for (text, x) in [
        ("950.5\t0\t10\n1,050\t0\t10", 1050.0),
        ("950,5\t0\t10\n1,050\t0\t10", 1.05),
        ("950;0;10\n1.050;0;10\n1;2,5;0", 1050.0),
        ("950 0 10\n1.050 0 10", 1.05),
        ("x,y\n950,0\n\"1,050.5\",0", 1050.5),
    ] {
        assert_eq!(read(text).unwrap().points[1][0], x, "{text}");
    }
}

#[test]
fn points_far_from_the_origin_keep_their_distances() {
    let rows = "500000,0,5400000.1\n500000,0,5400000.2\n500000,0,5400000.7\n";
    let region = read_regions(format!("3\n{rows}").as_bytes(), &MwMapOptions::default()).unwrap();
    let table = read(&format!("x,y,z,speed\n{rows}")).unwrap();
    assert_eq!(table.placement.origin, [500_000.0, 0.0, 5_400_000.0]);
    for points in [read(rows).unwrap().points, table.points, region.points] {
        assert_near!(points[1][2] - points[0][2], 0.1, 1e-6);
        assert_near!(points[2][2] - points[1][2], 0.5, 1e-6);
    }
}

#[test]
fn two_readings_are_both_named() {
    assert_refused(read("line,track,x,y\n1,1,0,0"), &["line 1", "\"line\"", "\"track\""]);
    assert_refused(read("head_x,head_y,hand_x,hand_y\n1,1,0,0"), &["\"head_x\"", "\"hand_x\""]);
    assert_refused(read("line,x,y\n1,0,0\n2,0,1\n3,0,2"), &["number the rows", "part them"]);
}

#[test]
fn faults_are_named() {
    assert_refused(read("id,x,y\n1,0,0\n2,,0"), &["line 3", "\"x\" is empty"]);
    assert_refused(read("id,x,y\n1,0,0\n2,#N/A,0"), &["line 3", "#N/A"]);
    assert_refused(read("id,x,y\n1,0,0\n2,0,5,0"), &["line 3", "4 fields"]);
    assert_refused(read("x,y,note\n1,0,a\n2,0,\"open\n3,0,b"), &["line 3", "quote"]);
    assert_refused(Source::of(b"x,y,H\xf6he\n1,2,3").lines(&MwLineOptions::default()), &["line 1", "not UTF-8"]);
}

#[test]
fn rows_of_long_numbers_read_as_short_ones_do() {
    let long = |row: [f64; 3]| row.map(|number| format!("{number:.24e}")).join(",") + "\r\n";
    let rows = [[1.5, 2.0, 3.0], [4.0, -5.25, 6.0], [7.0, 8.0, 9.0]];
    for header in ["", "x,y,z,\n", "x,y,z\n"] {
        let set = read(&(header.to_owned() + &rows.map(long).concat())).unwrap();
        assert_eq!(set.points, rows.map(|row| row.map(|number| number as f32)));
    }
    assert_eq!(read(&("z,y,x\n".to_owned() + &rows.map(long).concat())).unwrap().points[1], [6.0, -5.25, 4.0]);
}

#[test]
fn a_place_is_found_among_the_words_of_its_names() {
    for header in [
        "lat_deg,lon_deg,alt_m",
        "position_lat,position_long,enhanced_altitude",
        "GPSLatitude,GPSLongitude,GPSAltitude",
        "Latitude,Longitude,GPS Altitude (m)",
        "Northing_m,Easting_m,Elev_m",
        "N,E,Z",
    ] {
        assert_eq!(read(&format!("{header}\n0.25,0.125,9")).unwrap().points, [[0.125, 9.0, 0.25]], "{header}");
    }
    let set = read("lat_accel,long_accel,gps_lat,gps_lon,alt_error\n1,2,0.25,0.125,9").unwrap();
    assert_eq!((set.points, set.scalars.len()), (vec![[0.125, 0.0, 0.25]], 3));
    assert_refused(read("start_lat,start_lon,end_lat,end_lon\n1,2,3,4"), &["\"start_lon\"", "\"end_lon\""]);
}

#[test]
fn a_percentage_is_a_scalar() {
    assert_eq!(read("x;y;grade\n0;0;5%\n1;1;7,5 %").unwrap().channel("grade"), [5.0, 7.5]);
}

#[test]
fn a_last_row_of_totals_is_no_point() {
    let read = |text: &str| meshwright::formats::read_lines(text.as_bytes());
    assert_refused(read("name,x,y\na,1,2\nb,3,4\nTotal,4,6\n,,\n"), &["line 4", "\"Total\"", "sum up"]);
    assert_eq!(read("line,x,y\na,1,2\na,3,4\nmean,1,1\nmean,2,2").unwrap().offsets, [0, 2, 4]);
}

#[test]
fn degrees_may_have_signs_minutes_and_hemispheres() {
    for row in ["0.5°S,0.25°E", "0°30'00\"S,0°15'00\"E", "S 0° 30.0',E 0° 15'", "-0.5°,0.25°", "\"0,5 S\",\"0,25 E\""]
    {
        let set = read(&format!("lat,lon\n{row}\n9,9")).unwrap_or_else(|error| panic!("{row}: {error}"));
        assert_eq!(set.points, [[0.25, 0.0, -0.5], [9.0, 0.0, 9.0]], "{row}");
    }
    assert_refused(read("lat,lon\n7.66°E,45.98°N"), &["line 2", "45.98°N"]);
    assert_refused(read("lat,lon\n4558.8N,00739.6E"), &["line 2", "00739.6E"]);
}

#[test]
fn a_first_row_that_cannot_be_read_is_not_taken_for_units() {
    assert_refused(read("name,x,y\na,1m,2m\nb,3,4"), &["line 2", "1m"]);
}

#[test]
fn a_receivers_log_may_lack_heights_and_fixes() {
    let set = read("t,lat,lon,ele\n0,0,0,\n1,1,1,30\n2,2,2,\n3,,,\n4,4,4,50").unwrap();
    assert_eq!(set.points[..3], [[0.0, 30.0, 0.0], [1.0, 30.0, 1.0], [2.0, 30.0, 2.0]]);
    assert!(set.points[3][0].is_nan());
    assert_eq!(set.points[4], [4.0, 50.0, 4.0]);
    assert_refused(read("t,lat,lon\n0,1,1\n1,,2"), &["line 3", "\"lat\" is empty"]);
}

#[test]
fn heights_over_degrees_become_metres() {
    assert_eq!(read("lat,lon,Altitude (ft)\n0,0,1000").unwrap().points, [[0.0, 304.8, 0.0]]);
    assert_eq!(read("Easting (ft),Northing (ft),Elev (ft)\n0,0,1000").unwrap().points, [[0.0, 1000.0, 0.0]]);
}

#[test]
fn particles_and_timetables_are_parted_into_lines() {
    for name in ["particle", "shape_id", "trip_id"] {
        let set = read(&format!("{name},x,y\n0,0,0\n1,5,5\n0,1,1\n1,6,6")).unwrap();
        assert_eq!(set.offsets, [0, 2, 4], "{name}");
    }
    assert_eq!(read("track,particle,x,y\n0,0,0,0\n0,1,1,1").unwrap().offsets, [0, 2]);
}

#[test]
fn a_date_may_be_a_title_and_bars_may_part_plain_columns() {
    for text in ["Wall,,\n2024-05-01,,\nx,y,z\n1,2,3", "1.5.2024 08:30\nid;x;y;z\n0;1;2;3", "x|y|z\n1|2|3"] {
        assert_eq!(read(text).unwrap().points, [[1.0, 2.0, 3.0]], "{text}");
    }
}
