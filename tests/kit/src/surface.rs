//! How far a mesh lies from the surface that it should show.
//!
//! This is the Hausdorff distance, measured by sampling each surface and searching the other, as in Cignoni, Rocchini
//! and Scopigno's Metro. Both directions matter: a mesh with a hole strays nowhere, and one with a spike misses nothing.

use crate::check;
use glam::DVec3;
use meshwright::mesh::OwnedMesh;
use rstar::{AABB, PointDistance, RTree, RTreeObject};

/// A mesh's triangle is sampled on a grid with this many steps along each edge, which holds its centre and midpoints.
const MESH_STEPS: u32 = 6;

/// Triangles that can be searched for the nearest.
pub struct Surface {
    triangles: RTree<Triangle>,
    /// The steps along each edge at which a triangle is sampled.
    steps: u32,
}

/// The point of one surface that is farthest from another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Farthest {
    /// How far it is. It is infinite if the other surface is empty.
    pub distance: f64,
    /// Where it is.
    pub at: DVec3,
}

/// How a mesh differs from its ideal surface.
#[derive(Clone, Copy, Debug)]
pub struct Deviation {
    /// The point of the mesh that is farthest from the ideal: a spike, a chord or a warped face.
    pub stray: Farthest,
    /// The point of the ideal that is farthest from the mesh: a gap or a cut corner.
    pub missed: Farthest,
}

impl Deviation {
    /// The greater of the two distances.
    pub fn distance(&self) -> f64 {
        self.stray.distance.max(self.missed.distance)
    }
}

impl Surface {
    /// The triangles of a mesh.
    pub fn of_mesh(mesh: &OwnedMesh) -> Self {
        Self { triangles: RTree::bulk_load(check::triangles(mesh).map(Triangle).collect()), steps: MESH_STEPS }
    }

    /// A surface through rows of points, all of one length. They must be dense, for only they are sampled.
    pub fn of_rows(rows: &[Vec<DVec3>]) -> Self {
        let mut triangles = Vec::new();
        for pair in rows.windows(2) {
            for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
                triangles.push(Triangle([near[0], near[1], far[1]]));
                triangles.push(Triangle([near[0], far[1], far[0]]));
            }
        }
        Self { triangles: RTree::bulk_load(triangles), steps: 1 }
    }

    /// The distance from a point to the surface.
    pub fn distance(&self, point: DVec3) -> f64 {
        let nearest = self.triangles.nearest_neighbor(point.to_array());
        nearest.map_or(f64::INFINITY, |triangle| triangle.distance_2(&point.to_array()).sqrt())
    }

    /// Of the points of this surface that pass a test, the farthest from another surface.
    pub fn farthest_from(&self, other: &Self, is_judged: impl Fn(DVec3) -> bool) -> Farthest {
        let mut farthest = Farthest::default();
        let mut last_nearest: Option<&Triangle> = None;
        let samples = self.triangles.iter().flat_map(|triangle| triangle.samples(self.steps));
        for at in samples.filter(|&sample| is_judged(sample)) {
            let distance_to = |triangle: &Triangle| triangle.distance_2(&at.to_array()).sqrt();
            // Samples come in clusters, so the last answer often shows that this one sets no record.
            if last_nearest.is_some_and(|triangle| distance_to(triangle) <= farthest.distance) {
                continue;
            }
            last_nearest = other.triangles.nearest_neighbor(at.to_array());
            let distance = last_nearest.map_or(f64::INFINITY, distance_to);
            if distance > farthest.distance {
                farthest = Farthest { distance, at };
            }
        }
        farthest
    }

    /// How a mesh differs from this, its ideal surface.
    pub fn deviation(&self, mesh: &OwnedMesh) -> Deviation {
        self.deviation_where(mesh, |_| true)
    }

    /// The same, at only the points that pass a test, such as those away from a cap or a mitre.
    pub fn deviation_where(&self, mesh: &OwnedMesh, is_judged: impl Fn(DVec3) -> bool) -> Deviation {
        let drawn = Self::of_mesh(mesh);
        Deviation { stray: drawn.farthest_from(self, &is_judged), missed: self.farthest_from(&drawn, &is_judged) }
    }
}

struct Triangle([DVec3; 3]);

impl Triangle {
    fn samples(&self, steps: u32) -> impl Iterator<Item = DVec3> {
        let [a, b, c] = self.0;
        let point = move |i: u32, j: u32| a + ((b - a) * f64::from(i) + (c - a) * f64::from(j)) / f64::from(steps);
        (0..=steps).flat_map(move |i| (0..=steps - i).map(move |j| point(i, j)))
    }
}

impl RTreeObject for Triangle {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        let [a, b, c] = self.0;
        AABB::from_corners(a.min(b).min(c).into(), a.max(b).max(c).into())
    }
}

impl PointDistance for Triangle {
    fn distance_2(&self, point: &[f64; 3]) -> f64 {
        let point = DVec3::from(*point);
        let [a, b, c] = self.0;
        let edges = [(a, b), (b, c), (c, a)];
        let normal = (b - a).cross(c - a);
        let is_over_face = edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0);
        let to_edge = |(from, to): (DVec3, DVec3)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        let squared = if is_over_face {
            (point - a).dot(normal).powi(2) / normal.length_squared()
        } else {
            edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min)
        };
        // The tree's search relies on nothing being nearer than its box, even by a rounding error.
        squared.max(self.envelope().distance_2(&point.to_array()))
    }
}
