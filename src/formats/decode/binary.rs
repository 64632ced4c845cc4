//! Numbers in either byte order.

/// The order of a number's bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The `N` bytes at `at`, least significant first.
    #[inline(always)]
    pub fn bytes<const N: usize>(self, bytes: &[u8], at: usize) -> [u8; N] {
        let mut number = [0; N];
        number.copy_from_slice(&bytes[at..at + N]);
        if self == Self::Big {
            number.reverse();
        }
        number
    }

    #[inline(always)]
    pub fn f32(self, bytes: &[u8], at: usize) -> f32 {
        f32::from_le_bytes(self.bytes(bytes, at))
    }

    #[inline(always)]
    pub fn point(self, bytes: &[u8]) -> [f32; 3] {
        [self.f32(bytes, 0), self.f32(bytes, 4), self.f32(bytes, 8)]
    }

    #[inline(always)]
    pub fn i32(self, bytes: &[u8], at: usize) -> i32 {
        i32::from_le_bytes(self.bytes(bytes, at))
    }

    pub fn i16(self, bytes: &[u8], at: usize) -> i16 {
        i16::from_le_bytes(self.bytes(bytes, at))
    }
}
