//! Completes a 9x9 sudoku so that the sum of digit x cell weight is highest, and proves it.
//!
//! ```
//! use target_sudoku_core::{Puzzle, Weights, best};
//!
//! let text = "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";
//! let puzzle: Puzzle = text.parse()?;
//! let answer = best(&puzzle, &Weights::TARGET).expect("this puzzle has a completion");
//! assert_eq!(answer.score, 2829);
//! println!("{}", answer.grid);
//! # Ok::<(), target_sudoku_core::PuzzleError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make a puzzle | [`str::parse`], [`Puzzle::from_clues`], [`Puzzle::from_candidates`] |
//! | Use your own weights, or minimise | [`Weights`] |
//! | Give each digit in each cell a value | [`Values`], [`Search::repair`] |
//! | Get an answer in one call | [`best`], [`solve`], [`count`], [`solutions`] |
//! | Search in slices, from a `static` | [`Search::start`], [`Search::run`] |
//! | Put a [`Limit`] on a job, or do many | The methods of [`Search`] |
//! | List the best grids | [`Search::top`], [`Search::optima`] |
//! | Set and judge problems | [`Search::generate`], [`Search::check`], [`Search::explain`] |
//! | Write a proof that anyone can check | [`Search::prove`] |
//! | Trade speed for memory | [`Search::with_profile`], [`trim!`] |
//! | Compare with textbook backtracking | [`Classic`] |
//!
//! The crate is `no_std`, and uses no allocator, recursion or floats. On x86-64 it picks AVX-512
//! or AVX2 at run time; see [`Backend`]. The `defmt` and `serde` features implement those
//! crates' traits for the public types. The `arbitrary` feature, which needs `std`, makes puzzles,
//! weights and values for fuzzers.

#![no_std]
// The full profile is larger than a 16-bit address space, so what only it uses lies idle there.
#![cfg_attr(target_pointer_width = "16", allow(unused))]

// Each layer uses only those before it.
mod config;
mod model;
mod objective;
#[macro_use]
mod simd;

mod node;

mod bound;
mod branch;
mod search;

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod classic;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod jobs;
#[cfg(feature = "serde")]
mod serialize;

pub use classic::{Classic, Strategy};
#[cfg(feature = "tuning")]
pub use config::Tuning;
pub use config::{Compact, DefaultProfile, Full, Small};
pub use jobs::calls::{best, count, solutions, solve};
pub use jobs::check::Verdict;
pub use jobs::generate::{GenerateError, Kind, Request};
pub use jobs::list::Listing;
#[cfg(not(target_pointer_width = "16"))]
pub use jobs::prove::{Provable, ProveError};
pub use jobs::repair::Repair;
pub use model::{Grid, GridError, Puzzle, PuzzleError, Scored};
pub use objective::{Trimmed, Values, ValuesError, Weights};
pub use search::{Limit, Objective, Outcome, Profile, Search, Stopped, Unlimited};
pub use simd::backend::{Backend, Unavailable};
