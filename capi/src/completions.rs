//! The jobs that need no score.

use core::ptr::NonNull;

use target_sudoku_core::{Grid, Stopped};

use crate::memory::{ChosenSearch, SudokuSearch, fresh, resumed};
use crate::puzzle::{Form, puzzle};
use crate::status::*;

/// Writes the grid that a job has come to, if any.
unsafe fn deliver(found: &Result<Option<Grid>, Stopped>, grid: NonNull<u8>) -> SudokuStatus {
    match found {
        Ok(Some(solution)) => unsafe { grid.cast().write(*solution.digits()) },
        Ok(None) => return SudokuInfeasible,
        Err(Stopped(())) => return SudokuPaused,
    }
    SudokuOk
}

unsafe fn solve(
    search: *mut SudokuSearch,
    cells: *const impl Form,
    budget: u64,
    grid: *mut u8,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, grid) = (puzzle(cells)?, checked(grid)?);
        Ok(deliver(
            &fresh(search)?.solve(&puzzle, at_most(budget)),
            grid,
        ))
    })
}

unsafe fn count_up_to(
    search: *mut SudokuSearch,
    cells: *const impl Form,
    up_to: u64,
    budget: u64,
    count: *mut u64,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, count) = (puzzle(cells)?, checked(count)?);
        let (status, found) = match fresh(search)?.count(&puzzle, up_to, at_most(budget)) {
            Ok(found) => (SudokuOk, found),
            Err(Stopped(found)) => (SudokuPaused, found),
        };
        count.write(found);
        Ok(status)
    })
}

/// Looks for any completion. It writes `grid`, which may be `clues`, only with `SUDOKU_OK`.
/// cbindgen:ptrs-as-arrays=[[clues; 81], [grid; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_solve(
    search: *mut SudokuSearch,
    clues: *const u8,
    budget: u64,
    grid: *mut u8,
) -> SudokuStatus {
    unsafe { solve(search, clues, budget, grid) }
}

/// `sudoku_solve` for pencil marks.
/// cbindgen:ptrs-as-arrays=[[marks; 81], [grid; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_solve_marks(
    search: *mut SudokuSearch,
    marks: *const u16,
    budget: u64,
    grid: *mut u8,
) -> SudokuStatus {
    unsafe { solve(search, marks, budget, grid) }
}

/// Counts completions, but no more than `up_to`. None at all is `SUDOKU_OK` too. With
/// `SUDOKU_PAUSED`, `count` is those found so far.
/// cbindgen:ptrs-as-arrays=[[clues; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_count(
    search: *mut SudokuSearch,
    clues: *const u8,
    up_to: u64,
    budget: u64,
    count: *mut u64,
) -> SudokuStatus {
    unsafe { count_up_to(search, clues, up_to, budget, count) }
}

/// `sudoku_count` for pencil marks.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_count_marks(
    search: *mut SudokuSearch,
    marks: *const u16,
    up_to: u64,
    budget: u64,
    count: *mut u64,
) -> SudokuStatus {
    unsafe { count_up_to(search, marks, up_to, budget, count) }
}

/// Starts a listing of all completions, and abandons whatever `search` was doing.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_start_solutions(
    search: *mut SudokuSearch,
    marks: *const u16,
) -> SudokuStatus {
    status(|| unsafe {
        let puzzle = puzzle(marks)?;
        fresh(search)?.start_solutions(&puzzle);
        Ok(SudokuOk)
    })
}

/// Goes on with a listing for at most `budget` nodes. `SUDOKU_OK` writes the next completion to
/// `grid`, and `SUDOKU_INFEASIBLE` says that none is left. After `SUDOKU_PAUSED`, call it again.
///
/// `search` must be initialised, as for `sudoku_run`. Unless its latest call was this or
/// `sudoku_start_solutions`, this is `SUDOKU_ERROR_NOT_STARTED`.
/// cbindgen:ptrs-as-arrays=[[grid; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_next_solution(
    search: *mut SudokuSearch,
    budget: u64,
    grid: *mut u8,
) -> SudokuStatus {
    status(|| unsafe {
        let (grid, search) = (checked(grid)?, resumed(search, ChosenSearch::is_listing)?);
        Ok(deliver(&search.next_solution(budget), grid))
    })
}

/// Says why a puzzle has no completion. With `SUDOKU_INFEASIBLE`, `culprits` is the puzzle with
/// only some cells kept: it has no completion either, but has one if any of them is dropped.
/// `SUDOKU_OK` means that the puzzle has a completion. `culprits` may be `marks`.
/// cbindgen:ptrs-as-arrays=[[marks; 81], [culprits; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_explain(
    search: *mut SudokuSearch,
    marks: *const u16,
    budget: u64,
    culprits: *mut u16,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, culprits) = (puzzle(marks)?, checked(culprits)?);
        match &fresh(search)?.explain(&puzzle, at_most(budget)) {
            Ok(Some(kept)) => culprits.cast().write(*kept.candidates()),
            Ok(None) => return Ok(SudokuOk),
            Err(Stopped(())) => return Ok(SudokuPaused),
        }
        Ok(SudokuInfeasible)
    })
}
