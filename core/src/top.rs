//! The best few completions.

use core::cmp::Ordering;

use crate::grid::Scored;
use crate::limit::{Limit, Meter, Stopped};
use crate::puzzle::Puzzle;
use crate::search::{Outcome, Search};
use crate::weights::Weights;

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
        let best = match (outcome, self.best_gain) {
            (Outcome::Paused { .. }, _) => return Err(Stopped(outcome)),
            (_, Some(gain)) => gain,
            (_, None) => return Ok(0),
        };

        // Takes all that gains between `low` and `high`, in ever wider windows below the best.
        let (mut filled, mut high) = (0, best);
        while filled < into.len() && high >= -weights.residual.reach {
            let low = high - (best - high) / 2 - weights.residual.reach / FIRST_WINDOW;
            let window = &mut into[filled..];
            filled += self
                .fill(weights, (low, high), window, &mut meter)
                .map_err(|_| Stopped(outcome))?;
            high = low - 1;
        }
        into[..filled].sort_unstable_by(|a, b| better_first(weights, a, b));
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
        while self.engine.at.need <= high && self.next(Some(residual), meter)? {
            let grid = self.engine.at.grid;
            let gain = residual.gain(&grid.0);
            if gain > high {
                continue;
            }
            let entry = Some(Scored {
                score: weights.score_of_gain(gain),
                grid,
            });
            if filled < heap.len() {
                heap[filled] = entry;
                filled += 1;
                if filled < heap.len() {
                    continue;
                }
                // Worst first is a valid heap.
                heap.sort_unstable_by(|a, b| better_first(weights, b, a));
            } else {
                heap[0] = entry;
                sift_down(weights, heap);
            }
            if let Some(worst) = &heap[0] {
                self.engine.want(residual.gain(&worst.grid.0) + 1);
            }
        }
        Ok(filled)
    }
}

/// The first window is this fraction of all gains: a single gain for small weights.
const FIRST_WINDOW: i32 = 1024;

fn better_first(weights: &Weights, a: &Option<Scored>, b: &Option<Scored>) -> Ordering {
    let (Some(a), Some(b)) = (a, b) else {
        return Ordering::Equal;
    };
    let by_score = if weights.is_minimizing() {
        a.score.cmp(&b.score)
    } else {
        b.score.cmp(&a.score)
    };
    by_score.then_with(|| a.grid.cmp(&b.grid))
}

/// Restores a heap, with its worst on top, whose top has been replaced.
fn sift_down(weights: &Weights, heap: &mut [Option<Scored>]) {
    let mut parent = 0;
    loop {
        let family = [parent, 2 * parent + 1, 2 * parent + 2]
            .into_iter()
            .filter(|&at| at < heap.len());
        match family.max_by(|&a, &b| better_first(weights, &heap[a], &heap[b])) {
            Some(worst) if worst != parent => {
                heap.swap(parent, worst);
                parent = worst;
            }
            _ => return,
        }
    }
}
