//! Why a puzzle has no completion.

use core::array;

use crate::jobs::series::{Series, with_clue_denied};
use crate::model::occupancy::{Clash, Occupancy, UNITS_OF};
use crate::model::tables::{ALL_DIGITS, CELLS};
use crate::{Limit, Puzzle, Search, Stopped};

impl Search<'_> {
    /// For a puzzle without a completion, a minimal set of its clues that already has none:
    /// dropping any one of them allows a completion. `None` if the puzzle has a completion.
    ///
    /// A cell with pencil marks counts as one clue. If two clues clash, or a cell has no candidate,
    /// that is the explanation; otherwise a smaller set than the one returned may exist.
    ///
    /// ```
    /// use target_sudoku_core::{Puzzle, Search, Unlimited};
    ///
    /// let puzzle: Puzzle = format!("{:.<81}", "12345...1").parse()?;
    /// let culprits = Search::new().explain(&puzzle, Unlimited).ok().flatten();
    /// assert_eq!(culprits, Some(format!("{:.<81}", "1.......1").parse()?));
    /// # Ok::<(), target_sudoku_core::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// The limit stopped the job.
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        limit: impl Limit,
    ) -> Result<Option<Puzzle>, Stopped> {
        let mut series = Series::new(self, limit);
        if series.solve(puzzle)?.is_some() {
            return Ok(None);
        }
        let mut culprits = suspects(puzzle);
        for cell in 0..CELLS {
            if culprits.0[cell] != ALL_DIGITS
                && series.solve(&with_clue_denied(&culprits, cell))?.is_none()
            {
                culprits.0[cell] = ALL_DIGITS;
            }
        }
        Ok(Some(culprits))
    }
}

/// Only the cells of a fault that is plain to see, if there is one: no explanation is shorter.
fn suspects(puzzle: &Puzzle) -> Puzzle {
    let has_empty_cell = puzzle.0.contains(&0);
    let clash = Occupancy::of_clues(&puzzle.0).err();
    Puzzle(array::from_fn(|cell| {
        let mask = puzzle.0[cell];
        let is_suspect = match clash {
            _ if has_empty_cell => mask == 0,
            Some(Clash { unit, digit }) => mask == digit && UNITS_OF[cell].contains(&unit),
            None => true,
        };
        if is_suspect { mask } else { ALL_DIGITS }
    }))
}
