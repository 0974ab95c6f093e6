//! The `target-sudoku` command.

fn main() {}
