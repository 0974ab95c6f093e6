//! Judging a submitted answer.

use crate::{Grid, GridError, Limit, Outcome, Puzzle, Search, Stopped, Weights};

/// What [`Search::check`] makes of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

impl<'w> Search<'w> {
    /// Tells whether 81 digits in reading order are an optimal completion, or what is wrong.
    ///
    /// # Errors
    /// The answer is a completion, but the limit stopped the search for the best score.
    pub fn check(
        &mut self,
        puzzle: &Puzzle,
        weights: &'w Weights,
        answer: &[u8; 81],
        limit: impl Limit,
    ) -> Result<Verdict, Stopped<Outcome>> {
        self.set_nodes(0);
        let grid = match Grid::from_digits(answer) {
            Ok(grid) => grid,
            Err(error) => return Ok(Verdict::Invalid(error)),
        };
        let mut cells = Puzzle::from(grid).0.into_iter().zip(puzzle.0);
        if let Some(cell) = cells.position(|(digit, allowed)| digit & allowed == 0) {
            return Ok(Verdict::BreaksClue { cell });
        }
        let score = weights.score(&grid);
        let outcome = self.best(puzzle, weights, limit);
        self.weights = None;
        match outcome {
            Outcome::Optimal(best) if best.score == score => Ok(Verdict::Optimal { score }),
            Outcome::Optimal(best) => Ok(Verdict::Suboptimal {
                score,
                best: best.score,
            }),
            unproven => Err(Stopped(unproven)),
        }
    }
}
