//! Cuts the weights of each box into layers.

use crate::model::tables::{BOX_CELLS, CELLS, place_in_box, tabulate};

/// The most layers that are kept. Tables with more are the irregular ones, where a bound by layers
/// is both slow and loose.
pub const MOST_LAYERS: usize = 32;

/// The most layers in one box.
const TIERS: usize = 8;

/// The cells of a box that weigh more than some level.
///
/// A box's gain is the sum over its layers of `drop` x (the layer's digits, less 5 each).
#[derive(Clone, Copy)]
pub struct Layer {
    /// How much lighter the next cell is.
    pub drop: i32,
    /// The places of its cells within the box, as bits.
    pub places: u16,
    /// How many cells it has.
    pub size: u8,
    /// Its box.
    pub square: u8,
}

/// One layer of every box that has one left: the first of each, or the second, and so on.
#[derive(Clone, Copy)]
pub struct Tier {
    /// By band and column, the places of that box's layer.
    pub places: [[u16; 9]; 3],
    /// Where its layers end in the list.
    pub end: u8,
}

/// The layers of all boxes.
#[derive(Clone)]
pub struct Layers {
    /// Tier by tier.
    pub list: [Layer; MOST_LAYERS],
    pub tiers: [Tier; TIERS],
    /// How many there are, even if they do not fit the list.
    pub count: usize,
    /// The gain if all their digits were 0.
    pub offset: i32,
}

impl Layer {
    const NONE: Self = Self {
        drop: 0,
        places: 0,
        size: 0,
        square: 0,
    };

    /// The layers of a box from the smallest up, and then some with no drop.
    const fn all_of(square: usize, weights: &[i32; CELLS]) -> [Self; TIERS] {
        let (cells, sorted) = heaviest_first(square, weights);
        let mut layers = [Self::NONE; TIERS];
        let (mut rank, mut count, mut places) = (0, 0, 0);
        while rank < TIERS {
            let drop = sorted[rank] - sorted[rank + 1];
            places |= 1 << place_in_box(cells[rank] as usize);
            rank += 1;
            layers[count % TIERS] = Self {
                drop,
                places,
                size: rank as u8,
                square: square as u8,
            };
            count += (drop != 0) as usize;
        }
        layers
    }
}

impl Layers {
    pub const fn of(weights: &[i32; CELLS]) -> Self {
        let boxes = tabulate!([Layer::NONE; TIERS]; 9, |square| Layer::all_of(square, weights));
        let (mut list, mut count, mut offset) = ([Layer::NONE; MOST_LAYERS], 0, 0);
        let tiers = tabulate!(Tier { places: [[0; 9]; 3], end: 0 }; TIERS, |tier| {
            let places = tabulate!(0; 9, |square| {
                let layer = boxes[square][tier];
                if count < MOST_LAYERS {
                    list[count] = layer;
                }
                count += (layer.drop != 0) as usize;
                offset -= 5 * layer.drop * layer.size as i32;
                layer.places
            });
            Tier {
                places: tabulate!([0; 9]; 3, |band| tabulate!(0; 9, |x| places[band * 3 + x / 3])),
                end: count as u8,
            }
        });
        Self {
            list,
            tiers,
            count,
            offset,
        }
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
