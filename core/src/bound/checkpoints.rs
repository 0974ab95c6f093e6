//! The prices as they were at the highest branches of the path.
//!
//! Deep in the tree, the prices of settled cells drift freely. A branch that took them over would
//! start with a bound far above that of its parent, and spend its sweeps on getting back.

use super::anneal::Anneal;
use super::prices::Prices;
use crate::config::Narrow;
use crate::simd::Values;

/// Below this many branches, a subtree is too small for its prices to drift far.
const KEPT: usize = 12;

/// The depth, prices and slack of a node.
type Checkpoint<V, E> = (usize, Prices<V, E>, i32);

/// Checkpoints in order of depth.
pub struct Checkpoints<V, E = i32>(heapless::Vec<Checkpoint<V, E>, KEPT>);

impl<V: Values, E: Narrow> Checkpoints<V, E> {
    /// Not a constant, which would be copied whole.
    #[inline(always)]
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Drops those at this depth and below.
    #[inline(always)]
    pub fn forget(&mut self, depth: usize) {
        while self.0.last().is_some_and(|last| last.0 >= depth) {
            self.0.pop();
        }
    }

    /// Keeps the prices of a node that has had its sweeps, if there is room.
    #[inline(always)]
    pub fn save(&mut self, depth: usize, &prices: &Prices<V, E>, slack: i32) {
        self.forget(depth);
        let _ = self.0.push((depth, prices, slack));
    }

    /// Goes back to the prices of the node at this depth, if they were kept.
    #[inline(always)]
    pub fn restore(&mut self, depth: usize, prices: &mut Prices<V, E>, anneal: &mut Anneal) {
        self.forget(depth + 1);
        if let Some((_, kept, slack)) = self.0.last().filter(|last| last.0 == depth) {
            if !prices.share_load(kept) {
                anneal.strain();
            }
            *prices = *kept;
            anneal.resume(*slack, kept.shift);
        }
    }

    /// The depth of the lowest checkpoint.
    #[cfg(feature = "internals")]
    pub fn depth(&self) -> Option<usize> {
        self.0.last().map(|last| last.0)
    }

    /// The slack at the highest checkpoint.
    pub fn top_slack(&self) -> i32 {
        self.0.first().map_or(0, |&(.., slack)| slack)
    }
}
