//! The branches from the root to the present node.

use crate::config::{Narrow, Parts};
use crate::model::{Cell, DigitSet};
use crate::node::Decision;

/// The levels at which a question may be about a layer.
const LAYER_LEVELS: usize = 24;

/// All levels. A branch on a cell settles one that propagation left open, and the last cell of a
/// row is never open, so a path has at most 9 x 8 of those.
pub const LEVELS: usize = LAYER_LEVELS + 9 * 8;

/// A question, and what is left of it.
#[derive(Clone, Copy)]
struct Branch<B> {
    decision: Decision,
    /// A bound on the gain of its "no", with the highest value for none. Or one of the two marks.
    bound: B,
}

/// The questions whose "no" is still to be tried. A path that is replayed keeps the others too.
pub struct Path<P: Parts> {
    branches: heapless::Vec<Branch<P::Bound>, LEVELS, u8>,
    /// The level that a restart goes back to. Above it, nothing has been listed.
    floor: u8,
    /// From this level up, all completions gain the same, which is enough. Bounds can rest.
    exact_from: u8,
}

impl<P: Parts> Path<P> {
    /// Marks a question that has been answered "no".
    const REFUTED: i32 = P::Bound::MIN;
    /// Marks a question that has no answer but "yes".
    const FORCED: i32 = P::Bound::MIN + 1;

    pub const fn new() -> Self {
        Self {
            branches: heapless::Vec::new(),
            floor: 0,
            exact_from: 0,
        }
    }

    pub fn depth(&self) -> usize {
        self.branches.len()
    }

    /// The branches that a restart would undo.
    pub fn above_floor(&self) -> usize {
        self.depth().saturating_sub(self.floor.into())
    }

    pub fn has_room_for_a_layer(&self) -> bool {
        self.depth() < LAYER_LEVELS
    }

    pub fn is_exact(&self) -> bool {
        self.depth() >= self.exact_from.into()
    }

    /// Says whether the present node and those under it are exact.
    pub fn set_exact(&mut self, exact: bool) {
        self.exact_from = if exact { self.depth() as u8 } else { u8::MAX };
    }

    /// The present node has been listed: no restart may come back to it.
    pub fn seal(&mut self) {
        self.floor = u8::MAX;
    }

    pub fn clear(&mut self) {
        self.floor = 0;
        self.restart();
    }

    pub fn restart(&mut self) {
        self.branches.truncate(self.floor.into());
        self.set_exact(false);
    }

    /// Leaves the "no" of a question for later. False if there is no room.
    #[must_use]
    pub fn push(&mut self, decision: Decision, bound: i32) -> bool {
        let bound = P::Bound::nearest(bound.max(Self::FORCED + 1));
        self.branches.push(Branch { decision, bound }).is_ok()
    }

    /// The latest question whose "no" may gain `cutoff`, with its bound. If the path `is_replayed`,
    /// the question stays on it with that answer.
    #[inline(always)]
    pub fn pop(&mut self, cutoff: i32, is_replayed: bool) -> Option<(Decision, i32)> {
        loop {
            let Branch { decision, bound } = self.branches.pop()?;
            let known = Some(bound.into()).filter(|&bound| bound < P::Bound::MAX);
            let bound = known.unwrap_or(i32::MAX);
            if bound >= cutoff && bound > Self::FORCED {
                if is_replayed || !self.is_exact() {
                    self.set_exact(false);
                }
                if is_replayed {
                    let bound = P::Bound::nearest(Self::REFUTED);
                    let _ = self.branches.push(Branch { decision, bound });
                }
                self.floor = self.floor.min(self.depth() as u8);
                return Some((decision, bound));
            }
        }
    }

    /// Each question with its answer.
    pub fn answers(&self) -> impl Iterator<Item = (Decision, bool)> {
        let branches = self.branches.iter();
        branches.map(|branch| (branch.decision, branch.bound.into() != Self::REFUTED))
    }

    /// After a "no" about a cell, its next digit takes that level, so each level settles a cell.
    /// Returns that question, unless it is the cell's last digit.
    #[inline(always)]
    pub fn follow_up(&mut self, candidates: impl FnOnce(Cell) -> DigitSet) -> Option<Decision> {
        let last = self.branches.last_mut();
        let last = last.filter(|last| last.bound.into() == Self::REFUTED)?;
        let digits = candidates(last.decision.subject.cell().ok()?);
        (last.decision.digit, last.bound) = (digits.lowest(), P::Bound::nearest(Self::FORCED));
        let next = digits.is_open().then_some(last.decision)?;
        self.branches.pop();
        Some(next)
    }
}
