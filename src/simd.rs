//! Eight lanes at a time, from one source for every processor.
//!
//! Kernels use only operations that IEEE 754 defines exactly, so each processor gives the same bytes. Everything
//! that a kernel calls must be inlined into it, or it is compiled without AVX2.

pub use fearless_simd::prelude::*;
pub use fearless_simd::{f32x8, mask32x8, u32x8};
use std::ops::{Add, Mul, Sub};

/// The lanes in a block.
pub const LANES: usize = 8;
/// The blocks that a kernel works on together, which stay in the first-level cache.
pub const CHUNK: usize = 16;
/// The bytes that one prefetch brings.
pub const CACHE_LINE: usize = 64;

/// A hint that an address, which need not be valid, will soon be used. Only x86-64 has one in stable Rust.
#[inline(always)]
pub fn prefetch(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        hint(sse2, _address);
    }
}

/// Asks for the memory that a pass through an array will reach soon after `place`. A processor's own prefetching stops
/// at the end of each page.
#[inline(always)]
pub fn prefetch_ahead<T>(place: *const T) {
    /// Far enough to hide the wait for main memory.
    const BYTES_AHEAD: usize = 2048;
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        prefetch(place.cast::<i8>().wrapping_add(BYTES_AHEAD + line * CACHE_LINE));
    }
}

/// Evaluates an expression with `$simd` bound to the best instructions that this processor has.
#[macro_export]
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match fearless_simd::Level::new().as_avx2() {
            Some($simd) => $crate::dispatch!(@with $simd, $body),
            None => {
                let $simd = fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2");
                $crate::dispatch!(@with $simd, $body)
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $body);
        result
    }};
    (@with $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

/// The eight numbers from `at` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, numbers: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &numbers[at..at + LANES])
}

/// Overwrites the eight numbers from `at` on.
#[inline(always)]
pub fn store<S: Simd>(block: f32x8<S>, numbers: &mut [f32], at: usize) {
    block.store_slice(&mut numbers[at..at + LANES]);
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub fn first_lanes(count: usize) -> u64 {
    (1 << count.min(LANES)) - 1
}

/// The number of each lane whose bit is set, in rising order.
#[inline(always)]
pub fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % LANES);
            bits &= bits.wrapping_sub(1);
            lane
        },
    )
}

/// Lengthens a column to `count` numbers and a few blocks more, so that loads and stores need no tail.
#[inline(always)]
pub fn grow_column<T: Clone + Default>(column: &mut Vec<T>, count: usize) {
    if column.len() < count + 2 * LANES {
        column.resize(count + 2 * LANES, T::default());
    }
}

/// Eight vectors of `N` components.
#[derive(Clone, Copy)]
pub struct VecNx8<S: Simd, const N: usize>(pub [f32x8<S>; N]);

/// Eight 2D vectors.
pub type Vec2x8<S> = VecNx8<S, 2>;
/// Eight 3D vectors.
pub type Vec3x8<S> = VecNx8<S, 3>;

/// Builds an array with a plain loop: `array::from_fn` is not always inlined.
macro_rules! each {
    ($first:expr, $at:ident => $component:expr) => {{
        let mut components = [$first; N];
        for ($at, component) in components.iter_mut().enumerate() {
            *component = $component;
        }
        VecNx8(components)
    }};
}

impl<S: Simd, const N: usize> VecNx8<S, N> {
    /// One vector in every lane.
    #[inline(always)]
    pub fn splat(simd: S, vector: impl Into<[f32; N]>) -> Self {
        let vector = vector.into();
        each!(f32x8::splat(simd, 0.0), at => f32x8::splat(simd, vector[at]))
    }

    /// The vectors from `at` on, in one column for each component.
    #[inline(always)]
    pub fn load(simd: S, columns: &[Vec<f32>; N], at: usize) -> Self {
        each!(f32x8::splat(simd, 0.0), axis => load(simd, &columns[axis], at))
    }

    /// Overwrites the vectors from `at` on.
    #[inline(always)]
    pub fn store(self, columns: &mut [Vec<f32>; N], at: usize) {
        for (component, column) in self.0.into_iter().zip(columns) {
            store(component, column, at);
        }
    }

    /// The dot products.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        let mut sum = self.0[0] * other.0[0];
        for at in 1..N {
            sum += self.0[at] * other.0[at];
        }
        sum
    }

    /// `self` in the lanes of the mask, and `other` elsewhere.
    #[inline(always)]
    pub fn or(self, mask: mask32x8<S>, other: Self) -> Self {
        each!(self.0[0], at => mask.select(self.0[at], other.0[at]))
    }

    /// The least of each component.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        each!(self.0[0], at => self.0[at].min(other.0[at]))
    }

    /// The greatest of each component.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        each!(self.0[0], at => self.0[at].max(other.0[at]))
    }

    /// The vectors with lane `i` taken from lane `from[i]`.
    #[inline(always)]
    pub fn permuted(self, from: [usize; LANES]) -> Self {
        each!(self.0[0], at => permute(self.0[at], from))
    }

    /// The vectors `BY` lanes later, with `padding` in the lanes that this frees.
    #[inline(always)]
    pub fn shifted<const BY: usize>(self, padding: [f32; N]) -> Self {
        each!(self.0[0], at => self.0[at].shift_elements_right::<BY>(padding[at]))
    }

    /// The vectors `BY` lanes earlier, with the first ones coming round to the end.
    #[inline(always)]
    pub fn rotated<const BY: usize>(self) -> Self {
        each!(self.0[0], at => self.0[at].rotate_elements_left::<BY>())
    }

    /// The vector in one lane.
    #[inline(always)]
    pub fn lane(self, lane: usize) -> [f32; N] {
        let mut vector = [0.0; N];
        for (number, component) in vector.iter_mut().zip(&self.0) {
            *number = component.as_slice()[lane];
        }
        vector
    }
}

impl<S: Simd> Vec2x8<S> {
    /// The cross products, which are positive where `other` points to the left.
    #[inline(always)]
    pub fn cross(self, other: Self) -> f32x8<S> {
        self.0[0] * other.0[1] - self.0[1] * other.0[0]
    }

    /// The vectors one after another, as a vertex buffer holds them.
    #[inline(always)]
    pub fn interleaved(self) -> [[f32; 2]; LANES] {
        let (low, high) = self.0[0].interleave(self.0[1]);
        bytemuck::cast([low.to_array(), high.to_array()])
    }

    /// The inverse of `interleaved`.
    #[inline(always)]
    pub fn from_interleaved(simd: S, vectors: &[[f32; 2]; LANES]) -> Self {
        let flat = vectors.as_flattened();
        Self(load(simd, flat, 0).deinterleave(load(simd, flat, LANES)).into())
    }
}

/// Where each component's lanes lie in three interleaved blocks. Those of x and z are their own inverses.
const SPREAD: [[usize; LANES]; 3] = [[0, 3, 6, 1, 4, 7, 2, 5], [5, 0, 3, 6, 1, 4, 7, 2], [2, 5, 0, 3, 6, 1, 4, 7]];
const GATHER_Y: [usize; LANES] = [1, 4, 7, 2, 5, 0, 3, 6];

impl<S: Simd> Vec3x8<S> {
    /// The cross products.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [a, b, c]) = (self.0, other.0);
        Self([y * c - z * b, z * a - x * c, x * b - y * a])
    }

    /// The vectors one after another, as a vertex buffer holds them.
    #[inline(always)]
    pub fn interleaved(self) -> [[f32; 3]; LANES] {
        let [x, y, z] = self.0;
        let [x, y, z] = [permute(x, SPREAD[0]), permute(y, SPREAD[1]), permute(z, SPREAD[2])];
        bytemuck::cast([braid(x, y, z).to_array(), braid(z, x, y).to_array(), braid(y, z, x).to_array()])
    }

    /// The inverse of `interleaved`.
    #[inline(always)]
    pub fn from_interleaved(simd: S, vectors: &[[f32; 3]; LANES]) -> Self {
        let flat = vectors.as_flattened();
        let [a, b, c] = [load(simd, flat, 0), load(simd, flat, LANES), load(simd, flat, 2 * LANES)];
        Self([
            permute(braid(a, b, c), SPREAD[0]),
            permute(braid(c, a, b), GATHER_Y),
            permute(braid(b, c, a), SPREAD[2]),
        ])
    }

    /// The eight vectors from `at` on, with the first of all repeated past the end.
    #[inline(always)]
    pub fn gather(simd: S, vectors: &[[f32; 3]], at: usize) -> Self {
        let mut columns = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let vector = &vectors[std::hint::select_unpredictable(at + lane < vectors.len(), at + lane, 0)];
            [columns[0][lane], columns[1][lane], columns[2][lane]] = *vector;
        }
        Self([
            f32x8::load_array(simd, columns[0]),
            f32x8::load_array(simd, columns[1]),
            f32x8::load_array(simd, columns[2]),
        ])
    }
}

impl<S: Simd> VecNx8<S, 4> {
    /// A 3D vector and one more component.
    #[inline(always)]
    pub fn extended(VecNx8([x, y, z]): Vec3x8<S>, w: f32x8<S>) -> Self {
        Self([x, y, z, w])
    }

    /// The vectors one after another, as a vertex buffer holds them.
    #[inline(always)]
    pub fn interleaved(self) -> [[f32; 4]; LANES] {
        let (xz, yw) = (self.0[0].interleave(self.0[2]), self.0[1].interleave(self.0[3]));
        let (low, high) = (xz.0.interleave(yw.0), xz.1.interleave(yw.1));
        bytemuck::cast([low.0.to_array(), low.1.to_array(), high.0.to_array(), high.1.to_array()])
    }
}

/// Makes lane `i` from lane `from[i]`. It is quick only if `from` is a constant.
#[inline(always)]
pub fn permute<S: Simd>(block: f32x8<S>, from: [usize; LANES]) -> f32x8<S> {
    let mut bytes = [0; 4 * LANES];
    for (at, byte) in bytes.iter_mut().enumerate() {
        *byte = (4 * from[at / 4] + at % 4) as u8;
    }
    block.swizzle_dyn(bytes)
}

/// Takes lanes from the three blocks in turn.
#[inline(always)]
fn braid<S: Simd>(a: f32x8<S>, b: f32x8<S>, c: f32x8<S>) -> f32x8<S> {
    let mask = |bits| mask32x8::from_bitmask(a.simd, bits);
    mask(0b0100_1001).select(a, mask(0b1001_0010).select(b, c))
}

impl<S: Simd, const N: usize> Add for VecNx8<S, N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(self.0[0], at => self.0[at] + other.0[at])
    }
}

impl<S: Simd, const N: usize> Sub for VecNx8<S, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(self.0[0], at => self.0[at] - other.0[at])
    }
}

impl<S: Simd, const N: usize, T: SimdInto<f32x8<S>, S>> Mul<T> for VecNx8<S, N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        let factor = factor.simd_into(self.0[0].simd);
        each!(factor, at => self.0[at] * factor)
    }
}

/// A box that grows around blocks of points.
#[derive(Clone, Copy)]
pub struct BlockBounds<S: Simd, const N: usize> {
    min: VecNx8<S, N>,
    max: VecNx8<S, N>,
}

impl<S: Simd, const N: usize> BlockBounds<S, N> {
    /// A box around nothing.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { min: VecNx8::splat(simd, [f32::INFINITY; N]), max: VecNx8::splat(simd, [f32::NEG_INFINITY; N]) }
    }

    /// Takes in the first `count` points.
    #[inline(always)]
    pub fn add(&mut self, points: VecNx8<S, N>, count: usize) {
        if count >= LANES {
            (self.min, self.max) = (self.min.min(points), self.max.max(points));
        } else {
            self.add_where(points, mask32x8::from_bitmask(points.0[0].simd, first_lanes(count)));
        }
    }

    /// Takes in the points of some lanes.
    #[inline(always)]
    pub fn add_where(&mut self, points: VecNx8<S, N>, lanes: mask32x8<S>) {
        self.min = self.min.min(points).or(lanes, self.min);
        self.max = self.max.max(points).or(lanes, self.max);
    }

    /// The least and the greatest corner, with zeros for the components past `N`.
    #[inline(always)]
    pub fn corners(self) -> [[f32; 3]; 2] {
        let mut corners = [[0.0; 3]; 2];
        for (axis, (min, max)) in self.min.0.into_iter().zip(self.max.0).enumerate() {
            (corners[0][axis], corners[1][axis]) = (min.reduce_min(), max.reduce_max());
        }
        corners
    }
}

/// Each lane plus all the lanes before it.
#[inline(always)]
pub fn running_sum<S: Simd>(mut block: f32x8<S>) -> f32x8<S> {
    block += block.shift_elements_right::<1>(0.0);
    block += block.shift_elements_right::<2>(0.0);
    block + block.shift_elements_right::<4>(0.0)
}

/// The eight elements from `at` on, with the last one repeated past the end.
#[inline(always)]
pub fn padded<T: Copy>(elements: &[T], at: usize) -> [T; LANES] {
    if let Some(block) = elements[at..].first_chunk() {
        return *block;
    }
    let mut block = [elements[at]; LANES];
    for (lane, element) in block.iter_mut().enumerate() {
        *element = elements[(at + lane).min(elements.len() - 1)];
    }
    block
}
