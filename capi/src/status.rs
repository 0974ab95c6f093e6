//! How a call begins and ends: its pointers, its budget and its status.

use core::ptr::NonNull;

use target_sudoku_core::Limit;

/// A budget that never runs out.
pub const SUDOKU_UNLIMITED: u64 = 0xffff_ffff_ffff_ffff;

/// How a call ended. Errors are negative.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum SudokuStatus {
    /// Done. A best score is proven.
    SudokuOk = 0,
    /// Proven to have no completion. Clues that clash end so too.
    SudokuInfeasible = 1,
    /// The budget ran out first.
    SudokuPaused = 2,
    /// A pointer is null.
    SudokuErrorNull = -1,
    /// A pointer is not aligned for its type.
    SudokuErrorMisaligned = -2,
    /// A clue is over 9, or a cell's marks are over `SUDOKU_ANY_DIGIT`.
    SudokuErrorCell = -3,
    /// The search was not started, or the weights were not initialised.
    SudokuErrorNotStarted = -4,
    /// The call does not take this kind of table.
    SudokuErrorKind = -5,
    /// A value is over `SUDOKU_VALUE_LIMIT`, or under its negative.
    #[cfg_attr(profile = "small", expect(dead_code))]
    SudokuErrorValue = -6,
}
pub use SudokuStatus::*;

/// Lets a body leave by `?` with an error code.
pub fn status(body: impl FnOnce() -> Result<SudokuStatus, SudokuStatus>) -> SudokuStatus {
    body().unwrap_or_else(|error| error)
}

/// Refuses a pointer that is null or misaligned.
pub fn checked<T>(pointer: *const T) -> Result<NonNull<T>, SudokuStatus> {
    match NonNull::new(pointer.cast_mut()) {
        None => Err(SudokuErrorNull),
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(SudokuErrorMisaligned),
    }
}

pub fn at_most(budget: u64) -> impl Limit {
    move |spent| budget.saturating_sub(spent)
}
