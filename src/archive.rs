//! Stores arrays as bytes, in a form that reads back at the speed of copying.
//!
//! An array is its length and then its elements, and a struct is its fields in order. Every platform that the plugin
//! runs on is little-endian, so the bytes are the same on all of them. Nothing names a field: a change to any archived
//! type needs a new format number wherever it is stored.

use bytemuck::Pod;
use std::sync::OnceLock;

/// A value that can be stored.
pub trait Archived: Sized {
    /// Appends it.
    fn put(&self, bytes: &mut Vec<u8>);

    /// Removes one from the front, unless the bytes end too soon.
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

/// A plain value of a fixed size, such as an element of a stored array.
pub trait Element {
    /// Its form with no padding and no invalid values.
    type Bits: Pod;

    /// Converts to that form.
    fn to_bits(&self) -> Self::Bits;

    /// Converts back.
    fn from_bits(bits: Self::Bits) -> Self;
}

impl<T: Pod> Element for T {
    type Bits = T;

    #[inline]
    fn to_bits(&self) -> T {
        *self
    }

    #[inline]
    fn from_bits(bits: T) -> T {
        bits
    }
}

/// Appends one plain value.
pub fn put_plain<T: Element>(value: &T, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(bytemuck::bytes_of(&value.to_bits()));
}

/// Removes one plain value from the front.
pub fn take_plain<T: Element>(bytes: &mut &[u8]) -> Option<T> {
    bytes.split_off(..size_of::<T::Bits>()).map(bytemuck::pod_read_unaligned).map(T::from_bits)
}

impl<T: Element> Archived for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_plain(&(self.len() as u32), bytes);
        self.iter().for_each(|element| put_plain(element, bytes));
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let size = size_of::<T::Bits>();
        let count = take_plain::<u32>(bytes)? as usize;
        let elements = bytes.split_off(..count.checked_mul(size)?)?.chunks_exact(size);
        Some(elements.map(|bits| T::from_bits(bytemuck::pod_read_unaligned(bits))).collect())
    }
}

/// A value that is found on demand is stored if it has been found.
impl<T: Archived> Archived for OnceLock<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_plain(&u32::from(self.get().is_some()), bytes);
        if let Some(value) = self.get() {
            value.put(bytes);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let is_found = take_plain::<u32>(bytes)? != 0;
        Some(if is_found { T::take(bytes)?.into() } else { Self::new() })
    }
}

/// Implements [`Archived`] for a struct, given all its fields. Those after `plain` are single plain values.
macro_rules! archived {
    ($type:ty { $($field:ident),* $(; plain $($plain:ident),*)? }) => {
        impl $crate::archive::Archived for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                $($crate::archive::Archived::put(&self.$field, bytes);)*
                $($($crate::archive::put_plain(&self.$plain, bytes);)*)?
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self {
                    $($field: $crate::archive::Archived::take(bytes)?,)*
                    $($($plain: $crate::archive::take_plain(bytes)?,)*)?
                })
            }
        }
    };
}
pub(crate) use archived;
