//! Cuts the weights of each box into layers.
//!
//! A layer is the cells of a box that weigh more than some level, and its *drop* is how much
//! lighter the next cell is. A box's gain is the sum over its layers of drop x (the layer's digits,
//! less 5 each).

use crate::model::{BOX_CELLS, CELLS, Cell, Grid, repeat, thirds};

/// A box has at most eight layers, so three tiers hold them all.
pub const TIERS: usize = 3;

/// A drop is `light + HEAVY x heavy`, so that each part times a layer's digits fits 16 bits.
pub const HEAVY: i32 = 1024;

/// Three layers of each box, from the smallest up: entry `3 x box + layer`. Unused ones are zero.
#[derive(Clone, Copy)]
pub struct Tier {
    /// The places of a layer's cells within its box, as bits.
    pub places: [i16; 27],
    /// The whole drop if it is under [`HEAVY`], and otherwise from one to two times that.
    pub light: [i16; 27],
    pub heavy: [i16; 27],
}

impl Tier {
    /// What its layers gain in a completed grid.
    pub fn gain(&self, grid: &Grid) -> i32 {
        let mut gain = 0;
        for (entry, &places) in self.places.iter().enumerate() {
            let (band, stack) = thirds(thirds(entry).0);
            let mut cell = 27 * band as u8 + 3 * stack as u8;
            let (mut places, mut digits, mut column) = (places, 0_i16, 0_u8);
            while places > 0 {
                if places & 1 != 0 {
                    digits += i16::from(grid.0[Cell(cell).index()]) - 5;
                }
                (cell, column) = if column == 2 {
                    (cell + 7, 0)
                } else {
                    (cell + 1, column + 1)
                };
                places >>= 1;
            }
            gain += i32::from(digits)
                * (i32::from(self.light[entry]) + HEAVY * i32::from(self.heavy[entry]));
        }
        gain
    }
}

/// The tiers of a table, how many are in use, and how many layers they hold.
pub const fn cut(weights: &[i32; CELLS]) -> ([Tier; TIERS], u8, u8) {
    let mut tiers = [Tier {
        places: [0; 27],
        light: [0; 27],
        heavy: [0; 27],
    }; TIERS];
    let (mut square, mut used, mut total) = (0, 0, 0);
    while square < 9 {
        let (order, sorted) = heaviest_first(square, weights);
        let (mut rank, mut count, mut places) = (0, 0_usize, 0);
        while rank < 8 {
            let drop = sorted[rank] - sorted[rank + 1];
            places |= 1_i16.wrapping_shl(order[rank] as u32);
            if drop != 0 {
                let (tier, entry) = (&mut tiers[count / 3 % TIERS], 3 * square + count % 3);
                let heavy = if drop < HEAVY { 0 } else { drop / HEAVY - 1 };
                (tier.places[entry], tier.heavy[entry]) = (places, heavy as i16);
                tier.light[entry] = (drop - HEAVY * heavy) as i16;
                used += (count == 3 * used) as usize;
                (count, total) = (count + 1, total + 1);
            }
            rank += 1;
        }
        square += 1;
    }
    (tiers, used as u8, total)
}

/// The places within a box and their weights, heaviest first.
pub const fn heaviest_first(square: usize, weights: &[i32; CELLS]) -> ([u8; 9], [i32; 9]) {
    let (mut places, mut sorted) = ([0; 9], [0; 9]);
    // The remainders change nothing, but show the compiler that no index is out of range.
    repeat!(9, |next| {
        let (weight, mut rank) = (weights[BOX_CELLS[square % 9][next] as usize % CELLS], next);
        while rank > 0 && rank < 9 && sorted[rank - 1] < weight {
            (places[rank], sorted[rank]) = (places[rank - 1], sorted[rank - 1]);
            rank -= 1;
        }
        (places[rank % 9], sorted[rank % 9]) = (next as u8, weight);
    });
    (places, sorted)
}
