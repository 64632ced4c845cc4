//! Decimal numbers.

const ONES: u64 = 0x0101_0101_0101_0101;
const POWERS: [f32; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// The number that starts `bytes`, correctly rounded, and its length.
#[inline(always)]
pub fn leading(bytes: &[u8]) -> Option<(f32, usize)> {
    short(bytes).or_else(|| any(bytes))
}

#[inline(never)]
fn any(bytes: &[u8]) -> Option<(f32, usize)> {
    fast_float2::parse_partial(bytes).ok()
}

/// Reads up to seven digits with no branch on how many there are, which in a table of points is unpredictable.
/// They and their power of ten are exact floats, so the quotient is correctly rounded.
#[inline(always)]
fn short(bytes: &[u8]) -> Option<(f32, usize)> {
    let bytes: &[u8; 11] = bytes.first_chunk()?;
    let sign = usize::from(bytes[0] == b'-');
    let word = |at: usize| bytes[at..].first_chunk().map(|word| u64::from_le_bytes(*word) ^ (ONES * u64::from(b'0')));
    let digits_in = |word: u64| ((word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80)).trailing_zeros() as usize / 8;
    let (head, tail) = (word(sign)?, word(sign + 1)?);
    let whole = digits_in(head);
    let has_point = bytes[sign + whole] == b'.';
    let kept = !u64::MAX.unbounded_shl(8 * whole as u32);
    let joined = std::hint::select_unpredictable(has_point, head & kept | tail & !kept, head);
    let digits = digits_in(joined);
    let length = sign + digits + usize::from(has_point);
    if !(1..8).contains(&digits) || bytes[length] | 0x20 == b'e' {
        return None;
    }
    let pairs = (joined << (64 - 8 * digits)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32 as f32 / POWERS[(digits - whole) % 8];
    Some((f32::from_bits(value.to_bits() | (sign as u32) << 31), length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_reader_agrees_with_the_library() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..300_000 {
            let bytes: Vec<u8> = (0..12).map(|_| b"01234567890123456789...--e, \n\xe9"[rng.usize(..30)]).collect();
            if let Some((value, length)) = short(&bytes) {
                assert_eq!(
                    Some((value.to_bits(), length)),
                    any(&bytes).map(|(value, length)| (value.to_bits(), length)),
                    "{bytes:?}"
                );
                accepted += 1;
            }
        }
        assert!(accepted > 100_000);
    }
}
