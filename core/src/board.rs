//! The candidates of all 81 cells, in vectors.

use crate::grid::Grid;
use crate::lanes::{Digits, Lanes, Masks, Number, Numbers, Values, Vector, each, three, thrice};
use crate::puzzle::Puzzle;
use crate::tables::{CELLS, tabulate};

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

    #[inline(always)]
    pub fn remove_from(&mut self, cells: &[u8], digits: u16) {
        for &cell in cells {
            self.remove(cell, digits);
        }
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
