//! The depth-first search, one node at a time: propagate, bound, branch.

use crate::bound::anneal::Step;
use crate::bound::checkpoints::Checkpoints;
use crate::bound::lagrange::{FRACTION_BITS, Relaxation};
use crate::bound::layer_bound::{self, Finding};
use crate::branch::choice::choose_cell;
use crate::branch::lookahead::{self, Advice};
use crate::model::puzzle::Puzzle;
use crate::model::tables::{lowest_digit, popcount};
use crate::node::board::Board;
use crate::node::decision::Decision;
use crate::node::propagate::{Propagated, Rules, propagate};
use crate::objective::residual::Residual;
use crate::room::ROOMY;
use crate::search::cursor::{Bound, Cursor, Keep, Next, Pending};
use crate::search::stack::{CELL_LEVELS, LEVELS, Stack};
use crate::simd::{Lanes, stage};

/// Passes in one node. Few nodes want more, and those go on in the next, so a slice stays short.
const PASSES_PER_NODE: u32 = 12;

/// Why the search came back to its caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A completion that is wanted.
    Found,
    /// A completion that gains too little to keep.
    Missed,
    /// The first node has its Lagrangian bound.
    Bounded,
    /// No branch is left.
    Exhausted,
    /// The nodes ran out.
    Paused,
}

/// The state of a search that lives in vectors.
pub struct Tree<L: Lanes, S> {
    board: Board<L::Masks>,
    /// The puzzle, and then the board above each pending branch.
    stack: S,
    relaxation: Relaxation<L>,
    checkpoints: Checkpoints<L>,
}

impl<L: Lanes, S: Stack<L::Masks>> Tree<L, S> {
    #[inline(always)]
    pub const fn new(stack: S) -> Self {
        Self {
            board: Board::NONE,
            stack,
            relaxation: Relaxation::NEW,
            checkpoints: Checkpoints::new(),
        }
    }

    /// Sets out on a puzzle.
    #[inline(always)]
    pub fn load(&mut self, at: &mut Cursor, puzzle: &Puzzle) {
        self.board = Board::new(puzzle);
        self.stack.clear();
        self.stack.push(&self.board);
        self.checkpoints.forget(0);
        at.pending.clear();
        (at.nodes, at.owed, at.floor, at.exact_from) = (0, 0, 0, usize::MAX);
        at.enter(i32::MAX, u8::MAX);
    }

    /// Searches until something happens, or `at.nodes` reaches `until`.
    #[inline(always)]
    pub fn advance(&mut self, at: &mut Cursor, residual: &Residual, until: u64) -> Event {
        loop {
            match at.next {
                Next::Root | Next::Restart => self.restart(at),
                Next::Backtrack => self.backtrack(at, residual),
                Next::Propagate | Next::Sweep | Next::Pay => {}
            }
            if at.next == Next::Backtrack {
                return Event::Exhausted;
            }
            if at.nodes >= until {
                return Event::Paused;
            }
            at.nodes += 1;
            let event = match at.next {
                Next::Sweep => self.sweep(at, residual),
                Next::Pay if ROOMY => {
                    at.pay();
                    None
                }
                _ => self.expand(at, residual),
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    /// The candidates of the node that a pause is at, once no rule removes more. None on a
    /// contradiction.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<Puzzle> {
        let propagated = propagate(&mut self.board, Rules::Counted, u32::MAX);
        (propagated == Propagated::Settled).then_some(Puzzle(self.board.masks()))
    }

    #[inline(always)]
    fn restart(&mut self, at: &mut Cursor) {
        let root = at.next == Next::Root;
        if root {
            at.floor = 0;
        }
        if root || at.depth() > at.floor {
            at.pending.truncate(at.floor);
            let level = if root { 0 } else { at.floor + 1 };
            self.stack.unwind(level, &mut self.board);
            self.restore_prices(at);
        }
        if root {
            self.stack.push(&self.board);
        }
        at.exact_from = usize::MAX;
        at.enter(i32::MAX, u8::MAX);
    }

    /// Moves to the latest untried branch that may gain enough, if there is one.
    #[inline(always)]
    fn backtrack(&mut self, at: &mut Cursor, residual: &Residual) {
        while let Some(Pending { decision, bound }) = at.pending.pop() {
            let bound = if bound == i16::MAX {
                i32::MAX
            } else {
                bound.into()
            };
            if bound >= at.cutoff {
                self.stack.unwind(at.depth() + 1, &mut self.board);
                self.answer(decision, residual, false);
                if at.bound == Bound::Lagrange {
                    self.restore_prices(at);
                    if at.depth() <= at.floor.saturating_add(1) {
                        at.progressed = at.nodes;
                    }
                }
                if at.depth() < at.exact_from {
                    at.exact_from = usize::MAX;
                }
                at.floor = at.floor.min(at.pending.len());
                return at.enter(bound, decision.subject());
            }
        }
    }

    #[inline(always)]
    fn restore_prices(&mut self, at: &mut Cursor) {
        self.checkpoints
            .restore(at.depth(), &mut self.relaxation, &mut at.anneal);
    }

    /// Propagates; then bounds, and branches if that changed nothing.
    #[inline(always)]
    fn expand(&mut self, at: &mut Cursor, residual: &Residual) -> Option<Event> {
        let propagated = L::unswitch(
            at.rules == Rules::Counted,
            #[inline(always)]
            |counted| {
                let rules = if counted {
                    Rules::Counted
                } else {
                    Rules::Locked
                };
                stage!(L, propagate(&mut self.board, rules, PASSES_PER_NODE))
            },
        );
        match propagated {
            Propagated::Settled => {}
            Propagated::Unsettled => return None,
            Propagated::Contradiction => {
                at.fail();
                return None;
            }
        }
        if self.board.is_full() {
            (at.next, at.exact_from) = (Next::Backtrack, usize::MAX);
            return stage!(L, self.report(at, residual));
        }

        let (mut question, mut priced) = (None, at.bound == Bound::Lagrange);
        if at.depth() >= at.exact_from {
            priced = false;
        } else if at.bound != Bound::None && residual.layers.are_few() {
            let (bound, finding) = stage!(
                L,
                layer_bound::examine(
                    &mut self.board,
                    &residual.layers,
                    at.cutoff,
                    at.activity.layers()
                )
            );
            at.tighten(bound);
            match finding {
                Finding::Pruned => {
                    at.next = Next::Backtrack;
                    return None;
                }
                Finding::Narrowed => return None,
                Finding::Exact => (priced, at.exact_from) = (false, at.depth()),
                Finding::Open(decision) if at.asks_layers && at.depth() < LEVELS - CELL_LEVELS => {
                    question = Some(decision);
                }
                Finding::Open(_) => {}
            }
        }
        if priced && !at.swept {
            at.anneal.begin();
            self.relaxation.halt();
            at.next = Next::Sweep;
            return None;
        }
        if priced && stage!(L, at.anneal.start_over(|| self.heaviest_open(residual))) {
            at.next = Next::Sweep;
            return None;
        }
        let decision = match question {
            Some(decision) => decision,
            None => self.cell_question(at, priced),
        };
        let advice = match ROOMY && priced {
            true => self.consider(at, residual, decision),
            false => Advice::Ask(decision),
        };
        match advice {
            Advice::Ask(decision) => self.branch(at, residual, decision),
            Advice::Answer(decision, yes) => {
                self.answer(decision, residual, yes);
                at.swept = false;
            }
        }
        if ROOMY && at.owed > 0 {
            at.next = Next::Pay;
        }
        None
    }

    /// Keeps the prices of a node that has had its sweeps, and looks ahead if that pays.
    #[inline(always)]
    fn consider(&mut self, at: &mut Cursor, residual: &Residual, usual: Decision) -> Advice {
        let (board, relaxation) = (&self.board, &mut self.relaxation);
        self.checkpoints.save(at.depth(), relaxation, &at.anneal);
        if !lookahead::pays(at, self.checkpoints.top_slack()) {
            return Advice::Ask(usual);
        }
        stage!(L, lookahead::advise(board, relaxation, at, residual, usual))
    }

    /// Answers "yes", and leaves "no" for later.
    #[inline(always)]
    fn branch(&mut self, at: &mut Cursor, residual: &Residual, decision: Decision) {
        let bound = at.node_bound.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let fits = at.pending.push(Pending { decision, bound }).is_ok();
        debug_assert!(fits);
        self.stack.push(&self.board);
        self.answer(decision, residual, true);
        at.enter(at.node_bound, decision.subject());
    }

    #[inline(always)]
    fn heaviest_open(&self, residual: &Residual) -> i32 {
        let weights = (0..).zip(&residual.weights);
        let open = weights
            .map(|(cell, weight)| weight.abs() * i32::from(popcount(self.board.get(cell)) > 1));
        open.fold(0, i32::max)
    }

    #[inline(always)]
    fn answer(&mut self, decision: Decision, residual: &Residual, yes: bool) {
        stage!(L, decision.apply(&mut self.board, residual, yes));
    }

    /// Hands over the full board, unless a restart has only come back to the grid that is kept.
    #[inline(always)]
    fn report(&self, at: &mut Cursor, residual: &Residual) -> Option<Event> {
        if at.keep == Keep::Nothing {
            return Some(Event::Found);
        }
        let grid = self.board.grid::<L>();
        if let Keep::Gaining(least) = at.keep {
            let gain = residual.gain(&grid.0);
            if gain < least {
                return (grid != at.grid).then_some(Event::Missed);
            }
            at.gain = gain;
        }
        at.grid = grid;
        Some(Event::Found)
    }

    #[inline(always)]
    fn cell_question(&self, at: &Cursor, priced: bool) -> Decision {
        let swept = priced.then_some((&self.relaxation, at.anneal.softness()));
        let cell = stage!(
            L,
            choose_cell::<L>(&self.board, at.learning.then_some(&at.activity), swept)
        );
        let digit = match priced {
            true => stage!(L, self.relaxation.favourite(&self.board, cell)),
            false => lowest_digit(self.board.get(cell)),
        };
        Decision::in_cell(cell, digit)
    }

    /// Loads the costs or sweeps once; after a node's last sweep, narrows the board.
    #[inline(always)]
    fn sweep(&mut self, at: &mut Cursor, residual: &Residual) -> Option<Event> {
        let third = at.anneal.third();
        match at.anneal.step() {
            Step::Load { shift, fresh } => {
                if fresh {
                    self.relaxation.reset();
                }
                stage!(L, self.relaxation.load(&self.board, residual, shift, third));
                return None;
            }
            Step::Sweep { softness } => {
                stage!(L, self.relaxation.sweep(&self.board, softness, third))
            }
        }
        if third < 2 {
            return None;
        }
        let swept = stage!(L, self.relaxation.conclude());
        if swept.strained {
            at.anneal.strain();
        }
        let bound = swept.bound?;
        let slack = bound - (i64::from(at.cutoff) << FRACTION_BITS);
        if slack < 0 {
            at.fail();
            return None;
        }
        at.tighten((bound >> FRACTION_BITS).min(i32::MAX.into()) as i32);
        let first = at.anneal.is_first();
        if !at.anneal.cool(slack.min(i32::MAX.into()) as i32) {
            return None;
        }
        stage!(L, self.relaxation.narrow(&mut self.board, slack));
        (at.next, at.swept) = (Next::Propagate, !first);
        first.then_some(Event::Bounded)
    }
}
