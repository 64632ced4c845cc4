use crate::{areas, assert_refused};
use meshwright::formats::{MwLineOptions, MwMapOptions, Source, read_lines, read_regions};
use meshwright_kit::samples::{dbf, shp, zip};
use meshwright_kit::{assert_near, corpus};

fn square(corner: f64, side: f64) -> [[f64; 3]; 5] {
    [[0.0, 0.0], [0.0, side], [side, side], [side, 0.0], [0.0, 0.0]].map(|[x, y]| [corner + x, corner + y, 7.0])
}

#[test]
fn the_corpus_countries_are_the_same_in_a_zip_and_in_a_sequence() {
    for name in ["naturalearth_lowres_shp.zip", "derived_countries.geojsonl"] {
        let Some(bytes) = corpus::read(&format!("maps/{name}")) else { return };
        let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
        assert!(set.names.len() == 177 && set.names.iter().any(|name| name == "Côte d'Ivoire"), "{name}");
        assert_near!(areas(&set).iter().sum::<f64>(), 21_496.991, 0.01, "in {name}");
    }
}

#[test]
fn winding_tells_holes_from_parts() {
    let mut hole = square(1.0, 1.0);
    hole.reverse();
    let bytes = shp(15, &[&[&square(0.0, 10.0), &hole, &square(5.0, 10.0)], &[]]);
    let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
    assert_eq!((areas(&set), set.points[0][1], set.skipped), (vec![174.0], 7.0, 1));
}

#[test]
fn names_are_in_the_encoding_that_the_cpg_gives() {
    let bytes = shp(3, &[&[&square(0.0, 1.0)]]);
    let name = |name: &[u8], cpg: &[u8]| {
        let set =
            Source { bytes: &bytes, dbf: &dbf(&[name]), cpg, ..Source::default() }.lines(&MwLineOptions::default());
        set.map(|mut set| set.names.remove(0))
    };
    assert_eq!(name("Côte".as_bytes(), b"").unwrap(), "Côte");
    assert_eq!(name(b"C\xf4te", b"88591").unwrap(), "Côte");
    assert_eq!(name(b"\xb1\xb1\xbe\xa9", b"936\r\n").unwrap(), "北京");
    assert_eq!(name(b"\xcc\xe8\xf0", b"ANSI 1251").unwrap(), "Мир");
    assert_refused(name(b"C\xf4te", b""), &["feature 0", "not UTF-8", ".cpg"]);
    assert_refused(name(b"Bogot\xe1", b""), &["not UTF-8"]);
    let short_table = Source { bytes: &bytes, dbf: &dbf(&[]), ..Source::default() };
    assert_refused(short_table.lines(&MwLineOptions::default()), &["0 rows", "1 shapes"]);
}

#[test]
fn a_zip_gives_the_layer_of_the_kind_that_is_asked_for() {
    let [roads, plots] = [3, 5].map(|kind| shp(kind, &[&[&square(0.0, 2.0)]]));
    let bytes = zip(&[
        ("__MACOSX/._a.shp", b"x"),
        ("t/roads.shp", &roads),
        ("t/plots.SHP", &plots),
        ("t/plots.DBF", &dbf(&[b"A"])),
    ]);
    let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
    assert_eq!((set.names, set.summary.objects), (vec!["A".into()], vec!["roads".into(), "plots".into()]));
    assert_eq!(read_lines(&bytes).unwrap().points.len(), 5);
}
