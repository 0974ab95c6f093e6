//! The search for the best score.

use target_sudoku_core::{Outcome, Scored};

use crate::memory::{ChosenSearch, SudokuSearch, fresh, resumed};
use crate::objective::{SudokuWeights, objective};
use crate::puzzle::{Form, puzzle};
use crate::status::*;

/// What a search for the best score has found.
#[repr(C)]
pub struct SudokuResult {
    /// The score of `grid`.
    pub score: i32,
    /// No completion is better than this. It equals `score` once the grid is proven best, and is
    /// zero if there is no completion.
    pub bound: i32,
    /// Whether there is a grid. If not, `score` and `grid` are zero.
    pub found: bool,
    /// The best completion so far.
    pub grid: [u8; 81],
}

impl SudokuResult {
    pub fn new(best: Option<&Scored>, bound: i32) -> Self {
        Self {
            score: best.map_or(0, |best| best.score),
            bound,
            found: best.is_some(),
            grid: best.map_or([0; 81], |best| *best.grid.digits()),
        }
    }
}

/// Not inlined, so that the puzzle is off the stack while the search runs.
#[inline(never)]
unsafe fn start(
    search: *mut SudokuSearch,
    cells: *const impl Form,
    weights: *const SudokuWeights,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, objective) = (puzzle(cells)?, objective(weights)?);
        fresh(search)?.start(&puzzle, objective);
        Ok(SudokuOk)
    })
}

unsafe fn best(
    search: *mut SudokuSearch,
    cells: *const impl Form,
    weights: *const SudokuWeights,
    result: *mut SudokuResult,
) -> SudokuStatus {
    status(|| unsafe {
        checked(result)?;
        Ok(match start(search, cells, weights) {
            SudokuOk => sudoku_run(search, SUDOKU_UNLIMITED, result),
            error => error,
        })
    })
}

/// Starts a search for the best score, and abandons whatever `search` was doing. The clues are
/// copied, but `weights` must stay in place and unchanged for as long as the search is run.
/// cbindgen:ptrs-as-arrays=[[clues; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_start(
    search: *mut SudokuSearch,
    clues: *const u8,
    weights: *const SudokuWeights,
) -> SudokuStatus {
    unsafe { start(search, clues, weights) }
}

/// `sudoku_start` for pencil marks.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_start_marks(
    search: *mut SudokuSearch,
    marks: *const u16,
    weights: *const SudokuWeights,
) -> SudokuStatus {
    unsafe { start(search, marks, weights) }
}

/// Runs a started search for at most `budget` nodes; 1 gives the shortest slices. Call it again
/// while it returns `SUDOKU_PAUSED`. A finished search repeats its result.
///
/// `search` must be initialised: zeroed, as a static is, or used by a call that gave no error.
/// Unless the latest such call was this, `sudoku_start`, `sudoku_best` or one of those for marks,
/// this is `SUDOKU_ERROR_NOT_STARTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_run(
    search: *mut SudokuSearch,
    budget: u64,
    result: *mut SudokuResult,
) -> SudokuStatus {
    status(|| unsafe {
        let result = checked(result)?;
        let outcome = resumed(search, ChosenSearch::is_started)?.run(budget);
        let (status, best, bound) = match &outcome {
            Outcome::Optimal(best) => (SudokuOk, Some(best), best.score),
            Outcome::Infeasible => (SudokuInfeasible, None, 0),
            Outcome::Paused { best, bound } => (SudokuPaused, best.as_ref(), *bound),
        };
        result.write(SudokuResult::new(best, bound));
        Ok(status)
    })
}

/// Starts a search and runs it to its end.
/// cbindgen:ptrs-as-arrays=[[clues; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_best(
    search: *mut SudokuSearch,
    clues: *const u8,
    weights: *const SudokuWeights,
    result: *mut SudokuResult,
) -> SudokuStatus {
    unsafe { best(search, clues, weights, result) }
}

/// `sudoku_best` for pencil marks.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_best_marks(
    search: *mut SudokuSearch,
    marks: *const u16,
    weights: *const SudokuWeights,
    result: *mut SudokuResult,
) -> SudokuStatus {
    unsafe { best(search, marks, weights, result) }
}
