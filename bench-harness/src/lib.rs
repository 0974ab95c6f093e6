//! What the benchmarks, the `bench-harness` command and the fuzzers share.

pub mod cases;
pub mod dlx;
pub mod fresh;
pub mod job;
pub mod objective;
pub mod optimizer;
#[cfg(feature = "command")]
pub mod product;
pub mod protocol;
pub mod referee;
pub mod solvers;

// Only the instruction counts use it, but a dev-dependency cannot be optional.
#[cfg(feature = "callgrind")]
use gungraun as _;

/// Runs the Rust examples of the manual, which the published crates cannot all reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../core/README.md")]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
