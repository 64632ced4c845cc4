//! The one mesh checker, and measures to compare with closed forms.

use glam::{DVec2, DVec3, Vec2, Vec3};
use meshwright::mesh::{MwTopology, OwnedMesh};
use std::collections::BTreeMap;

/// Asserts finite values, indices in range, exact bounds, unit normals, and winding that agrees with the normals.
#[track_caller]
pub fn check(mesh: &OwnedMesh) {
    check_values(mesh);
    if mesh.header.topology == MwTopology::Triangles {
        check_facing(mesh, false);
    }
}

/// The same for a mesh of which some parts are draped. Those take the ground's smooth normals, which can lean away from
/// a cliff, so it is enough that a face which is shaded as partly up winds that way when seen from above.
#[track_caller]
pub fn check_partly_draped(mesh: &OwnedMesh) {
    check_values(mesh);
    check_facing(mesh, true);
}

/// The same, but a face that is shaded as partly up or down need only wind that way when seen from above.
#[track_caller]
pub fn check_in_plan(mut mesh: OwnedMesh) {
    check_values(&mesh);
    for normal in mesh.normals.iter_mut().filter(|normal| normal[1] != 0.0) {
        *normal = [0.0, normal[1].signum(), 0.0];
    }
    check_facing(&mesh, false);
}

/// All of `check` but the winding.
#[track_caller]
pub fn check_values(mesh: &OwnedMesh) {
    let floats = [mesh.positions.as_flattened(), mesh.normals.as_flattened(), mesh.tangents.as_flattened()];
    let uvs = [mesh.uvs.as_flattened(), mesh.uv1.as_flattened(), mesh.uv2.as_flattened()];
    assert!(floats.into_iter().chain(uvs).flatten().all(|value| value.is_finite()), "a value is not finite");
    assert!(mesh.indices.iter().all(|&index| (index as usize) < mesh.positions.len()), "an index is out of range");
    assert_eq!(mesh.indices.len() % mesh.primitive_size(), 0);
    let points = || mesh.positions.iter().map(|&point| Vec3::from(point));
    let (min, max) = (points().reduce(Vec3::min).unwrap_or_default(), points().reduce(Vec3::max).unwrap_or_default());
    assert_eq!((mesh.header.bounds_min, mesh.header.bounds_max), (min.into(), max.into()), "the bounds are not exact");
    if mesh.header.topology == MwTopology::Lines {
        return;
    }
    for (&normal, tangent) in mesh.normals.iter().zip(&mesh.tangents) {
        let (normal, along) = (Vec3::from(normal), Vec3::from_slice(tangent));
        assert!((normal.length() - 1.0).abs() < 1e-3, "the normal {normal} is not of unit length");
        assert!(
            (along.length() - 1.0).abs() < 1e-3 && tangent[3].abs() == 1.0,
            "the tangent {tangent:?} is not a unit"
        );
        assert!(normal.dot(along).abs() < 1e-2, "the tangent {along} is not square to the normal {normal}");
    }
}

#[track_caller]
fn check_facing(mesh: &OwnedMesh, may_be_draped: bool) {
    let (min, max) = (Vec3::from(mesh.header.bounds_min), Vec3::from(mesh.header.bounds_max));
    // Rounding may flip a triangle that is thinner than a few units in the last place.
    let rounding = f64::from(min.abs().max(max.abs()).max_element()) * 1e-6 + 1e-30;
    for (corners, [a, b, c]) in mesh.indices.chunks(3).zip(triangles(mesh)) {
        // Half of a warped quad leans away from the normals at its far corners, but never from all three.
        let normals = corners.iter().map(|&corner| Vec3::from(mesh.normals[corner as usize]).as_dvec3());
        let is_top = may_be_draped && normals.clone().all(|normal| normal.y > 0.0);
        let (facing, normal) = normals
            .chain(is_top.then_some(DVec3::Y))
            .map(|normal| ((b - a).cross(c - a).dot(normal), normal))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        assert!(
            facing >= -rounding * (a.distance(b) + a.distance(c) + rounding),
            "{a} {b} {c} faces away from {normal}"
        );
    }
}

/// The corners of each triangle.
pub fn triangles(mesh: &OwnedMesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.indices
        .as_chunks()
        .0
        .iter()
        .map(|corners| corners.map(|at| Vec3::from(mesh.positions[at as usize]).as_dvec3()))
}

/// The area of the triangles whose first vertex passes a test.
pub fn area_where(mesh: &OwnedMesh, test: impl Fn(usize) -> bool) -> f64 {
    let chosen = mesh.indices.chunks(3).zip(triangles(mesh)).filter(|(corners, _)| test(corners[0] as usize));
    chosen.map(|(_, [a, b, c])| (b - a).cross(c - a).length() / 2.0).sum()
}

/// The area of all the triangles.
pub fn area(mesh: &OwnedMesh) -> f64 {
    area_where(mesh, |_| true)
}

/// The area, weighted by opacity.
pub fn ink(mesh: &OwnedMesh) -> f64 {
    let alpha = |corners: &[u32]| corners.iter().map(|&at| f64::from(mesh.colors[at as usize].a)).sum::<f64>() / 765.0;
    let weighted = |(corners, [a, b, c]): (&[u32], [DVec3; 3])| alpha(corners) * (b - a).cross(c - a).length() / 2.0;
    mesh.indices.chunks(3).zip(triangles(mesh)).map(weighted).sum()
}

/// The volume inside a closed mesh. It is negative for one that is inside out.
pub fn volume(mesh: &OwnedMesh) -> f64 {
    triangles(mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// Whether, with equal positions welded, every edge has a twin that runs the other way.
pub fn is_watertight(mesh: &OwnedMesh) -> bool {
    let mut balance = BTreeMap::new();
    for corners in triangles(mesh) {
        let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f64::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balance.values().all(|&count| count == 0)
}

/// The triangles that cover a point, as seen along Z, with the point's weight on each corner.
pub fn covering(mesh: &OwnedMesh, point: DVec2) -> Vec<[(usize, f64); 3]> {
    let cover = |(corners, [a, b, c]): (&[u32], [DVec3; 3])| {
        let weights = barycentric([a, b, c].map(DVec3::truncate), point)?;
        Some([0, 1, 2].map(|at| (corners[at] as usize, weights[at])))
    };
    mesh.indices.chunks(3).zip(triangles(mesh)).filter_map(cover).collect()
}

/// A point's weights on the corners, if it is strictly inside a clockwise triangle.
pub fn barycentric([a, b, c]: [DVec2; 3], point: DVec2) -> Option<[f64; 3]> {
    let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| (point - from).perp_dot(to - from));
    weights.iter().all(|&weight| weight > 0.0).then(|| weights.map(|weight| weight / weights.iter().sum::<f64>()))
}

/// Each edge of some rings.
pub fn edges(rings: &[Vec<Vec2>]) -> impl Iterator<Item = (DVec2, DVec2)> {
    rings
        .iter()
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        .map(|(a, b)| (a.as_dvec2(), b.as_dvec2()))
}

/// How many times the rings wind clockwise round a point.
pub fn winding(rings: &[Vec<Vec2>], point: DVec2) -> i32 {
    let crosses = |(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x
    };
    edges(rings).filter(crosses).map(|(a, b)| if a.y > b.y { 1 } else { -1 }).sum()
}

/// The distance from a point to the nearest edge.
pub fn distance(rings: &[Vec<Vec2>], point: DVec2) -> f64 {
    let to_edge = |(a, b): (DVec2, DVec2)| {
        let t = ((point - a).dot(b - a) / (b - a).length_squared().max(1e-300)).clamp(0.0, 1.0);
        point.distance(a.lerp(b, t))
    };
    edges(rings).map(to_edge).fold(f64::INFINITY, f64::min)
}
