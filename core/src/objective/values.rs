//! The most general objective: a value for each digit in each cell.

use core::fmt;

use super::gains::{Gains, MOST_GAIN, Scale};
use super::residual::common_divisor;
use crate::model::{CELLS, Cell, Grid, repeat, tabulate};

/// A value for each digit in each cell, and whether the highest or the lowest total is wanted.
///
/// A grid's score is the sum of the values of its digits. Every job that takes
/// [`Weights`](crate::Weights) takes these, in the full and compact profiles.
///
/// ```
/// use target_sudoku_core::{Puzzle, Values, best};
///
/// // Each cell of the first row is worth 5 with a 1, and the first is worth 3 with a 2.
/// const WISHES: Values = {
///     let mut table = [0; 729];
///     (table[0], table[9], table[18], table[1]) = (5, 5, 5, 3);
///     let Ok(values) = Values::new(&table) else { panic!() };
///     values
/// };
/// assert_eq!(best(&Puzzle::EMPTY, &WISHES).unwrap().score, 8);
/// ```
#[derive(Clone)]
pub struct Values {
    scale: Scale,
    /// By digit and cell. Those of a cell lie evenly about 0.
    gains: [[i32; CELLS]; 9],
    /// What a gain of 0 is worth in each cell.
    offsets: [i32; CELLS],
    hefts: [i32; CELLS],
}

/// The value at this index, counted from 0, is beyond [`Values::LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ValuesError(pub usize);

impl Values {
    /// No value may be over this, 1,048,576, or under its negative.
    pub const LIMIT: i32 = MOST_GAIN;

    /// Asks for the highest total of these values: the digits 1 to 9 of each cell in reading order.
    ///
    /// # Errors
    /// A value beyond the [limit](Self::LIMIT).
    pub const fn new(table: &[i32; 729]) -> Result<Self, ValuesError> {
        let mut within = true;
        repeat!(729, |index| within &=
            table[index].unsigned_abs() <= Self::LIMIT as u32);
        if !within {
            repeat!(
                729,
                |index| if table[index].unsigned_abs() > Self::LIMIT as u32 {
                    return Err(ValuesError(index));
                }
            );
        }
        let mut gains =
            tabulate!([0; CELLS]; 9, |digit| tabulate!(0; CELLS, |cell| table[9 * cell + digit]));
        let (mut offsets, mut ranges) = (gains[0], gains[0]);
        repeat!(9, |digit| repeat!(CELLS, |cell| {
            let value = gains[digit][cell];
            offsets[cell] = if value < offsets[cell] {
                value
            } else {
                offsets[cell]
            };
            ranges[cell] = if value > ranges[cell] {
                value
            } else {
                ranges[cell]
            };
        }));
        repeat!(9, |digit| repeat!(CELLS, |cell| gains[digit][cell] -=
            offsets[cell]));
        ranges = tabulate!(0; CELLS, |cell| ranges[cell] - offsets[cell]);
        let step = common_divisor(gains.as_flattened());
        if step > 1 {
            repeat!(9, |digit| repeat!(CELLS, |cell| gains[digit][cell] /= step));
            ranges = tabulate!(0; CELLS, |cell| ranges[cell] / step);
        }
        repeat!(9, |digit| repeat!(CELLS, |cell| gains[digit][cell] -=
            ranges[cell] / 2));
        let (mut base, mut reach) = (0, 0);
        let hefts = tabulate!(0; CELLS, |cell| {
            offsets[cell] += ranges[cell] / 2 * step;
            (base, reach) = (base + offsets[cell], reach + (ranges[cell] + 1) / 2);
            // Weights would spread a range over eight steps.
            (ranges[cell] + 7) / 8
        });
        let scale = Scale::new(base, step, reach, &hefts, 0);
        Ok(Self {
            scale,
            gains,
            offsets,
            hefts,
        })
    }

    /// Asks for the lowest total of the same values.
    #[must_use]
    pub const fn minimizing(&self) -> Self {
        let (mut low, sign) = (Self { ..*self }, -self.scale.step.signum());
        low.scale.step *= sign;
        repeat!(9, |digit| repeat!(CELLS, |cell| low.gains[digit][cell] *=
            sign));
        low
    }

    /// Whether the lowest total is wanted.
    pub const fn is_minimizing(&self) -> bool {
        self.scale.step < 0
    }

    /// The values as they were given.
    pub const fn table(&self) -> [i32; 729] {
        tabulate!(0; 729, |index| {
            self.offsets[index / 9] + self.scale.step * self.gains[index % 9][index / 9]
        })
    }

    /// The sum of the values of a grid's digits.
    #[must_use]
    pub fn score(&self, grid: &Grid) -> i32 {
        self.scale.score(self.of_grid(grid))
    }
}

impl Gains for Values {
    const PRICED: bool = true;

    fn scale(&self) -> &Scale {
        &self.scale
    }

    fn of_grid(&self, grid: &Grid) -> i32 {
        let gain = |cell: usize| self.gains[usize::from(grid.0[cell].wrapping_sub(1)).min(8)][cell];
        let mut sum = 0;
        repeat!(CELLS, |cell| sum += gain(cell));
        sum
    }

    #[inline(always)]
    fn of_candidate(&self, cell: usize, digit: usize) -> i32 {
        self.gains[digit][cell]
    }

    fn heft(&self, cell: Cell) -> i32 {
        self.hefts[cell.index()]
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (table, low) = (self.table(), self.is_minimizing());
        write!(f, "Values {{ table: {table:?}, minimizing: {low} }}")
    }
}

impl fmt::Display for ValuesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column, digit) = (self.0 / 81 + 1, self.0 / 9 % 9 + 1, self.0 % 9 + 1);
        let limit = Values::LIMIT;
        write!(
            f,
            "the value of {digit} in row {row}, column {column} is not from -{limit} to {limit}"
        )
    }
}

impl core::error::Error for ValuesError {}
