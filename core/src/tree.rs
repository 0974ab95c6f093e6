//! The depth-first search, one node at a time: propagate, bound, branch.

use crate::board::Board;
use crate::bound::anneal::Anneal;
use crate::bound::lagrange::{FRACTION_BITS, Relaxation};
use crate::bound::layers::{self, MOST_LAYERS, Verdict};
use crate::branch::{Urgency, choose_cell};
use crate::decision::Decision;
use crate::grid::Grid;
use crate::knob;
use crate::lanes::Lanes;
use crate::propagate::{Propagated, Rules, propagate};
use crate::puzzle::Puzzle;
use crate::residual::Residual;
use crate::stack::{CELL_LEVELS, LEVELS, Stack};
use crate::tables::{CELLS, lowest_digit};

/// Passes in one node. Few nodes want more, and those go on in the next, so a slice stays short.
const PASSES_PER_NODE: u32 = 12;

/// The strongest bound in use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    None,
    Layers,
    Lagrange,
}

/// What the next node starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// Load the puzzle.
    Root,
    /// Go back to the highest node under which no grid has been listed.
    Restart,
    /// Take the latest branch that is still untried.
    Backtrack,
    Propagate,
    Sweep,
}

/// Why the search came back to its caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The board is a completion. With a bound in use, it may still gain less than is needed.
    Found,
    /// The first node has its Lagrangian bound.
    Bounded,
    /// No branch is left.
    Exhausted,
    /// The nodes ran out.
    Paused,
}

/// A branch still to be tried: the answer "no" to a question.
#[derive(Clone, Copy)]
struct Pending {
    decision: Decision,
    /// A bound on its gain, or `i16::MAX` for none.
    bound: i16,
}

/// The state of a search that is the same for all back ends, and the means to steer it.
pub struct Cursor {
    pub puzzle: Puzzle,
    pub next: Next,
    pub nodes: u64,
    pub rules: Rules,
    pub bound: Bound,
    /// Bounds cut off all that gains less than this.
    pub need: i32,
    /// Whatever has not been found gains at most this.
    pub ceiling: i32,
    /// Whether urgency guides the choice of cells.
    pub learning: bool,
    pub urgency: Urgency,
    pub anneal: Anneal,
    /// The level that a restart goes back to. Above it, nothing has been listed.
    pub floor: usize,
    /// Whether to write each completion to `grid`.
    pub wants_grid: bool,
    pub grid: Grid,
    pending: heapless::Vec<Pending, LEVELS>,
    /// The lowest bound on the way to this node.
    node_bound: i32,
    /// Whether this node has had its sweeps.
    swept: bool,
    /// The subject of the latest decision.
    subject: u8,
}

impl Cursor {
    /// All zeros, so that a `static` costs no flash.
    pub const NEW: Self = Self {
        puzzle: Puzzle([0; CELLS]),
        next: Next::Root,
        nodes: 0,
        rules: Rules::Locked,
        bound: Bound::None,
        need: 0,
        ceiling: 0,
        learning: false,
        urgency: Urgency::NONE,
        anneal: Anneal::IDLE,
        floor: 0,
        wants_grid: false,
        grid: Grid([0; CELLS]),
        pending: heapless::Vec::new(),
        node_bound: 0,
        swept: false,
        subject: 0,
    };

    /// How many branches are still to be tried.
    pub fn depth(&self) -> usize {
        self.pending.len()
    }

    #[inline(always)]
    fn enter(&mut self, bound: i32, subject: u8) {
        (self.node_bound, self.subject) = (bound, subject);
        (self.next, self.swept) = (Next::Propagate, false);
    }

    #[inline(always)]
    fn fail(&mut self) {
        if self.learning {
            self.urgency.blame(
                self.subject,
                knob(if self.bound == Bound::Lagrange { 17 } else { 9 }) as i16,
            );
        }
        self.next = Next::Backtrack;
    }

    #[inline(always)]
    fn tighten(&mut self, bound: i32) {
        self.node_bound = self.node_bound.min(bound);
        if self.pending.is_empty() {
            self.ceiling = self.ceiling.min(bound.max(self.need - 1));
        }
    }
}

/// The state of a search that lives in vectors.
pub struct Tree<L: Lanes, S> {
    board: Board<L::Masks>,
    stack: S,
    relaxation: Relaxation<L>,
}

impl<L: Lanes, S: Stack<L::Masks>> Tree<L, S> {
    pub const NEW: Self = Self {
        board: Board::NONE,
        stack: S::EMPTY,
        relaxation: Relaxation::NEW,
    };

    /// Searches until something happens, or `at.nodes` reaches `until`.
    #[inline(always)]
    pub fn advance(&mut self, at: &mut Cursor, residual: &Residual, until: u64) -> Event {
        loop {
            match at.next {
                Next::Root => self.load(at),
                Next::Restart => self.restart(at),
                Next::Backtrack => self.backtrack(at, residual),
                Next::Propagate | Next::Sweep => {}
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
                _ => self.expand(at, residual),
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, at: &mut Cursor) {
        self.board = Board::new(&at.puzzle);
        self.stack.clear();
        at.pending.clear();
        at.floor = 0;
        at.enter(i32::MAX, u8::MAX);
    }

    #[inline(always)]
    fn restart(&mut self, at: &mut Cursor) {
        while at.pending.len() > at.floor {
            at.pending.pop();
            self.stack.pop(&mut self.board);
        }
        at.enter(i32::MAX, u8::MAX);
    }

    /// Moves to the latest untried branch that may gain enough, if there is one.
    #[inline(always)]
    fn backtrack(&mut self, at: &mut Cursor, residual: &Residual) {
        while let Some(Pending { decision, bound }) = at.pending.pop() {
            self.stack.pop(&mut self.board);
            let bound = if bound == i16::MAX {
                i32::MAX
            } else {
                bound.into()
            };
            if bound >= at.need {
                decision.apply(&mut self.board, residual, false);
                at.floor = at.floor.min(at.pending.len());
                return at.enter(bound, decision.subject());
            }
        }
    }

    /// Propagates; then bounds, and branches if that changed nothing.
    #[inline(always)]
    fn expand(&mut self, at: &mut Cursor, residual: &Residual) -> Option<Event> {
        match propagate(&mut self.board, at.rules, PASSES_PER_NODE) {
            Propagated::Settled => {}
            Propagated::Unsettled => return None,
            Propagated::Contradiction => {
                at.fail();
                return None;
            }
        }
        if self.board.is_full() {
            if at.wants_grid {
                at.grid = self.board.grid();
            }
            at.next = Next::Backtrack;
            return Some(Event::Found);
        }

        let (mut question, mut priced) = (None, at.bound == Bound::Lagrange);
        if at.bound != Bound::None && residual.layers as usize <= MOST_LAYERS {
            let (bound, verdict) = layers::examine(&mut self.board, residual, at.need);
            at.tighten(bound);
            match verdict {
                Verdict::Pruned => {
                    at.next = Next::Backtrack;
                    return None;
                }
                Verdict::Narrowed => return None,
                Verdict::Exact => priced = false,
                Verdict::Open(decision) if !priced && at.depth() < LEVELS - CELL_LEVELS => {
                    question = Some(decision);
                }
                Verdict::Open(_) => {}
            }
        }
        if priced && !at.swept {
            at.anneal.begin();
            at.next = Next::Sweep;
            return None;
        }
        let decision = match question {
            Some(decision) => decision,
            None => self.cell_question(at, priced),
        };
        let bound = at.node_bound.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let fits = at.pending.push(Pending { decision, bound }).is_ok();
        debug_assert!(fits);
        self.stack.push(&self.board);
        decision.apply(&mut self.board, residual, true);
        at.enter(at.node_bound, decision.subject());
        None
    }

    #[inline(always)]
    fn cell_question(&self, at: &Cursor, priced: bool) -> Decision {
        let cell = choose_cell::<L>(&self.board, at.learning.then_some(&at.urgency));
        let digit = match priced {
            true => self.relaxation.favourite(&self.board, cell),
            false => lowest_digit(self.board.get(cell)),
        };
        Decision::in_cell(cell, digit)
    }

    /// Loads the costs or sweeps once; after a node's last sweep, narrows the board.
    #[inline(always)]
    fn sweep(&mut self, at: &mut Cursor, residual: &Residual) -> Option<Event> {
        if at.anneal.take_reset() {
            self.relaxation.reset();
        }
        if let Some(shift) = at.anneal.take_load() {
            self.relaxation.load(&self.board, residual, shift);
            return None;
        }
        let swept = self.relaxation.sweep(&self.board, at.anneal.softness());
        if swept.strained {
            at.anneal.strain();
        }
        let bound = swept.bound?;
        let slack = bound - (i64::from(at.need) << FRACTION_BITS);
        if slack < 0 {
            at.fail();
            return None;
        }
        at.tighten((bound >> FRACTION_BITS).min(i32::MAX.into()) as i32);
        let first = at.anneal.is_first();
        if !at.anneal.cool(slack.min(i32::MAX.into()) as i32) {
            return None;
        }
        self.relaxation.narrow(&mut self.board, slack);
        (at.next, at.swept) = (Next::Propagate, !first);
        first.then_some(Event::Bounded)
    }
}
