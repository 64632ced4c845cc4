//! Puts points in the order of the sweep: by x, then y, then number.

use crate::simd::*;
use glam::Vec2;

/// Buckets up to this size are left to the final insertion sort.
const SMALL_BUCKET: u32 = 16;

/// So few points are sorted by counting those before each.
const FEW: usize = 32;

/// A point's place in the order, and its number.
pub type Entry = (u64, u32);

/// The sorted points, and the memory for sorting.
#[derive(Default)]
pub struct SweepOrder {
    pub entries: Vec<Entry>,
    ends: Vec<u32>,
}

impl SweepOrder {
    /// A bucket sort on x, which is linear unless the points crowd.
    pub fn sort(&mut self, points: &[Vec2]) {
        if points.len() <= FEW {
            return crate::dispatch!(_simd => self.sort_few(points));
        }
        let (min, max) = x_range(points);
        // Spare buckets cost less than the branches that they save, until the counts outgrow the cache.
        let buckets = if points.len() < 4096 { 2 * points.len() } else { points.len() };
        let scale = buckets as f32 / (max - min);
        let bucket = |point: Vec2| (((point.x - min) * scale) as u32 as usize).min(buckets);
        self.ends.clear();
        self.ends.resize(buckets + 1, 0);
        for &point in points {
            self.ends[bucket(point)] += 1;
        }
        let (mut total, mut largest) = (0, 0);
        for end in &mut self.ends {
            largest = largest.max(*end);
            (*end, total) = (total, total + *end);
        }
        self.entries.resize(points.len(), (0, 0));
        for (number, &point) in points.iter().enumerate() {
            let end = &mut self.ends[bucket(point)];
            self.entries[*end as usize] = (rank(point), number as u32);
            *end += 1;
        }
        if largest > SMALL_BUCKET {
            let mut start = 0;
            for &end in &self.ends {
                if end - start > SMALL_BUCKET {
                    self.entries[start as usize..end as usize].sort_unstable();
                }
                start = end;
            }
        }
        settle(&mut self.entries);
        insertion_sort(&mut self.entries);
    }

    #[inline(always)]
    fn sort_few(&mut self, points: &[Vec2]) {
        // The processor compares only signed integers side by side.
        let mut ranks = [i64::MAX; FEW];
        ranks.iter_mut().zip(points).for_each(|(out, &point)| *out = (rank(point) ^ 1 << 63) as i64);
        let mut taken = 0_u64;
        self.entries.resize(points.len(), (0, 0));
        for (number, &own) in ranks[..points.len()].iter().enumerate() {
            let before = ranks.iter().map(|&other| u64::from(other < own)).sum::<u64>() as u32;
            // Twins take the free places after the first of them.
            let place = before + (taken >> before).trailing_ones();
            taken |= 1 << place;
            self.entries[place as usize] = (own as u64, number as u32);
        }
    }
}

fn x_range(points: &[Vec2]) -> (f32, f32) {
    let [min, max] = crate::dispatch!(simd => {
        let mut bounds = BlockBounds::new(simd);
        for at in (0..points.len()).step_by(LANES) {
            bounds.add(VecNx8([Vec2x8::from_interleaved(simd, &padded(bytemuck::cast_slice(points), at)).0[0]]), LANES);
        }
        bounds.corners()
    });
    (min[0], max[0])
}

/// An integer that sorts as the point does, with the two zeros equal.
#[inline(always)]
pub fn rank(point: Vec2) -> u64 {
    let rank = |value: f32| {
        let bits = (value + 0.0).to_bits();
        u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31))
    };
    rank(point.x) << 32 | rank(point.y)
}

/// Moves each entry back by up to three places, with no branch. That leaves little for the insertion sort to mispredict.
fn settle(entries: &mut [Entry]) {
    let order = |a: Entry, b: Entry| std::hint::select_unpredictable(b.0 < a.0, (b, a), (a, b));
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
        let (entry, mut at) = (entries[unsorted], unsorted);
        while at > 0 && entries[at - 1].0 > entry.0 {
            entries[at] = entries[at - 1];
            at -= 1;
        }
        entries[at] = entry;
    }
}
