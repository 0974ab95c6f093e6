//! Counts completions: one by one while they are few, and then by whole boards.

use crate::jobs::tally::Tally;
use crate::model::puzzle::Puzzle;
use crate::objective::weights::Weights;
use crate::room::DEEP_STACK;
use crate::search::best::Search;
use crate::search::cursor::Keep;
use crate::search::dispatch::Task;
use crate::search::limit::{Limit, Meter, Stopped};
use crate::search::stack::Stack;
use crate::search::tree::{Event, Tree};
use crate::simd::Lanes;

/// Listing this many completions takes about as long as setting up a tally.
const FEW: u64 = 64;

impl Search<'_> {
    /// Counts the completions, but no further than `up_to`.
    ///
    /// Large counts take 60 KiB of stack, except on bare-metal targets, where they are slower.
    ///
    /// # Errors
    /// The limit stopped it, with the count so far.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        up_to: u64,
        limit: impl Limit,
    ) -> Result<u64, Stopped<u64>> {
        self.start_listing(puzzle, Keep::Nothing);
        let (mut count, mut meter) = (0, Meter::new(limit));
        while count < up_to && self.next(None, &mut meter).map_err(|_| Stopped(count))? {
            count += 1;
            if DEEP_STACK && count == FEW && up_to > 4 * FEW {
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
        let (engine, unused) = (&mut self.engine, &Weights::TARGET.residual);
        let (mut tally, mut count, mut tallying) = (Tally::NEW, 0, false);
        engine.rewind(i32::MIN);
        while count < up_to {
            if !tallying && engine.advance(unused, engine.at.nodes) == Event::Exhausted {
                break;
            }
            if engine.at.nodes >= meter.until && !meter.renew(engine.at.nodes) {
                return Err(Stopped(count.max(FEW)));
            }
            if tallying {
                tallying = engine.tree.dispatch(Steps {
                    tally: &mut tally,
                    nodes: (&mut engine.at.nodes, meter.until),
                    count: (&mut count, up_to),
                });
                engine.skip();
            } else {
                match engine.tree.dispatch(Settle) {
                    Some(board) if tally.load(&board.0).is_some() => tallying = true,
                    Some(_) => {
                        if engine.advance(unused, engine.at.nodes + 1) == Event::Found {
                            count += 1;
                            engine.listed();
                        }
                    }
                    None => engine.skip(),
                }
            }
        }
        Ok(count.min(up_to))
    }
}

struct Settle;

impl Task for Settle {
    type Output = Option<Puzzle>;

    #[inline(always)]
    fn run<L: Lanes, S: Stack<L::Masks>>(self, tree: &mut Tree<L, S>) -> Option<Puzzle> {
        tree.settle()
    }
}

/// Steps a tally until either counter reaches its limit, and tells whether it has more to do.
/// As a task, its loops get the back end's instructions.
struct Steps<'a> {
    tally: &'a mut Tally,
    nodes: (&'a mut u64, u64),
    count: (&'a mut u64, u64),
}

impl Task for Steps<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes, S: Stack<L::Masks>>(self, _tree: &mut Tree<L, S>) -> bool {
        let ((nodes, until), (count, up_to)) = (self.nodes, self.count);
        while *nodes < until && *count < up_to {
            let Some(counted) = self.tally.step::<L::Masks>() else {
                return false;
            };
            (*nodes, *count) = (*nodes + 1, count.saturating_add(counted));
        }
        true
    }
}
