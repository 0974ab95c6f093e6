//! Reduces a weight table to the part that tells grids apart.
//!
//! Every row, column and box sums to 45, so a constant added to the weights of one unit only
//! shifts all scores alike. What is left after such shifts is a residual, and a grid's *gain* is
//! the sum of residual x (digit - 5). For the target weights, 17 cells are left.

use crate::tables::{BOX_CELLS, CELLS, tabulate};

/// One box, with its cells ranked by weight.
///
/// The heaviest `k + 1` cells form layer `k`. The box's gain is the sum over its layers of
/// `drops[k]` x (the layer's digits - 5 each).
#[derive(Clone, Copy)]
pub struct RankedBox {
    pub cells: [u8; 9],
    /// Bit `k` is set where `drops[k]` is not 0.
    pub layers: u8,
    /// How much lighter the next cell is than the cell of each rank.
    pub drops: [i32; 8],
}

impl RankedBox {
    /// The cells inside the layer of this rank, and the rest.
    #[inline(always)]
    pub fn split(&self, rank: u8) -> (&[u8], &[u8]) {
        self.cells.split_at(usize::from(rank % 8) + 1)
    }
}

/// A reduced table.
#[derive(Clone)]
pub struct Residual {
    /// The weights, under 2^18 in size, with a median of 0 in each box.
    pub weights: [i32; CELLS],
    /// The common divisor taken out of the weights: the score of one unit of gain.
    pub step: i32,
    /// No gain is over this or under its negative.
    pub reach: i32,
    /// How many layers have a drop.
    pub layers: u32,
    pub boxes: [RankedBox; 9],
}

impl Residual {
    /// The residual with the fewest possible gains, out of the table itself and the 81 tables in
    /// which the row and column of one cell are zero.
    pub const fn of(table: &[i32; CELLS]) -> Self {
        let mut best = Self::ranked(table);
        let mut pivot = 0;
        while pivot < CELLS {
            let (row, column) = (pivot / 9 * 9, pivot % 9);
            let shifted = Self::ranked(&tabulate!(0; CELLS, |cell| {
                table[cell] - table[cell / 9 * 9 + column] - table[row + cell % 9] + table[pivot]
            }));
            if shifted.reach < best.reach {
                best = shifted;
            }
            pivot += 1;
        }
        best
    }

    /// Centres and ranks each box, and divides by the common divisor.
    const fn ranked(table: &[i32; CELLS]) -> Self {
        let ranks = tabulate!([0; 9]; 9, |index| heaviest_first(BOX_CELLS[index], table));
        let centred = tabulate!(0; CELLS, |cell| {
            table[cell] - table[ranks[crate::tables::BOX_OF[cell] as usize][4] as usize]
        });
        let step = common_divisor(&centred);
        let weights = tabulate!(0; CELLS, |cell| centred[cell] / step);
        let (mut reach, mut all_layers) = (0, 0);
        let boxes = tabulate!(RankedBox { cells: [0; 9], layers: 0, drops: [0; 8] }; 9, |index| {
            let cells = ranks[index];
            let mut layers = 0;
            let drops = tabulate!(0; 8, |rank| {
                let drop = weights[cells[rank] as usize] - weights[cells[rank + 1] as usize];
                layers |= ((drop != 0) as u8) << rank;
                reach += drop * ((rank + 1) * (8 - rank) / 2) as i32;
                drop
            });
            all_layers += u8::count_ones(layers);
            RankedBox { cells, layers, drops }
        });
        Self {
            weights,
            step,
            reach,
            layers: all_layers,
            boxes,
        }
    }

    /// The gain of a completed grid.
    pub fn gain(&self, digits: &[u8; CELLS]) -> i32 {
        self.weights
            .iter()
            .zip(digits)
            .map(|(weight, &digit)| weight * (i32::from(digit) - 5))
            .sum()
    }
}

const fn heaviest_first(mut cells: [u8; 9], table: &[i32; CELLS]) -> [u8; 9] {
    let mut sorted = 1;
    while sorted < 9 {
        let mut rank = sorted;
        while rank > 0 && table[cells[rank - 1] as usize] < table[cells[rank] as usize] {
            cells.swap(rank - 1, rank);
            rank -= 1;
        }
        sorted += 1;
    }
    cells
}

/// The greatest common divisor, or 1 if all are zero.
const fn common_divisor(weights: &[i32; CELLS]) -> i32 {
    let mut divisor = 0;
    let mut cell = 0;
    while cell < CELLS && divisor != 1 {
        let mut other = weights[cell].abs();
        while other != 0 {
            (divisor, other) = (other, divisor % other);
        }
        cell += 1;
    }
    if divisor == 0 { 1 } else { divisor }
}
