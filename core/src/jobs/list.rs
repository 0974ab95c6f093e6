//! Jobs that go through completions one by one.

use core::iter::from_fn;

use crate::model::grid::{Grid, Scored};
use crate::model::puzzle::Puzzle;
use crate::objective::residual::Residual;
use crate::objective::weights::Weights;
use crate::search::best::{Outcome, Search};
use crate::search::cursor::Keep;
use crate::search::limit::{Limit, Meter, Stopped};
use crate::search::tree::Event;

impl<'w> Search<'w> {
    /// Finds any completion, or proves that there is none.
    ///
    /// # Errors
    /// The limit stopped it.
    pub fn solve(&mut self, puzzle: &Puzzle, limit: impl Limit) -> Result<Option<Grid>, Stopped> {
        self.start_listing(puzzle, Keep::All);
        self.next_solution(&mut Meter::new(limit))
    }

    /// Goes through every completion. If the limit stops it, the last item says so.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        limit: impl Limit,
    ) -> impl Iterator<Item = Result<Grid, Stopped>> {
        self.start_listing(puzzle, Keep::All);
        let mut meter = Meter::new(limit);
        until_stopped(move || self.next_solution(&mut meter))
    }

    /// Goes through every completion that has the best score.
    ///
    /// If the limit stops it, the last item says so, and whether the best score had been proven.
    pub fn optima(
        &mut self,
        puzzle: &Puzzle,
        weights: &'w Weights,
        limit: impl Limit,
    ) -> impl Iterator<Item = Result<Scored, Stopped<Outcome>>> {
        let mut meter = Meter::new(limit);
        let outcome = self.best_metered(puzzle, weights, &mut meter);
        self.weights = None;
        self.engine.relist(self.incumbent.unwrap_or(0));
        until_stopped(move || match outcome {
            Outcome::Infeasible => Ok(None),
            Outcome::Paused { .. } => Err(Stopped(outcome)),
            Outcome::Optimal(Scored { score, .. }) => {
                match self.next(Some(&weights.residual), &mut meter) {
                    Ok(found) => Ok(found.then_some(Scored {
                        score,
                        grid: self.engine.at.grid,
                    })),
                    Err(_) => Err(Stopped(outcome)),
                }
            }
        })
    }

    pub(crate) fn start_listing(&mut self, puzzle: &Puzzle, keep: Keep) {
        self.weights = None;
        self.engine.start(puzzle, keep);
    }

    pub(crate) fn next_solution(
        &mut self,
        meter: &mut Meter<impl Limit>,
    ) -> Result<Option<Grid>, Stopped> {
        Ok(self.next(None, meter)?.then_some(self.engine.at.grid))
    }

    /// Moves to the next completion, if there is one. With a residual, it must gain what is needed.
    #[inline]
    pub(crate) fn next(
        &mut self,
        residual: Option<&Residual>,
        meter: &mut Meter<impl Limit>,
    ) -> Result<bool, Stopped> {
        loop {
            // With no bound in use, the tree does not look at the weights.
            let residual = residual.unwrap_or(&Weights::TARGET.residual);
            let event = self.engine.advance(residual, meter.until);
            let at = &self.engine.at;
            match event {
                Event::Found => {
                    self.engine.listed();
                    return Ok(true);
                }
                Event::Missed => self.engine.found(residual),
                Event::Exhausted => return Ok(false),
                Event::Paused if !meter.renew(at.nodes) => return Err(Stopped(())),
                _ => {}
            }
        }
    }
}

/// The items that `next` gives, up to and including the first error.
fn until_stopped<T, E>(
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> impl Iterator<Item = Result<T, E>> {
    let mut stopped = false;
    from_fn(move || {
        let item = if stopped { Ok(None) } else { next() };
        stopped |= item.is_err();
        item.transpose()
    })
}
