//! The C interface. Its doc comments become `include/target_sudoku.h`, so they speak C.

#![no_std]
// Every function has one contract, which the head of the header states, and every unsafe block
// here rests on it alone: a pointer that is aligned and not null is valid for its type.
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

#[warn(clippy::undocumented_unsafe_blocks)]
mod memory;

use target_sudoku_core::{Limit, Outcome, Puzzle, Stopped, Weights};

pub use memory::*;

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
    /// A cell is over 9.
    SudokuErrorCell = -3,
    /// The search was not started, or the weights were not initialised.
    SudokuErrorNotStarted = -4,
}
use SudokuStatus::*;

/// What a search for the best score has found.
#[repr(C)]
pub struct SudokuResult {
    /// The score of `grid`.
    pub score: i32,
    /// No completion is better than this. It equals `score` once that is proven, and is zero
    /// if there is no completion.
    pub bound: i32,
    /// Whether there is a grid. If not, `score` and `grid` are zero.
    pub found: bool,
    /// The best completion so far.
    pub grid: [u8; 81],
}

/// The target weights, from 6 at the rim to 10 at the centre, to be maximised. They take no RAM.
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_target_weights() -> *const SudokuWeights {
    SudokuWeights::target()
}

/// Prepares any 81 weights, to be maximised. It takes longer than an easy puzzle: do it once.
/// cbindgen:ptrs-as-arrays=[[table; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_weights_init(
    weights: *mut SudokuWeights,
    table: *const i16,
) -> SudokuStatus {
    status(|| unsafe {
        SudokuWeights::set(weights, Weights::new(checked(table)?.cast().as_ref()))?;
        Ok(SudokuOk)
    })
}

/// Makes `weights` the table of `source` with the lowest score wanted. They may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_weights_minimizing(
    weights: *mut SudokuWeights,
    source: *const SudokuWeights,
) -> SudokuStatus {
    status(|| unsafe {
        SudokuWeights::set(weights, SudokuWeights::get(source)?.minimizing())?;
        Ok(SudokuOk)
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
    status(|| unsafe {
        SudokuSearch::start(search, &puzzle(clues)?, SudokuWeights::get(weights)?)?;
        Ok(SudokuOk)
    })
}

/// Runs a started search for at most `budget` nodes; 1 gives the shortest slices. Call it again
/// while it returns `SUDOKU_PAUSED`. A finished search repeats its result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_run(
    search: *mut SudokuSearch,
    budget: u64,
    result: *mut SudokuResult,
) -> SudokuStatus {
    status(|| unsafe {
        let result = checked(result)?;
        let (status, best, bound) = match SudokuSearch::started(search)?.run(budget) {
            Outcome::Optimal(best) => (SudokuOk, Some(best), best.score),
            Outcome::Infeasible => (SudokuInfeasible, None, 0),
            Outcome::Paused { best, bound } => (SudokuPaused, best, bound),
        };
        result.write(SudokuResult {
            score: best.map_or(0, |best| best.score),
            bound,
            found: best.is_some(),
            grid: best.map_or([0; 81], |best| *best.grid.digits()),
        });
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
    status(|| unsafe {
        checked(result)?;
        Ok(match sudoku_start(search, clues, weights) {
            SudokuOk => sudoku_run(search, SUDOKU_UNLIMITED, result),
            error => error,
        })
    })
}

/// Looks for any completion within `budget` nodes, with `search` as scratch memory. It writes
/// `grid`, which may be `clues`, only with `SUDOKU_OK`. It cannot be resumed.
/// cbindgen:ptrs-as-arrays=[[clues; 81], [grid; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_solve(
    search: *mut SudokuSearch,
    clues: *const u8,
    budget: u64,
    grid: *mut u8,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, grid) = (puzzle(clues)?, checked(grid)?);
        match SudokuSearch::scratch(search)?.solve(&puzzle, at_most(budget)) {
            Ok(Some(solution)) => grid.cast().write(*solution.digits()),
            Ok(None) => return Ok(SudokuInfeasible),
            Err(Stopped(())) => return Ok(SudokuPaused),
        }
        Ok(SudokuOk)
    })
}

/// Counts completions, but no more than `up_to`, with `search` as scratch memory. None at all is
/// `SUDOKU_OK` too. With `SUDOKU_PAUSED`, `count` is those found so far; it cannot be resumed.
/// Except on bare metal, an `up_to` over 256 may take 60 KiB of stack.
/// cbindgen:ptrs-as-arrays=[[clues; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_count(
    search: *mut SudokuSearch,
    clues: *const u8,
    up_to: u64,
    budget: u64,
    count: *mut u64,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, count) = (puzzle(clues)?, checked(count)?);
        let search = SudokuSearch::scratch(search)?;
        let (status, found) = match search.count(&puzzle, up_to, at_most(budget)) {
            Ok(found) => (SudokuOk, found),
            Err(Stopped(found)) => (SudokuPaused, found),
        };
        count.write(found);
        Ok(status)
    })
}

/// Lets a body leave by `?` with an error code.
fn status(body: impl FnOnce() -> Result<SudokuStatus, SudokuStatus>) -> SudokuStatus {
    body().unwrap_or_else(|error| error)
}

unsafe fn puzzle(clues: *const u8) -> Result<Puzzle, SudokuStatus> {
    Puzzle::from_clues(unsafe { checked(clues)?.cast().as_ref() }).map_err(|_| SudokuErrorCell)
}

fn at_most(budget: u64) -> impl Limit {
    move |spent| budget.saturating_sub(spent)
}

/// Never linked into an optimised build, where `capi/check` finds no path to a panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
