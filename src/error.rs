//! Statuses and the messages that go with them.

use safer_ffi::layout::derive_ReprC;
use std::fmt;

/// The outcome of a call. After a failure, `mw_context_error` names the cause.
#[derive_ReprC]
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MwStatus {
    /// Success.
    Ok = 0,
    /// A pointer, option or coordinate is unusable.
    InvalidArgument = 1,
    /// The mesh is too small. Grow it to `needed_vertices` and `needed_indices`, and call again.
    BufferTooSmall = 2,
    /// The mesh would pass 65,535 vertices with 16-bit indices. The needed counts are set.
    IndexOverflow = 3,
    /// A file is malformed.
    InvalidFormat = 4,
    /// The input passes one of the `MW_MAX_` limits.
    LimitExceeded = 5,
    /// A fault inside the library. The context can be used again.
    Panic = 6,
    /// Another thread cancelled the read.
    Cancelled = 7,
}

/// A status and its message, boxed so that a `Result` fits in a register.
#[derive(Debug)]
pub struct Error(Box<(MwStatus, String)>);

/// The result of anything that can fail.
pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// An error with the given status.
    #[cold]
    #[inline(never)]
    pub fn new(status: MwStatus, message: fmt::Arguments) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    /// The status to return.
    pub fn status(&self) -> MwStatus {
        self.0.0
    }

    /// Names what the error is in, as in "radar 3: ...".
    #[cold]
    pub fn within(self, kind: &str, number: usize) -> Self {
        Self::new(self.status(), format_args!("{kind} {number}: {self}"))
    }

    /// The same, unless that is the only one of its kind.
    #[cold]
    pub fn among(self, kind: &str, number: usize, count: usize) -> Self {
        if count > 1 { self.within(kind, number) } else { self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// An [`Error`] from the name of a status and a format string.
#[macro_export]
macro_rules! error {
    ($status:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::MwStatus::$status, format_args!($($message)+))
    };
}

/// Returns an [`Error`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error!($($error)+));
        }
    };
}
