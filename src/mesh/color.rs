//! Vertex colours.

use bytemuck::{Pod, Zeroable};
use safer_ffi::layout::derive_ReprC;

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
