//! A completed sudoku.

use core::fmt;

use crate::tables::CELLS;

/// A completed sudoku: every row, column and box holds each digit once.
///
/// It prints as 81 digits in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Grid(pub(crate) [u8; CELLS]);

impl Grid {
    /// The digits, 1 to 9, in reading order.
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.map(|digit| b'0' + digit);
        f.write_str(core::str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

/// A grid with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Scored {
    /// The sum of digit x weight over all cells.
    pub score: i32,
    /// The grid that has this score.
    pub grid: Grid,
}
