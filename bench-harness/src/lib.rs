//! What the benchmarks, the `bench-harness` command and the fuzzers share.

pub mod dlx;
