//! The hot loops one at a time, each on a node that a real search has come to.

use core::hint::black_box;

use crate::bound::examine;
use crate::branch::{most_active, most_crowded};
use crate::config::Slot;
use crate::node::{Rules, propagate};
use crate::objective::{Gains, HEAVY};
use crate::search::{Cursor, Dispatch, Next, Plan, Stack, Task, Tree};
use crate::simd::Lanes;
use crate::{Objective, Outcome, Profile, Puzzle, Search, Weights};

/// A hot loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// One pass of propagation, after a decision.
    Pass,
    /// The layer bound of a settled board.
    LayerBound,
    /// One sweep of the Lagrangian bound, with its sum.
    Sweep,
    /// Choosing the cell to branch on.
    Choice,
    /// Pushing a board, and going back to it.
    PushPop,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: [Self; 5] = [
        Self::Pass,
        Self::LayerBound,
        Self::Sweep,
        Self::Choice,
        Self::PushPop,
    ];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["pass", "layer-bound", "sweep", "choice", "push-pop"][self as usize]
    }
}

/// A search that is held at a node where a kernel is due.
pub struct Probe<'w, P: Profile> {
    search: Search<'w, P>,
    work: Work<'w>,
}

impl<'w, P: Profile> Probe<'w, P> {
    /// Searches for `skip` nodes, and on to one that suits the kernel. None if it ends first.
    pub fn new(
        kernel: Kernel,
        mut search: Search<'w, P>,
        (puzzle, weights): (&Puzzle, &'w Weights),
        skip: u64,
    ) -> Option<Self>
    where
        Weights: Objective<P>,
    {
        search.start(puzzle, weights);
        let (work, mut budget) = (Work(kernel, weights), skip);
        while let Outcome::Paused { .. } = search.run(budget) {
            let engine = &mut search.engine;
            if engine.tree.dispatch(&mut engine.at, Prepare(work)) {
                return Some(Self { search, work });
            }
            budget = 1;
        }
        None
    }

    /// Runs the kernel. The number stands for its result: the same each time, on any back end.
    #[inline]
    pub fn run(&mut self) -> i64 {
        let engine = &mut self.search.engine;
        engine.tree.dispatch(&mut engine.at, self.work)
    }
}

#[derive(Clone, Copy)]
struct Work<'w>(Kernel, &'w Weights);

/// Tells whether the kernel is due at the present node, and if so gets the board ready for it.
struct Prepare<'w>(Work<'w>);

impl<P: Plan> Task<P> for Prepare<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) -> bool {
        let is_due = at.node.next == Next::Propagate && at.path.depth() > 0;
        let (Work(kernel, _), board) = (self.0, tree.board);
        match kernel {
            Kernel::Pass | Kernel::PushPop => is_due,
            Kernel::Sweep => is_due && at.node.swept,
            Kernel::LayerBound if !at.strategy.stage.is_bounded() => false,
            Kernel::LayerBound | Kernel::Choice => {
                let is_ready = is_due && tree.settle().is_some() && !tree.board.is_full();
                if !is_ready {
                    tree.board = board;
                }
                is_ready
            }
        }
    }
}

impl<P: Plan> Task<P> for Work<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) -> i64 {
        let Self(kernel, weights) = self;
        match kernel {
            Kernel::Pass => {
                let mut board = tree.board;
                let propagated = propagate::<L>(&mut board, Rules::Locked, 1);
                black_box(&board);
                propagated as i64
            }
            Kernel::LayerBound => {
                let (mut board, cutoff) = (tree.board, at.window.cutoff());
                let tiers = (weights.tiers(), Gains::scale(weights).largest >= HEAVY);
                let (bound, finding) =
                    examine::<L>(&mut board, tiers, cutoff, at.activity.layers());
                black_box((&board, &finding));
                bound.into()
            }
            Kernel::Sweep => match (
                at.strategy.stage.pricing::<Weights>(),
                tree.relaxation.state(),
            ) {
                // No bound reaches this cutoff, so the trial ends after its first sweep.
                (Some(pricing), Some(relaxation)) => {
                    let vigour = (
                        pricing.anneal.softness() / 2,
                        pricing.anneal.momentum(&at.tuning),
                    );
                    relaxation.try_out::<2>(&tree.board, vigour, i32::MAX)
                }
                _ => 0,
            },
            Kernel::Choice => i64::from(match P::CROWDING {
                true => most_crowded::<L>(&tree.board, &at.tuning).0,
                false => most_active::<L>(&tree.board, &at.activity, None, &at.tuning).0,
            }),
            Kernel::PushPop => {
                tree.stack.push(&tree.board);
                tree.go_back(at, &weights.layered());
                at.path.depth() as i64
            }
        }
    }
}
