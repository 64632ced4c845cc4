//! A copy of the ground along a path, for questions that are asked after the caller's heights have gone.

use super::field::HeightField;
use super::leaves::cell_at;
use crate::compact_sort;
use crate::polygon::Bounds;
use glam::{IVec2, Vec2};

/// The ground is copied in square chunks with this many cells on a side.
const CHUNK: i32 = 8;
/// The heights that a chunk keeps: its own nodes, and one more all round for the slopes.
const KEPT: usize = (CHUNK as usize + 3).pow(2);

/// The chunks of a ground that some points are near.
#[derive(Clone, Default)]
pub struct Swath {
    /// Where the ground is. It has no heights.
    layout: Option<HeightField<'static>>,
    /// The row and column of each chunk, in order.
    chunks: Vec<[i32; 2]>,
    heights: Vec<[f32; KEPT]>,
}

/// The first and last node that a chunk keeps.
fn kept_nodes(field: &HeightField, [row, column]: [i32; 2]) -> [IVec2; 2] {
    let start = IVec2::new(column, row) * CHUNK;
    [(start - 1).max(IVec2::ZERO), (start + CHUNK + 1).min(field.cells)]
}

fn chunk_of(field: &HeightField, cell: IVec2) -> IVec2 {
    cell.clamp(IVec2::ZERO, field.cells - 1) / CHUNK
}

impl Swath {
    /// Empties it.
    pub fn clear(&mut self) {
        self.layout = None;
        self.chunks.clear();
        self.heights.clear();
    }

    /// Whether it has no ground.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Replaces it with a copy of another, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.layout.clone_from(&other.layout);
        self.chunks.clone_from(&other.chunks);
        self.heights.clone_from(&other.heights);
    }

    /// Replaces it with the ground in some boxes.
    pub fn set(&mut self, field: &HeightField, boxes: impl Iterator<Item = Bounds>) {
        self.clear();
        self.layout = Some(field.window(IVec2::ZERO, field.cells, &[]));
        let mut last_span = None;
        for bounds in boxes {
            let [least, greatest] = field.nodes_within(bounds);
            let [first, last] = [chunk_of(field, least - 1), chunk_of(field, greatest)];
            if last_span.replace([first, last]) != Some([first, last]) {
                self.chunks
                    .extend((first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| [row, column])));
            }
        }
        compact_sort::unstable_by(&mut self.chunks, Ord::cmp);
        self.chunks.dedup();
        self.heights.resize(self.chunks.len(), [0.0; KEPT]);
        for (&chunk, heights) in self.chunks.iter().zip(&mut self.heights) {
            let [min, max] = kept_nodes(field, chunk);
            for (y, row) in (min.y..=max.y).zip(heights.chunks_exact_mut((max.x - min.x + 1) as usize)) {
                field.copy_row(IVec2::new(min.x, y), row);
            }
        }
    }

    /// The ground's height and slope at a point in plan, if that part was kept and is usable.
    #[inline]
    pub fn sample(&self, point: Vec2) -> Option<(f32, Vec2)> {
        let layout = self.layout.as_ref()?;
        let IVec2 { x: column, y: row } = chunk_of(layout, cell_at(layout, layout.to_grid(point)));
        let chunk = self.chunks.binary_search(&[row, column]).ok()?;
        let [min, max] = kept_nodes(layout, [row, column]);
        let window = layout.window(min, max, &self.heights[chunk]);
        let place = window.to_grid(point);
        let height = window.height_at(place);
        crate::input::is_usable(height).then(|| (height, window.slope_at(place)))
    }
}
