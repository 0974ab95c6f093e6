//! The engine's insides, for this project's benchmarks, tests and fuzzers. Not part of the API.
//!
//! Each works on a [`Search`](crate::Search) of any profile and back end, between its slices, so
//! the search itself has no hooks.

mod kernels;
mod twins;
mod watch;

pub use kernels::{Kernel, Probe};
pub use twins::check_primitives;
pub use watch::{Landmark, Watch};
