//! A job made of many searches, under one limit and with one node count.

use crate::model::tables::{ALL_DIGITS, in_grid};
use crate::{Grid, Limit, Outcome, Puzzle, Scored, Search, Stopped, Weights};

pub struct Series<'s, 'w, L> {
    search: &'s mut Search<'w>,
    limit: L,
}

impl<'s, 'w, L: Limit> Series<'s, 'w, L> {
    pub fn new(search: &'s mut Search<'w>, limit: L) -> Self {
        search.set_nodes(0);
        Self { search, limit }
    }

    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stopped> {
        self.add(|search, limit| search.solve(puzzle, limit))
    }

    pub fn best(
        &mut self,
        puzzle: &Puzzle,
        weights: &'w Weights,
    ) -> Result<Option<Scored>, Stopped> {
        match self.add(|search, limit| search.best(puzzle, weights, limit)) {
            Outcome::Optimal(best) => Ok(Some(best)),
            Outcome::Infeasible => Ok(None),
            Outcome::Paused { .. } => Err(Stopped(())),
        }
    }

    fn add<T>(&mut self, job: impl FnOnce(&mut Search<'w>, &mut dyn FnMut(u64) -> u64) -> T) -> T {
        let before = self.search.nodes();
        let result = job(self.search, &mut |spent| self.limit.grant(before + spent));
        self.search.set_nodes(before + self.search.nodes());
        result
    }
}

/// The puzzle with one cell held to the digits that it ruled out. Its completions are exactly
/// those that dropping the clue would add, and it is quicker to search than the looser puzzle.
pub fn with_clue_denied(puzzle: &Puzzle, cell: usize) -> Puzzle {
    let mut denied = *puzzle;
    denied.0[in_grid(cell)] ^= ALL_DIGITS;
    denied
}
