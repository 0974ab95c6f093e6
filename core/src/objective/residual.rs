//! Reduces a weight table to the part that tells grids apart.
//!
//! Every row, column and box sums to 45, so a constant added to the weights of one unit only
//! shifts all scores alike. What is left after such shifts is a residual, and a grid's *gain* is
//! the sum of residual x (digit - 5). For the target weights, 17 cells are left.

use crate::model::tables::{BOX_OF, CELLS, tabulate};
use crate::objective::layers::{Layers, heaviest_first};

/// A reduced table.
#[derive(Clone)]
pub struct Residual {
    /// The weights, under 2^18 in size, with a median of 0 in each box.
    pub weights: [i32; CELLS],
    /// The common divisor taken out of the weights: the score of one unit of gain.
    pub step: i32,
    /// No gain is over this or under its negative.
    pub reach: i32,
    /// The size of the largest weight, and at least 1.
    pub largest: i32,
    /// How many weights are not zero.
    pub weighted: u8,
    /// How many of those are under a sixteenth of the largest.
    pub small: u8,
    pub layers: Layers,
}

impl Residual {
    /// The residual with the fewest possible gains, out of the table itself and the 81 tables in
    /// which the row and column of one cell are zero.
    pub const fn of(table: &[i32; CELLS]) -> Self {
        let mut weights = *table;
        let (mut step, mut reach) = normalize(&mut weights);
        let mut pivot = 0;
        while pivot < CELLS {
            let mut shifted = *table;
            zero_cross(&mut shifted, pivot / 9, pivot % 9);
            let (shifted_step, shifted_reach) = normalize(&mut shifted);
            if shifted_reach < reach {
                (weights, step, reach) = (shifted, shifted_step, shifted_reach);
            }
            pivot += 1;
        }
        let largest = largest(&weights);
        Self {
            largest,
            weighted: count_up_to(&weights, largest),
            small: count_up_to(&weights, (largest - 1) / 16),
            layers: Layers::of(&weights),
            weights,
            step,
            reach,
        }
    }

    /// The gain of a completed grid.
    #[inline(always)]
    pub fn gain(&self, digits: &[u8; CELLS]) -> i32 {
        self.weights
            .iter()
            .zip(digits)
            .map(|(weight, &digit)| weight * (i32::from(digit) - 5))
            .sum()
    }
}

const fn largest(weights: &[i32; CELLS]) -> i32 {
    let (mut largest, mut cell) = (1, 0);
    while cell < CELLS {
        if weights[cell].abs() > largest {
            largest = weights[cell].abs();
        }
        cell += 1;
    }
    largest
}

/// How many weights are not zero, and at most this in size.
const fn count_up_to(weights: &[i32; CELLS], size: i32) -> u8 {
    let (mut count, mut cell) = (0, 0);
    while cell < CELLS {
        count += (weights[cell] != 0 && weights[cell].abs() <= size) as u8;
        cell += 1;
    }
    count
}

/// Shifts rows and columns until this row and this column are zero.
const fn zero_cross(weights: &mut [i32; CELLS], row: usize, column: usize) {
    let (rows, _) = weights.as_chunks_mut::<9>();
    let across = rows[row % 9];
    let mut y = 0;
    while y < 9 {
        let down = rows[y][column % 9] - across[column % 9];
        rows[y] = tabulate!(0; 9, |x| rows[y][x] - across[x] - down);
        y += 1;
    }
}

/// Takes out each box's median and then the common divisor. Returns that divisor and the reach.
const fn normalize(weights: &mut [i32; CELLS]) -> (i32, i32) {
    let mut reach = 0;
    let medians = tabulate!(0; 9, |index| {
        let (_, w) = heaviest_first(index, weights);
        reach += 4 * (w[0] - w[8]) + 3 * (w[1] - w[7]) + 2 * (w[2] - w[6]) + w[3] - w[5];
        w[4]
    });
    *weights = tabulate!(0; CELLS, |cell| weights[cell] - medians[BOX_OF[cell] as usize % 9]);
    let step = common_divisor(weights);
    if step > 1 {
        *weights = tabulate!(0; CELLS, |cell| weights[cell] / step);
        reach /= step;
    }
    (step, reach)
}

/// The greatest common divisor, or 1 if all are zero.
const fn common_divisor(weights: &[i32; CELLS]) -> i32 {
    let mut divisor = 0;
    let mut cell = 0;
    while cell < CELLS && divisor != 1 {
        let mut other = weights[cell].unsigned_abs();
        while other != 0 {
            (divisor, other) = (other, divisor % other);
        }
        cell += 1;
    }
    if divisor == 0 { 1 } else { divisor as i32 }
}
