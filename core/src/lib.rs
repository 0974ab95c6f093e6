//! Exact weighted sudoku solver.

#![no_std]

mod grid;
mod occupancy;
mod puzzle;
mod tables;

pub use grid::{Grid, GridError, Scored};
pub use puzzle::{Puzzle, PuzzleError};
