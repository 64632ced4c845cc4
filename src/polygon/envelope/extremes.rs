//! The greater and the lesser of two numbers that are known not to be NaN.

/// Unlike `max`, this spends nothing on NaN.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `min`, this spends nothing on NaN.
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
