//! What the programs in `bin/` share: puzzles with proven answers, and a board's instruments.

#![no_std]

#[cfg(feature = "agreement")]
#[clippy::msrv = "1.96"]
pub mod agreement;
#[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
#[clippy::msrv = "1.96"]
pub mod board;
pub mod profile;
#[cfg(not(any(target_arch = "wasm32", target_arch = "avr")))]
#[clippy::msrv = "1.96"]
pub mod stack;
#[cfg(not(target_arch = "avr"))]
#[clippy::msrv = "1.96"]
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
