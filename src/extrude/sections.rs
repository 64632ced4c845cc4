//! The flat copies of the profile along a line.

use super::faces::Run;
use super::spine::vector;
use crate::color::MwColor;
use crate::simd::*;
use glam::{Vec2, Vec3};

/// Where a profile's coordinates go.
#[derive(Clone, Copy, Default)]
pub struct Section {
    /// The origin, and the moves for one unit of x and of y.
    pub frame: [Vec3; 3],
    pub distance: f32,
    pub color: MwColor,
}

impl Section {
    /// The same arithmetic as the grid's, so that caps and joins meet it exactly.
    pub fn place(&self, point: Vec2) -> Vec3 {
        self.frame[0] + self.frame[1] * point.x + self.frame[2] * point.y
    }
}

/// Sections in columns, from entry 1 on.
#[derive(Default)]
pub struct Sections {
    pub frames: [[Vec<f32>; 3]; 3],
    pub distances: Vec<f32>,
    pub colors: Vec<MwColor>,
    /// 1 where quads lead to a section from the one before, and otherwise 0.
    pub links: Vec<f32>,
    pub count: usize,
    pub runs: Vec<Run>,
    /// Whether the first and the last section are one smooth corner.
    pub wraps: bool,
}

impl Sections {
    pub fn clear(&mut self) {
        (self.count, self.wraps) = (0, false);
        self.runs.clear();
    }

    pub fn get(&self, number: usize) -> Section {
        let frame = [0, 1, 2].map(|part| vector(&self.frames[part], number + 1));
        Section { frame, distance: self.distances[number + 1], color: self.colors[number + 1] }
    }

    #[inline(always)]
    pub fn set(&mut self, number: usize, section: Section) {
        for (columns, vector) in self.frames.iter_mut().zip(section.frame) {
            (columns[0][number + 1], columns[1][number + 1], columns[2][number + 1]) = vector.into();
        }
        (self.distances[number + 1], self.colors[number + 1]) = (section.distance, section.color);
    }

    /// Adds a section, and if `is_linked`, the quads to it from the one before.
    #[inline(always)]
    pub fn push(&mut self, section: Section, is_linked: bool) {
        let number = self.grow(1);
        self.set(number, section);
        self.links[number + 1] = f32::from(is_linked && number > 0);
        if is_linked && number > 0 {
            self.link(Run { first: number - 1, step: 1, quads: 1 });
        }
    }

    /// Adds `count` linked sections. Hard ones come twice, since the legs on either side are shaded apart.
    #[inline(always)]
    pub fn push_block<S: Simd>(
        &mut self,
        frame: [Vec3x8<S>; 3],
        distances: f32x8<S>,
        colors: &[MwColor],
        is_hard: bool,
    ) {
        let (simd, step, count) = (distances.simd, 1 + usize::from(is_hard), colors.len());
        let entry = self.grow(step * count) + 1;
        self.link(Run { first: entry - 2, step, quads: count });
        for (columns, vectors) in self.frames.iter_mut().zip(frame) {
            for (column, component) in columns.iter_mut().zip(vectors.0) {
                store_repeated(component, component, is_hard, column, entry);
            }
        }
        store_repeated(distances, distances, is_hard, &mut self.distances, entry);
        store_repeated(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0), is_hard, &mut self.links, entry);
        if is_hard {
            self.colors[entry..].as_chunks_mut().0.iter_mut().zip(colors).for_each(|(pair, &color)| *pair = [color; 2]);
        } else {
            self.colors[entry..entry + count].copy_from_slice(colors);
        }
    }

    #[inline(always)]
    fn link(&mut self, run: Run) {
        if !self.runs.last_mut().is_some_and(|last| last.absorb(run)) {
            self.runs.push(run);
        }
    }

    #[inline(always)]
    fn grow(&mut self, count: usize) -> usize {
        self.count += count;
        if self.colors.len() < self.count + 3 * LANES {
            self.reserve();
        }
        self.count - count
    }

    #[cold]
    fn reserve(&mut self) {
        let room = self.count + self.count / 2 + LANES;
        let columns = self.frames.as_flattened_mut().iter_mut().chain([&mut self.distances, &mut self.links]);
        columns.for_each(|column| grow_column(column, room));
        grow_column(&mut self.colors, room);
    }
}

/// Stores `first`, or if `is_twice`, `first` and `second` in turn.
#[inline(always)]
fn store_repeated<S: Simd>(first: f32x8<S>, second: f32x8<S>, is_twice: bool, column: &mut [f32], entry: usize) {
    if is_twice {
        let (low, high) = first.interleave(second);
        store(low, column, entry);
        store(high, column, entry + LANES);
    } else {
        store(first, column, entry);
    }
}
