//! Checks that every generator makes of its input.

use crate::ensure;
use crate::error;
use crate::error::Result;
use crate::limits::{MW_MAX_MAGNITUDE, MW_MAX_POINTS, MW_MAX_SHAPE_POINTS};
use std::ops::Range;

/// Whether a number is finite and within `MW_MAX_MAGNITUDE`.
#[inline(always)]
pub fn is_usable(value: f32) -> bool {
    value.abs() <= MW_MAX_MAGNITUDE
}

/// Requires usable numbers, each with its name.
#[inline]
pub fn numbers(named: &[(&str, f32)]) -> Result {
    match named.iter().find(|(_, value)| !is_usable(*value)) {
        Some(&(name, value)) => Err(unusable(format_args!("{name}"), value)),
        None => Ok(()),
    }
}

/// Requires usable numbers that are not negative.
#[inline]
pub fn lengths(named: &[(&str, f32)]) -> Result {
    for &(name, value) in named {
        ensure!(value >= 0.0 || value.is_nan(), InvalidArgument, "{name} is {value}, and must not be negative");
    }
    numbers(named)
}

/// Requires that each element of `N` numbers is usable.
#[inline(always)]
pub fn elements<const N: usize>(kind: &str, elements: &[[f32; N]]) -> Result {
    let flat = elements.as_flattened();
    // With no early exit this loop is vectorised.
    if flat.iter().fold(true, |all, &value| all & is_usable(value)) {
        return Ok(());
    }
    let at = flat.iter().position(|&value| !is_usable(value)).unwrap_or(0);
    Err(unusable(format_args!("{kind} {}", at / N), flat[at]))
}

/// The error for a number that is not usable.
#[cold]
pub fn unusable(name: std::fmt::Arguments, value: f32) -> crate::error::Error {
    if value.is_finite() {
        error!(LimitExceeded, "{name} holds {value:e}, beyond the limit of {MW_MAX_MAGNITUDE:e}")
    } else {
        error!(InvalidArgument, "{name} holds {value}, which is not a finite number")
    }
}

/// Whether a style is, bit for bit, one that has been checked already. Its fields must be four bytes wide.
#[inline(always)]
pub fn has_same_bits<T: bytemuck::NoUninit>(new: &T, old: &T) -> bool {
    let [new, old] = [new, old].map(|style| bytemuck::cast_slice::<_, u32>(std::slice::from_ref(style)));
    // Unlike `==`, this is inlined as a few vector operations.
    new.iter().zip(old).fold(0, |difference, (new, old)| difference | (new ^ old)) == 0
}

/// Requires that one shape is within `MW_MAX_SHAPE_POINTS`.
#[inline]
pub fn shape_size(points: usize) -> Result {
    let most = MW_MAX_SHAPE_POINTS as usize;
    ensure!(points <= most, LimitExceeded, "{points} points pass the limit of {most} for one shape");
    Ok(())
}

/// Requires that an optional array is absent or has one element for each of `count` things.
#[inline]
pub fn optional<T>(name: &str, array: &[T], count: usize) -> Result {
    ensure!(array.is_empty() || array.len() == count, InvalidArgument, "{name} has {} of {count} entries", array.len());
    Ok(())
}

/// Checked offsets that divide an array into parts: part `i` runs from `offsets[i]` to `offsets[i + 1]`.
#[derive(Clone, Copy, Default)]
pub struct Parts<'a>(&'a [u32]);

impl<'a> Parts<'a> {
    /// Requires offsets that never fall and stay within `total`.
    #[inline(always)]
    pub fn new(name: &str, offsets: &'a [u32], total: usize) -> Result<Self> {
        let end = offsets.last().map_or(0, |&end| end as usize);
        let never_falls = match offsets {
            [start, end] => start <= end,
            // With no early exit this loop is vectorised. A build of a range of the parts checks them all.
            _ => offsets.windows(2).fold(true, |rises, pair| rises & (pair[0] <= pair[1])),
        };
        if total <= MW_MAX_POINTS as usize && end <= total && never_falls {
            Ok(Self(offsets))
        } else {
            Err(Self::fault(name, offsets, end, total))
        }
    }

    #[cold]
    fn fault(name: &str, offsets: &[u32], end: usize, total: usize) -> crate::error::Error {
        if total > MW_MAX_POINTS as usize {
            error!(LimitExceeded, "{total} points pass the limit of {MW_MAX_POINTS}")
        } else if let Some(at) = offsets.windows(2).position(|pair| pair[0] > pair[1]) {
            error!(InvalidArgument, "{name} falls from {} to {} at entry {}", offsets[at], offsets[at + 1], at + 1)
        } else {
            error!(InvalidArgument, "{name} ends at {end}, past the {total} elements given")
        }
    }

    /// The number of parts.
    pub fn count(self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// Each part's range.
    pub fn iter(self) -> impl Iterator<Item = Range<usize>> + Clone + 'a {
        self.0.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    /// The given run of parts.
    pub fn slice(self, parts: Range<usize>) -> Self {
        Self(self.0.get(parts.start..=parts.end).unwrap_or(&[]))
    }

    /// The range that all the parts cover.
    pub fn span(self) -> Range<usize> {
        self.0.first().map_or(0, |&start| start as usize)..self.0.last().map_or(0, |&end| end as usize)
    }
}

/// Sets each of `out` from an optional array, or to `default` where there is none.
#[inline(always)]
pub fn fill_from<T: Copy, U: Copy>(out: &mut [U], given: &[T], default: U, convert: impl Fn(T) -> U) {
    if given.is_empty() {
        out.fill(default);
    }
    out.iter_mut().zip(given).for_each(|(out, &given)| *out = convert(given));
}
