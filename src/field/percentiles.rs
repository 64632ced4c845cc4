//! Percentiles of many numbers, estimated from a fixed sample of them.

/// A sample of `N` numbers.
pub struct Percentiles<const N: usize>([f32; N]);

impl<const N: usize> Percentiles<N> {
    /// Samples the values that are numbered below `count`, which must not be zero.
    pub fn of(count: usize, value: &dyn Fn(usize) -> f32) -> Self {
        let mut sample = [0.0; N];
        for (slot, at) in sample.iter_mut().zip(spread(count, N)) {
            *slot = value(at);
        }
        Self(sample)
    }

    /// The value that a percentage of the sample lies below.
    pub fn at(&mut self, percent: usize) -> f32 {
        *self.0.select_nth_unstable_by((N - 1) * percent / 100, f32::total_cmp).1
    }
}

/// Numbers below `count`, by steps of the golden ratio, which never fall into step with a grid's rows or with lines of
/// one length.
pub fn spread(count: usize, samples: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    const GOLDEN_STEP: u32 = 0x9e37_79b9;
    (0..samples as u32).map(move |sample| ((u64::from(sample.wrapping_mul(GOLDEN_STEP)) * count as u64) >> 32) as usize)
}
