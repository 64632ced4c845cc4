//! Numbers in either byte order, alone or in arrays.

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
    pub fn f64(self, bytes: &[u8], at: usize) -> f64 {
        f64::from_le_bytes(self.bytes(bytes, at))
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

/// How each number of an array is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl NumberType {
    /// The type with a name such as `UInt8` or `float32`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "int8" => Self::I8,
            "uint8" => Self::U8,
            "int16" => Self::I16,
            "uint16" => Self::U16,
            "int32" => Self::I32,
            "uint32" => Self::U32,
            "int64" => Self::I64,
            "uint64" => Self::U64,
            "float16" => Self::F16,
            "float32" => Self::F32,
            "float64" => Self::F64,
            _ => return None,
        })
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// Every whole number in the bytes.
    pub fn decode<T: Element>(self, bytes: &[u8], order: ByteOrder) -> Vec<T> {
        macro_rules! decode {
            ($type:ty, $widen:expr) => {{
                let numbers = bytes.as_chunks().0.iter();
                match order {
                    ByteOrder::Little => {
                        numbers.map(|&bytes| T::from_f64($widen(<$type>::from_le_bytes(bytes)))).collect()
                    }
                    ByteOrder::Big => {
                        numbers.map(|&bytes| T::from_f64($widen(<$type>::from_be_bytes(bytes)))).collect()
                    }
                }
            }};
        }
        match self {
            Self::I8 => decode!(i8, f64::from),
            Self::U8 => decode!(u8, f64::from),
            Self::I16 => decode!(i16, f64::from),
            Self::U16 => decode!(u16, f64::from),
            Self::I32 => decode!(i32, f64::from),
            Self::U32 => decode!(u32, f64::from),
            Self::I64 => decode!(i64, |number| number as f64),
            Self::U64 => decode!(u64, |number| number as f64),
            Self::F16 => decode!(u16, widen_half),
            Self::F32 => decode!(f32, f64::from),
            Self::F64 => decode!(f64, f64::from),
        }
    }
}

/// What an array can be read as.
pub trait Element: Copy {
    fn from_f64(number: f64) -> Self;
}

impl Element for f64 {
    #[inline(always)]
    fn from_f64(number: f64) -> Self {
        number
    }
}

impl Element for f32 {
    #[inline(always)]
    fn from_f64(number: f64) -> Self {
        number as f32
    }
}

/// An index. One that is negative or too great becomes `u32::MAX`, which is past the end of any array.
impl Element for u32 {
    #[inline(always)]
    fn from_f64(number: f64) -> Self {
        if number >= 0.0 { number as u32 } else { u32::MAX }
    }
}

/// The value of an IEEE 754 half: a sign, five bits of exponent and ten of fraction.
fn widen_half(bits: u16) -> f64 {
    let exponent = bits >> 10 & 0x1f;
    let fraction = f64::from(bits & 0x3ff);
    let in_least_steps = match exponent {
        0 => fraction,
        0x1f if fraction == 0.0 => f64::INFINITY,
        0x1f => f64::NAN,
        _ => (1024.0 + fraction) * f64::from(1_u32 << (exponent - 1)),
    };
    let magnitude = in_least_steps / f64::from(1_u32 << 24);
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
