//! The best few completions.

use core::mem::swap;

use crate::model::grid::{Grid, Scored};
use crate::model::puzzle::Puzzle;
use crate::objective::weights::Weights;
use crate::search::best::{Outcome, Search};
use crate::search::limit::{Limit, Meter, Stopped};

impl<'w> Search<'w> {
    /// Fills the start of `into` with the best distinct completions, best first, and returns how
    /// many there are. Where several tie for the last places, it returns some of them.
    ///
    /// # Errors
    /// The limit stopped it; `into` then means nothing. The outcome tells whether the best score
    /// had been proven.
    pub fn top(
        &mut self,
        puzzle: &Puzzle,
        weights: &'w Weights,
        into: &mut [Option<Scored>],
        limit: impl Limit,
    ) -> Result<usize, Stopped<Outcome>> {
        let mut meter = Meter::new(limit);
        let outcome = self.best_metered(puzzle, weights, &mut meter);
        self.weights = None;
        let best = match (outcome, self.incumbent) {
            (Outcome::Paused { .. }, _) => return Err(Stopped(outcome)),
            (_, Some(gain)) => gain,
            (_, None) => return Ok(0),
        };

        // Takes all that gains between `low` and `high`, in ever wider windows below the best.
        let (mut filled, mut high) = (0, best);
        while let Some(window @ [_, ..]) = into.get_mut(filled..)
            && high >= -weights.residual.reach
        {
            let low = high - (best - high) / 2 - weights.residual.reach / FIRST_WINDOW;
            filled += self
                .fill(weights, (low, high), window, &mut meter)
                .map_err(|_| Stopped(outcome))?;
            high = low - 1;
        }
        sort(weights, into.get_mut(..filled).unwrap_or_default());
        Ok(filled)
    }

    /// Puts the best completions that gain `low..=high` into `heap`, and returns how many.
    fn fill(
        &mut self,
        weights: &Weights,
        (low, high): (i32, i32),
        heap: &mut [Option<Scored>],
        meter: &mut Meter<impl Limit>,
    ) -> Result<usize, Stopped> {
        let residual = &weights.residual;
        let mut filled = 0;
        self.engine.relist(low);
        while self.engine.at.cutoff <= high && self.next(Some(residual), meter)? {
            let grid = self.engine.at.grid;
            let gain = self.engine.at.gain;
            if gain > high {
                continue;
            }
            let entry = Some(Scored {
                score: weights.score_of_gain(gain),
                grid,
            });
            if let Some(free) = heap.get_mut(filled) {
                *free = entry;
                filled += 1;
                if filled < heap.len() {
                    continue;
                }
                heapify(weights, heap);
            } else if let Some(worst) = heap.first_mut() {
                *worst = entry;
                sift_down(weights, heap, 0);
            }
            if let Some(Some(worst)) = heap.first() {
                self.engine.want(residual.gain(&worst.grid.0) + 1);
            }
        }
        Ok(filled)
    }
}

/// The first window is this fraction of all gains: a single gain for small weights.
const FIRST_WINDOW: i32 = 1024;

/// Orders entries from the best to the worst, and equal scores by their grids.
fn rank<'a>(weights: &Weights, entry: &'a Option<Scored>) -> Option<(i32, &'a Grid)> {
    let sign = if weights.is_minimizing() { 1 } else { -1 };
    let Scored { score, grid } = entry.as_ref()?;
    Some((sign * score, grid))
}

/// A heap sort, best first. The standard library's sorts recurse and can panic.
fn sort(weights: &Weights, mut heap: &mut [Option<Scored>]) {
    heapify(weights, heap);
    while let Some((last, rest)) = heap.split_last_mut()
        && let Some(worst) = rest.first_mut()
    {
        swap(worst, last);
        sift_down(weights, rest, 0);
        heap = rest;
    }
}

/// Makes a heap, with the worst on top.
fn heapify(weights: &Weights, heap: &mut [Option<Scored>]) {
    for parent in (0..heap.len() / 2).rev() {
        sift_down(weights, heap, parent);
    }
}

/// Moves an entry down the heap until neither child is worse.
fn sift_down(weights: &Weights, heap: &mut [Option<Scored>], mut parent: usize) {
    loop {
        let rank_at = |at: usize| rank(weights, heap.get(at)?);
        let left = 2 * parent + 1;
        let child = left + usize::from(rank_at(left + 1) > rank_at(left));
        match heap.get_disjoint_mut([parent, child]) {
            Ok([above, below]) if rank(weights, below) > rank(weights, above) => swap(above, below),
            _ => return,
        }
        parent = child;
    }
}
