//! Cuts the weights of each box into layers.

use crate::tables::{BOX_CELLS, CELLS};

/// The most layers that are kept. Tables with more are the irregular ones, where a bound by layers
/// is both slow and loose.
pub const MOST_LAYERS: usize = 32;

/// The cells of a box that weigh more than some level.
///
/// A box's gain is the sum over its layers of `drop` x (the layer's digits, less 5 each).
#[derive(Clone, Copy)]
pub struct Layer {
    /// The cells of the box, heaviest first.
    pub cells: [u8; 9],
    /// The rank of the layer's last cell, under 8.
    pub rank: u8,
    /// Whether this is the first layer of its box.
    pub opens_box: bool,
    /// How much lighter the next cell is.
    pub drop: i32,
}

/// The layers of all boxes.
#[derive(Clone)]
pub struct Layers {
    pub list: [Layer; MOST_LAYERS],
    /// How many there are, even if they do not fit the list.
    pub count: usize,
    /// The gain if all their digits were 0.
    pub offset: i32,
}

impl Layers {
    pub const fn of(weights: &[i32; CELLS]) -> Self {
        let unused = Layer {
            cells: [0; 9],
            rank: 0,
            opens_box: false,
            drop: 0,
        };
        let mut layers = Self {
            list: [unused; MOST_LAYERS],
            count: 0,
            offset: 0,
        };
        let mut index = 0;
        while index < 9 {
            let (cells, sorted) = heaviest_first(index, weights);
            let mut rank = 0;
            while rank < 8 {
                let (drop, opens_box) =
                    (sorted[rank] - sorted[rank + 1], sorted[rank] == sorted[0]);
                if drop != 0 && layers.count < MOST_LAYERS {
                    layers.list[layers.count] = Layer {
                        cells,
                        rank: rank as u8,
                        opens_box,
                        drop,
                    };
                }
                layers.count += (drop != 0) as usize;
                layers.offset -= 5 * drop * (rank as i32 + 1);
                rank += 1;
            }
            index += 1;
        }
        layers
    }

    /// Whether the list has them all.
    pub fn are_few(&self) -> bool {
        self.count <= MOST_LAYERS
    }

    /// All of them if they are few, and otherwise none.
    #[inline(always)]
    pub fn all(&self) -> &[Layer] {
        self.list.get(..self.count).unwrap_or(&[])
    }
}

/// The cells of a box and their weights, heaviest first.
pub const fn heaviest_first(index: usize, weights: &[i32; CELLS]) -> ([u8; 9], [i32; 9]) {
    let (mut cells, mut sorted) = ([0; 9], [0; 9]);
    let mut next = 0;
    while next < 9 {
        // The remainders change nothing, but show the compiler that no index is out of range.
        let cell = BOX_CELLS[index % 9][next];
        let weight = weights[cell as usize % CELLS];
        let mut rank = next;
        while rank > 0 && rank < 9 && sorted[rank - 1] < weight {
            (cells[rank], sorted[rank]) = (cells[rank - 1], sorted[rank - 1]);
            rank -= 1;
        }
        (cells[rank % 9], sorted[rank % 9]) = (cell, weight);
        next += 1;
    }
    (cells, sorted)
}
