//! The `llvm` peer: the Benchmark sample's `Tuned.cs`, ported line for line and compiled for x86-64-v3.
//!
//! It stands in for hand-written Burst without fast-math. It checks nothing, so each function trusts its caller for the
//! capacity and for input of the one kind that it handles. Change it only together with the C#.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, reason = "the original is all pointers")]

use crate::ours::Indices;
use glam::{Vec2, Vec3};
use meshwright::color::MwColor;
use meshwright::generators::radar::MwRadarStyle;
use meshwright::mesh::MwTopology;
use meshwright_kit::abi::Buffers;
use meshwright_kit::assert_near;
use std::f64::consts::TAU;
use std::hint::black_box;

const MOST_AXES: usize = 16;

/// Compiles functions for x86-64-v3, and keeps the caller's constants out of them.
macro_rules! for_x86_64_v3 {
    ($($function:item)*) => {$(
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,f16c,fma,lzcnt,movbe,popcnt"))]
        #[inline(never)]
        $function
    )*};
}

pub struct Tuned {
    positions: Vec<f32>,
    normals: Vec<f32>,
    uvs: Vec<f32>,
    colors: Vec<u32>,
    indices: Vec<u32>,
    directions: Vec<f32>,
    pattern: Vec<usize>,
    keeps_indices: bool,
    index_count: usize,
    has_short_indices: bool,
    bounds: [[f32; 3]; 2],
}

impl Tuned {
    /// Makes room for some vertices, and the tables of a chart of 6 axes.
    pub fn new(vertices: usize, indices: Indices) -> Self {
        #[cfg(target_arch = "x86_64")]
        assert!(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"), "this peer needs x86-64-v3");
        let axes = black_box(6);
        let next = |i: usize| (i + 1) % axes;
        let outline = (0..axes).flat_map(|i| [axes + i, i, next(i), axes + i, next(i), axes + next(i)]);
        let fill = (0..axes).flat_map(|i| [3 * axes, 2 * axes + i, 2 * axes + next(i)]);
        let angles = (0..axes).map(|i| TAU * i as f64 / axes as f64);
        Self {
            positions: vec![0.0; 3 * vertices],
            normals: vec![0.0; 3 * vertices],
            uvs: vec![0.0; 2 * vertices],
            colors: vec![0; vertices],
            indices: vec![0; 3 * vertices],
            directions: angles.flat_map(|angle| [angle.sin() as f32, angle.cos() as f32]).collect(),
            pattern: outline.chain(fill).collect(),
            keeps_indices: indices == Indices::Kept,
            index_count: 0,
            has_short_indices: false,
            bounds: [[0.0; 3]; 2],
        }
    }

    /// Asserts that the last mesh has the bounds of ours, and the same area or length.
    pub fn assert_matches(&self, ours: &Buffers) {
        let measure = |positions: &[f32], indices: &[u32]| -> f64 {
            let point = |index: u32| Vec3::from_slice(&positions[3 * index as usize..]).as_dvec3();
            if ours.mesh.topology == MwTopology::Lines {
                return indices.chunks(2).map(|ends| point(ends[0]).distance(point(ends[1]))).sum();
            }
            let area = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a)).length() / 2.0;
            indices.as_chunks().0.iter().copied().map(area).sum()
        };
        let indices: Vec<u32> = if self.has_short_indices {
            bytemuck::cast_slice::<u32, u16>(&self.indices).iter().map(|&index| index.into()).collect()
        } else {
            self.indices.clone()
        };
        let (_, our_indices, our_bounds) = ours.contents();
        let our_measure = measure(bytemuck::cast_slice(ours.memory[1].bytes()), &our_indices);
        assert_near!(measure(&self.positions, &indices[..self.index_count]) / our_measure, 1.0, 1e-3);
        for (&bound, &our_bound) in self.bounds.as_flattened().iter().zip(our_bounds.as_flattened()) {
            assert_near!(bound, our_bound, 1e-2);
        }
    }

    fn writes_indices(&self) -> bool {
        !self.keeps_indices || self.index_count == 0
    }

    fn end(&mut self, index_count: usize, is_short: bool, min: [f32; 3], max: [f32; 3]) {
        self.index_count = index_count;
        self.has_short_indices = is_short;
        self.bounds = [min, max];
    }

    for_x86_64_v3! {
        pub unsafe fn radars(&mut self, mut values: *const f32, axes: usize, centers: &[[f32; 2]], style: &MwRadarStyle) {
            let outline: u32 = bytemuck::cast(style.outline_color);
            let fill: u32 = bytemuck::cast(style.fill_color);
            let uv_scale = 0.5 / style.radius;
            let mut first = 0;
            let mut min = Vec2::MAX;
            let mut max = Vec2::MIN;
            let mut scratch = [Vec2::ZERO; MOST_AXES + 1];
            let points = scratch.as_mut_ptr();
            let directions = self.directions.as_ptr().cast::<Vec2>();
            let mut p = self.positions.as_mut_ptr().cast::<[f32; 3]>();
            let mut uv = self.uvs.as_mut_ptr().cast::<Vec2>();
            let mut color = self.colors.as_mut_ptr();
            let mut index = self.indices.as_mut_ptr().cast::<u16>();
            let writes_indices = self.writes_indices();
            for &center in centers {
                let center = Vec2::from(center);
                for i in 0..axes {
                    *points.add(i) = *directions.add(i) * ((*values.add(i)).clamp(0.0, 1.0) * style.radius);
                }
                let mut point = *points;
                *points.add(axes) = point;
                let mut before = point - *points.add(axes - 1);
                before *= 1.0 / before.dot(before).sqrt();
                for i in 0..axes {
                    let next = *points.add(i + 1);
                    let mut after = next - point;
                    after *= 1.0 / after.dot(after).sqrt();
                    let scale = style.outline_width / (1.0 + before.x * after.x + before.y * after.y);
                    let inner = point + Vec2::new(before.y + after.y, -(before.x + after.x)) * scale;
                    let placed = point + center;
                    *p = [placed.x, placed.y, 0.0];
                    *p.add(axes) = [inner.x + center.x, inner.y + center.y, 0.0];
                    *p.add(2 * axes) = [inner.x + center.x, inner.y + center.y, 0.0];
                    *uv = 0.5 + point * uv_scale;
                    *uv.add(axes) = 0.5 + inner * uv_scale;
                    *uv.add(2 * axes) = 0.5 + inner * uv_scale;
                    *color = outline;
                    *color.add(axes) = outline;
                    *color.add(2 * axes) = fill;
                    stretch(placed.x, &mut min.x, &mut max.x);
                    stretch(placed.y, &mut min.y, &mut max.y);
                    point = next;
                    before = after;
                    p = p.add(1);
                    uv = uv.add(1);
                    color = color.add(1);
                }
                *p.add(2 * axes) = [center.x, center.y, 0.0];
                *uv.add(2 * axes) = Vec2::splat(0.5);
                *color.add(2 * axes) = fill;
                p = p.add(2 * axes + 1);
                uv = uv.add(2 * axes + 1);
                color = color.add(2 * axes + 1);
                if writes_indices {
                    for corner in &self.pattern {
                        *index = (first + corner) as u16;
                        index = index.add(1);
                    }
                }
                first += 3 * axes + 1;
                values = values.add(axes);
            }
            self.end(centers.len() * self.pattern.len(), true, [min.x, min.y, 0.0], [max.x, max.y, 0.0]);
        }

        /// A box along level points. Each `Vec2` holds an x and a z.
        pub unsafe fn wall(&mut self, points: *const Vec3, count: usize, width: f32, height: f32) {
            let level = |i: usize| Vec2::new((*points.add(i)).x, (*points.add(i)).z);
            let y = (*points).y;
            let top = y + height;
            let low = |point: Vec2| [point.x, y, point.y];
            let high = |point: Vec2| [point.x, top, point.y];
            let mut d = level(1) - level(0);
            let mut length = d.dot(d).sqrt();
            let half = width / 2.0;
            let mut distance = 0.0;
            let [u1, u2, u3, u4] = [height, height + width, 2.0 * height + width, 2.0 * (height + width)];
            d /= length;
            let mut left = level(0) + d.perp() * half;
            let mut right = level(0) - d.perp() * half;
            let mut min = left.min(right);
            let mut max = left.max(right);
            let mut p = self.positions.as_mut_ptr().cast::<[[f32; 3]; 4]>();
            let mut n = self.normals.as_mut_ptr().cast::<[[f32; 3]; 4]>();
            let mut uv = self.uvs.as_mut_ptr().cast::<[f32; 8]>();
            let mut quad = |corners: [[f32; 3]; 4], normal: [f32; 3], [u0, u1, v0, v1]: [f32; 4]| {
                *p = corners;
                *n = [normal; 4];
                *uv = [u0, v0, u0, v1, u1, v1, u1, v0];
                p = p.add(1);
                n = n.add(1);
                uv = uv.add(1);
            };
            quad([low(left), high(left), high(right), low(right)], [-d.x, 0.0, -d.y], [0.0, width, 0.0, height]);
            for i in 1..count {
                let mut next_d = d;
                let next = distance + length;
                let point = level(i);
                if i + 1 < count {
                    next_d = level(i + 1) - point;
                    length = next_d.dot(next_d).sqrt();
                    next_d *= 1.0 / length;
                }
                let scale = half / (1.0 + d.x * next_d.x + d.y * next_d.y);
                let side = -(d + next_d).perp() * scale;
                let nl = point - side;
                let nr = point + side;
                quad([low(left), low(nl), high(nl), high(left)], [-d.y, 0.0, d.x], [0.0, u1, distance, next]);
                quad([high(left), high(nl), high(nr), high(right)], [0.0, 1.0, 0.0], [u1, u2, distance, next]);
                quad([high(right), high(nr), low(nr), low(right)], [d.y, 0.0, -d.x], [u2, u3, distance, next]);
                quad([low(right), low(nr), low(nl), low(left)], [0.0, -1.0, 0.0], [u3, u4, distance, next]);
                left = nl;
                right = nr;
                stretch(left.x, &mut min.x, &mut max.x);
                stretch(right.x, &mut min.x, &mut max.x);
                stretch(left.y, &mut min.y, &mut max.y);
                stretch(right.y, &mut min.y, &mut max.y);
                d = next_d;
                distance = next;
            }
            quad([low(right), high(right), high(left), low(left)], [d.x, 0.0, d.y], [0.0, width, 0.0, height]);

            // Two 16-bit indices go in each store.
            let quads = 4 * count - 2;
            if self.writes_indices() {
                let index = self.indices.as_mut_ptr().cast::<[u32; 3]>();
                for quad in 0..quads {
                    let pair = quad as u32 * 0x40004;
                    *index.add(quad) = [pair + 0x00003, pair + 0x30001, pair + 0x20001];
                }
            }
            self.end(6 * quads, true, low(min), high(max));
        }

        pub unsafe fn lines(&mut self, points: *const Vec3, colors: *const MwColor, offsets: *const u32, lines: usize) {
            let count = *offsets.add(lines) as usize;
            points.copy_to(self.positions.as_mut_ptr().cast(), count);
            colors.copy_to(self.colors.as_mut_ptr().cast(), count);
            let mut min = Vec3::MAX;
            let mut max = Vec3::MIN;
            let mut enclose = |point: Vec3| {
                stretch(point.x, &mut min.x, &mut max.x);
                stretch(point.y, &mut min.y, &mut max.y);
                stretch(point.z, &mut min.z, &mut max.z);
            };
            if self.writes_indices() {
                let mut pair = self.indices.as_mut_ptr().cast::<u64>();
                for line in 0..lines {
                    let start = *offsets.add(line);
                    let mut segment = u64::from(start) + ((u64::from(start) + 1) << 32);
                    for at in start as usize..*offsets.add(line + 1) as usize {
                        enclose(*points.add(at));
                        pair.write_unaligned(segment);
                        pair = pair.add(1);
                        segment += 0x1_0000_0001;
                    }
                    pair = pair.sub(1);
                }
            } else {
                for at in 0..count {
                    enclose(*points.add(at));
                }
            }
            self.end(2 * (count - lines), false, min.into(), max.into());
        }
    }
}

#[inline(always)]
fn stretch(value: f32, least: &mut f32, greatest: &mut f32) {
    if value < *least {
        *least = value;
    }
    if value > *greatest {
        *greatest = value;
    }
}
