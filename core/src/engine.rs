//! Steers the tree: starts cheap, and turns to stronger means as the search stalls.
//!
//! ```text
//!     no bound --(a second completion)--> layers --(a stall)--> Lagrange
//! ```
//!
//! A puzzle with one completion is quickest with no bound at all. In every stage a stall means a
//! restart with more patience, so the search always ends.

use crate::backend::{Backend, Unavailable};
use crate::bound::anneal::Anneal;
use crate::dispatch::AnyTree;
use crate::knob;
use crate::propagate::Rules;
use crate::puzzle::Puzzle;
use crate::residual::Residual;
use crate::tables::{ALL_DIGITS, CELLS};
use crate::tree::{Bound, Cursor, Event, Keep, Next};

/// With fewer clues than this, a puzzle never has just one completion.
const FEWEST_CLUES: usize = 17;

/// A tree with the rules for when to restart it, and how.
pub struct Engine {
    pub tree: AnyTree,
    has_backend: bool,
    pub at: Cursor,
    /// Whether a completion is known. Until then, no sweeps are spent on bounding its score.
    feasible: bool,
    /// Whether the layer bound has had its turn.
    tried_layers: bool,
    /// Nodes without progress that make a stall.
    patience: u64,
    stall_at: u64,
}

impl Engine {
    pub const NEW: Self = Self {
        tree: AnyTree::NEW,
        has_backend: false,
        at: Cursor::NEW,
        feasible: false,
        tried_layers: false,
        patience: 0,
        stall_at: 0,
    };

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
        (at.keep, at.need) = (keep, i32::MIN);
        (at.rules, at.bound, at.learning) = (Rules::Locked, Bound::None, false);
        (self.feasible, self.tried_layers) = (false, false);
        self.patience = knob(50) as u64;
        self.stall_at = self.patience;
    }

    /// Starts on a puzzle whose gain matters.
    #[inline(never)]
    pub fn start_weighted(&mut self, puzzle: &Puzzle, residual: &Residual) {
        self.start(puzzle, Keep::Gaining(-residual.reach));
        (self.at.need, self.at.ceiling) = (-residual.reach, residual.reach);
        let blanks: u8 = puzzle
            .0
            .iter()
            .map(|&mask| u8::from(mask == ALL_DIGITS))
            .sum();
        if CELLS - usize::from(blanks) < FEWEST_CLUES && residual.layers.are_few() {
            self.use_layers(residual);
        }
    }

    /// Goes through the puzzle again from its root, for the completions that gain `need`.
    pub fn rewind(&mut self, need: i32) {
        (self.at.next, self.at.need) = (Next::Root, need);
        self.stall_at = self.at.nodes + self.patience;
    }

    /// Starts to list the completions that gain at least this, with the means reached so far.
    pub fn relist(&mut self, gain: i32) {
        self.rewind(gain);
        self.want(gain);
    }

    /// From here on, only completions that gain at least this are wanted.
    pub fn want(&mut self, gain: i32) {
        (self.at.keep, self.at.need) = (Keep::Gaining(gain), self.at.need.max(gain));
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

    /// A completion has been found on the way to the best.
    pub fn found(&mut self, residual: &Residual) {
        if self.at.bound == Bound::None {
            if self.tried_layers {
                self.use_lagrange(residual);
            } else if self.feasible {
                self.use_layers(residual);
            }
        }
        self.feasible = true;
    }

    fn use_layers(&mut self, residual: &Residual) {
        (self.at.bound, self.at.learning, self.tried_layers) = (Bound::Layers, false, true);
        self.at.asks_layers = true;
        if residual.layers.are_few() {
            self.restart((knob(28) as u32 * 9 / residual.layers.count.max(9) as u32).into());
        } else {
            self.patience = knob(39) as u64;
            self.stall_at = self.at.nodes + self.patience;
        }
    }

    fn use_lagrange(&mut self, residual: &Residual) {
        (self.at.bound, self.at.learning) = (Bound::Lagrange, true);
        self.at.anneal = Anneal::new(residual);
        self.at.asks_layers = knob(62) > 0;
        self.at.urgency.reset(Some(residual));
        self.restart(knob(35) as u64);
    }

    #[cold]
    fn unstall(&mut self, residual: &Residual) {
        let longer = self.patience + self.patience * knob(36) as u64 / 8;
        match self.at.bound {
            Bound::Layers if self.feasible => self.use_lagrange(residual),
            Bound::Lagrange => {
                self.at.anneal.allow_refining();
                self.at.asks_layers = match knob(61) {
                    0 => false,
                    1 => !self.at.asks_layers,
                    _ => true,
                };
                self.at.urgency.shake();
                self.restart(longer);
            }
            Bound::None
                if self.at.rules == Rules::Locked
                    && self.at.depth() - self.at.floor < knob(51) as usize =>
            {
                self.at.rules = Rules::Counted;
                self.stall_at += knob(52) as u64;
            }
            Bound::None if self.at.learning => {
                self.at.urgency.shake();
                self.restart(longer);
            }
            Bound::None | Bound::Layers => {
                (self.at.bound, self.at.learning) = (Bound::None, true);
                self.at.urgency.reset(None);
                self.restart(knob(53) as u64);
            }
        }
    }

    fn restart(&mut self, patience: u64) {
        self.at.next = Next::Restart;
        self.at.rules = Rules::Counted;
        self.patience = patience;
        self.stall_at = self.at.nodes + patience;
    }
}
