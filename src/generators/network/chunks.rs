//! Shares out a network's stretches and junctions among the squares of a grid.

use crate::extrude::junctions::{Plan, Sorter, Span};
use crate::polygon::topology::Lists;
use glam::{IVec2, Vec2};
use safer_ffi::layout::derive_ReprC;

/// A part of a network that can be built, culled and cooked alone. It has the junctions and the legs whose middles lie
/// in one square, so it may reach beyond that square.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MwNetworkChunk {
    /// A hash of all that its mesh is made from. While that stays the same, the chunk need not be built again.
    pub fingerprint: u64,
    /// The x and z of its square's middle, in chunk sizes. No other chunk has the same.
    pub cell: [i32; 2],
}

/// The chunks that have anything in them, row by row.
#[derive(Default)]
pub struct Chunks {
    pub list: Vec<MwNetworkChunk>,
    pub stretches: Lists<Span>,
    pub junctions: Lists<u32>,
}

#[derive(Clone, Copy)]
enum Part {
    Stretch(Span),
    Junction(u32),
}

/// The memory for cutting a network into chunks.
#[derive(Default)]
pub struct Chunker {
    parts: Vec<(IVec2, Part)>,
    sorter: Sorter,
}

impl Chunks {
    pub fn clear(&mut self) {
        self.list.clear();
        self.stretches.clear();
        self.junctions.clear();
    }
}

impl Chunker {
    /// Adds the chunks. `seed` is a hash of what they all depend on.
    pub fn cut(&mut self, plan: &Plan, size: f32, seed: u64, chunks: &mut Chunks) {
        let cell_of = |point: Vec2| if size > 0.0 { (point / size + 0.5).floor().as_ivec2() } else { IVec2::ZERO };
        self.parts.clear();
        for &(mut span) in &plan.stretches {
            let mut cell = cell_of(plan.middle(span, span.legs().start));
            for leg in span.legs().skip(1) {
                let next = cell_of(plan.middle(span, leg));
                if next != cell {
                    let [before, after] = span.split(leg);
                    self.parts.push((cell, Part::Stretch(before)));
                    span = after;
                    cell = next;
                }
            }
            self.parts.push((cell, Part::Stretch(span)));
        }
        for (junction, spans) in (0..).zip(plan.junctions.iter()) {
            self.parts.push((cell_of(plan.middle(spans[0], spans[0].legs().start)), Part::Junction(junction)));
        }

        let ordered = |coordinate: i32| u64::from(coordinate.cast_unsigned() ^ 1 << 31);
        self.sorter.sort(&mut self.parts, |(cell, _)| ordered(cell.y) << 32 | ordered(cell.x));
        for parts in self.parts.chunk_by(|a, b| a.0 == b.0) {
            let mut fingerprint = seed;
            for &(_, part) in parts {
                match part {
                    Part::Stretch(span) => {
                        fingerprint = plan.hash_span(span, fingerprint);
                        chunks.stretches.items.push(span);
                    }
                    Part::Junction(junction) => {
                        fingerprint = plan.hash_junction(junction as usize, fingerprint);
                        chunks.junctions.items.push(junction);
                    }
                }
            }
            chunks.stretches.end_list();
            chunks.junctions.end_list();
            chunks.list.push(MwNetworkChunk { fingerprint, cell: parts[0].0.into() });
        }
    }
}
