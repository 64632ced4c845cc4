//! Turns pointers from C into references, or into errors.

use crate::error;
use crate::error::{Error, Result};
use crate::mesh::Output;
use safer_ffi::layout::ReprC;

#[inline(always)]
fn pointer<T>(name: &str, pointer: *const T, count: usize) -> Result {
    let fits = count
        .checked_mul(size_of::<T>())
        .is_some_and(|size| isize::try_from(size).is_ok() && pointer.addr().checked_add(size).is_some());
    if !pointer.is_null() && pointer.is_aligned() && fits {
        Ok(())
    } else {
        Err(bad_pointer(name, pointer.addr(), align_of::<T>(), count))
    }
}

// Messages are made out of line, because formatting keeps its arguments on the stack even when nothing fails.
#[cold]
#[inline(never)]
fn bad_pointer(name: &str, address: usize, alignment: usize, count: usize) -> Error {
    if address == 0 {
        error!(InvalidArgument, "{name} is null")
    } else if !address.is_multiple_of(alignment) {
        error!(InvalidArgument, "{name} is not aligned to {alignment} bytes")
    } else {
        error!(InvalidArgument, "{name} has a count of {count}, which runs past the end of memory")
    }
}

#[cold]
#[inline(never)]
fn bad_enum(name: &str) -> Error {
    error!(InvalidArgument, "{name} holds an enum that is out of range")
}

/// One struct, with its enums checked.
#[inline(always)]
pub unsafe fn one<'a, T: ReprC>(name: &str, value: *const T) -> Result<&'a T> {
    pointer(name, value, 1)?;
    if T::is_valid(&*value.cast::<T::CLayout>()) { Ok(&*value) } else { Err(bad_enum(name)) }
}

/// Plain numbers. With a count of zero the pointer may be null.
#[inline(always)]
pub unsafe fn slice<'a, T>(name: &str, data: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    pointer(name, data, count)?;
    Ok(std::slice::from_raw_parts(data, count))
}

/// Structs, with their enums checked. With a count of zero the pointer may be null.
pub unsafe fn many<'a, T: ReprC>(name: &str, data: *const T, count: usize) -> Result<&'a [T]> {
    let unchecked = slice(name, data.cast::<T::CLayout>(), count)?;
    if unchecked.iter().all(T::is_valid) { slice(name, data, count) } else { Err(bad_enum(name)) }
}

/// Plain numbers that the caller may leave null.
#[inline(always)]
pub unsafe fn optional<'a, T>(name: &str, data: *const T, count: usize) -> Result<&'a [T]> {
    slice(name, data, if data.is_null() { 0 } else { count })
}

/// The offsets of `parts` parts.
pub unsafe fn offsets<'a>(name: &str, data: *const u32, parts: u32) -> Result<&'a [u32]> {
    slice(name, data, (parts as usize).saturating_add(usize::from(parts > 0)))
}

/// An array for results, which the caller need not have initialised.
pub unsafe fn out<'a, T: Copy>(name: &str, data: *mut T, count: usize) -> Result<Output<'a, T>> {
    if count > 0 {
        pointer(name, data, count)?;
    }
    Ok(Output::from_raw_parts(data, count))
}

/// An array for results that the caller may not want.
pub unsafe fn optional_out<'a, T: Copy>(name: &str, data: *mut T, count: usize) -> Result<Output<'a, T>> {
    out(name, data, if data.is_null() { 0 } else { count })
}

/// Stores one result.
pub unsafe fn put<T>(name: &str, data: *mut T, value: T) -> Result {
    pointer(name, data, 1).map(|()| data.write(value))
}

/// Stores a struct's defaults, if there is anywhere to put them.
pub unsafe fn put_defaults<T: Default>(data: *mut T) {
    if !data.is_null() {
        data.write_unaligned(T::default());
    }
}
