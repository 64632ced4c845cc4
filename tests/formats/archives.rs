//! Archives, files that are not read, and files that are cut short or would unpack past the limits.

use crate::assert_refused;
use meshwright::error::MwStatus;
use meshwright::formats::{MwMapOptions, read_lines, read_regions};
use meshwright_kit::{Rng, bombs, files, samples, seeds};

/// The points of both kinds that a file gives, or `None` if it is refused as both.
fn points(bytes: &[u8]) -> Option<usize> {
    let of_regions = read_regions(bytes, &MwMapOptions::default()).map(|set| set.points.len());
    [of_regions.ok(), read_lines(bytes).ok().map(|set| set.points.len())].into_iter().flatten().reduce(|a, b| a + b)
}

#[test]
fn gzip_goes_round_any_format() {
    for (format, bytes) in samples::all() {
        assert!(points(&bytes) > Some(0), "{format}");
        assert_eq!(points(&samples::gzip(&bytes)), points(&bytes), "{format}");
    }
    let two_members = [samples::gzip(b"0 0 0\n1 1 1\n"), samples::gzip(b"2 2 2\n")].concat();
    assert_eq!(points(&two_members), Some(3));
    assert_eq!(points(&samples::zip(&[("licence.txt", b"Free"), ("run/a.gpx", samples::GPX.as_bytes())])), Some(5));
}

#[test]
fn a_file_cut_at_any_byte_is_refused_or_sound() {
    for (format, bytes) in samples::all() {
        // Plain text has no end mark, and the last bytes of some others hold no data.
        let may_stop_short = matches!(format, "line-text" | "table" | "region-text" | "geojson-sequence" | "vtk");
        for cut in 16..bytes.len() {
            files::verify(format, &bytes[..cut]);
            let found = points(&bytes[..cut]);
            assert!(may_stop_short || found.is_none() || found == points(&bytes), "{format} cut at {cut}");
        }
    }
}

#[test]
fn a_file_with_changed_bytes_is_refused_or_sound() {
    let samples = samples::all();
    for seed in seeds(4000) {
        let rng = &mut Rng::with_seed(seed);
        let (format, mut bytes) = samples[rng.usize(..samples.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() { bytes[rng.usize(..bytes.len())] } else { rng.u8(..) };
        }
        files::verify(format, &bytes);
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let files: [(&[u8], &str); 10] = [
        (b"<?xml version=\"1.0\"?>\n<kml xmlns=\"http://www.opengis.net/kml/2.2\"><Document/></kml>", "KML"),
        (&samples::zip(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]), ".xlsx"),
        (&samples::zip(&[("doc.kml", b"")]), ".kmz"),
        (b"SQLite format 3\0\x10\0", "GeoPackage"),
        (b"BM\x36\0\x03\0", "BMP"),
        (b"<!DOCTYPE html><html><br>", "web page"),
        (b"POLYGON ((0 0, 1 0, 0 1))", "WKT"),
        (b"WKT,name\n\"LINESTRING (0 0,1 1)\",a", "WKT"),
        (b"{\"points\": []}", "JSON"),
        (b"\x07\x01\0\0", "binary"),
    ];
    for (bytes, name) in files {
        assert_refused(read_lines(bytes), &[name, "Meshwright reads GeoJSON"]);
        assert_refused(read_regions(bytes, &MwMapOptions::default()), &[name, "Meshwright reads GeoJSON"]);
    }
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let zip = bombs::zip_that_claims(2_000_000_000);
    let png = bombs::png_that_claims(100_000);

    let arc = vec!["[0,0]"; 4000].join(",");
    let uses = vec!["0"; 4000].join(",");
    let topojson =
        format!(r#"{{"type":"Topology","arcs":[[{arc}]],"objects":{{"a":{{"type":"Polygon","arcs":[[{uses}]]}}}}}}"#);
    let doubling = |level: usize| format!("<g id='g{}'><use href='#g{level}'/><use href='#g{level}'/></g>", level + 1);
    let svg = format!("<svg><circle id='g0' r='1'/>{}</svg>", (0..28).map(doubling).collect::<String>());
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]><svg>&a;</svg>", "x".repeat(1000));
    let deep = format!("<svg>{}</svg>", "<g a='/>'><!-- </g> -->".repeat(100_000));
    let mut nested = b"0 0 0".to_vec();
    (0..4).for_each(|_| nested = samples::gzip(&nested));

    let gzip = samples::gzip(&vec![0; 1 << 20]).repeat(2000);
    for bytes in [samples::gzip(&gzip), zip, png, topojson.into(), svg.into(), entity.into(), deep.into(), nested] {
        let error = read_regions(&bytes, &MwMapOptions::default()).map(drop).unwrap_err();
        assert_eq!(error.status(), MwStatus::LimitExceeded, "{error}");
    }
}

#[test]
fn an_archive_that_fits_only_until_it_is_parsed_is_refused() {
    for (name, make) in bombs::WHEN_PARSED {
        let error = read_lines(&make(16)).map(drop).unwrap_err();
        assert_eq!(error.status(), MwStatus::LimitExceeded, "{name}: {error}");
    }
}

#[test]
fn a_png_too_short_for_its_pixels_takes_no_memory() {
    let claim = bombs::png_that_claims(8192);
    assert_refused(read_regions(&claim, &MwMapOptions::default()), &["cut short of its 8192 by 8192"]);
}

#[test]
fn every_fuzz_subject_is_cut_at_every_byte() {
    // These two are cut in `tracks.rs`.
    let mut cut = vec!["tck", "trk"];
    cut.extend(samples::all().iter().map(|&(format, _)| format));
    for (format, _) in files::FORMATS {
        assert!(cut.contains(&format), "{format} has no sample");
    }
}
