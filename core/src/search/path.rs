//! The branches from the root to the present node.

use crate::config::{Narrow, Parts};
use crate::model::{Cell, Digit, DigitSet};
use crate::node::{Board, Decision, Subject};
use crate::objective::Tier;
use crate::simd::Lanes;

/// The levels at which a question may be about a layer.
const LAYER_LEVELS: usize = 24;

/// All levels. A branch on a cell settles one that propagation left open, and the last cell of a
/// row is never open, so a path has at most 9 x 8 of those.
pub const LEVELS: usize = LAYER_LEVELS + 9 * 8;

/// A question, and a bound on the gain of its "no".
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Branch<B> {
    subject: Subject,
    /// The digit in four bits, under the bound or one of the two marks. The highest is no bound.
    rest: B,
}

impl<B: Narrow> Branch<B> {
    /// Marks a question that has been answered "no".
    const REFUTED: i32 = B::MIN >> 4;
    /// Marks a question that has no answer but "yes".
    const FORCED: i32 = Self::REFUTED + 1;
    const UNBOUNDED: i32 = B::MAX >> 4;

    fn new(Decision { subject, digit }: Decision, bound: i32) -> Self {
        let rest = B::wrapping(bound.min(Self::UNBOUNDED) << 4 | i32::from(digit.0 & 15));
        Self { subject, rest }
    }

    fn decision(self) -> Decision {
        let (subject, digit) = (self.subject, Digit(self.rest.into() as u8 & 15));
        Decision { subject, digit }
    }

    fn bound(self) -> i32 {
        self.rest.into() >> 4
    }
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
    const REFUTED: i32 = Branch::<P::Bound>::REFUTED;
    const FORCED: i32 = Branch::<P::Bound>::FORCED;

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
        let bound = bound.max(Self::FORCED + 1);
        self.branches.push(Branch::new(decision, bound)).is_ok()
    }

    /// The latest question whose "no" may gain `cutoff`, with its bound. If the path `is_replayed`,
    /// the question stays on it with that answer.
    #[inline(always)]
    pub fn pop(&mut self, cutoff: i32, is_replayed: bool) -> Option<(Decision, i32)> {
        loop {
            let branch = self.branches.pop()?;
            let known = Some(branch.bound()).filter(|&bound| bound < Branch::<P::Bound>::UNBOUNDED);
            let (decision, bound) = (branch.decision(), known.unwrap_or(i32::MAX));
            if bound >= cutoff && bound > Self::FORCED {
                if is_replayed || !self.is_exact() {
                    self.set_exact(false);
                }
                if is_replayed {
                    let _ = self.branches.push(Branch::new(decision, Self::REFUTED));
                }
                self.floor = self.floor.min(self.depth() as u8);
                return Some((decision, bound));
            }
        }
    }

    /// Narrows the root's board by every answer.
    #[inline(never)]
    pub fn replay<L: Lanes>(&self, board: &mut Board<L::Masks>, tiers: &[Tier]) {
        for branch in &self.branches {
            let (decision, yes) = (branch.decision(), branch.bound() != Self::REFUTED);
            match decision.subject.cell() {
                // The lower digits of a cell have had their turn.
                Ok(cell) if !yes => board.remove(cell, decision.digit.and_lower()),
                _ => decision.apply::<L>(board, tiers, yes),
            }
        }
    }

    /// After a "no" about a cell, its next digit takes that level, so each level settles a cell.
    /// Returns that question, unless it is the cell's last digit.
    #[inline(always)]
    pub fn follow_up(&mut self, candidates: impl FnOnce(Cell) -> DigitSet) -> Option<Decision> {
        let last = self.branches.last_mut();
        let last = last.filter(|last| last.bound() == Self::REFUTED)?;
        let digits = candidates(last.subject.cell().ok()?);
        let (subject, digit) = (last.subject, digits.lowest());
        *last = Branch::new(Decision { subject, digit }, Self::FORCED);
        let next = digits.is_open().then_some(last.decision())?;
        self.branches.pop();
        Some(next)
    }
}
