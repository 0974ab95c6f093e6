//! The gains that a search still looks for, and the completion that it has kept.

use crate::model::{CELLS, Grid};

/// What a job wants of completions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only that they are there.
    Count,
    /// Each one that gains enough.
    List,
    /// The best.
    Best,
}

/// The gains from the least that is wanted up to the most that is possible.
pub struct Window {
    pub goal: Goal,
    /// The least gain that is wanted.
    wanted: i32,
    /// Bounds cut off all that gains less. It is above `wanted` while the search aims high.
    cutoff: i32,
    /// Whatever has not been found gains at most this.
    ceiling: i32,
    /// The ceiling when the search began to aim high.
    hoped: i32,
    /// The latest completion that was kept, or zeros.
    grid: Grid,
    gain: i32,
}

impl Window {
    /// All zeros, so that a `static` costs no flash.
    pub const NEW: Self = Self {
        goal: Goal::Count,
        wanted: 0,
        cutoff: 0,
        ceiling: 0,
        hoped: 0,
        grid: Grid([0; CELLS]),
        gain: 0,
    };

    /// Looks for gains from `-reach` to `reach`, with nothing kept.
    pub fn open(&mut self, goal: Goal, reach: i32) {
        (self.wanted, self.cutoff, self.ceiling) = (-reach, -reach, reach);
        (self.goal, self.hoped, self.grid.0[0]) = (goal, -reach, 0);
    }

    /// Whether nothing that is wanted is left.
    pub fn is_closed(&self) -> bool {
        self.ceiling < self.wanted
    }

    pub fn cutoff(&self) -> i32 {
        self.cutoff
    }

    pub fn ceiling(&self) -> i32 {
        self.ceiling
    }

    /// The latest completion that was kept, with its gain.
    pub fn incumbent(&self) -> Option<(&Grid, i32)> {
        (self.grid.0[0] != 0).then_some((&self.grid, self.gain))
    }

    /// Keeps a completion if it is wanted, and tells whether it is.
    #[inline(always)]
    pub fn offer(&mut self, grid: &Grid, gain: i32) -> bool {
        let wanted = gain >= self.wanted;
        if wanted {
            (self.grid, self.gain) = (*grid, gain);
        }
        wanted
    }

    /// From here on, only completions that gain at least this are wanted.
    pub fn raise(&mut self, gain: i32) {
        (self.wanted, self.cutoff) = (gain, self.cutoff.max(gain));
    }

    /// Turns to listing the completions that gain at least this.
    pub fn list_from(&mut self, gain: i32) {
        (self.goal, self.wanted, self.cutoff) = (Goal::List, gain, gain);
    }

    /// Takes a bound on all that has not been cut off.
    pub fn lower_ceiling(&mut self, bound: i32) {
        self.ceiling = self.ceiling.min(bound.max(self.cutoff - 1));
    }

    /// Whether all that is wanted is within this margin under the ceiling.
    pub fn is_within(&self, margin: i32) -> bool {
        self.ceiling - self.wanted <= margin
    }

    /// Aims at this margin under the ceiling. If that lowers the aim, the search must go back to
    /// its root.
    pub fn aim(&mut self, margin: i32) {
        self.cutoff = self.wanted.max(self.ceiling.saturating_sub(margin));
    }

    /// A first Lagrangian bound is nearly exact, so the search asks for all of it but a margin: a
    /// high aim removes most candidates at once. The next aim is at least `step` lower.
    pub fn aim_high(&mut self, margin: i32, step: i32) {
        self.cutoff = self.cutoff.max(self.ceiling - margin);
        self.hoped = self.hoped.max(self.ceiling).max(self.cutoff + step);
    }

    /// Nothing reaches the cutoff. The aim drops by twice as much each time.
    pub fn aim_lower(&mut self) {
        self.lower_ceiling(i32::MIN);
        self.cutoff = (self.wanted).max(self.ceiling - (self.hoped - self.cutoff).max(0));
    }
}
