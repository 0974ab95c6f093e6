//! The best few completions.

use core::mem::swap;

use crate::model::{Grid, Puzzle, Scored};
use crate::objective::Scale;
use crate::search::{Limit, Meter, Objective, Outcome, Profile, Search, Stopped};

impl<P: Profile> Search<'_, P> {
    /// Fills the start of `into` with the best distinct completions, best first, and returns how
    /// many there are. Where several tie for the last places, it returns some of them.
    ///
    /// # Errors
    /// The limit stopped it; `into` then means nothing. The outcome tells whether the best score
    /// had been proven.
    pub fn top(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Objective<P>,
        into: &mut [Option<Scored>],
        limit: impl Limit,
    ) -> Result<usize, Stopped<Outcome>> {
        let mut meter = Meter::new(limit);
        let optimum = self.optimum(puzzle, objective, &mut meter)?;
        let scale = &objective.scale();
        let (Some(optimum), Some((_, best))) = (optimum, self.window().incumbent()) else {
            return Ok(0);
        };

        // Takes all that gains between `low` and `high`, in ever wider windows below the best.
        let (mut filled, mut high) = (0, best);
        while let Some(window @ [_, ..]) = into.get_mut(filled..)
            && high >= -scale.reach
        {
            let low = high - (best - high) / 2 - scale.reach / FIRST_WINDOW;
            filled += self
                .fill(objective, (low, high), window, &mut meter)
                .map_err(|_| Stopped(Outcome::Optimal(optimum)))?;
            high = low - 1;
        }
        sort(scale, into.get_mut(..filled).unwrap_or_default());
        Ok(filled)
    }

    /// Puts the best completions that gain `low..=high` into `heap`, and returns how many.
    fn fill(
        &mut self,
        objective: &dyn Objective<P>,
        (low, high): (i32, i32),
        heap: &mut [Option<Scored>],
        meter: &mut Meter<impl Limit>,
    ) -> Result<usize, Stopped> {
        let (scale, mut filled) = (&objective.scale(), 0);
        self.relist(low);
        while self.window().cutoff() <= high && self.next(objective, meter)? {
            if self.window().incumbent().map(|(_, gain)| gain) > Some(high) {
                continue;
            }
            let entry = self.incumbent(scale);
            if let Some(free) = heap.get_mut(filled) {
                *free = entry;
                filled += 1;
                if filled < heap.len() {
                    continue;
                }
                heapify(scale, heap);
            } else if let Some(worst) = heap.first_mut() {
                *worst = entry;
                sift_down(scale, heap, 0);
            }
            if let Some(Some(worst)) = heap.first() {
                self.engine.at.window.raise(objective.gain(&worst.grid) + 1);
            }
        }
        Ok(filled)
    }
}

/// The first window is this fraction of all gains: a single gain for small weights.
const FIRST_WINDOW: i32 = 1024;

/// Orders entries from the best to the worst, and equal scores by their grids.
fn rank<'a>(scale: &Scale, entry: &'a Option<Scored>) -> Option<(i32, &'a Grid)> {
    let Scored { score, grid } = entry.as_ref()?;
    Some((-scale.step.signum() * score, grid))
}

/// A heap sort, best first. The standard library's sorts recurse and can panic.
fn sort(scale: &Scale, mut heap: &mut [Option<Scored>]) {
    heapify(scale, heap);
    while let Some((last, rest)) = heap.split_last_mut()
        && let Some(worst) = rest.first_mut()
    {
        swap(worst, last);
        sift_down(scale, rest, 0);
        heap = rest;
    }
}

/// Makes a heap, with the worst on top.
fn heapify(scale: &Scale, heap: &mut [Option<Scored>]) {
    for parent in (0..heap.len() / 2).rev() {
        sift_down(scale, heap, parent);
    }
}

/// Moves an entry down the heap until neither child is worse.
fn sift_down(scale: &Scale, heap: &mut [Option<Scored>], mut parent: usize) {
    loop {
        let rank_at = |at: usize| rank(scale, heap.get(at)?);
        let left = 2 * parent + 1;
        let child = left + usize::from(rank_at(left + 1) > rank_at(left));
        match heap.get_disjoint_mut([parent, child]) {
            Ok([above, below]) if rank(scale, below) > rank(scale, above) => swap(above, below),
            _ => return,
        }
        parent = child;
    }
}
