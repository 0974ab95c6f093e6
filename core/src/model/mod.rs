//! Digits, cells, puzzles and grids, and the tables that describe them.

mod cell;
mod digits;
mod grid;
mod occupancy;
mod puzzle;
mod tables;

pub use {cell::*, digits::*, grid::*, occupancy::*, puzzle::*, tables::*};
