//! Reads sudokus, answers and weights as people and other programs write them. It also has
//! what the command and the Python package share: [`Probabilities`] and [`ProofFiles`].
//!
//! ```
//! use target_sudoku::Reader;
//! use target_sudoku_core::Puzzle;
//!
//! let file = "Grid 01\n".to_owned() + &"0 0 0 0 0 0 0 0 0\n".repeat(9);
//! let puzzles: Result<Vec<Puzzle>, String> = Reader::new("grid.txt", file.as_bytes()).collect();
//! assert_eq!(puzzles, Ok(vec![Puzzle::EMPTY]));
//! ```
//!
//! Without the default feature, `command`, the package is this library alone.

mod probabilities;
mod proof;
mod reader;

pub use probabilities::{Decoded, Overruled, Probabilities, ProbabilitiesError, Reading, Wanted};
pub use proof::{ProofFiles, Unproven};
pub use reader::{Entry, Reader, Record, Submission, Table, ValueTable, WeightTable};
