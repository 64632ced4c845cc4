//! Hashes that tell whether something has changed. They are the same on every processor.

/// Folds a number into a hash.
#[inline(always)]
pub fn mix(key: u64, number: u64) -> u64 {
    // Fibonacci hashing spreads the low bits upwards, and the shift brings the high bits back down.
    let product = (key ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ (product >> 29)).wrapping_add(0x2545_f491_4f6c_dd1d)
}

/// Folds the bits of some floats into a hash.
#[inline]
pub fn floats(hash: u64, values: &[f32]) -> u64 {
    let word = |pair: &[f32; 2]| u64::from(pair[0].to_bits()) | u64::from(pair[1].to_bits()) << 32;
    // Each pair is mixed with its own place, so that no multiplication waits for another.
    let (pairs, rest) = values.as_chunks::<2>();
    let place = |at: u64| at.wrapping_mul(0xd6e8_feb8_6659_fd93);
    let sum = (1..).zip(pairs).fold(0_u64, |sum, (at, pair)| sum.wrapping_add(mix(mix(place(at), word(pair)), 0)));
    rest.iter().fold(mix(mix(hash, values.len() as u64), sum), |hash, last| mix(hash, last.to_bits().into()))
}
