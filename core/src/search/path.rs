//! The branches from the root to the present node that still have an answer to try.

use crate::node::Decision;

/// The levels at which a question may be about a layer.
const LAYER_LEVELS: usize = 24;

/// All levels. A branch on a cell settles one that propagation left open, and the last cell of a
/// row is never open, so a path has at most 9 x 8 of those.
pub const LEVELS: usize = LAYER_LEVELS + 9 * 8;

/// A question that has been answered "yes".
#[derive(Clone, Copy)]
struct Branch {
    decision: Decision,
    /// A bound on the gain of "no", or `i16::MAX` for none.
    bound: i16,
}

/// The branches, with two marks among their levels.
pub struct Path {
    branches: heapless::Vec<Branch, LEVELS, u8>,
    /// The level that a restart goes back to. Above it, nothing has been listed.
    floor: u8,
    /// From this level up, all completions gain the same, which is enough. Bounds can rest.
    exact_from: u8,
}

impl Path {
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
        let bound = bound.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.branches.push(Branch { decision, bound }).is_ok()
    }

    /// The latest question whose "no" may gain `cutoff`, with its bound.
    #[inline(always)]
    pub fn pop(&mut self, cutoff: i32) -> Option<(Decision, i32)> {
        loop {
            let Branch { decision, bound } = self.branches.pop()?;
            let known = Some(bound).filter(|&bound| bound < i16::MAX);
            let bound = known.map_or(i32::MAX, i32::from);
            if bound >= cutoff {
                self.floor = self.floor.min(self.depth() as u8);
                if !self.is_exact() {
                    self.set_exact(false);
                }
                return Some((decision, bound));
            }
        }
    }
}
