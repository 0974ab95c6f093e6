//! Weights as their layers alone, which is all that the layer bound needs.

use super::gains::{Gains, Scale};
use super::layers::Tier;
use crate::model::Grid;

/// [`Weights`](crate::Weights) cut down to their layers by [`trim!`](crate::trim): about 180 bytes
/// for the target weights. A search for them has no Lagrangian bound, and links none.
#[derive(Clone)]
pub struct Trimmed<const TIERS: usize> {
    pub(super) scale: Scale,
    pub(super) tiers: [Tier; TIERS],
}

/// Cuts constant [`Weights`](crate::Weights) down at compile time, to a `&'static` [`Trimmed`].
///
/// ```
/// use target_sudoku_core::{Outcome, Puzzle, Search, Small, Unlimited, Weights, trim};
///
/// let outcome = Search::with_profile(Small).best(&Puzzle::EMPTY, trim!(Weights::TARGET), Unlimited);
/// assert!(matches!(outcome, Outcome::Optimal(best) if best.score == 2906));
/// ```
#[macro_export]
macro_rules! trim {
    ($weights:expr) => {
        const { &$weights.trimmed::<{ $weights.tier_count() }>().unwrap() }
    };
}

impl<const TIERS: usize> Trimmed<TIERS> {
    pub(crate) fn layered(&self) -> Layered<'_> {
        Layered(&self.scale, &self.tiers)
    }
}

/// Tiers of any number, so that one copy of the search serves all.
pub struct Layered<'a>(pub &'a Scale, pub &'a [Tier]);

impl Gains for Layered<'_> {
    const LAYERED: bool = true;

    fn scale(&self) -> &Scale {
        self.0
    }

    fn tiers(&self) -> &[Tier] {
        self.1
    }

    fn of_grid(&self, grid: &Grid) -> i32 {
        self.1.iter().map(|tier| tier.gain(grid)).sum()
    }
}
