//! Judging a submitted answer.

use crate::model::{Grid, GridError, Puzzle};
use crate::search::{Limit, Meter, Objective, Outcome, Profile, Search, Stopped};

/// What [`Search::check`] makes of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub enum Verdict {
    /// A completion that no other beats.
    Optimal {
        /// Its score.
        score: i32,
    },
    /// A completion that another beats.
    Suboptimal {
        /// Its score.
        score: i32,
        /// The best score.
        best: i32,
    },
    /// Not a completed sudoku.
    Invalid(GridError),
    /// A completed sudoku, but not of this puzzle.
    BreaksClue {
        /// The first cell, counted from 0, that holds a digit which the puzzle rules out.
        cell: usize,
    },
}

impl<P: Profile> Search<'_, P> {
    /// Tells whether 81 digits in reading order are an optimal completion, or what is wrong.
    ///
    /// # Errors
    /// The answer is a completion, but the limit stopped the search for the best score.
    pub fn check(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Objective<P>,
        answer: &[u8; 81],
        limit: impl Limit,
    ) -> Result<Verdict, Stopped<Outcome>> {
        (self.started, self.engine.at.nodes) = (None, 0);
        let grid = match Grid::from_digits(answer) {
            Ok(grid) => grid,
            Err(error) => return Ok(Verdict::Invalid(error)),
        };
        let mut cells = Puzzle::from(grid).0.into_iter().zip(puzzle.0);
        if let Some(cell) = cells.position(|(digit, allowed)| digit & allowed == 0) {
            return Ok(Verdict::BreaksClue { cell });
        }
        let score = objective.scale().score(objective.gain(&grid));
        let best = self.optimum(puzzle, objective, &mut Meter::new(limit))?;
        Ok(match best.map_or(score, |best| best.score) {
            best if best != score => Verdict::Suboptimal { score, best },
            _ => Verdict::Optimal { score },
        })
    }
}
