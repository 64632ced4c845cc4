//! Decimal numbers.

const ONES: u64 = 0x0101_0101_0101_0101;
const POWERS: [f32; 8] = [1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1.0];

/// The number in the first `length` bytes, correctly rounded.
#[inline(always)]
pub fn parse(bytes: &[u8], length: usize) -> Option<f32> {
    // `or_else` is not inlined into a kernel.
    match short(bytes, length) {
        None => any(&bytes[..length]),
        number => number,
    }
}

#[inline(never)]
fn any(bytes: &[u8]) -> Option<f32> {
    fast_float2::parse(bytes).ok()
}

/// Reads a sign and up to eight characters with no branch on how many there are, which in a table of points is
/// unpredictable. Seven digits and their power of ten are exact floats, so the quotient is correctly rounded.
#[inline(always)]
fn short(bytes: &[u8], length: usize) -> Option<f32> {
    let bytes: &[u8; 9] = bytes.first_chunk()?;
    let sign = usize::from(bytes[0] == b'-');
    let unused = (8 + sign).checked_sub(length).filter(|&unused| unused < 8)?;
    let mut digits = (u64::from_le_bytes(*bytes[sign..].first_chunk()?) ^ (ONES * u64::from(b'0'))) << (8 * unused);
    let others = ((digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80)) >> 7;
    let value = if others == 0 {
        whole(digits)
    } else {
        digits ^= others * u64::from(b'.' ^ b'0');
        (others.is_power_of_two() && digits & (others * 0xff) == 0 && unused < 7).then_some(())?;
        whole(digits + (digits & (others - 1)) * 0xff) / POWERS[others.trailing_zeros() as usize / 8 % 8]
    };
    Some(f32::from_bits(value.to_bits() | (sign as u32) << 31))
}

/// Eight digits, the first in the lowest byte.
#[inline(always)]
fn whole(digits: u64) -> f32 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32 as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_reader_agrees_with_the_library() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..500_000 {
            let bytes: Vec<u8> =
                (0..12).map(|_| b"012345678901234567890123456789...--e/:\xe9\xbf"[rng.usize(..40)]).collect();
            let length = rng.usize(..12);
            if let Some(value) = short(&bytes, length) {
                assert_eq!(Some(value.to_bits()), any(&bytes[..length]).map(f32::to_bits), "{:?}", &bytes[..length]);
                accepted += 1;
            }
        }
        assert!(accepted > 100_000);
    }
}
