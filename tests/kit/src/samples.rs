//! A small file of each format, and the writers that make them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use std::io::Write;

/// A track of two segments, and a route.
pub const GPX: &str = r#"<?xml version="1.0" encoding="UTF-8"?><gpx><wpt lat="9" lon="9"/>
<trk><name>Côte</name><trkseg>
<trkpt lat="2" lon="1"><time>2024-02-29T23:59:00Z</time></trkpt>
<trkpt lat="4" lon="3"><ele>30</ele><time>2024-03-01T02:00:30.5+02:00</time>
<extensions><x:hr xmlns:x="urn:x">130</x:hr></extensions></trkpt></trkseg>
<trkseg><trkpt lat="6" lon="5"/></trkseg></trk>
<rte><name>Back</name><rtept lat="6" lon="5"/><rtept lat="2" lon="1"/></rte></gpx>"#;

/// One line from (10, 20, 30) to (1, 2, 3), in LPS.
pub const VTP: &str = r#"<VTKFile type="PolyData"><PolyData>
<FieldData><Array type="String" Name="SPACE" format="ascii">76 80 83 0</Array></FieldData>
<Piece NumberOfPoints="2" NumberOfLines="1">
<PointData><DataArray type="Float32" Name="fa" format="ascii">0.5 1</DataArray></PointData>
<Points><DataArray type="Float32" NumberOfComponents="3" format="ascii">10 20 30 1 2 3</DataArray></Points>
<Lines><DataArray type="Int32" Name="connectivity" format="ascii">0 1</DataArray>
<DataArray type="Int32" Name="offsets" format="ascii">2</DataArray></Lines></Piece></PolyData></VTKFile>"#;

/// How to write [`vtp`].
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "these are VTK's own choices")]
pub struct VtpEncoding {
    pub is_appended: bool,
    pub is_raw: bool,
    pub is_compressed: bool,
    pub is_big_endian: bool,
    pub has_long_sizes: bool,
}

impl VtpEncoding {
    fn ordered(self, little_endian: &[u8]) -> Vec<u8> {
        if self.is_big_endian { little_endian.iter().rev().copied().collect() } else { little_endian.into() }
    }

    fn array(self, words: &[u32]) -> Vec<u8> {
        const BLOCK: usize = 16;
        let data: Vec<u8> = words.iter().flat_map(|word| self.ordered(&word.to_le_bytes())).collect();
        let width = if self.has_long_sizes { 8 } else { 4 };
        let size = |size: usize| self.ordered(&(size as u64).to_le_bytes()[..width]);
        let text = |bytes: Vec<u8>| if self.is_appended && self.is_raw { bytes } else { STANDARD.encode(bytes).into() };
        if !self.is_compressed {
            return text([size(data.len()), data].concat());
        }
        let blocks: Vec<Vec<u8>> = data.chunks(BLOCK).map(zlib).collect();
        let sizes = [blocks.len(), BLOCK, data.len() % BLOCK].into_iter().chain(blocks.iter().map(Vec::len));
        [text(sizes.flat_map(size).collect()), text(blocks.concat())].concat()
    }
}

/// The line of [`VTP`], with binary arrays.
pub fn vtp(encoding: VtpEncoding) -> Vec<u8> {
    let mut appended = Vec::new();
    let mut array = |attributes: &str, words: &[u32]| {
        let bytes = encoding.array(words);
        if !encoding.is_appended {
            return format!(
                "<DataArray {attributes} format='binary'>\n{}\n</DataArray>",
                String::from_utf8_lossy(&bytes)
            );
        }
        appended.extend(&bytes);
        format!("<DataArray {attributes} format='appended' offset='{}'/>", appended.len() - bytes.len())
    };
    let markup = format!(
        "<VTKFile type='PolyData' byte_order='{}' header_type='{}' compressor='{}'><PolyData>\
         <Piece NumberOfPoints='2' NumberOfLines='1'><Points>{}</Points><Lines>{}{}</Lines></Piece></PolyData>\
         <AppendedData encoding='{}'>\n_",
        if encoding.is_big_endian { "BigEndian" } else { "LittleEndian" },
        if encoding.has_long_sizes { "UInt64" } else { "UInt32" },
        if encoding.is_compressed { "vtkZLibDataCompressor" } else { "" },
        array("type='Float32' NumberOfComponents='3'", &[10.0, 20.0, 30.0, 1.0, 2.0, 3.0].map(f32::to_bits)),
        array("type='Int32' Name='connectivity'", &[0, 1]),
        array("type='Int32' Name='offsets'", &[2]),
        if encoding.is_raw { "raw" } else { "base64" },
    );
    [markup.as_bytes(), &appended, b"\n</AppendedData></VTKFile>"].concat()
}

/// A line of two points, with arrays of strings, bits and floats.
pub fn binary_vtk() -> Vec<u8> {
    let parts: [&[u8]; 7] = [
        b"# vtk DataFile Version 4.2\n\nBINARY\nDATASET POLYDATA\nPOINTS 2 float\n",
        &[0_f32, 0.0, 0.0, 1.0, 2.0, 3.0].map(f32::to_be_bytes).concat(),
        b"\nLINES 1 3\n",
        &[2, 0, 1].map(i32::to_be_bytes).concat(),
        b"\nPOINT_DATA 2\nFIELD f 3\ntag 1 2 string\n\xc2a\n\x80\x01b\nflag 1 2 bit\n\x80\nspeed 1 2 float\n",
        &[3_f32, 4.0].map(f32::to_be_bytes).concat(),
        b"\n",
    ];
    parts.concat()
}

/// Two lines in half floats, with no end to their offsets.
pub fn trx() -> Vec<u8> {
    zip(&[
        ("header.json", br#"{"NB_VERTICES": 3, "NB_STREAMLINES": 2}"#),
        (
            "positions.3.float16",
            &[0x3c00, 0xc000, 0x3800, 0, 0, 0, 0x7bff, 0x3c00, 0x3c00].map(u16::to_le_bytes).concat(),
        ),
        ("offsets.uint64", &[0, 2].map(u64::to_le_bytes).concat()),
        ("dpv/fa.float32", &[0.25, 0.5, 1.0].map(f32::to_le_bytes).concat()),
        ("dps/bundle.uint8", &[7, 9]),
        ("groups/left.uint32", &[0; 4]),
    ])
}

/// A `.shp` whose shapes are all of one type, and are each a list of parts.
pub fn shp(kind: i32, shapes: &[&[&[[f64; 3]]]]) -> Vec<u8> {
    let mut records = Vec::new();
    for (parts, number) in shapes.iter().zip(1..) {
        let points = parts.concat();
        let mut record = [&kind.to_le_bytes()[..], &[0; 32]].concat();
        let starts = (0..parts.len()).map(|part| parts[..part].concat().len());
        record.extend(
            [parts.len(), points.len()].into_iter().chain(starts).flat_map(|count| (count as i32).to_le_bytes()),
        );
        record.extend(points.iter().flat_map(|point| &point[..2]).flat_map(|number| number.to_le_bytes()));
        if kind > 10 {
            record.extend([0.0; 2].into_iter().chain(points.iter().map(|point| point[2])).flat_map(f64::to_le_bytes));
        }
        records.extend([number, record.len() as i32 / 2].map(i32::to_be_bytes).concat());
        records.extend(record);
    }
    let words = 50 + records.len() as i32 / 2;
    let start = [9994, 0, 0, 0, 0, 0, words].map(i32::to_be_bytes).concat();
    [start, [1000, kind].map(i32::to_le_bytes).concat(), vec![0; 64], records].concat()
}

/// A `.dbf` with one column of text, `NAME`.
pub fn dbf(names: &[&[u8]]) -> Vec<u8> {
    const WIDTH: u8 = 12;
    let mut bytes = vec![3, 0, 0, 0, names.len() as u8, 0, 0, 0, 65, 0, 1 + WIDTH];
    bytes.resize(32, 0);
    bytes.extend(b"NAME\0\0\0\0\0\0\0C\0\0\0\0".iter().chain(&[WIDTH]).chain(&[0; 15]).chain(b"\r"));
    for name in names {
        bytes.extend(b" ".iter().chain(*name).copied().chain(std::iter::repeat(b' ')).take(1 + usize::from(WIDTH)));
    }
    bytes
}

/// An image of RGBA pixels, with the top row first.
pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// A zip of files, each packed by Deflate.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(path, contents) in files {
        let file = archive.new_file(path).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// One member of a gzip file.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Files that read, each with its name in [`crate::files::FORMATS`].
pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let triangle = shp(15, &[&[&[[0.0, 0.0, 1.0], [0.0, 2.0, 1.0], [2.0, 0.0, 1.0], [0.0, 0.0, 1.0]]]]);
    let geojson =
        br#"{"type":"MultiPolygon","coordinates":[[[[179,0],[179,2,5,6],[-179,1]]],[[[178,0],[180,1],[178,2]]]]}"#;
    let topojson = br#"{"type":"Topology","transform":{"scale":[1,1],"translate":[0,0]},"arcs":[[[0,0],[0,2],[2,-2]]],
        "objects":{"a":{"type":"Polygon","arcs":[[-1]]},"b":{"type":"LineString","arcs":[0]}}}"#;
    let svg = br##"<svg viewBox="0 0 9 9"><style>.a{fill:url(#b)}</style>
        <linearGradient id="b"><stop offset="1" stop-color="red"/></linearGradient><g id="g" transform="rotate(9)">
        <path class="a" d="M0 0h4q1 1 0 3a2 2 0 0 1-3 0z"/><circle r="2" fill="none"/></g><use href="#g" x="5"/></svg>"##;
    let pixels: Vec<_> = b"aabbacbbaaab".iter().map(|&letter| [letter, 0, 0, 255]).collect();
    let packed = VtpEncoding { is_appended: true, is_raw: true, is_compressed: true, ..VtpEncoding::default() };
    vec![
        ("line-text", b"Title\n\"0,5\",0,1,#FF0000\n4 5 6\n===\n1 2 3 0.5 1 0\n".into()),
        (
            "table",
            b"line,x,y,z,color,note,speed\na,0,0,0,red,\"x,\ny\",1\nb,1,2,3,,,\"1,5\"\na,4,5,6,#00ff00,z,\n".into(),
        ),
        ("region-text", b"3\n0,0,0\n1,5,0,5,2,25\n0,0,1\n".into()),
        ("geojson", geojson.into()),
        ("geojson-sequence", [b"\x1e", &geojson[..], b"\n\x1e", geojson, b"\n"].concat()),
        ("topojson", topojson.into()),
        ("zip", zip(&[("a.shp", &triangle), ("a.dbf", &dbf(&[b"Wedge"]))])),
        ("shapefile", triangle),
        ("svg", svg.into()),
        ("bitmap", png(4, &pixels)),
        ("gpx", GPX.into()),
        ("vtk", binary_vtk()),
        ("vtp", VTP.into()),
        ("vtp", vtp(packed)),
        ("vtp", vtp(VtpEncoding::default())),
        ("trx", trx()),
        ("gzip", gzip(geojson)),
    ]
}
