//! The context, and the guard that every export runs under.

use crate::error;
use crate::error::{MwStatus, Result};
use crate::generators::{network, path, radar, region, streamlines, stroke};
use crate::mesh::{CheckedLayout, IndexHistory};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The version of this interface. A caller must find the same number in `mw_abi_version`.
pub const MW_ABI_VERSION: u32 = 2;

/// Memory that builds reuse, and the last error. One thread may use it at a time.
#[derive(Default)]
pub struct MwContext {
    pub(super) layout: CheckedLayout,
    /// Boxed, so that a build can move it out and lend it to the writer while generators borrow the rest.
    pub(super) index_history: Option<Box<IndexHistory>>,
    pub(super) radar: radar::Scratch,
    pub(super) stroke: stroke::Scratch,
    pub(super) region: region::Scratch,
    pub(super) path: path::Scratch,
    pub(super) network: Box<network::Scratch>,
    pub(super) lines: streamlines::Scratch,
    pub(super) tracer: crate::field::Tracer,
    pub(super) pages: crate::mesh::pages::Cutter,
    pub(super) pieces: crate::mesh::Pieces,
    pub(super) text: String,
    error: String,
}

/// Runs the body of an export, and keeps its error's message. No panic gets past it.
#[inline(always)]
pub(super) unsafe fn guard(context: *mut MwContext, body: impl FnOnce(&mut MwContext) -> Result) -> MwStatus {
    if context.is_null() || !context.is_aligned() {
        return MwStatus::InvalidArgument;
    }
    let context = &mut *context;
    match catch_unwind(AssertUnwindSafe(|| body(context))) {
        Ok(Ok(())) => MwStatus::Ok,
        failure => context.fail(failure),
    }
}

impl MwContext {
    /// The message of the last failure.
    pub(super) fn message(&self) -> &str {
        self.error.trim_end_matches('\0')
    }

    #[cold]
    fn fail(&mut self, failure: std::thread::Result<Result>) -> MwStatus {
        let result = failure.unwrap_or_else(|panic| {
            // The scratch memory may have been left half changed.
            *self = Self::default();
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(error!(Panic, "a fault in Meshwright, please report it: {}", cause.unwrap_or("unknown")))
        });
        let Err(error) = result else { return MwStatus::Ok };
        self.error = error.to_string().replace('\0', " ") + "\0";
        error.status()
    }
}

/// The `MW_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn mw_abi_version() -> u32 {
    MW_ABI_VERSION
}

/// NUL-terminated text that names the build. A packaged plugin gives its ABI version and a hash of its source.
#[unsafe(no_mangle)]
pub extern "C" fn mw_build_stamp() -> *const u8 {
    const STAMP: &str = match option_env!("MESHWRIGHT_STAMP") {
        Some(stamp) => stamp,
        None => "meshwright local build",
    };
    static TERMINATED: [u8; STAMP.len() + 1] = {
        let mut bytes = [0; _];
        bytes.split_at_mut(STAMP.len()).0.copy_from_slice(STAMP.as_bytes());
        bytes
    };
    TERMINATED.as_ptr()
}

/// A new context. Its memory grows to suit the largest build, and is freed by `mw_context_destroy`.
#[unsafe(no_mangle)]
pub extern "C" fn mw_context_create() -> *mut MwContext {
    Box::into_raw(Box::default())
}

/// Frees a context. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_context_destroy(context: *mut MwContext) {
    if !context.is_null() {
        drop(Box::from_raw(context));
    }
}

/// The message of the last failure, as NUL-terminated UTF-8. It is valid until the context's next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_context_error(context: *const MwContext) -> *const u8 {
    if context.is_null() || !context.is_aligned() {
        c"the context is null or misaligned".as_ptr().cast()
    } else {
        let error = &(*context).error;
        if error.is_empty() { c"".as_ptr().cast() } else { error.as_ptr() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::{MwRadar, mw_radar_build};
    use crate::mesh::MwMesh;

    #[test]
    fn a_panic_is_a_status_and_the_context_works_afterwards() {
        let context = &mut MwContext::default();
        let mut mesh = MwMesh::default();
        let radar = MwRadar { values: [1.0; 3].as_ptr(), axis_count: 3, ..MwRadar::default() };
        // SAFETY: the pointers are references.
        let statuses = unsafe { [guard(context, |_| panic!("forced")), mw_radar_build(context, &radar, 1, &mut mesh)] };
        assert_eq!((statuses, mesh.needed_vertices), ([MwStatus::Panic, MwStatus::Ok], 4));
        assert!(context.error.ends_with("forced\0"));
    }
}
