//! What a search optimises: a weight for each cell, and a direction.

use core::fmt;

use crate::model::grid::Grid;
use crate::model::tables::{CELLS, TARGET_SCORES, tabulate};
use crate::objective::residual::Residual;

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
    /// 1 to maximise and -1 to minimise: the search always maximises the gain.
    sign: i32,
    /// The score of a gain of 0.
    base: i32,
    pub(crate) residual: Residual,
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
        self.sign < 0
    }

    /// The weights in reading order.
    pub const fn table(&self) -> &[i16; 81] {
        &self.table
    }

    /// The sum of digit x weight.
    pub fn score(&self, grid: &Grid) -> i32 {
        self.score_of_gain(self.residual.gain(&grid.0))
    }

    pub(crate) const fn score_of_gain(&self, gain: i32) -> i32 {
        self.base + self.sign * self.residual.step * gain
    }

    const fn directed(table: &[i16; CELLS], sign: i32) -> Self {
        let mut base = 0;
        let directed = tabulate!(0; CELLS, |cell| {
            base += 5 * table[cell] as i32;
            sign * table[cell] as i32
        });
        Self {
            table: *table,
            sign,
            base,
            residual: Residual::of(&directed),
        }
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
        defmt::write!(
            f,
            "Weights {{ table: {}, minimizing: {} }}",
            self.table,
            self.is_minimizing()
        );
    }
}
