//! Judges a network's mesh by vertical rays, with no knowledge of how it was made.

use glam::{DVec2, DVec3, Vec3Swizzles};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::check::{barycentric, triangles};
use std::collections::BTreeMap;

/// The triangles of a mesh, in strips of x.
pub struct Rays {
    strips: BTreeMap<i64, Vec<[DVec3; 3]>>,
}

const STRIP_WIDTH: f64 = 2.0;

fn strip_of(x: f64) -> i64 {
    (x / STRIP_WIDTH).floor() as i64
}

impl Rays {
    pub fn new(mesh: &OwnedMesh) -> Self {
        let mut strips = BTreeMap::<_, Vec<_>>::new();
        for corners @ [a, b, c] in triangles(mesh).filter(|&[a, b, c]| (b - a).cross(c - a).y != 0.0) {
            (strip_of(a.min(b).min(c).x)..=strip_of(a.max(b).max(c).x))
                .for_each(|at| strips.entry(at).or_default().push(corners));
        }
        Self { strips }
    }

    /// The height of each face over a point, with 1 if it looks up and -1 if it looks down.
    pub fn hits(&self, point: DVec2) -> Vec<(f64, i32)> {
        // A point that is exactly on an edge would miss both of its triangles.
        let point = point + DVec2::new(1.234e-9, 2.718e-9);
        let hit = |&[a, b, c]: &[DVec3; 3]| {
            [([a, b, c], 1), ([a, c, b], -1)].into_iter().find_map(|(corners, sense)| {
                let weights = barycentric(corners.map(|corner| corner.xz()), point)?;
                Some(((0..3).map(|at| weights[at] * corners[at].y).sum(), sense))
            })
        };
        self.strips.get(&strip_of(point.x)).into_iter().flatten().filter_map(hit).collect()
    }

    /// How many solids hold a point.
    pub fn depth(&self, point: DVec3) -> i32 {
        self.hits(point.xz()).iter().filter(|hit| hit.0 > point.y).map(|hit| hit.1).sum()
    }
}

/// The area of the faces that do not have solid just behind them and air just in front: those that are inside the
/// solid, lie on another, or bound a hairline.
pub fn misplaced_area(mesh: &OwnedMesh) -> f64 {
    let rays = Rays::new(mesh);
    let misplaced = |[a, b, c]: [DVec3; 3]| {
        let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
        let middle = (a + b + c) / 3.0;
        let step = normal * 1e-6 * (1.0 + middle.abs().max_element()) / 4.0;
        if rays.depth(middle - step) == 1 && rays.depth(middle + step) == 0 { 0.0 } else { twice_area / 2.0 }
    };
    triangles(mesh).map(misplaced).sum()
}

/// With equal positions welded, the edges that have no twin.
fn open_edges(mesh: &OwnedMesh) -> Vec<[DVec3; 2]> {
    let mut edges = BTreeMap::new();
    let key = |corner: DVec3| (corner + 0.0).to_array().map(f64::to_bits);
    for [a, b, c] in triangles(mesh) {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            if edges.remove(&[key(to), key(from)]).is_none() {
                edges.insert([key(from), key(to)], [from, to]);
            }
        }
    }
    edges.into_values().collect()
}

/// The length of the open edges that have road on their outer side too: cracks, steps and overlaps.
pub fn crack_length(mesh: &OwnedMesh) -> f64 {
    let rays = Rays::new(mesh);
    let crack = |[from, to]: [DVec3; 2]| {
        let middle = (from + to) / 2.0;
        let (along, length) = (to - from).xz().normalize_and_length();
        let outside = middle.xz() + along.perp() * 1e-6 * (1.0 + middle.abs().max_element()) / 4.0;
        if rays.hits(outside).iter().any(|hit| (hit.0 - middle.y).abs() < 1.0) { length } else { 0.0 }
    };
    open_edges(mesh).into_iter().map(crack).sum()
}
