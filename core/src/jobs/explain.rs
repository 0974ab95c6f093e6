//! Why a puzzle has no completion.

use super::series::Series;
use crate::model::{Cell, Clash, DigitSet, Occupancy, Puzzle};
use crate::search::{Limit, Profile, Search, Stopped};

impl<P: Profile> Search<'_, P> {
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
        for cell in Cell::all() {
            if culprits.get(cell) != DigitSet::ALL
                && series.solve(&culprits.with_clue_denied(cell))?.is_none()
            {
                culprits.set(cell, DigitSet::ALL);
            }
        }
        Ok(Some(culprits))
    }
}

/// Only the cells of a fault that is plain to see, if there is one: no explanation is shorter.
fn suspects(puzzle: &Puzzle) -> Puzzle {
    let (has_empty_cell, mut suspects) = (puzzle.0.contains(&0), *puzzle);
    let clash = Occupancy::of_clues(&puzzle.0).err();
    let is_innocent = |&cell: &Cell| match clash {
        _ if has_empty_cell => puzzle.get(cell) != DigitSet::NONE,
        Some(Clash { unit, digit }) => puzzle.get(cell) != digit || !cell.units().contains(&unit),
        None => false,
    };
    for cell in Cell::all().filter(is_innocent) {
        suspects.set(cell, DigitSet::ALL);
    }
    suspects
}
