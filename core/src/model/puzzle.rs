//! A puzzle: the digits that each cell may hold.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::cell::Cell;
use super::digits::DigitSet;
use super::grid::Grid;
use super::tables::{ALL_DIGITS, CELLS, repeat, tabulate};

/// Characters in a puzzle written as pencil marks: nine for each cell.
const PENCIL_MARKS: usize = CELLS * 9;

/// The digits that each of the 81 cells may hold.
///
/// Clues that clash make a valid `Puzzle` that has no completion. A puzzle prints as 81
/// characters if it consists of clues and blanks, and as 729 pencil marks otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// Aligned, a copy of it is by words, and links no other `memcpy`.
#[cfg_attr(target_pointer_width = "32", repr(align(4)))]
pub struct Puzzle(pub(crate) [u16; CELLS]);

/// Why numbers or text do not make a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The text has this many bytes, not 81 or 729.
    Length(usize),
    /// The clue, mask or byte at this index, counted from 0, is not allowed there.
    Value(usize),
}

impl Puzzle {
    /// The puzzle without clues.
    pub const EMPTY: Self = Self([ALL_DIGITS; CELLS]);

    /// A puzzle from 81 clues in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// A clue over 9.
    pub const fn from_clues(clues: &[u8; 81]) -> Result<Self, PuzzleError> {
        repeat!(CELLS, |cell| if clues[cell] > 9 {
            return Err(PuzzleError::Value(cell));
        });
        Ok(Self(tabulate!(0; CELLS, |cell| match clues[cell] {
            0 => ALL_DIGITS,
            clue => 1_u16.wrapping_shl(clue as u32 - 1),
        })))
    }

    /// A puzzle from 81 masks in reading order, in which bit `d - 1` allows digit `d`.
    ///
    /// # Errors
    /// A mask over `0x1ff`. An empty mask is no error: the puzzle has no completion.
    pub const fn from_candidates(masks: &[u16; 81]) -> Result<Self, PuzzleError> {
        let mut cell = 0;
        while cell < CELLS {
            if masks[cell] > ALL_DIGITS {
                return Err(PuzzleError::Value(cell));
            }
            cell += 1;
        }
        Ok(Self(*masks))
    }

    /// Reads 81 cells with `.` or `0` for a blank, or 729 pencil marks: for each cell, the
    /// digits 1 to 9 in turn with `.` or `0` in place of those that it may not hold.
    ///
    /// # Errors
    /// Any other length or byte.
    pub fn from_ascii(text: &[u8]) -> Result<Self, PuzzleError> {
        match <&[u8; CELLS]>::try_from(text) {
            Ok(cells) => Self::from_cells(cells),
            Err(_) if text.len() == PENCIL_MARKS => Self::from_pencil_marks(text),
            Err(_) => Err(PuzzleError::Length(text.len())),
        }
    }

    /// The candidate masks in reading order, in which bit `d - 1` allows digit `d`.
    pub const fn candidates(&self) -> &[u16; 81] {
        &self.0
    }

    /// In reading order, the digit of each cell that has one candidate, and 0 for the others.
    pub const fn clues(&self) -> [u8; 81] {
        tabulate!(0; CELLS, |cell| match self.0[cell].is_power_of_two() {
            true => self.0[cell].trailing_zeros() as u8 + 1,
            false => 0,
        })
    }

    pub(crate) const fn get(&self, cell: Cell) -> DigitSet {
        DigitSet(self.0[cell.index()])
    }

    pub(crate) fn set(&mut self, cell: Cell, digits: DigitSet) {
        self.0[cell.index()] = digits.0;
    }

    /// The puzzle with one cell held to the digits that it ruled out. Its completions are exactly
    /// those that dropping the clue would add, and it is quicker to search than the looser puzzle.
    pub(crate) fn with_clue_denied(mut self, cell: Cell) -> Self {
        self.0[cell.index()] ^= ALL_DIGITS;
        self
    }

    /// A look-up and one test for the whole line: a branch for each cell would cost more than
    /// solving an easy puzzle.
    fn from_cells(cells: &[u8; CELLS]) -> Result<Self, PuzzleError> {
        static MASK_OF_BYTE: [u16; 256] = tabulate!(0; 256, |byte| match byte as u8 {
            b'.' | b'0' => ALL_DIGITS,
            digit @ b'1'..=b'9' => 1 << (digit - b'1'),
            _ => u16::MAX,
        });
        let mut masks = [0; CELLS];
        let mut union = 0;
        for (mask, &byte) in masks.iter_mut().zip(cells) {
            *mask = MASK_OF_BYTE[usize::from(byte)];
            union |= *mask;
        }
        match union {
            0..=ALL_DIGITS => Ok(Self(masks)),
            _ => Self::from_candidates(&masks),
        }
    }

    fn from_pencil_marks(text: &[u8]) -> Result<Self, PuzzleError> {
        let mut masks = [0; CELLS];
        for (cell, (mask, marks)) in masks.iter_mut().zip(text.chunks(9)).enumerate() {
            for (bit, &mark) in marks.iter().enumerate() {
                match mark {
                    b'.' | b'0' => {}
                    _ if mark == b'1' + bit as u8 => *mask |= 1 << bit,
                    _ => return Err(PuzzleError::Value(cell * 9 + bit)),
                }
            }
        }
        Ok(Self(masks))
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self(grid.0.map(|digit| 1 << (digit - 1)))
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Self::from_ascii(text.trim().as_bytes())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut write = |digit: u8| match digit {
            0 => f.write_char('.'),
            _ => f.write_char(char::from(b'0' + digit)),
        };
        let clues = self.clues();
        if Self::from_clues(&clues) == Ok(*self) {
            return clues.into_iter().try_for_each(write);
        }
        self.0.iter().try_for_each(|mask| {
            (0..9).try_for_each(|bit| write((mask >> bit & 1) as u8 * (bit + 1)))
        })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(found) => {
                write!(f, "expected 81 cells or 729 pencil marks, found {found}")
            }
            Self::Value(index) => write!(f, "the value at position {} is not allowed", index + 1),
        }
    }
}

impl core::error::Error for PuzzleError {}
