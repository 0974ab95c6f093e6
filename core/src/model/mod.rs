//! Digits, cells, puzzles and grids, and the tables that describe them.

pub mod grid;
pub mod occupancy;
pub mod puzzle;
pub mod tables;
