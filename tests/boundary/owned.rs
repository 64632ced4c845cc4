//! A mesh that Rust code builds from several shapes at once.

use meshwright::error::Result;
use meshwright::generators::radar::{self, MwRadarStyle, Radar};
use meshwright::generators::streamlines::{self, Lines};
use meshwright::mesh::{MwTopology, OwnedMesh, Writer};

fn chart(writer: &mut Writer) -> Result {
    radar::build(&mut radar::Scratch::default(), &Radar::new(&[1.0; 5], &MwRadarStyle::default()), writer)
}

fn hairline(writer: &mut Writer) -> Result {
    let lines = Lines { points: &[[0.0; 3], [1.0; 3]], offsets: &[0, 2], ..Lines::default() };
    streamlines::build(&mut streamlines::Scratch::default(), &lines, writer)
}

fn both(first: fn(&mut Writer) -> Result, second: fn(&mut Writer) -> Result) -> Result<OwnedMesh> {
    OwnedMesh::build(|writer| first(writer).and_then(|()| second(writer)))
}

#[test]
fn one_build_cannot_mix_lines_and_triangles() {
    for mixed in [both(chart, hairline), both(hairline, chart)] {
        assert_eq!(mixed.unwrap_err().to_string(), "lines and triangles cannot share a mesh");
    }
    assert_eq!(both(hairline, hairline).unwrap().header.topology, MwTopology::Lines);
    assert_eq!(both(chart, chart).unwrap().header.topology, MwTopology::Triangles);
}
