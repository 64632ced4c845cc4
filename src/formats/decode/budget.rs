//! Caps what a small file can unpack to.

use crate::ensure;
use crate::error::Result;
use crate::limits::{MW_MAX_UNPACKED_BYTES, MW_MAX_UNPACKED_RATIO};

/// What every file may unpack to, however small it is.
const LEAST_BYTES: usize = 64 << 20;
/// How many times the limit an unpacked file may take once it is parsed. A GPS track takes up to twice it.
const PARSING_ALLOWANCE: usize = 4;

/// The bytes that a file may still unpack to. Compression spends them, and so does anything else that lets a few
/// bytes stand for many points, such as an arc or a shape that is used again and again.
pub struct Budget {
    limit: usize,
    spent: usize,
}

impl Budget {
    /// The budget for a file of a size.
    pub fn for_file(length: usize) -> Self {
        let limit = length.saturating_mul(MW_MAX_UNPACKED_RATIO as usize).saturating_add(LEAST_BYTES);
        Self { limit: limit.min(MW_MAX_UNPACKED_BYTES as usize), spent: 0 }
    }

    /// The bytes that remain.
    pub fn left(&self) -> usize {
        self.limit - self.spent
    }

    /// Fails unless this many bytes remain.
    pub fn require(&self, bytes: usize) -> Result {
        let limit = self.limit >> 20;
        ensure!(
            bytes <= self.left(),
            LimitExceeded,
            "the file unpacks to more than {limit} MiB, the limit for its size"
        );
        Ok(())
    }

    /// Fails unless an unpacked file may take this many bytes to parse.
    pub fn require_for_parsing(&self, bytes: usize) -> Result {
        let limit = self.limit.saturating_mul(PARSING_ALLOWANCE).min(MW_MAX_UNPACKED_BYTES as usize);
        ensure!(
            bytes <= limit,
            LimitExceeded,
            "the file would take more than {} MiB to read, the limit for an archive of its size. Unpack it first",
            limit >> 20
        );
        Ok(())
    }

    /// Spends the bytes for `count` values, before they are allocated.
    pub fn spend<T>(&mut self, count: usize) -> Result {
        let bytes = count.saturating_mul(size_of::<T>());
        self.require(bytes)?;
        self.spent += bytes;
        Ok(())
    }
}
