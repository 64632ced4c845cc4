//! The flat copies of the profile along a line, and the grid of vertices that they make.

use super::Profile;
use super::faces::Run;
use super::spine::vector;
use crate::mesh::simd::*;
use crate::mesh::{MwColor, Writer};
use glam::{Vec2, Vec3};

/// The sections whose columns stay in the first-level cache while every rail reads them.
const CHUNK: usize = 128;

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
    frames: [[Vec<f32>; 3]; 3],
    distances: Vec<f32>,
    colors: Vec<MwColor>,
    /// 1 where quads lead to a section from the one before, and otherwise 0.
    links: Vec<f32>,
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

    pub fn set(&mut self, number: usize, section: Section) {
        for (columns, vector) in self.frames.iter_mut().zip(section.frame) {
            (columns[0][number + 1], columns[1][number + 1], columns[2][number + 1]) = vector.into();
        }
        (self.distances[number + 1], self.colors[number + 1]) = (section.distance, section.color);
    }

    /// Adds a section, and if `is_linked`, the quads to it from the one before.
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
        frame: [Wide3<S>; 3],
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
        columns.for_each(|column| make_room(column, room));
        make_room(&mut self.colors, room);
    }

    /// Adds a row of vertices for each rail, and returns the first.
    #[inline(always)]
    pub fn add_grid<S: Simd>(&mut self, simd: S, profile: &Profile, uv_scale: Vec2, writer: &mut Writer) -> usize {
        let (count, rails) = (self.count, &profile.rails);
        let first = writer.add_vertices(count.saturating_mul(rails.len()));
        let (positions, normals, tangents, colors, uvs) =
            (writer.positions(), writer.normals(), writer.tangents(), writer.colors(), writer.uvs());
        if !writer.has_room() {
            return first;
        }
        self.links[count + 1] = 0.0;
        let is_shaded = normals.is_wanted() || tangents.is_wanted();
        let zero = Wide::splat(simd, Vec3::ZERO);
        let (mut blocks, mut bounds) = ([[[zero; 3]; 2]; CHUNK / LANES], WideBounds::new(simd));
        // A row's last block spills into the next row, so the last chunk goes first.
        let last_chunk = (count - 1) / CHUNK * CHUNK;
        for chunk in [last_chunk].into_iter().chain((0..last_chunk).step_by(CHUNK)) {
            let (end, blocks) = (count.min(chunk + CHUNK), &mut blocks);
            for (block, at) in blocks.iter_mut().zip((chunk..end).step_by(LANES)) {
                block[0] = self.load(simd, at + 1);
                if is_shaded {
                    block[1] = self.changes(simd, at, block[0]);
                }
            }
            for (rail, row) in rails.iter().zip((first..).step_by(count)) {
                let u = f32x8::splat(simd, rail.around * uv_scale.x);
                for (&[[origin, x, y], change], at) in blocks.iter().zip((chunk..end).step_by(LANES)) {
                    let (vertex, left) = (row + at, count - at);
                    let points = origin + x * rail.point.x + y * rail.point.y;
                    bounds.add(points, left);
                    positions.put_block(vertex, points.rows(), left);
                    if is_shaded {
                        let around = x * rail.tangent.x + y * rail.tangent.y;
                        let normal = (change[0] + change[1] * rail.point.x + change[2] * rail.point.y).cross(around);
                        let (normal_size, around_size) = (normal.dot(normal), around.dot(around));
                        let has_area = normal_size.simd_gt(around_size * 1e-9);
                        let normal = (normal * (1.0 / normal_size.sqrt())).or(has_area, Wide::splat(simd, Vec3::Y));
                        normals.put_block(vertex, normal.rows(), left);
                        if tangents.is_wanted() {
                            let tangent =
                                (around * (1.0 / around_size.sqrt())).or(has_area, Wide::splat(simd, Vec3::X));
                            tangents.put_block(vertex, Wide::extended(tangent, f32x8::splat(simd, -1.0)).rows(), left);
                        }
                    }
                    uvs.put_block(vertex, Wide([u, load(simd, &self.distances, at + 1) * uv_scale.y]).rows(), left);
                }
                colors.put_slice(row + chunk, &self.colors[chunk + 1..=end]);
            }
        }
        writer.enclose(bounds.corners());
        first
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, entry: usize) -> [Wide3<S>; 3] {
        let [origin, x, y] = &self.frames;
        [Wide::load(simd, origin, entry), Wide::load(simd, x, entry), Wide::load(simd, y, entry)]
    }

    /// How the frame changes along the surface. Normals come from this, so they are right on tapers and slopes.
    #[inline(always)]
    fn changes<S: Simd>(&self, simd: S, at: usize, frame: [Wide3<S>; 3]) -> [Wide3<S>; 3] {
        let (mut before, mut after) = (self.load(simd, at), self.load(simd, at + 2));
        let (has_before, has_after) =
            (load(simd, &self.links, at + 1).simd_gt(0.0), load(simd, &self.links, at + 2).simd_gt(0.0));
        for part in 0..3 {
            (before[part], after[part]) =
                (before[part].or(has_before, frame[part]), after[part].or(has_after, frame[part]));
        }
        if self.wraps && (at == 0 || self.count - at <= LANES) {
            let lane = |number: usize| 1_u64.unbounded_shl(number.wrapping_sub(at).min(LANES) as u32);
            let (is_first, is_last) =
                (mask32x8::from_bitmask(simd, lane(0)), mask32x8::from_bitmask(simd, lane(self.count - 1)));
            for part in 0..3 {
                before[part] = Wide::splat(simd, self.get(self.count - 2).frame[part]).or(is_first, before[part]);
                after[part] = Wide::splat(simd, self.get(1).frame[part]).or(is_last, after[part]);
            }
        }
        let travel = after[0] - before[0];
        let scale = 1.0 / (travel.dot(travel) + 1e-24).sqrt();
        // The excess of travel gives a direction to a rail that stands still at a tight corner.
        [travel * (scale * 1.0001), (after[1] - before[1]) * scale, (after[2] - before[2]) * scale]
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
