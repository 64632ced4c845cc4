//! The colours that regions take when given none.

use crate::color::MwColor;

pub const PALETTE: [MwColor; 10] = [
    MwColor::hex(0x6fa8_dcff),
    MwColor::hex(0xf2b8_6bff),
    MwColor::hex(0x8fc7_8aff),
    MwColor::hex(0xe88b_84ff),
    MwColor::hex(0xb49c_d9ff),
    MwColor::hex(0xf0dc_82ff),
    MwColor::hex(0x72c7_c0ff),
    MwColor::hex(0xe6a1_c6ff),
    MwColor::hex(0xc4a4_84ff),
    MwColor::hex(0xa9b7_c6ff),
];

/// The built-in colours, in turn.
pub fn palette(number: usize) -> MwColor {
    PALETTE[number % PALETTE.len()]
}

/// The given colours in turn, or the built-in ones if there are none.
#[inline]
pub fn in_turn(colors: &[MwColor], number: usize) -> MwColor {
    match colors.get(number) {
        Some(&color) => color,
        None if colors.is_empty() => palette(number),
        None => colors[number % colors.len()],
    }
}
