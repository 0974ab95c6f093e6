//! What the benchmarks, the `bench-harness` command and the fuzzers share.

pub mod cases;
pub mod dlx;
pub mod fresh;
pub mod job;
pub mod protocol;
pub mod referee;
pub mod solvers;

/// Runs the Rust examples of the manual, which the published crates cannot all reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../core/README.md")]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
