//! A completed sudoku.

use core::fmt;

use super::occupancy::{Clash, Occupancy};
use super::tables::CELLS;

/// A completed sudoku: every row, column and box holds each digit once.
///
/// It prints as 81 digits in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// Aligned, a copy of it is by words, and links no other `memcpy`.
#[cfg_attr(target_pointer_width = "32", repr(align(4)))]
pub struct Grid(pub(crate) [u8; CELLS]);

/// Why 81 numbers do not make a [`Grid`]. Cells and units are counted from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GridError {
    /// This cell holds no digit from 1 to 9.
    Cell(usize),
    /// A row holds a digit twice.
    Row {
        /// Which row.
        index: u8,
        /// Which digit.
        digit: u8,
    },
    /// A column holds a digit twice.
    Column {
        /// Which column.
        index: u8,
        /// Which digit.
        digit: u8,
    },
    /// A box holds a digit twice.
    Box {
        /// Which box.
        index: u8,
        /// Which digit.
        digit: u8,
    },
}

impl Grid {
    /// A grid from 81 digits in reading order.
    ///
    /// # Errors
    /// The first number outside 1 to 9, or else the first digit that a unit repeats.
    pub fn from_digits(digits: &[u8; 81]) -> Result<Self, GridError> {
        if let Some(cell) = digits.iter().position(|digit| !(1..=9).contains(digit)) {
            return Err(GridError::Cell(cell));
        }
        let masks = digits.map(|digit| 1 << (digit - 1));
        let Err(Clash { unit, digit }) = Occupancy::of_clues(&masks) else {
            return Ok(Self(*digits));
        };
        let (index, digit) = (unit % 9, digit.lowest().0 + 1);
        Err(match unit {
            0..9 => GridError::Row { index, digit },
            9..18 => GridError::Column { index, digit },
            _ => GridError::Box { index, digit },
        })
    }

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

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, index, digit) = match *self {
            Self::Cell(cell) => {
                let (row, column) = (cell / 9 + 1, cell % 9 + 1);
                return write!(f, "row {row}, column {column} holds no digit from 1 to 9");
            }
            Self::Row { index, digit } => ("row", index, digit),
            Self::Column { index, digit } => ("column", index, digit),
            Self::Box { index, digit } => ("box", index, digit),
        };
        write!(f, "{unit} {} holds {digit} twice", usize::from(index) + 1)
    }
}

impl core::error::Error for GridError {}

/// A grid with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scored {
    /// The sum of digit x weight over all cells.
    pub score: i32,
    /// The grid that has this score.
    pub grid: Grid,
}
