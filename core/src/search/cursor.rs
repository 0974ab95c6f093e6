//! Where a search stands, apart from its vectors.

use crate::bound::anneal::Anneal;
use crate::branch::activity::Activity;
use crate::branch::lookahead::Ratings;
use crate::model::grid::Grid;
use crate::model::tables::CELLS;
use crate::node::decision::Decision;
use crate::node::propagate::Rules;
use crate::search::stack::LEVELS;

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
    /// Go back to the puzzle as it was given.
    Root,
    /// Go back to the highest node under which no grid has been listed.
    Restart,
    /// Take the latest branch that is still untried.
    Backtrack,
    Propagate,
    Sweep,
    /// Count off the work of a lookahead, and then propagate.
    Pay,
}

/// Which completions to write down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    All,
    /// Those that gain at least this.
    Gaining(i32),
}

/// A branch still to be tried: the answer "no" to a question.
#[derive(Clone, Copy)]
pub struct Pending {
    pub decision: Decision,
    /// A bound on its gain, or `i16::MAX` for none.
    pub bound: i16,
}

/// The state of a search that is the same for all back ends, and the means to steer it.
pub struct Cursor {
    pub next: Next,
    pub nodes: u64,
    pub rules: Rules,
    pub bound: Bound,
    /// Bounds cut off all that gains less than this.
    pub cutoff: i32,
    /// Whatever has not been found gains at most this.
    pub ceiling: i32,
    /// Whether activity guides the choice of cells.
    pub learning: bool,
    /// Whether to branch on layers while any is open. If not, a roomy target looks ahead.
    pub asks_layers: bool,
    pub activity: Activity,
    pub ratings: Ratings,
    /// The nodes' worth of lookahead that has been done and not yet counted.
    pub owed: u8,
    /// The nodes at which a branch at the top of the tree was last finished.
    pub progressed: u64,
    pub anneal: Anneal,
    /// The level that a restart goes back to. Above it, nothing has been listed.
    pub floor: usize,
    pub keep: Keep,
    /// The latest completion that was kept.
    pub grid: Grid,
    /// Its gain, if it was kept for that.
    pub gain: i32,
    pub pending: heapless::Vec<Pending, LEVELS>,
    /// The lowest bound on the way to this node.
    pub node_bound: i32,
    /// From this level up, all completions gain the same, which is enough. Bounds can rest.
    pub exact_from: usize,
    /// Whether this node has had its sweeps.
    pub swept: bool,
    /// The subject of the latest decision.
    subject: u8,
}

impl Cursor {
    /// All zeros, so that a `static` costs no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            next: Next::Root,
            nodes: 0,
            rules: Rules::Locked,
            bound: Bound::None,
            cutoff: 0,
            ceiling: 0,
            learning: false,
            asks_layers: false,
            activity: Activity::NONE,
            ratings: Ratings::NONE,
            owed: 0,
            progressed: 0,
            anneal: Anneal::IDLE,
            floor: 0,
            keep: Keep::Nothing,
            grid: Grid([0; CELLS]),
            gain: 0,
            pending: heapless::Vec::new(),
            node_bound: 0,
            exact_from: 0,
            swept: false,
            subject: 0,
        }
    }

    /// How many branches are still to be tried.
    pub fn depth(&self) -> usize {
        self.pending.len()
    }

    /// Arrives at a node under this bound, by a decision on this subject.
    #[inline(always)]
    pub fn enter(&mut self, bound: i32, subject: u8) {
        (self.node_bound, self.subject) = (bound, subject);
        (self.next, self.swept) = (Next::Propagate, false);
    }

    /// Counts off one node of what is owed.
    #[inline(always)]
    pub fn pay(&mut self) {
        self.owed -= 1;
        if self.owed == 0 {
            self.next = Next::Propagate;
        }
    }

    /// Leaves a node that has no completion, or none that gains enough.
    #[inline(always)]
    pub fn fail(&mut self) {
        if self.learning {
            // Where there are weights to go by, a failure counts for less.
            let amount = if self.bound == Bound::Lagrange { 3 } else { 10 };
            self.activity.bump(self.subject, amount);
        }
        self.next = Next::Backtrack;
    }

    /// Takes a new bound on this node.
    #[inline(always)]
    pub fn tighten(&mut self, bound: i32) {
        self.node_bound = self.node_bound.min(bound);
        if self.pending.is_empty() {
            self.ceiling = self.ceiling.min(bound.max(self.cutoff - 1));
        }
    }
}
