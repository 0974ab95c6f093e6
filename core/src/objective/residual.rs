//! Reduces a weight table to the part that tells grids apart.
//!
//! Every row, column and box sums to 45, so a constant added to the weights of one unit only
//! shifts all scores alike. What is left after such shifts is a residual, and a grid's *gain* is
//! the sum of residual x (digit - 5). For the target weights, 17 cells are left.

use super::gains::MOST_GAIN;
use super::layers::heaviest_first;
use crate::model::{BOX_OF, CELLS, repeat, tabulate};

/// Zeroing a cross adds up four weights, and a median may double that. A digit is 4 from 5 at most.
const _: () = assert!(8 * -(i16::MIN as i32) * 4 <= MOST_GAIN);

/// The residual with the fewest possible gains, out of the table itself and the 81 tables in which
/// the row and column of one cell are zero. With it come its divisor and its reach.
pub const fn reduce(table: &[i32; CELLS]) -> ([i32; CELLS], i32, i32) {
    let mut weights = *table;
    let (mut step, mut reach) = normalize(&mut weights);
    repeat!(CELLS, |pivot| {
        let mut shifted = *table;
        zero_cross(&mut shifted, pivot / 9, pivot % 9);
        let (shifted_step, shifted_reach) = normalize(&mut shifted);
        if shifted_reach < reach {
            (weights, step, reach) = (shifted, shifted_step, shifted_reach);
        }
    });
    (weights, step, reach)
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
    let step = common_divisor(weights.as_slice());
    if step > 1 {
        *weights = tabulate!(0; CELLS, |cell| weights[cell] / step);
        reach /= step;
    }
    (step, reach)
}

/// The greatest common divisor, or 1 if all are zero.
pub const fn common_divisor(weights: &[i32]) -> i32 {
    let mut divisor = 0;
    let mut cell = 0;
    while cell < weights.len() && divisor != 1 {
        let mut other = weights[cell].unsigned_abs();
        while other != 0 {
            (divisor, other) = (other, divisor % other);
        }
        cell += 1;
    }
    if divisor == 0 { 1 } else { divisor as i32 }
}
