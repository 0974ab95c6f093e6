//! Steers the tree: starts cheap, and turns to stronger means as the search stalls.
//!
//! ```text
//!     no bound --(a second completion, or a sign of one)--> layers --(a stall)--> Lagrange
//! ```
//!
//! A puzzle with one completion is quickest with no bound at all. In every stage a restart
//! brings more patience, so the search always ends.

use crate::bound::anneal::Anneal;
use crate::branch::activity::Activity;
use crate::branch::lookahead::Ratings;
use crate::model::puzzle::Puzzle;
use crate::model::tables::{ALL_DIGITS, CELLS};
use crate::node::propagate::Rules;
use crate::objective::residual::Residual;
use crate::search::backend::{Backend, Unavailable};
use crate::search::cursor::{Bound, Cursor, Keep, Next};
use crate::search::dispatch::AnyTree;
use crate::search::tree::Event;

/// With fewer clues than this, a puzzle never has just one completion.
const FEWEST_CLUES: usize = 17;

/// A puzzle that takes this many guesses in a row without a failure probably has many completions.
const FREE_GUESSES: u64 = 5;

/// The nodes in which the layer bound must then find one. A hard puzzle goes back to having none.
const PROBATION: u64 = 20;

/// Nodes without a completion that make a stall, where there is no bound.
const PLAIN_PATIENCE: u64 = 100;

/// A stall this near the root is more likely a hard puzzle than a wrong turn. Instead of a
/// restart, it first gets the stronger rules and so many more nodes.
const SHALLOW: usize = 10;
const SHALLOW_REPRIEVE: u64 = 400;

/// The work given to the layer bound, in nodes times layers: about that of the first sweeps.
const LAYER_WORK: u32 = 2048;

/// With more weighted cells than this the layer bound is loose, and gets less work by the square.
const FEW_WEIGHTED: u32 = 17;

/// Where layers are too many, the nodes given to listing, in case the completions are few.
const LISTING_PATIENCE: u64 = 30;

/// The nodes before the first restart under the Lagrangian bound. Most searches end sooner.
const LAGRANGE_PATIENCE: u64 = 2000;

/// A tree with the rules for when to restart it, and how.
pub struct Engine {
    pub tree: AnyTree,
    has_backend: bool,
    pub at: Cursor,
    /// Whether a completion is known. Until then, no sweeps are spent on bounding its score.
    feasible: bool,
    /// Whether the puzzle is known not to have just one completion.
    ambiguous: bool,
    /// Whether the layer bound has had its turn, probation aside.
    tried_layers: bool,
    /// Nodes without progress that make a stall.
    patience: u64,
    stall_at: u64,
}

impl Engine {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            tree: AnyTree::new(),
            has_backend: false,
            at: Cursor::new(),
            feasible: false,
            ambiguous: false,
            tried_layers: false,
            patience: 0,
            stall_at: 0,
        }
    }

    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Unavailable> {
        self.tree.switch(backend)?;
        self.has_backend = true;
        Ok(())
    }

    /// Starts on a puzzle with no bound in use.
    pub fn start(&mut self, puzzle: &Puzzle, keep: Keep) {
        if !self.has_backend {
            self.has_backend = self.tree.switch(Backend::best()).is_ok();
        }
        let at = &mut self.at;
        self.tree.load(at, puzzle);
        (at.keep, at.cutoff) = (keep, i32::MIN);
        (at.rules, at.bound, at.learning) = (Rules::Locked, Bound::None, false);
        (self.feasible, self.ambiguous, self.tried_layers) = (false, false, false);
        self.patience = PLAIN_PATIENCE;
        self.stall_at = self.patience;
    }

    /// Starts on a puzzle whose gain matters.
    #[inline(never)]
    pub fn start_weighted(&mut self, puzzle: &Puzzle, residual: &Residual) {
        self.start(puzzle, Keep::Gaining(-residual.reach));
        (self.at.cutoff, self.at.ceiling) = (-residual.reach, residual.reach);
        if !residual.layers.are_few() {
            return;
        }
        let blanks: u8 = puzzle
            .0
            .iter()
            .map(|&mask| u8::from(mask == ALL_DIGITS))
            .sum();
        self.ambiguous = CELLS - usize::from(blanks) < FEWEST_CLUES;
        match self.ambiguous {
            true => self.use_layers(residual),
            false => self.stall_at = FREE_GUESSES,
        }
    }

    /// Goes through the puzzle again from its root, for the completions that gain `cutoff`.
    pub fn rewind(&mut self, cutoff: i32) {
        (self.at.next, self.at.cutoff) = (Next::Root, cutoff);
        self.stall_at = self.at.nodes + self.patience;
    }

    /// Starts to list the completions that gain at least this, with the means reached so far.
    pub fn relist(&mut self, gain: i32) {
        self.rewind(gain);
        self.want(gain);
    }

    /// From here on, only completions that gain at least this are wanted.
    pub fn want(&mut self, gain: i32) {
        (self.at.keep, self.at.cutoff) = (Keep::Gaining(gain), self.at.cutoff.max(gain));
    }

    /// Searches until something happens, or the nodes reach `until`.
    #[inline]
    pub fn advance(&mut self, residual: &Residual, until: u64) -> Event {
        loop {
            let event = self
                .tree
                .advance(&mut self.at, residual, until.min(self.stall_at));
            if event != Event::Paused || self.at.nodes < self.stall_at {
                return event;
            }
            self.unstall(residual);
        }
    }

    /// The completion just found has been listed: no restart may come back to it.
    pub fn listed(&mut self) {
        self.at.floor = usize::MAX;
        self.stall_at = self.at.nodes + self.patience;
    }

    /// The completions under this node have been counted by other means.
    pub fn skip(&mut self) {
        self.at.next = Next::Backtrack;
        self.listed();
    }

    /// A completion has been found where gains matter, and it is not the one that is kept.
    pub fn found(&mut self, residual: &Residual) {
        self.ambiguous |= self.feasible;
        match (self.at.bound, self.tried_layers) {
            (Bound::None, false) if self.ambiguous => self.use_layers(residual),
            (Bound::None, true) if self.ambiguous => self.use_lagrange(residual),
            (Bound::Layers, false) => {
                (self.tried_layers, self.at.rules) = (true, Rules::Locked);
                self.stall_at = self.at.nodes + self.patience;
            }
            _ => {}
        }
        self.feasible = true;
    }

    fn use_layers(&mut self, residual: &Residual) {
        let at = &mut self.at;
        (at.bound, at.learning, at.asks_layers) = (Bound::Layers, false, true);
        at.activity = Activity::NONE;
        self.tried_layers = true;
        if residual.layers.are_few() {
            let looseness = u32::from(residual.weighted).max(FEW_WEIGHTED).pow(2);
            let per_node = residual.layers.count.max(9) as u32 * looseness;
            self.restart((LAYER_WORK * FEW_WEIGHTED.pow(2) / per_node).into());
            if self.feasible {
                // With this many clues, counting triads costs more than it prunes.
                self.at.rules = Rules::Locked;
            }
        } else {
            self.patience = LISTING_PATIENCE;
            self.stall_at = at.nodes + self.patience;
        }
    }

    fn use_lagrange(&mut self, residual: &Residual) {
        let at = &mut self.at;
        (at.bound, at.learning, at.asks_layers) = (Bound::Lagrange, true, true);
        (at.anneal, at.ratings, at.progressed) = (Anneal::new(residual), Ratings::NONE, 0);
        at.activity.weigh(residual);
        self.restart(LAGRANGE_PATIENCE);
    }

    #[cold]
    fn unstall(&mut self, residual: &Residual) {
        let at = &mut self.at;
        match at.bound {
            Bound::None if at.nodes == FREE_GUESSES => {
                self.stall_at = self.patience;
                if at.depth() as u64 == FREE_GUESSES {
                    self.use_layers(residual);
                    (self.tried_layers, self.stall_at) = (false, FREE_GUESSES + PROBATION);
                }
            }
            Bound::Layers if !self.ambiguous => {
                at.bound = Bound::None;
                self.restart(PLAIN_PATIENCE);
                self.at.rules = Rules::Locked;
            }
            Bound::Layers if self.feasible => self.use_lagrange(residual),
            Bound::Lagrange => self.change_tactics(),
            Bound::None if at.rules == Rules::Locked && at.depth() - at.floor < SHALLOW => {
                at.rules = Rules::Counted;
                self.stall_at += SHALLOW_REPRIEVE;
            }
            Bound::None if at.learning => {
                at.activity.shake();
                self.restart(2 * self.patience);
            }
            Bound::None | Bound::Layers => {
                (at.bound, at.learning, at.activity) = (Bound::None, true, Activity::NONE);
                self.restart(PLAIN_PATIENCE);
            }
        }
    }

    /// Some proofs are short only by layers, and others only by cells, so the two take turns. A
    /// search that has lately finished a branch at its top would lose too much by a restart.
    fn change_tactics(&mut self) {
        let at = &mut self.at;
        at.asks_layers = !at.asks_layers;
        at.activity.shake();
        let mut turn = (at.progressed + self.patience).saturating_sub(at.nodes);
        if turn == 0 || !at.anneal.is_thorough() {
            at.anneal.be_thorough();
            self.restart(2 * self.patience);
            turn = self.patience;
        }
        // Halved, a turn of the layers is as long as the turn of the cells before it.
        self.stall_at = self.at.nodes + (turn >> u8::from(self.at.asks_layers)) + 1;
    }

    fn restart(&mut self, patience: u64) {
        self.at.next = Next::Restart;
        self.at.rules = Rules::Counted;
        self.patience = patience;
        self.stall_at = self.at.nodes + patience;
    }
}
