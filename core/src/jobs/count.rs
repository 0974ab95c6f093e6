//! Counts completions: one by one while they are few, and then by whole boards.

use super::tally::Tally;
use crate::model::Puzzle;
use crate::search::{
    Cursor, Dispatch, Goal, Limit, Meter, Plan, Profile, Search, Stopped, Task, Tree,
};
use crate::simd::Lanes;

/// Listing this many completions takes about as long as setting up a tally.
const FEW: u64 = 64;

impl<P: Profile> Search<'_, P> {
    /// Counts the completions, but no further than `up_to`.
    ///
    /// In the [`Full`](crate::Full) profile, an `up_to` over 256 may take 60 KiB of stack.
    ///
    /// # Errors
    /// The limit stopped it, with the count so far.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        up_to: u64,
        limit: impl Limit,
    ) -> Result<u64, Stopped<u64>> {
        self.begin(puzzle, P::UNSCORED, Goal::Count);
        let (mut count, mut meter) = (0, Meter::new(limit));
        while count < up_to {
            match self.next(P::UNSCORED, &mut meter) {
                Ok(true) => count += 1,
                Ok(false) => break,
                Err(_) => return Err(Stopped(count)),
            }
            meter.limit.counted(count);
            if P::TALLY && count == FEW && up_to > 4 * FEW {
                return self.count_boards(up_to, &mut meter);
            }
        }
        Ok(count)
    }

    /// Starts again, and branches only until a board fits a tally.
    #[inline(never)]
    fn count_boards(
        &mut self,
        up_to: u64,
        meter: &mut Meter<impl Limit>,
    ) -> Result<u64, Stopped<u64>> {
        let engine = &mut self.engine;
        let (mut tally, mut count) = (Tally::NEW, 0);
        engine.at.rewind();
        while count < up_to
            && (tally.is_busy() || P::UNSCORED.advance(engine, engine.at.nodes) != Ok(false))
        {
            meter.limit.counted(count.max(FEW));
            if engine.at.nodes >= meter.until && !meter.renew(engine.at.nodes) {
                return Err(Stopped(count.max(FEW)));
            }
            let steps = Steps(&mut tally, meter.until, up_to - count);
            match engine.tree.dispatch(&mut engine.at, steps) {
                Some(counted) => count = count.saturating_add(counted),
                None => {
                    count += u64::from(P::UNSCORED.advance(engine, engine.at.nodes + 1) == Ok(true))
                }
            }
        }
        Ok(count.min(up_to))
    }
}

/// Tallies the present board until the nodes reach one number or the count another. None if the
/// board is too open. As a task, its loops get the back end's instructions.
struct Steps<'a>(&'a mut Tally, u64, u64);

impl<P: Plan> Task<P> for Steps<'_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) -> Option<u64> {
        let (Self(tally, until, up_to), mut count) = (self, 0_u64);
        if !tally.is_busy()
            && let Some(board) = tree.settle()
        {
            tally.load(&board.0)?;
        }
        at.leave_listed();
        while at.nodes < until
            && count < up_to
            && let Some(counted) = tally.step::<L::Masks>()
        {
            (at.nodes, count) = (at.nodes + 1, count.saturating_add(counted));
        }
        Some(count)
    }
}
