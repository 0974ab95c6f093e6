//! What a search optimises: a weight for each cell, and a direction.

use core::fmt;

use super::gains::{Gains, Scale};
use super::layers::{self, TIERS, Tier};
use super::residual::reduce;
use super::trimmed::{Layered, Trimmed};
use crate::model::{CELLS, Cell, Grid, TARGET_SCORES, tabulate};

/// A weight for each cell, and whether the highest or the lowest score is wanted.
///
/// A grid's score is the sum of digit x weight. Preparing a table takes some tens of
/// microseconds, or none in a constant:
///
/// ```
/// use target_sudoku_core::{Puzzle, Weights, best};
///
/// const LOW_CORNER: Weights = {
///     let mut table = [0; 81];
///     (table[0], table[1]) = (10, 1);
///     Weights::new(&table).minimizing()
/// };
/// assert_eq!(best(&Puzzle::EMPTY, &LOW_CORNER).unwrap().score, 12);
/// ```
#[derive(Clone)]
pub struct Weights {
    table: [i16; CELLS],
    scale: Scale,
    /// The reduced weights, negated if the lowest score is wanted.
    residual: [i32; CELLS],
    tiers: [Tier; TIERS],
    tiers_used: u8,
}

impl Weights {
    /// The weights of NOIP 2009: 6 at the rim, rising ring by ring to 10 at the centre.
    pub const TARGET: Self = Self::new(&TARGET_SCORES);

    /// Asks for the highest score under these weights, given in reading order.
    pub const fn new(table: &[i16; 81]) -> Self {
        Self::directed(table, 1)
    }

    /// Asks for the lowest score under the same weights.
    #[must_use]
    pub const fn minimizing(&self) -> Self {
        Self::directed(&self.table, -1)
    }

    /// Whether the lowest score is wanted.
    pub const fn is_minimizing(&self) -> bool {
        self.scale.step < 0
    }

    /// The weights in reading order.
    pub const fn table(&self) -> &[i16; 81] {
        &self.table
    }

    /// The sum of digit x weight.
    #[must_use]
    pub fn score(&self, grid: &Grid) -> i32 {
        self.scale.score(self.of_grid(grid))
    }

    /// The parameter of the smallest [`Trimmed`] that holds them.
    pub const fn tier_count(&self) -> usize {
        self.tiers_used as usize
    }

    /// Their layers alone, if `N` is their [`tier_count`](Self::tier_count). See [`trim!`](crate::trim).
    pub const fn trimmed<const N: usize>(&self) -> Option<Trimmed<N>> {
        match self.tiers.first_chunk() {
            Some(&tiers) if N == self.tier_count() => Some(Trimmed {
                scale: self.scale,
                tiers,
            }),
            _ => None,
        }
    }

    pub(crate) fn layered(&self) -> Layered<'_> {
        Layered(&self.scale, self.tiers())
    }

    pub(crate) const fn directed(table: &[i16; CELLS], sign: i32) -> Self {
        let mut base = 0;
        let (residual, step, reach) = reduce(&tabulate!(0; CELLS, |cell| {
            base += 5 * table[cell] as i32;
            sign * table[cell] as i32
        }));
        let (tiers, tiers_used, layers) = layers::cut(&residual);
        let scale = Scale::new(base, sign * step, reach, &residual, layers);
        Self {
            table: *table,
            scale,
            residual,
            tiers,
            tiers_used,
        }
    }
}

impl Gains for Weights {
    const LAYERED: bool = true;
    const PRICED: bool = true;

    fn scale(&self) -> &Scale {
        &self.scale
    }

    fn tiers(&self) -> &[Tier] {
        self.tiers.get(..self.tiers_used.into()).unwrap_or(&[])
    }

    #[inline(always)]
    fn of_grid(&self, grid: &Grid) -> i32 {
        let cells = self.residual.iter().zip(&grid.0);
        cells.fold(0, |sum, (weight, &d)| sum + weight * (i32::from(d) - 5))
    }

    fn of_candidate(&self, cell: usize, digit: usize) -> i32 {
        self.residual[cell] * (digit as i32 - 4)
    }

    fn heft(&self, cell: Cell) -> i32 {
        self.residual[cell.index()].abs()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights")
            .field("table", &self.table)
            .field("minimizing", &self.is_minimizing())
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Weights {
    fn format(&self, f: defmt::Formatter<'_>) {
        let (table, low) = (self.table, self.is_minimizing());
        defmt::write!(f, "Weights {{ table: {}, minimizing: {} }}", table, low);
    }
}
