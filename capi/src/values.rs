//! A value for each digit in each cell, and the repair that rests on it.

use target_sudoku_core::Values;

use crate::memory::{SudokuSearch, fresh};
use crate::objective::{Head, OWN_VALUES, Own, SudokuWeights};
use crate::puzzle::puzzle;
use crate::status::*;

/// Bytes in a `SudokuValues`.
pub const SUDOKU_VALUES_SIZE: usize = 3648;
/// No value may be over this, or under its negative.
pub const SUDOKU_VALUE_LIMIT: i32 = 1048576;
const _: () = assert!(SUDOKU_VALUE_LIMIT == Values::LIMIT);

/// A prepared table of values, which any number of searches may share. Do not copy or move it.
#[repr(C)]
pub union SudokuValues {
    opaque: [u8; SUDOKU_VALUES_SIZE],
    alignment: u64,
}

/// What `sudoku_repair` makes of a puzzle.
#[repr(C)]
pub struct SudokuRepair {
    /// The puzzle without the clues that had to go.
    pub marks: [u16; 81],
    /// How many those are. No fewer would do.
    pub dropped: u8,
    /// A completion, which tells what they become.
    pub grid: [u8; 81],
}

/// Prepares a value for each of the digits 1 to 9 of each cell in turn. A grid's score is the sum
/// of the values of its digits, to be maximised.
/// cbindgen:ptrs-as-arrays=[[table; 729]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_values_init(
    values: *mut SudokuValues,
    table: *const i32,
) -> SudokuStatus {
    status(|| unsafe {
        let prepared = Values::new(checked(table)?.cast().as_ref());
        Own::write(values, OWN_VALUES, prepared.map_err(|_| SudokuErrorValue)?)
    })
}

/// Makes `values` the table of `source` with the lowest score wanted. They may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_values_minimizing(
    values: *mut SudokuValues,
    source: *const SudokuValues,
) -> SudokuStatus {
    status(|| unsafe {
        if Head::of(source)?.kind != OWN_VALUES {
            return Err(SudokuErrorKind);
        }
        Own::write(
            values,
            OWN_VALUES,
            (*source.cast::<Own<Values>>()).table.minimizing(),
        )
    })
}

/// `values`, for any search that takes `weights`.
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_as_weights(values: *const SudokuValues) -> *const SudokuWeights {
    values.cast()
}

/// Drops the fewest clues that leave the puzzle with a completion. A cell with pencil marks counts
/// as one clue. It writes `repair` only with `SUDOKU_OK`.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_repair(
    search: *mut SudokuSearch,
    marks: *const u16,
    budget: u64,
    repair: *mut SudokuRepair,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, repair) = (puzzle(marks)?, checked(repair)?);
        let Ok(found) = &fresh(search)?.repair(&puzzle, at_most(budget)) else {
            return Ok(SudokuPaused);
        };
        repair.write(SudokuRepair {
            marks: *found.puzzle.candidates(),
            dropped: found.dropped,
            grid: *found.grid.digits(),
        });
        Ok(SudokuOk)
    })
}
