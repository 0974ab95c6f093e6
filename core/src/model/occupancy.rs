//! The digits already placed in each row, column and box: the plain bookkeeping of the jobs that
//! work one cell at a time.

use crate::model::tables::{ALL_DIGITS, BOX_OF, CELLS, popcount, tabulate};

/// The row (0 to 8), column (9 to 17) and box (18 to 26) of a cell.
pub type Units = [u8; 3];

/// The units of each cell.
pub static UNITS_OF: [Units; CELLS] = tabulate!([0; 3]; CELLS, |cell| {
    [(cell / 9) as u8, 9 + (cell % 9) as u8, 18 + BOX_OF[cell]]
});

/// The 27 units rounded up to a power of two, so that masking an index replaces checking it.
const CAPACITY: usize = 32;

/// For each unit, the mask of the digits placed in it.
#[derive(Clone)]
pub struct Occupancy([u16; CAPACITY]);

/// A digit, as a mask, given twice in one unit.
pub struct Clash {
    pub unit: u8,
    pub digit: u16,
}

impl Occupancy {
    /// Nothing placed.
    pub const EMPTY: Self = Self([0; CAPACITY]);

    /// A whole grid placed.
    pub const FULL: Self = Self([ALL_DIGITS; CAPACITY]);

    /// Places the digit of every cell that has one candidate.
    pub fn of_clues(masks: &[u16; CELLS]) -> Result<Self, Clash> {
        let mut placed = Self::EMPTY;
        for (&digit, &units) in masks.iter().zip(&UNITS_OF) {
            if popcount(digit) != 1 {
                continue;
            }
            if let Some(&unit) = units.iter().find(|&&unit| placed.held(unit) & digit != 0) {
                return Err(Clash { unit, digit });
            }
            placed.toggle(units, digit);
        }
        Ok(placed)
    }

    /// The digits that none of the three units holds.
    #[inline(always)]
    pub fn free(&self, [row, column, block]: Units) -> u16 {
        ALL_DIGITS & !(self.held(row) | self.held(column) | self.held(block))
    }

    /// Places a digit, given as a mask, or takes it back.
    #[inline(always)]
    pub fn toggle(&mut self, units: Units, digit: u16) {
        for unit in units {
            self.0[usize::from(unit) & (CAPACITY - 1)] ^= digit;
        }
    }

    #[inline(always)]
    fn held(&self, unit: u8) -> u16 {
        self.0[usize::from(unit) & (CAPACITY - 1)]
    }
}
