//! The fewest clues that stand between a puzzle and a completion.

use super::series::Series;
use crate::model::{Cell, DigitSet, Grid, Puzzle, Scored, tabulate};
use crate::objective::Values;
use crate::search::{Limit, Objective, Profile, Search, Stopped};

/// What [`Search::repair`] makes of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Repair {
    /// How many clues had to go. No fewer would do.
    pub dropped: u8,
    /// The puzzle without them.
    pub puzzle: Puzzle,
    /// A completion of that, which tells what they become.
    pub grid: Grid,
}

impl<P: Profile> Search<'_, P> {
    /// Drops the fewest clues that leave a puzzle with a completion. A cell with pencil marks counts
    /// as one clue. Where several sets would do, it takes one of them.
    ///
    /// ```
    /// use target_sudoku_core::{Puzzle, Search, Unlimited};
    ///
    /// let puzzle: Puzzle = format!("{:.<81}", "1.......11").parse()?;
    /// let repair = Search::new().repair(&puzzle, Unlimited).unwrap();
    /// assert_eq!(repair.dropped, 1);
    /// assert_eq!(repair.puzzle, format!("{:.<81}", "........11").parse()?);
    /// # Ok::<(), target_sudoku_core::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// The limit stopped the job.
    pub fn repair(&mut self, puzzle: &Puzzle, limit: impl Limit) -> Result<Repair, Stopped>
    where
        Values: Objective<P>,
    {
        let mut series = Series::new(self, limit);
        let grid = match series.solve(puzzle)? {
            Some(grid) => grid,
            None => {
                let kept =
                    tabulate!(0; 729, |index| i32::from(puzzle.0[index / 9] >> (index % 9) & 1));
                // Neither can fail: the values are 0 and 1, and the empty grid has completions.
                let values = Values::new(&kept).map_err(|_| Stopped(()))?;
                let Scored { grid, .. } =
                    series.best(&Puzzle::EMPTY, &values)?.ok_or(Stopped(()))?;
                grid
            }
        };
        let (digits, mut puzzle, mut dropped) = (Puzzle::from(grid), *puzzle, 0);
        for cell in Cell::all() {
            if puzzle.get(cell).within(digits.get(cell)) == DigitSet::NONE {
                puzzle.set(cell, DigitSet::ALL);
                dropped += 1;
            }
        }
        Ok(Repair {
            dropped,
            puzzle,
            grid,
        })
    }
}
