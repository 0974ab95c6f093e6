//! What the benchmarks, the `bench-harness` command and the fuzzers share.

pub mod cases;
pub mod dlx;
pub mod fresh;
pub mod job;
pub mod protocol;
pub mod solvers;
