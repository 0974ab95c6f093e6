//! The candidates of all 81 cells, in vectors.

use crate::model::{CELLS, Cell, DigitSet, Grid, Puzzle, tabulate};
use crate::simd::{Digits, Lanes, Masks, Number, Numbers, Values, ValuesAt};

/// Vector `r` holds row `r` of every band, and its places are the columns of each box.
#[derive(Clone, Copy)]
pub struct Board<M>(pub [M; 3]);

impl<M: Masks> Board<M> {
    /// No candidates at all.
    pub const NONE: Self = Self([M::ZERO; 3]);

    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> Self {
        let (rows, _) = puzzle.0.as_chunks();
        let bands = |row: usize| three!(|band| &rows[band * 3 + row]);
        Self(three!(|row| M::from_bands(bands(row))))
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> DigitSet {
        DigitSet(M::get(&self.0, cell.0))
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, digits: DigitSet) {
        M::remove(&mut self.0, cell.0, digits.0);
    }

    /// For each lane of a part, the digits in these places of its box and those in the others.
    #[inline(always)]
    pub fn split<L: Lanes<Masks = M>>(&self, at: ValuesAt<L>, places: Number<L>) -> [Number<L>; 2] {
        let [mut inside, mut outside] = [Number::<L>::splat(0); 2];
        thrice!(L, |row| thrice!(L, |place| {
            let (digits, bit) = (L::masks_in(&self.0[row], at, place), 1 << (3 * row + place));
            inside = places.if_has(bit, inside | digits, inside);
            outside = places.if_has(bit, outside, outside | digits);
        }));
        [inside, outside]
    }

    /// In the cells of a part, takes `inner` out of these places of a box, and `outer` out of the
    /// others.
    #[inline(always)]
    pub fn confine<L: Lanes<Masks = M>>(
        &mut self,
        at: ValuesAt<L>,
        places: Number<L>,
        [inner, outer]: [Number<L>; 2],
    ) {
        if !(inner | outer).is_idle() {
            let inside = places & L::Values::tabulate(at, |[place, ..]| 0o111 << place);
            thrice!(L, |row| {
                let digits = inside.if_has(7 << (3 * row), inner, outer);
                L::remove(&mut self.0[row], at, digits);
            });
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
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(tabulate!(0; CELLS, |cell| self.get(Cell(cell as u8)).0))
    }

    /// The digits of a board that is full and has passed propagation.
    #[inline(always)]
    pub fn grid<L: Lanes<Masks = M>>(&self) -> Grid {
        let (mut digits, one) = ([[0; 9]; 9], Number::<L>::splat(1));
        thrice!(L, |row| {
            let below = vector!(L::Values, |at| (L::masks(&self.0[row], at) - one).count());
            thrice!(L, |band| {
                digits[band * 3 + row] = tabulate!(0; 9, |x| below.lane(band * 9 + x) as u8 + 1);
            });
        });
        Grid(tabulate!(0; CELLS, |cell| digits.as_flattened()[cell]))
    }
}
