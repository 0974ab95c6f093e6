//! The prices as they were at the highest branches of the path.
//!
//! Deep in the tree, the prices of settled cells drift freely. A branch that took them over would
//! start with a bound far above that of its parent, and spend its sweeps on getting back.

use super::anneal::Anneal;
use super::lagrange::Relaxation;
use super::prices::Prices;
use crate::room::{ROOMY, if_roomy};
use crate::simd::Lanes;

/// Below this many branches, a subtree is too small for its prices to drift far.
const KEPT: usize = 12;

struct Checkpoint<V> {
    depth: usize,
    prices: Prices<V>,
    slack: i32,
}

/// Checkpoints in order of depth. A target without room keeps none.
pub struct Checkpoints<L: Lanes>(heapless::Vec<Checkpoint<L::Values>, { if_roomy(KEPT) }>);

impl<L: Lanes> Checkpoints<L> {
    /// Not a constant, which would be copied whole.
    #[inline(always)]
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// The deepest. Without room, the compiler must see that there is none.
    #[inline(always)]
    fn last(&self) -> Option<&Checkpoint<L::Values>> {
        self.0.last().filter(|_| ROOMY)
    }

    /// Drops those at this depth and below.
    #[inline(always)]
    pub fn forget(&mut self, depth: usize) {
        while self.last().is_some_and(|last| last.depth >= depth) {
            self.0.pop();
        }
    }

    /// Keeps the prices of a node that has had its sweeps, if there is room.
    #[inline(always)]
    pub fn save(&mut self, depth: usize, relaxation: &Relaxation<L>, anneal: &Anneal) {
        self.forget(depth);
        let _ = self.0.push(Checkpoint {
            depth,
            prices: relaxation.prices,
            slack: anneal.slack(),
        });
    }

    /// Goes back to the prices of the node at this depth, if they were kept.
    #[inline(always)]
    pub fn restore(&mut self, depth: usize, relaxation: &mut Relaxation<L>, anneal: &mut Anneal) {
        self.forget(depth + 1);
        if let Some(last) = self.last().filter(|last| last.depth == depth) {
            if !relaxation.prices.share_load(&last.prices) {
                anneal.strain();
            }
            relaxation.prices = last.prices;
            anneal.resume(last.slack, last.prices.shift);
        }
    }

    /// The slack at the highest checkpoint.
    #[inline(always)]
    pub fn top_slack(&self) -> i32 {
        self.0.first().map_or(0, |first| first.slack)
    }
}
