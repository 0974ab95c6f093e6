//! Random choices from the caller's random numbers, the same on every platform.

use crate::model::{CELLS, Cell, DigitSet};

pub struct Dice<R>(pub R);

impl<R: FnMut() -> u32> Dice<R> {
    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0()) * count as u64) >> 32) as usize
    }

    /// All cells in random order.
    pub fn cells(&mut self) -> [Cell; CELLS] {
        let mut cells = [Cell(0); CELLS];
        for cell in 1..CELLS {
            let place = self.below(cell + 1).min(cell);
            cells[cell] = cells[place];
            cells[place] = Cell(cell as u8);
        }
        cells
    }

    /// One digit of a set; none if it is empty.
    pub fn digit(&mut self, set: DigitSet) -> DigitSet {
        let skipped = 0..self.below(set.0.count_ones() as usize);
        skipped
            .fold(set, |rest, _| rest.without(rest.first()))
            .first()
    }
}
