//! Random choices from the caller's random numbers, the same on every platform.

use crate::model::tables::{CELLS, in_grid, popcount};

pub struct Dice<R>(pub R);

impl<R: FnMut() -> u32> Dice<R> {
    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0()) * count as u64) >> 32) as usize
    }

    /// All cells in random order.
    pub fn cells(&mut self) -> [u8; CELLS] {
        let mut cells = [0; CELLS];
        for cell in 1..CELLS {
            let place = in_grid(self.below(cell + 1));
            cells[cell] = cells[place];
            cells[place] = cell as u8;
        }
        cells
    }

    /// One digit of a mask, as a mask; empty if the mask is.
    pub fn digit(&mut self, mask: u16) -> u16 {
        let skipped = self.below(popcount(mask).into());
        let rest = (0..skipped).fold(mask, |rest, _| rest & (rest - 1));
        rest & rest.wrapping_neg()
    }
}
