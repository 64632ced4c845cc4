//! Stores triangles as patches: small meshes with their own vertices and a box.
//!
//! A frame copies the patches in view and skips the others, so a corner of Russia costs a corner. A patch's vertex
//! numbers fit in a byte, which also halves the memory of a stored fill.

use crate::archive::{Element, archived};
use crate::polygon::Bounds;
use glam::Vec2;
use std::ops::Range;

/// The most vertices in a patch. Fewer would cull more finely, and repeat more vertices.
const MOST_VERTICES: usize = 128;
const ABSENT: u8 = u8::MAX;

/// One patch, borrowed.
pub struct Patch<'a> {
    pub bounds: Bounds,
    /// Where its vertices are among all that are stored.
    pub vertices: Range<usize>,
    pub points: &'a [Vec2],
    pub indices: &'a [u8],
}

struct Entry {
    bounds: Bounds,
    /// The start and the end of its vertices, and of its indices.
    vertices: [u32; 2],
    indices: [u32; 2],
}

impl Element for Entry {
    type Bits = [[u32; 4]; 2];

    fn to_bits(&self) -> Self::Bits {
        [self.bounds.to_bits(), bytemuck::cast([self.vertices, self.indices])]
    }

    #[inline]
    fn from_bits([sides, ranges]: Self::Bits) -> Self {
        let [vertices, indices]: [[u32; 2]; 2] = bytemuck::cast(ranges);
        Self { bounds: Bounds::from_bits(sides), vertices, indices }
    }
}

#[derive(Default)]
pub struct Patches {
    entries: Vec<Entry>,
    points: Vec<Vec2>,
    indices: Vec<u8>,
}

archived!(Patches { entries, points, indices });

/// The memory for cutting a mesh into patches.
#[derive(Default)]
pub struct Cutter {
    /// The number of each of the mesh's vertices in the open patch, or `ABSENT`.
    places: Vec<u8>,
    /// For each vertex that was last stored, its number in the mesh.
    pub sources: Vec<u32>,
}

impl Patches {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.points.clear();
        self.indices.clear();
    }

    /// The numbers of all the patches.
    pub fn all(&self) -> Range<u32> {
        0..self.entries.len() as u32
    }

    /// Stores a mesh, and returns the numbers of its patches.
    pub fn add(&mut self, points: &[Vec2], triangles: &[[u32; 3]], cutter: &mut Cutter) -> Range<u32> {
        let first = self.entries.len() as u32;
        let Cutter { places, sources } = cutter;
        sources.clear();
        if triangles.is_empty() {
            return first..first;
        }
        reserve_sparingly(&mut self.indices, 3 * triangles.len());
        if points.len() <= MOST_VERTICES {
            sources.extend(0..points.len() as u32);
            self.indices.extend(triangles.as_flattened().iter().map(|&corner| corner as u8));
            self.close(points.iter().copied());
            return first..first + 1;
        }
        places.clear();
        places.resize(points.len(), ABSENT);
        let mut open = 0;
        for (number, triangle) in triangles.iter().enumerate() {
            for &corner in triangle {
                let place = &mut places[corner as usize];
                if *place == ABSENT {
                    *place = (sources.len() - open) as u8;
                    sources.push(corner);
                }
                self.indices.push(*place);
            }
            if sources.len() - open + 3 > MOST_VERTICES || number + 1 == triangles.len() {
                self.close(sources[open..].iter().map(|&source| points[source as usize]));
                sources[open..].iter().for_each(|&source| places[source as usize] = ABSENT);
                open = sources.len();
            }
        }
        first..self.entries.len() as u32
    }

    #[inline]
    pub fn get(&self, numbers: Range<u32>) -> impl Iterator<Item = Patch<'_>> {
        let widen = |[start, end]: [u32; 2]| start as usize..end as usize;
        self.entries[widen([numbers.start, numbers.end])].iter().map(move |entry| Patch {
            bounds: entry.bounds,
            vertices: widen(entry.vertices),
            points: &self.points[widen(entry.vertices)],
            indices: &self.indices[widen(entry.indices)],
        })
    }

    /// Makes a patch of some points and the indices added since the last one.
    fn close(&mut self, points: impl ExactSizeIterator<Item = Vec2>) {
        let first_vertex = self.points.len();
        reserve_sparingly(&mut self.points, points.len());
        self.points.extend(points);
        self.entries.push(Entry {
            bounds: Bounds::of(self.points[first_vertex..].iter().copied()),
            vertices: [first_vertex as u32, self.points.len() as u32],
            indices: [self.entries.last().map_or(0, |entry| entry.indices[1]), self.indices.len() as u32],
        });
    }
}

/// Grows by half and not by double, because these arrays are most of a map's memory.
fn reserve_sparingly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 2));
    }
}
