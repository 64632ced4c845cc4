//! Puts points in the order of the sweep: by x, then y, then number.
//!
//! Up to [`FEW`] points take a rank sort: a point's place is the number of points that precede it, which SIMD counts
//! with no branch. More take a bucket sort on x, finished by insertion, which is linear unless the points crowd.

use crate::polygon::predicates::precedes;
use crate::simd::*;
use glam::{DVec2, Vec2};
use std::cmp::Ordering;

/// Buckets up to this size are left to the final insertion sort.
const SMALL_BUCKET: u32 = 16;

/// The most points for the rank sort, which is quadratic.
const FEW: usize = 32;

/// Below this many points there are two buckets for each. Spare buckets cost less than the branches that they save,
/// until their counts outgrow the cache.
const CACHED_POINTS: usize = 4096;

/// A key that is equal for points in one place, and the point's number.
pub type Entry = (u64, u32);

/// Compares by x and then by y.
pub fn sweep_order(a: DVec2, b: DVec2) -> Ordering {
    precedes(b, a).cmp(&precedes(a, b))
}

/// The sorted points, and the memory for sorting.
#[derive(Default)]
pub struct SweepOrder {
    pub entries: Vec<Entry>,
    /// For each bucket: first its size, then its start, and last its end.
    cursors: Vec<u32>,
}

impl SweepOrder {
    /// Replaces the entries with those of the points, in order.
    pub fn sort(&mut self, points: &[Vec2]) {
        if points.len() <= FEW {
            crate::dispatch!(_simd => self.rank_sort(points));
        } else {
            self.bucket_sort(points);
        }
        debug_assert!(self.entries.is_sorted_by_key(|&(_, number)| (rank(points[number as usize]), number)));
    }

    fn bucket_sort(&mut self, points: &[Vec2]) {
        let (min, max) = x_range(points);
        let buckets = if points.len() < CACHED_POINTS { 2 * points.len() } else { points.len() };
        let scale = buckets as f32 / (max - min);
        let bucket = |point: Vec2| (((point.x - min) * scale) as u32 as usize).min(buckets);

        // 1. Count the points in each bucket.
        self.cursors.clear();
        self.cursors.resize(buckets + 1, 0);
        for &point in points {
            self.cursors[bucket(point)] += 1;
        }

        // 2. Turn the counts into starts.
        let mut total = 0;
        let mut largest = 0;
        for cursor in &mut self.cursors {
            let count = std::mem::replace(cursor, total);
            largest = largest.max(count);
            total += count;
        }

        // 3. Deal the points out.
        self.entries.resize(points.len(), (0, 0));
        for (number, &point) in points.iter().enumerate() {
            let cursor = &mut self.cursors[bucket(point)];
            self.entries[*cursor as usize] = (rank(point), number as u32);
            *cursor += 1;
        }

        // 4. Sort the crowded buckets one by one, and the rest together.
        if largest > SMALL_BUCKET {
            let mut start = 0;
            for &end in &self.cursors {
                if end - start > SMALL_BUCKET {
                    self.entries[start as usize..end as usize].sort_unstable();
                }
                start = end;
            }
        }
        presort(&mut self.entries);
        insertion_sort(&mut self.entries);
    }

    #[inline(always)]
    fn rank_sort(&mut self, points: &[Vec2]) {
        // SIMD compares only signed integers, and flipping the top bit keeps the order.
        let mut ranks = [i64::MAX; FEW];
        for (signed_rank, &point) in ranks.iter_mut().zip(points) {
            *signed_rank = (rank(point) ^ 1 << 63) as i64;
        }
        let mut taken_places = 0_u64;
        self.entries.resize(points.len(), (0, 0));
        for (number, &own) in ranks[..points.len()].iter().enumerate() {
            let before = ranks.iter().map(|&other| u64::from(other < own)).sum::<u64>() as u32;
            // Equal points have the same count, and take the free places after the first of them.
            let place = before + (taken_places >> before).trailing_ones();
            taken_places |= 1 << place;
            self.entries[place as usize] = (own as u64, number as u32);
        }
    }
}

fn x_range(points: &[Vec2]) -> (f32, f32) {
    let [min, max] = crate::dispatch!(simd => {
        let mut bounds = BlockBounds::new(simd);
        for at in (0..points.len()).step_by(LANES) {
            let VecNx8([x, _]) = Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(points), at));
            bounds.add(VecNx8([x]), LANES);
        }
        bounds.corners()
    });
    (min[0], max[0])
}

/// An integer that sorts as the point does, with the two zeros equal.
#[inline(always)]
pub fn rank(point: Vec2) -> u64 {
    let rank = |value: f32| {
        // Adding zero turns -0 into 0. A negative float then has all its bits flipped, and any other only its sign.
        let bits = (value + 0.0).to_bits();
        u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31))
    };
    rank(point.x) << 32 | rank(point.y)
}

/// Moves each entry back by up to three places, with no branch. That leaves little for the insertion sort to mispredict.
fn presort(entries: &mut [Entry]) {
    let order = |a: Entry, b: Entry| std::hint::select_unpredictable(b.0 < a.0, (b, a), (a, b));
    // These three are a window that slides along, taking in one entry and leaving the least behind.
    let Some(&[mut a, mut b, mut c]) = entries.first_chunk() else { return };
    for at in 3..entries.len() {
        let (third, fourth) = order(c, entries[at]);
        let (second, third) = order(b, third);
        (entries[at - 3], a) = order(a, second);
        (b, c) = (third, fourth);
    }
    *entries.last_chunk_mut().unwrap_or(&mut [a; 3]) = [a, b, c];
}

fn insertion_sort(entries: &mut [Entry]) {
    for unsorted in 1..entries.len() {
        let entry = entries[unsorted];
        let mut at = unsorted;
        while at > 0 && entries[at - 1].0 > entry.0 {
            entries[at] = entries[at - 1];
            at -= 1;
        }
        entries[at] = entry;
    }
}
