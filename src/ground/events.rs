//! What the scan of a shape meets, and the order that it meets it in.

use super::chord::ChordId;
use crate::simd::grow_column;
use glam::IVec2;

/// With this many times more rows and columns than events, counting them costs more than comparing the events.
const SPARSEST_COUNTED: usize = 16;

/// Something on one face, in one row.
#[derive(Clone, Copy, Default)]
pub struct Event {
    pub row: i32,
    /// The face's place along the row.
    pub column: i32,
    /// A stretch on the face. It means nothing in all but the bottom row of a tall leaf.
    pub ends: [u32; 2],
    /// What it adds to the winding number of the faces that follow.
    pub winding: i8,
    pub chord: ChordId,
    /// Whether the stretch keeps so far from every node that rounding cannot turn a triangle of its chord over.
    pub is_clear: bool,
}

impl Event {
    /// The first cell of its face in its row.
    #[inline(always)]
    pub fn cell(&self) -> IVec2 {
        IVec2::new(self.column >> 1, self.row)
    }
}

/// The events of one shape, and the memory for sorting them.
#[derive(Default)]
pub struct Events {
    /// The first `count` are those of stretches. It never shrinks, so an entry can be written before it is wanted.
    pub list: Vec<Event>,
    pub count: usize,
    /// Those of touches, and of the upper rows of tall leaves.
    pub further: Vec<Event>,
    /// Their numbers in the list, by column.
    by_column: Vec<u32>,
    sorted: Vec<Event>,
    /// Where the next event of each column goes, and then that of each row.
    places: Vec<u32>,
}

impl Events {
    /// Sorts some events by row and then by column, with a radix sort. Returns them, and the least and greatest column.
    #[inline(always)]
    pub fn sort(&mut self) -> (&[Event], [i32; 2]) {
        let Self { list, count, further, by_column, sorted, places } = self;
        grow_column(list, *count + further.len());
        let list = &mut list[..*count + further.len()];
        list[*count..].copy_from_slice(further);
        let mut least = IVec2::MAX;
        let mut greatest = IVec2::MIN;
        for event in &*list {
            least = least.min(IVec2::new(event.column, event.row));
            greatest = greatest.max(IVec2::new(event.column, event.row));
        }
        let size = (greatest - least + 1).as_usizevec2();
        if size.element_sum() > SPARSEST_COUNTED * list.len() {
            list.sort_unstable_by_key(|event| (event.row, event.column, event.ends));
            return (list, [least.x, greatest.x]);
        }

        places.clear();
        places.resize(size.element_sum(), 0);
        let (columns, rows) = places.split_at_mut(size.x);
        for event in &*list {
            columns[(event.column - least.x) as usize] += 1;
            rows[(event.row - least.y) as usize] += 1;
        }
        sum_before(columns);
        sum_before(rows);

        grow_column(by_column, list.len());
        grow_column(sorted, list.len());
        let by_column = &mut by_column[..list.len()];
        let sorted = &mut sorted[..list.len()];
        for (number, event) in (0..).zip(&*list) {
            by_column[take_place(columns, event.column - least.x)] = number;
        }
        for &number in &*by_column {
            let event = &list[number as usize];
            sorted[take_place(rows, event.row - least.y)] = *event;
        }
        (sorted, [least.x, greatest.x])
    }
}

/// Turns the number of events with each key into the place of the first.
#[inline(always)]
fn sum_before(counts: &mut [u32]) {
    let mut start = 0;
    for count in counts {
        start += std::mem::replace(count, start);
    }
}

/// The place of the next event with a key.
#[inline(always)]
fn take_place(places: &mut [u32], key: i32) -> usize {
    let place = &mut places[key as usize];
    *place += 1;
    *place as usize - 1
}
