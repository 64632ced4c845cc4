use crate::assert_refused;
use meshwright::color::MwColor;
use meshwright::error::Result;
use meshwright::formats::{self, LineSet, RegionSet};
use meshwright_kit::Rng;

const LINES: &str = "1.5 0 2.25 255 0 10\n-3 0.5 100 1 2 3\n===\n4 5 6 7 8 9\n7.125 8 9 0 0 0\n";
const REGIONS: &str = "4\n1.5,0,2.25\n-3,0.5,100\n4,5,6\n1.5,0,2.25\n4\n0,0,0\n1,0,0\n0,0,1\n0,0,0\n";

fn lines(text: &str) -> Result<LineSet> {
    formats::read_lines(text.as_bytes())
}

fn regions(text: &str) -> Result<RegionSet> {
    formats::read_regions(text.as_bytes(), &Default::default())
}

/// The same file, saved in other ways.
fn variants(clean: &str, separator: char) -> Vec<Vec<u8>> {
    let each_row = |change: &dyn Fn(&str) -> String| clean.lines().map(|row| change(row) + "\n").collect::<String>();
    let mut texts = vec![
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n  \n"),
        clean.replace('\n', " # note, 1 2\n# 3 4 5\n"),
        clean.replace('\n', ",,\n"),
        clean.replace("100", "1E+02").replace("0.5", "5e-1").replace('4', "+4").replace('-', "\u{2212}"),
        clean.trim_end().into(),
        each_row(&|row| if row == "===" { row.into() } else { format!("({row}),") }),
        format!("===\n{clean}===== end\n"),
        format!("Survey of 3 May 2024\nx,y,z\n{clean}"),
        each_row(&|row| format!("  {row}\t")),
        each_row(&|row| format!("\"{}\"", row.replace(separator, "\",\"").replace('.', ","))),
    ];
    texts.extend(["\t", "   ", ",", ", ", ";", " ; "].map(|other| clean.replace(separator, other)));
    texts.extend(
        ["\t", " ", ";", ", "].map(|other| clean.replace(separator, "|").replace('.', ",").replace('|', other)),
    );
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16, [b"H\xf6he\n", clean.as_bytes()].concat()]).collect()
}

#[test]
fn line_text_reads_the_same_however_it_is_saved() {
    let clean = lines(LINES).unwrap();
    assert_eq!(
        (clean.points[1], &clean.offsets[..], clean.colors[0]),
        ([-3.0, 0.5, 100.0], &[0, 2, 4][..], MwColor::hex(0xff00_0aff))
    );
    for bytes in variants(LINES, ' ') {
        assert_eq!(formats::read_lines(&bytes).unwrap(), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn region_text_reads_the_same_however_it_is_saved() {
    let clean = regions(REGIONS).unwrap();
    assert_eq!((clean.points[0], &clean.ring_offsets[..]), ([1.5, 0.0, 2.25], &[0, 3, 6][..]));
    let unclosed = "3\n1.5,0,2.25\n-3,0.5,100\n4,5,6\n3\n0,0,0\n1,0,0\n0,0,1\n";
    for bytes in variants(REGIONS, ',').into_iter().chain([unclosed.into()]) {
        assert_eq!(
            formats::read_regions(&bytes, &Default::default()).unwrap(),
            clean,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn long_files_read_as_their_rows_do_alone() {
    // Only rows with more text after them take the quick way.
    let padding = "# padding\n".repeat(9);
    for bytes in variants(LINES, ' ').into_iter().filter(|bytes| bytes[0] != 0xff) {
        assert_eq!(
            formats::read_lines(&[&bytes, b"\n".as_slice(), padding.as_bytes()].concat()).unwrap(),
            lines(LINES).unwrap()
        );
    }
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        let row: String =
            (0..rng.usize(5..14)).map(|_| char::from(*rng.choice(b"0123456789.-e,;   \t").unwrap())).collect();
        let read = |text: String| lines(&text).map_err(|error| error.to_string());
        for first in ["1 2 3", "1,2,3", "1;2;3"] {
            assert_eq!(read(format!("{first}\n{row}\n{padding}")), read(format!("{first}\n{row}\n")), "{row}");
        }
    }
}

#[test]
fn colours_and_alpha_are_optional_on_each_row() {
    assert_eq!(lines("0 0 0\n1 1 1 1 2 3 4\nnan 2 2\n").unwrap().colors, [!0, 0x0102_0304, !0].map(MwColor::hex));
    assert!(
        lines("0 0 0\n").unwrap().colors.is_empty()
            && lines("").unwrap().points.is_empty()
            && regions("\n").unwrap().points.is_empty()
    );
}

#[test]
fn decimal_commas_between_commas_are_read_only_where_there_is_one_reading() {
    for (row, point) in
        [("1,5,0,5,2,25", [1.5, 0.5, 2.25]), ("1,5,-2,-3", [1.5, -2.0, -3.0]), ("7,1,05,3", [7.0, 1.05, 3.0])]
    {
        assert_eq!(regions(&format!("1\n{row}\n")).unwrap().points, [point]);
    }
    assert_refused(regions("1\n1,5,0,2,25\n"), &["line 2", "decimal comma"]);
}

#[test]
fn no_row_is_dropped_in_silence() {
    assert_refused(lines("1.0 2.x 3\n4 5 6\n"), &["line 1", "2.x"]);
    assert_refused(lines("l.0 2 3\n4 5 6\n"), &["line 1", "l.0"]);
    assert_refused(lines("#N/A,2,3\n4,5,6\n"), &["line 1", "#N/A"]);
    assert_refused(lines("about 1 2 3\n4 5 6\n"), &["line 1", "about"]);
    assert_refused(lines("(1) 2 3\n"), &["line 1", "(1)"]);
    assert_refused(lines("1 2 3\nwords\n"), &["line 2", "words"]);
    assert_refused(lines("1 2 3\r\n\r\n4 5\r\n"), &["line 3", "2 numbers"]);
    assert_refused(lines("1;;3;4\n"), &["line 1", "field 2 is empty"]);
    assert_refused(lines("1,5,2,3\n"), &["line 1", "Decimal commas"]);
    assert_refused(lines("1 2 3 0.5 0.5 2\n"), &["line 1", "0 to 255"]);
    assert_refused(lines("1 2 3 256 0 0\n"), &["line 1", "0 to 255"]);
    assert_refused(regions("z,y,x\n1\n1,2,3\n"), &["columns"]);
    assert_refused(lines("only\nwords\n"), &["line 1", "none follows"]);
    assert_refused(regions("3\n0,0,0\n1,1,1\n"), &["line 1", "has 2 points"]);
    assert_refused(regions("1\n0,0,0\n1,1,1\n"), &["line 3", "number of points"]);
    assert_refused(regions("1\n0,1e99,0\n"), &["line 2", "finite"]);
    assert_refused(regions("4000000000\n"), &["line 1", "has 0 points"]);
}

#[test]
fn region_text_is_written_with_no_loss() {
    let rng = &mut Rng::with_seed(1);
    let mut number = || f32::from_bits(rng.u32(..1e12_f32.to_bits()) | rng.u32(..2) << 31);
    let points: Vec<_> = (0..3000).map(|at| [number(), number(), at as f32 / 100.0]).collect();
    let set = regions(&formats::write_region_text(&points, &[0, 1, 1, 3000]).unwrap()).unwrap();
    assert_eq!((set.points, set.ring_offsets), (points, vec![0, 1, 1, 3000]));
}
