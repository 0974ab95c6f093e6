//! A puzzle under construction.

use super::dice::Dice;
use crate::model::{BOX_CELLS, CELLS, Cell, DigitSet, Grid, Occupancy, Puzzle};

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

    pub fn has(&self, cell: Cell) -> bool {
        self.puzzle.get(cell) != DigitSet::ALL
    }

    /// Gives a blank cell a digit that its units lack.
    pub fn put(&mut self, cell: Cell, digit: DigitSet) {
        self.puzzle.set(cell, digit);
        self.placed.toggle(cell.units(), digit);
        self.count += 1;
    }

    /// Removes a clue and returns its digit.
    pub fn take(&mut self, cell: Cell) -> DigitSet {
        let digit = self.puzzle.get(cell);
        self.puzzle.set(cell, DigitSet::ALL);
        self.placed.toggle(cell.units(), digit);
        self.count -= 1;
        digit
    }

    /// Adds random clues: `extra` of them, or as many as fit.
    pub fn scatter(&mut self, extra: u8, dice: &mut Dice<impl FnMut() -> u32>) {
        let goal = self.count + extra;
        for cell in dice.cells() {
            if self.count == goal {
                break;
            }
            let candidates = self.candidates(cell);
            if candidates != DigitSet::NONE {
                self.put(cell, dice.digit(candidates));
            }
        }
    }

    /// Removes a random clue, if there is one.
    pub fn lose_one(&mut self, dice: &mut Dice<impl FnMut() -> u32>) {
        let which = dice.below(self.count.into());
        if let Some(cell) = Cell::all().filter(|&cell| self.has(cell)).nth(which) {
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
        let grid = self.puzzle;
        let digit_at = |cell| grid.get(Cell(cell));
        let rectangle = dice.cells().into_iter().find_map(|cell| {
            let (z, column) = (cell.0, cell.0 % 9);
            let y = z / 27 * 27 + (z + 9) % 27;
            let across = (0..9).find(|across| digit_at(y - column + across) == digit_at(z))?;
            let (x, other_z) = (z - column + across, y - column + across);
            (digit_at(x) != digit_at(y)).then_some([z, other_z, x, y])
        });
        if let Some(corners @ [z, _, x, y]) = rectangle {
            for corner in corners {
                self.take(Cell(corner));
            }
            self.put(Cell(x), digit_at(z));
            self.put(Cell(y), digit_at(z));
        }
    }

    /// Whether the digit is the blank cell's only candidate, or the cell the digit's only place in
    /// one of its units.
    pub fn forces(&self, cell: Cell, digit: DigitSet) -> bool {
        if self.candidates(cell) == digit {
            return true;
        }
        let [row, column, block] = cell.units();
        let is_barred = |other| other == cell.0 || self.candidates(Cell(other)).0 & digit.0 == 0;
        BOX_CELLS[usize::from(block) % 9].into_iter().all(is_barred)
            || (0..9).all(|place| is_barred(row * 9 + place))
            || (0..9).all(|place| is_barred(place * 9 + column - 9))
    }

    /// The digits that could be put in a cell: none if it has a clue.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        // A clue's own digit is never free.
        self.puzzle.get(cell).within(self.placed.free(cell.units()))
    }
}
