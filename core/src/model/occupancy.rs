//! The digits already placed in each row, column and box: the plain bookkeeping of the jobs that
//! work one cell at a time.

use super::cell::{Cell, Units};
use super::digits::DigitSet;
use super::tables::{ALL_DIGITS, CELLS};

/// The 27 units rounded up to a power of two, so that masking an index replaces checking it.
const CAPACITY: usize = 32;

/// For each unit, the mask of the digits placed in it.
#[derive(Clone)]
pub struct Occupancy([u16; CAPACITY]);

/// A digit given twice in one unit.
pub struct Clash {
    pub unit: u8,
    pub digit: DigitSet,
}

impl Occupancy {
    /// Nothing placed.
    pub const EMPTY: Self = Self([0; CAPACITY]);

    /// A whole grid placed.
    pub const FULL: Self = Self([ALL_DIGITS; CAPACITY]);

    /// Places the digit of every cell that has one candidate.
    pub fn of_clues(masks: &[u16; CELLS]) -> Result<Self, Clash> {
        let mut placed = Self::EMPTY;
        let clues = Cell::all().zip(masks.map(DigitSet));
        for (cell, digit) in clues.filter(|(_, digit)| !digit.is_open()) {
            let holds = |&unit: &u8| *placed.held(unit) & digit.0 != 0;
            if let Some(unit) = cell.units().into_iter().find(holds) {
                return Err(Clash { unit, digit });
            }
            placed.toggle(cell.units(), digit);
        }
        Ok(placed)
    }

    /// The digits that none of the three units holds.
    #[inline(always)]
    pub fn free(&self, units: Units) -> DigitSet {
        let [row, column, block] = units.map(|unit| self.0[usize::from(unit) % CAPACITY]);
        DigitSet::ALL.without(DigitSet(row | column | block))
    }

    /// Places a digit, or takes it back.
    #[inline(always)]
    pub fn toggle(&mut self, units: Units, digit: DigitSet) {
        for unit in units {
            *self.held(unit) ^= digit.0;
        }
    }

    const fn held(&mut self, unit: u8) -> &mut u16 {
        &mut self.0[unit as usize % CAPACITY]
    }
}
