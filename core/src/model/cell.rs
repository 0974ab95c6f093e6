//! The cells of a grid.

use super::tables::{BOX_OF, CELLS, tabulate};

/// A cell, from 0 to 80 in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub u8);

/// The row (0 to 8), column (9 to 17) and box (18 to 26) of a cell.
pub type Units = [u8; 3];

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS as u8).map(Self)
    }

    /// An index that the compiler can see to be in range, so that using it cannot panic.
    #[inline(always)]
    pub const fn index(self) -> usize {
        debug_assert!(self.0 < CELLS as u8);
        (if self.0 < CELLS as u8 { self.0 } else { 0 }) as usize
    }

    #[inline(always)]
    pub const fn units(self) -> Units {
        static UNITS: [Units; CELLS] = tabulate!([0; 3]; CELLS, |cell| {
            [(cell / 9) as u8, 9 + (cell % 9) as u8, 18 + BOX_OF[cell]]
        });
        UNITS[self.index()]
    }
}

/// The quotient and remainder by 3 of a number under 128. Small processors have no division.
#[cfg_attr(not(target_arch = "avr"), inline(always))]
#[cfg_attr(target_arch = "avr", inline(never))]
pub const fn thirds(number: usize) -> (usize, usize) {
    let third = (number * 171) >> 9;
    (third, number - 3 * third)
}

/// A seldom needed quotient of numbers under 2^31. A small processor's own division would take 400 bytes.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub const fn quotient(mut dividend: u32, divisor: u32) -> u32 {
    if cfg!(not(target_os = "none")) && divisor != 0 {
        return dividend / divisor;
    }
    // The dividend's bits move into the remainder, and the quotient's take their place.
    let (mut remainder, mut bits) = (0, u32::BITS as u8);
    while bits > 0 {
        (remainder, dividend, bits) = (remainder << 1 | dividend >> 31, dividend << 1, bits - 1);
        if remainder >= divisor {
            (remainder, dividend) = (remainder - divisor, dividend | 1);
        }
    }
    dividend
}
