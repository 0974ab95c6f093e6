//! The jobs that compare completions with the best.

use core::ffi::c_void;
use core::slice;

use target_sudoku_core::{Scored, Verdict};

use crate::best::SudokuResult;
use crate::memory::{SudokuSearch, fresh};
use crate::objective::{SudokuWeights, objective};
use crate::puzzle::{array, puzzle};
use crate::status::*;

/// Is given the 81 digits of each grid of a listing, which last until it returns, and the caller's
/// `context`. It returns whether to go on. It must not use the listing's search.
pub type SudokuVisitor =
    Option<unsafe extern "C" fn(grid: *const u8, context: *mut c_void) -> bool>;

/// What a submitted grid is.
#[repr(i32)]
pub enum SudokuGrade {
    /// A completion with the best score.
    SudokuOptimal = 0,
    /// A completion, but not a best one.
    SudokuSuboptimal = 1,
    /// A valid grid with a digit that the puzzle does not allow.
    SudokuBreaksClue = 2,
    /// Not a valid grid.
    SudokuInvalid = 3,
}

/// The judgement of a submitted grid.
#[repr(C)]
pub struct SudokuVerdict {
    /// What it is.
    pub grade: SudokuGrade,
    /// Its score, or zero if it is no completion.
    pub score: i32,
    /// The best score, or zero if it is no completion.
    pub best: i32,
}

/// Hands each completion that has the best score to `visit`. It is `SUDOKU_OK` after the last, or
/// when `visit` stops it.
/// cbindgen:ptrs-as-arrays=[[marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_optima(
    search: *mut SudokuSearch,
    marks: *const u16,
    weights: *const SudokuWeights,
    budget: u64,
    visit: SudokuVisitor,
    context: *mut c_void,
) -> SudokuStatus {
    status(|| unsafe {
        let (puzzle, objective) = (puzzle(marks)?, objective(weights)?);
        let visit = visit.ok_or(SudokuErrorNull)?;
        let mut status = SudokuInfeasible;
        for best in fresh(search)?.optima(&puzzle, objective, at_most(budget)) {
            let Ok(best) = &best else {
                return Ok(SudokuPaused);
            };
            status = SudokuOk;
            if !visit(best.grid.digits().as_ptr(), context) {
                break;
            }
        }
        Ok(status)
    })
}

/// Fills `results` with the `count` best completions, the best first. Those beyond the last
/// completion are not `found`, and with `SUDOKU_PAUSED` none is. Each `bound` is the best score.
/// cbindgen:ptrs-as-arrays=[[marks; 81], [results; ]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_top(
    search: *mut SudokuSearch,
    marks: *const u16,
    weights: *const SudokuWeights,
    budget: u64,
    results: *mut SudokuResult,
    count: usize,
) -> SudokuStatus {
    type Entry = Option<Scored>;
    const {
        assert!(size_of::<Entry>() <= size_of::<SudokuResult>());
        assert!(align_of::<Entry>() <= align_of::<SudokuResult>());
    }
    status(|| unsafe {
        let (puzzle, objective) = (puzzle(marks)?, objective(weights)?);
        let (results, search) = (checked(results)?, fresh(search)?);
        // The search works in the caller's array. Rewritten from the back, no entry is overrun.
        let entries = results.cast::<Entry>();
        (0..count).for_each(|at| entries.add(at).write(None));
        let into = slice::from_raw_parts_mut(entries.as_ptr(), count);
        let (status, found) = match search.top(&puzzle, objective, into, at_most(budget)) {
            Ok(0) if count > 0 => (SudokuInfeasible, 0),
            Ok(found) => (SudokuOk, found),
            Err(_) => (SudokuPaused, 0),
        };
        let entry = |at| {
            if at < found {
                entries.add(at).read()
            } else {
                None
            }
        };
        let bound = entry(0).map_or(0, |best| best.score);
        for at in (0..count).rev() {
            results
                .add(at)
                .write(SudokuResult::new(entry(at).as_ref(), bound));
        }
        Ok(status)
    })
}

/// Judges `grid` as an answer to the puzzle. It writes `verdict` only with `SUDOKU_OK`.
/// cbindgen:ptrs-as-arrays=[[marks; 81], [grid; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_check(
    search: *mut SudokuSearch,
    marks: *const u16,
    weights: *const SudokuWeights,
    grid: *const u8,
    budget: u64,
    verdict: *mut SudokuVerdict,
) -> SudokuStatus {
    use SudokuGrade::*;
    status(|| unsafe {
        let (puzzle, objective) = (puzzle(marks)?, objective(weights)?);
        let (grid, verdict, search) = (array(grid)?, checked(verdict)?, fresh(search)?);
        let judged = search.check(&puzzle, objective, grid, at_most(budget));
        let (grade, score, best) = match judged {
            Ok(Verdict::Optimal { score }) => (SudokuOptimal, score, score),
            Ok(Verdict::Suboptimal { score, best }) => (SudokuSuboptimal, score, best),
            Ok(Verdict::BreaksClue { .. }) => (SudokuBreaksClue, 0, 0),
            Ok(Verdict::Invalid(_)) => (SudokuInvalid, 0, 0),
            Err(_) => return Ok(SudokuPaused),
        };
        verdict.write(SudokuVerdict { grade, score, best });
        Ok(SudokuOk)
    })
}
