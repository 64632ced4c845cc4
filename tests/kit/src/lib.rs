//! The mesh checker and the inputs that tests, benchmarks and fuzzers share.
