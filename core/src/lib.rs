//! Exact weighted sudoku solver.

#![no_std]

mod grid;
mod puzzle;
mod tables;

pub use grid::{Grid, Scored};
pub use puzzle::{Puzzle, PuzzleError};
