//! The cross-sections of one sweep, stored so that they can be written singly or eight at a time, and read by columns.

use super::cross_section::{CrossSection, Detail, FIELDS, field};
use crate::color::MwColor;
use crate::simd::*;
use std::ops::Range;

/// The cross-sections in a page, which are as many as the vertex kernel takes at once.
pub const PAGE: usize = CHUNK * LANES;
/// A page's columns run on past its end, so that two blocks can be stored from any place in it. What lands there is
/// copied to the next page, so the place after a page's last always holds the next cross-section.
const COLUMN: usize = PAGE + 2 * LANES;

/// Consecutive cross-sections, with a column for each number.
#[derive(Clone)]
#[repr(align(32))]
pub struct Page {
    pub columns: [[f32; COLUMN]; FIELDS],
    pub colors: [MwColor; COLUMN],
}

impl Page {
    const BLANK: Self = Self { columns: [[0.0; COLUMN]; FIELDS], colors: [MwColor::WHITE; COLUMN] };

    /// Eight values of a field of one number.
    #[inline(always)]
    pub fn numbers<S: Simd>(&self, simd: S, field: usize, at: usize) -> f32x8<S> {
        load(simd, &self.columns[field], at)
    }

    /// Eight values of a field of `N` numbers.
    #[inline(always)]
    pub fn vectors<S: Simd, const N: usize>(&self, simd: S, field: usize, at: usize) -> VecNx8<S, N> {
        let mut vectors = VecNx8::splat(simd, [0.0; N]);
        for axis in 0..N {
            vectors.0[axis] = self.numbers(simd, field + axis, at);
        }
        vectors
    }

    /// The change in a field from each of eight cross-sections to the next.
    #[inline(always)]
    pub fn changes<S: Simd, const N: usize>(&self, simd: S, field: usize, at: usize) -> VecNx8<S, N> {
        self.vectors(simd, field, at + 1) - self.vectors(simd, field, at)
    }

    /// The lengths of those changes, for a field of three numbers.
    #[inline(always)]
    pub fn change_lengths<S: Simd>(&self, simd: S, field: usize, at: usize) -> f32x8<S> {
        let changes: Vec3x8<S> = self.changes(simd, field, at);
        changes.dot(changes).sqrt()
    }

    /// Stores eight values of a field, or with `twins`, sixteen: one of each in turn.
    #[inline(always)]
    pub fn put<S: Simd, const N: usize>(
        &mut self,
        field: usize,
        at: usize,
        values: VecNx8<S, N>,
        twins: Option<VecNx8<S, N>>,
    ) {
        for axis in 0..N {
            let column = &mut self.columns[field + axis];
            if let Some(twins) = twins {
                let (low, high) = values.0[axis].interleave(twins.0[axis]);
                store(low, column, at);
                store(high, column, at + LANES);
            } else {
                store(values.0[axis], column, at);
            }
        }
    }
}

/// A list of cross-sections.
#[derive(Default)]
pub struct CrossSections {
    pages: Vec<Page>,
    len: usize,
    detail: Detail,
}

impl CrossSections {
    /// Starts a new list.
    pub fn clear(&mut self, detail: Detail) {
        self.len = 0;
        self.detail = detail;
        if self.pages.is_empty() {
            self.pages.push(Page::BLANK);
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// The page that holds a cross-section, and its place there.
    #[inline(always)]
    pub fn find(&self, number: usize) -> (&Page, usize) {
        (&self.pages[number / PAGE], number % PAGE)
    }

    pub fn get(&self, number: usize) -> CrossSection {
        let (page, at) = self.find(number);
        let mut numbers = [0.0; FIELDS];
        for (number, column) in numbers.iter_mut().zip(&page.columns[..self.detail.columns()]) {
            *number = column[at];
        }
        bytemuck::cast(numbers)
    }

    pub fn distance(&self, number: usize) -> f32 {
        let (page, at) = self.find(number);
        page.columns[field!(distance)][at]
    }

    pub fn color(&self, number: usize) -> MwColor {
        let (page, at) = self.find(number);
        page.colors[at]
    }

    /// A bit for each of the eight cross-sections after `number` that faces lead to. `number` starts a block.
    #[inline(always)]
    pub fn links_after<S: Simd>(&self, simd: S, number: usize) -> u64 {
        let (page, at) = self.find(number);
        page.numbers(simd, field!(link), at + 1).simd_gt(0.5).to_bitmask() & first_lanes(self.len - 1 - number)
    }

    /// Replaces the first cross-section.
    pub fn set_first(&mut self, section: &CrossSection) {
        for (column, &number) in self.pages[0].columns.iter_mut().zip(bytemuck::cast_ref::<_, [f32; FIELDS]>(section)) {
            column[0] = number;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, section: &CrossSection, color: MwColor) {
        let detail = self.detail;
        let numbers: &[f32; FIELDS] = bytemuck::cast_ref(section);
        let (page, at) = self.end();
        // Loops of a known length become plain stores.
        for (least_detail, fields) in [
            (Detail::Plain, 0..field!(roll)),
            (Detail::Varying, field!(roll)..field!(hinge)),
            (Detail::Bent, field!(hinge)..FIELDS),
        ] {
            if detail >= least_detail {
                fields.for_each(|field| page.columns[field][at] = numbers[field]);
            }
        }
        page.colors[at] = color;
        self.advance(1);
    }

    /// Appends some of another list, which has the same detail.
    #[inline(always)]
    pub fn extend_from(&mut self, other: &Self, mut numbers: Range<usize>) {
        const STEP: usize = 2 * LANES;
        debug_assert!(self.detail == other.detail);
        while !numbers.is_empty() {
            let (from, at) = other.find(numbers.start);
            let count = numbers.len().min(STEP).min(PAGE - at);
            let (to, end) = self.end();
            for (to, from) in to.columns.iter_mut().zip(&from.columns[..other.detail.columns()]) {
                to[end..end + STEP].copy_from_slice(&from[at..at + STEP]);
            }
            to.colors[end..end + STEP].copy_from_slice(&from.colors[at..at + STEP]);
            self.advance(count);
            numbers.start += count;
        }
    }

    /// Where the next cross-sections go. The caller stores up to two blocks there, and then calls `advance`.
    #[inline(always)]
    pub fn end(&mut self) -> (&mut Page, usize) {
        // A page that is just full takes the next ones too, to keep a copy of them.
        let page = self.len.saturating_sub(1) / PAGE;
        (&mut self.pages[page], (self.len - page * PAGE).min(PAGE))
    }

    /// Counts the cross-sections that were stored at the end.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        debug_assert!((1..=2 * LANES).contains(&count));
        let page = self.len.saturating_sub(1) / PAGE;
        self.len += count;
        if self.len > (page + 1) * PAGE {
            self.turn_page(page);
        }
    }

    #[inline(never)]
    fn turn_page(&mut self, full: usize) {
        if self.pages.len() == full + 1 {
            self.pages.push(Page::BLANK);
        }
        let [full, next] = self.pages.get_disjoint_mut([full, full + 1]).expect("both pages exist");
        for (to, from) in next.columns.iter_mut().zip(&full.columns[..self.detail.columns()]) {
            to[..COLUMN - PAGE].copy_from_slice(&from[PAGE..]);
        }
        next.colors[..COLUMN - PAGE].copy_from_slice(&full.colors[PAGE..]);
    }
}
