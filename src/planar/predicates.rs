//! Exact geometric tests.
