//! The edge of an area, as the triangulator returns it and takes it back.

use crate::polygon::triangulate::Filler;
use glam::Vec2;

/// Edges with the inside on their right. Each vertex carries a value of the caller's.
pub(super) struct Contour<T> {
    pub vertices: Vec<(Vec2, T)>,
    pub edges: Vec<[u32; 2]>,
}

impl<T> Default for Contour<T> {
    fn default() -> Self {
        Self { vertices: Vec::new(), edges: Vec::new() }
    }
}

impl<T: Copy> Contour<T> {
    /// Becomes the boundary that a filler has found. `values` has an entry for each of its points.
    pub fn read(&mut self, filler: &Filler, values: &[T], numbers: &mut Vec<u32>) {
        self.vertices.clear();
        self.edges.clear();
        renumber(&filler.boundary, filler.points.len(), numbers, &mut self.edges, |point| {
            self.vertices.push((filler.points[point], values[point]));
            self.vertices.len() - 1
        });
    }

    /// Adds its edges to a filler, and its values to those of the filler's points.
    pub fn add_to(&self, filler: &mut Filler, values: &mut Vec<T>, weight: i32) {
        let first = values.len() as u32;
        filler.points.extend(self.vertices.iter().map(|&(point, _)| point));
        values.extend(self.vertices.iter().map(|&(_, value)| value));
        self.edges.iter().for_each(|edge| filler.add_edge(edge.map(|point| first + point), weight));
    }
}

/// Adds a ring to a filler, and its values to those of the filler's points. The cross-sections of a join share their
/// inner end, so a point that repeats the one before is left out.
pub(super) fn add_ring<T>(corners: impl Iterator<Item = (Vec2, T)>, filler: &mut Filler, values: &mut Vec<T>) {
    let start = filler.points.len();
    let mut previous = Vec2::NAN;
    for (point, value) in corners {
        if point != previous {
            filler.points.push(point);
            values.push(value);
        }
        previous = point;
    }
    filler.join_in_ring(start);
}

/// Appends primitives under new numbers, which `keep` gives to each point on its first use.
pub(super) fn renumber<const N: usize>(
    primitives: &[[u32; N]],
    points: usize,
    numbers: &mut Vec<u32>,
    out: &mut Vec<[u32; N]>,
    mut keep: impl FnMut(usize) -> usize,
) {
    numbers.clear();
    numbers.resize(points, u32::MAX);
    for mut primitive in primitives.iter().copied() {
        for point in &mut primitive {
            let number = &mut numbers[*point as usize];
            if *number == u32::MAX {
                *number = keep(*point as usize) as u32;
            }
            *point = *number;
        }
        out.push(primitive);
    }
}
