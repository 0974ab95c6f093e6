//! The candidates of all 81 cells, in vectors.

use crate::model::grid::Grid;
use crate::model::puzzle::Puzzle;
use crate::model::tables::{CELLS, tabulate};
use crate::objective::layers::{Layer, Tier};
use crate::simd::{
    Axis, Digits, Lanes, Masks, Number, Numbers, Values, Vector, each, gather, three, thrice,
};

/// Vector `r` holds row `r` of every band, and its places are the columns of each box.
#[derive(Clone, Copy)]
pub struct Board<M>(pub [M; 3]);

impl<M: Masks> Board<M> {
    /// No candidates at all.
    pub const NONE: Self = Self([M::ZERO; 3]);

    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        let (rows, _) = puzzle.0.as_chunks();
        Self(three!(|row| M::from_bands(three!(
            |band| &rows[band * 3 + row]
        ))))
    }

    #[inline(always)]
    pub fn get(&self, cell: u8) -> u16 {
        M::get(&self.0, cell)
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: u8, digits: u16) {
        M::remove(&mut self.0, cell, digits);
    }

    /// Gives the first cell of each box the digits inside the tier's layer there, and the second
    /// cell those in the rest of the box.
    #[inline(always)]
    pub fn split(&self, tier: &Tier, into: &mut Self) {
        let layers = M::from_bands(tier.places.each_ref());
        let mut sides = [M::ZERO; 2];
        each!(M, |at| {
            let (mut inside, mut outside) = (M::Part::all(0), M::Part::all(0));
            three!(|row| {
                let digits = self.0[row].part(at);
                let out = digits.if_empty(M::place_bits(at, row) & layers.part(at));
                (inside, outside) = (inside | (digits ^ out), outside | out);
            });
            sides[0].set(at, inside);
            sides[1].set(at, outside);
        });
        each!(M, |at| {
            let [a, b, c] = gather!(M, at, Axis::Place, |side, from| sides[side.min(1)]
                .part(from));
            into.0[0].set(at, a | b | c);
        });
    }

    /// Takes `inner` out of the cells of a layer, and `outer` out of the rest of its box.
    #[inline(always)]
    pub fn remove_around(&mut self, layer: &Layer, inner: u16, outer: u16) {
        let all = M::Part::all;
        each!(M, |at| {
            let elsewhere = M::box_bits(at).without(all(1_u16.wrapping_shl(layer.square.into())));
            let (outer, differing) = (
                all(outer).if_empty(elsewhere),
                all(inner ^ outer).if_empty(elsewhere),
            );
            three!(|row| {
                let outside = M::place_bits(at, row).without(all(layer.places));
                let digits = outer ^ differing.if_empty(outside);
                self.0[row].set(at, self.0[row].part(at).without(digits));
            });
        });
    }

    /// Whether no cell has a choice left.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        let mut open = M::Part::all(0);
        each!(M, |at| {
            let [a, b, c] = three!(|row| self.0[row].part(at).beyond(1));
            open = open | a | b | c;
        });
        !open.any()
    }

    /// The candidates in reading order.
    #[inline(always)]
    pub fn masks(&self) -> [u16; CELLS] {
        let mut masks = [0; CELLS];
        for (cell, mask) in masks.iter_mut().enumerate() {
            *mask = self.get(cell as u8);
        }
        masks
    }

    /// The digits of a board that is full and has passed propagation.
    #[inline(always)]
    pub fn grid<L: Lanes<Masks = M>>(&self) -> Grid {
        let (mut digits, one) = ([[0; 9]; 9], Number::<L>::splat(1));
        thrice!(L, |row| {
            let mut values = L::Values::ZERO;
            each!(L::Values, |at| values
                .set(at, (L::masks(&self.0[row], at) - one).count() + one));
            thrice!(L, |band| {
                digits[band * 3 + row] = tabulate!(0; 9, |x| values.lane(band * 9 + x) as u8);
            });
        });
        Grid(tabulate!(0; CELLS, |cell| digits.as_flattened()[cell]))
    }
}
