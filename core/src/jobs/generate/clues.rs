//! A puzzle under construction.

use super::dice::Dice;
use crate::model::occupancy::{Occupancy, UNITS_OF};
use crate::model::tables::{ALL_DIGITS, BOX_CELLS, CELLS, in_grid};
use crate::{Grid, Puzzle};

/// Clues that do not clash.
#[derive(Clone)]
pub struct Clues {
    puzzle: Puzzle,
    placed: Occupancy,
    count: u8,
}

impl Clues {
    pub const NONE: Self = Self {
        puzzle: Puzzle::EMPTY,
        placed: Occupancy::EMPTY,
        count: 0,
    };

    /// Every cell of a grid.
    pub fn full(grid: Grid) -> Self {
        Self {
            puzzle: grid.into(),
            placed: Occupancy::FULL,
            count: CELLS as u8,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn count(&self) -> u8 {
        self.count
    }

    pub fn has(&self, cell: usize) -> bool {
        self.puzzle.0[in_grid(cell)] != ALL_DIGITS
    }

    /// Gives a blank cell a digit, as a mask, that its units lack.
    pub fn put(&mut self, cell: usize, digit: u16) {
        let cell = in_grid(cell);
        self.puzzle.0[cell] = digit;
        self.placed.toggle(UNITS_OF[cell], digit);
        self.count += 1;
    }

    /// Removes a clue and returns its digit, as a mask.
    pub fn take(&mut self, cell: usize) -> u16 {
        let cell = in_grid(cell);
        let digit = core::mem::replace(&mut self.puzzle.0[cell], ALL_DIGITS);
        self.placed.toggle(UNITS_OF[cell], digit);
        self.count -= 1;
        digit
    }

    /// Adds random clues: `extra` of them, or as many as fit.
    pub fn scatter(&mut self, extra: u8, dice: &mut Dice<impl FnMut() -> u32>) {
        let goal = self.count + extra;
        for cell in dice.cells().map(usize::from) {
            if self.count == goal {
                break;
            }
            let candidates = self.candidates(cell);
            if candidates != 0 {
                self.put(cell, dice.digit(candidates));
            }
        }
    }

    /// Removes a random clue, if there is one.
    pub fn lose_one(&mut self, dice: &mut Dice<impl FnMut() -> u32>) {
        let which = dice.below(self.count.into());
        if let Some(cell) = (0..CELLS).filter(|&cell| self.has(cell)).nth(which) {
            self.take(cell);
        }
    }

    /// Turns a full grid into 79 clues without a completion. In two rows of a band, a digit `z`
    /// trades columns with itself, which leaves a blank whose row lacks `x` and whose column `y`:
    ///
    /// ```text
    /// z x     . z
    /// y z     z .
    /// ```
    ///
    /// Some digit has `x != y`, as the two rows cannot pair off nine columns.
    pub fn spoil(&mut self, dice: &mut Dice<impl FnMut() -> u32>) {
        let grid = self.puzzle.0;
        let digit_at = |cell| grid[in_grid(cell)];
        let rectangle = dice.cells().into_iter().find_map(|cell| {
            let (z, column) = (usize::from(cell), usize::from(cell) % 9);
            let y = z / 27 * 27 + (z + 9) % 27;
            let across = (0..9).find(|across| digit_at(y - column + across) == digit_at(z))?;
            let (x, other_z) = (z - column + across, y - column + across);
            (digit_at(x) != digit_at(y)).then_some([z, other_z, x, y])
        });
        if let Some(corners @ [z, _, x, y]) = rectangle {
            for corner in corners {
                self.take(corner);
            }
            self.put(x, digit_at(z));
            self.put(y, digit_at(z));
        }
    }

    /// Whether the digit is the blank cell's only candidate, or the cell the digit's only place in
    /// one of its units.
    pub fn forces(&self, cell: usize, digit: u16) -> bool {
        if self.candidates(cell) == digit {
            return true;
        }
        let [row, column, block] = UNITS_OF[in_grid(cell)].map(usize::from);
        let is_barred = |other: usize| other == cell || self.candidates(other) & digit == 0;
        BOX_CELLS
            .get(block - 18)
            .is_some_and(|cells| cells.iter().all(|&other| is_barred(other.into())))
            || (0..9).all(|place| is_barred(row * 9 + place))
            || (0..9).all(|place| is_barred(place * 9 + column - 9))
    }

    /// The digits that could be put in a cell: none if it has a clue.
    pub fn candidates(&self, cell: usize) -> u16 {
        let cell = in_grid(cell);
        // A clue's own digit is never free.
        self.puzzle.0[cell] & self.placed.free(UNITS_OF[cell])
    }
}
