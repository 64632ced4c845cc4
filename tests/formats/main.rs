//! The readers, on files as people save them and on broken ones.

mod archives;
mod bitmaps;
mod fields;
mod geojson;
mod maps;
mod progress;
mod shapefiles;
mod svg;
mod tables;
mod text;
mod tracks;
mod vtk;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: meshwright::error::Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// The area that a region fills by the default rule.
fn areas(set: &meshwright::formats::RegionSet) -> Vec<f64> {
    use meshwright::polygon::triangulate::{Filler, Goal, Rule};
    let filler = &mut Filler::default();
    let mut area_of = |rings: &[u32]| {
        filler.clear();
        for ends in set.ring_offsets[rings[0] as usize..=rings[1] as usize].windows(2) {
            let ring = &set.points[ends[0] as usize..ends[1] as usize];
            filler.add_ring(ring.iter().map(|&[x, _, z]| glam::Vec2::new(x, z)));
        }
        filler.run(Rule::EvenOdd, Goal::Triangles).unwrap();
        let corners = |triangle: &[u32; 3]| triangle.map(|corner| filler.points[corner as usize].as_dvec2());
        -filler.triangles.iter().map(|triangle| meshwright::polygon::signed_area(corners(triangle))).sum::<f64>()
    };
    set.region_offsets.windows(2).map(&mut area_of).collect()
}

/// The length of all the lines.
fn length(set: &meshwright::formats::LineSet) -> f64 {
    let legs = set.offsets.windows(2).flat_map(|ends| set.points[ends[0] as usize..ends[1] as usize].windows(2));
    legs.map(|leg| f64::from(glam::Vec3::from(leg[0]).distance(leg[1].into()))).sum()
}
