//! The candidates of all 81 cells, in vectors.

use crate::model::{CELLS, Cell, DigitSet, Grid, Puzzle, tabulate};
use crate::simd::{Digits, Lanes, Masks, Number, Numbers, Values};

/// Vector `r` holds row `r` of every band, and its places are the columns of each box.
#[derive(Clone, Copy)]
pub struct Board<M>(pub [M; 3]);

impl<M: Masks> Board<M> {
    /// Whether what is seldom done goes cell by cell, which takes more time and less flash.
    const BY_CELL: bool = M::IS_TERSE || cfg!(all(target_os = "none", target_pointer_width = "32"));

    /// No candidates at all.
    pub const NONE: Self = Self([M::ZERO; 3]);

    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut board = Self::NONE;
        board.load(puzzle);
        board
    }

    /// The same in place.
    #[inline(always)]
    pub fn load(&mut self, puzzle: &Puzzle) {
        if Self::BY_CELL {
            rows!(M, |row| each!(M, |at| self.0[row]
                .set(at, M::Part::all(DigitSet::ALL.0))));
            for cell in Cell::all() {
                self.remove(cell, DigitSet::ALL.without(puzzle.get(cell)));
            }
            return;
        }
        let (rows, _) = puzzle.0.as_chunks();
        let bands = |row: usize| three!(|band| &rows[band * 3 + row]);
        rows!(M, |row| self.0[row] = M::from_bands(bands(row)));
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> DigitSet {
        DigitSet(M::get(&self.0, cell.0))
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, digits: DigitSet) {
        M::remove(&mut self.0, cell.0, digits.0);
    }

    /// Whether no cell has a choice left.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        let mut open = M::Part::all(0);
        each!(M, |at| {
            rows!(M, |row| open = open | self.0[row].part(at).beyond(1));
        });
        !open.any()
    }

    /// The candidates in reading order.
    #[inline(always)]
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(tabulate!(0; CELLS, |cell| self.get(Cell(cell as u8)).0))
    }

    /// The digits of a board that is full and has passed propagation.
    #[inline(always)]
    pub fn grid<L: Lanes<Masks = M>>(&self) -> Grid {
        let (mut grid, one) = (Grid([0; CELLS]), Number::<L>::splat(1));
        if Self::BY_CELL {
            for (digit, cell) in grid.0.iter_mut().zip(0..) {
                *digit = self.get(Cell(cell)).highest_by_halves();
            }
            return grid;
        }
        let (lines, _) = grid.0.as_chunks_mut::<9>();
        thrice!(L, |row| {
            let below = vector!(L::Values, |at| (L::masks(&self.0[row], at) - one).count());
            thrice!(
                L,
                |band| for (x, digit) in lines[band * 3 + row].iter_mut().enumerate() {
                    *digit = below.lane(band * 9 + x) as u8 + 1;
                }
            );
        });
        grid
    }
}
