//! Vertex colours.

use bytemuck::{Pod, Zeroable};
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::str::FromStr;

/// A colour as sRGB bytes with straight alpha.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct MwColor {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl MwColor {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffff_ffff);

    /// A colour from `0xRRGGBBAA`.
    pub const fn hex(rgba: u32) -> Self {
        let [r, g, b, a] = rgba.to_be_bytes();
        Self { r, g, b, a }
    }

    /// The channels in order.
    pub const fn bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The same hue, fully transparent.
    pub const fn faded(self) -> Self {
        Self { a: 0, ..self }
    }

    /// The product of two colours.
    #[inline]
    pub fn times(self, other: Self) -> Self {
        self.zip(other, |a, b| (a * b + 127) / 255)
    }

    /// The colour a fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let t = ((t * 256.0 + 0.5) as u32).min(256);
        self.zip(other, |a, b| (a * (256 - t) + b * t + 128) >> 8)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        let (a, b) = (self.bytes(), other.bytes());
        bytemuck::cast(std::array::from_fn::<u8, 4, _>(|channel| combine(a[channel].into(), b[channel].into()) as u8))
    }
}

impl FromStr for MwColor {
    type Err = &'static str;

    /// Reads `RRGGBBAA`, or `RRGGBB` for an opaque colour. A `#` may come first.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_hexadecimal = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match (u32::from_str_radix(digits, 16), digits.len()) {
            (Ok(rgba), 8) if is_hexadecimal => Ok(Self::hex(rgba)),
            (Ok(rgb), 6) if is_hexadecimal => Ok(Self::hex(rgb << 8 | 0xff)),
            _ => Err("a colour is 8 hexadecimal digits, or 6 for an opaque one"),
        }
    }
}

impl Serialize for MwColor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:08x}", u32::from_be_bytes(self.bytes())))
    }
}

impl<'de> Deserialize<'de> for MwColor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// The linear light of an sRGB channel. Both run from 0 to 1.
pub fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) }
}
