//! What the programs in `bin/` share: puzzles with proven answers, and a board's instruments.

#![no_std]

pub mod agreement;
#[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
pub mod board;
pub mod suites;

/// Compiles only if the `defmt` feature covers the types that firmware would log.
#[cfg(feature = "defmt")]
const _: () = {
    use target_sudoku_core::*;
    const fn formats<T: defmt::Format>() {}
    formats::<(Puzzle, PuzzleError, Grid, GridError, Scored, Weights)>();
    formats::<(Outcome, Stopped<Outcome>, Backend, Unavailable, Strategy)>();
    formats::<(Verdict, Request, Kind, GenerateError)>();
};
