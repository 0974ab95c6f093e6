//! What a file can hold: puzzles, answers to them, or weights.

use target_sudoku_core::Puzzle;

use super::cell::{Cell, Value, is_padding};
use super::field;
use super::row::Notation;
use super::span::{Fault, Span};

/// Something that is written as 81 cells.
pub trait Record: Sized {
    /// What messages call it.
    const NOUN: &str;
    /// How its cells are written.
    const NOTATION: Notation;

    /// From exactly 81 cells in reading order.
    fn from_cells(cells: &[&Cell]) -> Result<Self, Fault>;

    /// A shortcut for lines that need no closer look.
    fn from_plain(_line: &[u8]) -> Option<Self> {
        None
    }

    /// From a line that holds a whole record other than as separate cells.
    fn from_line(_line: Span) -> Option<Result<Self, Fault>> {
        None
    }
}

impl Record for Puzzle {
    const NOUN: &str = "puzzle";
    const NOTATION: Notation = Notation::Digits;

    fn from_cells(cells: &[&Cell]) -> Result<Self, Fault> {
        let mut clues = [0; 81];
        for (clue, cell) in clues.iter_mut().zip(cells) {
            *clue = match &cell.value {
                Value::Blank(_) => 0,
                Value::Number(digit @ 0..=9) => *digit as u8,
                Value::Number(number) => Err(cell
                    .place
                    .fault(format!("{number} is not in the range 0 to 9")))?,
                Value::Text(text) => Err(cell
                    .place
                    .fault(format!("{text} is not a digit or a blank")))?,
            };
        }
        Ok(Self::from_clues(&clues).expect("the clues are in range"))
    }

    #[inline]
    fn from_plain(line: &[u8]) -> Option<Self> {
        field::plain(line)
    }

    fn from_line(line: Span) -> Option<Result<Self, Fault>> {
        field::first_long(line)
    }
}

/// What somebody submits for a puzzle.
pub enum Submission {
    /// Digits in reading order, with 0 for a cell that was left open.
    Grid([u8; 81]),
    /// The claim that the puzzle has no completion.
    NoCompletion,
}

impl From<Puzzle> for Submission {
    fn from(filled: Puzzle) -> Self {
        Self::Grid(filled.clues())
    }
}

impl Record for Submission {
    const NOUN: &str = "answer";
    const NOTATION: Notation = Notation::Digits;

    fn from_cells(cells: &[&Cell]) -> Result<Self, Fault> {
        Puzzle::from_cells(cells).map(Self::from)
    }

    fn from_line(line: Span) -> Option<Result<Self, Fault>> {
        if let Some(filled) = Puzzle::from_line(line) {
            return Some(filled.map(Self::from));
        }
        match line.trim(is_padding).text {
            "-1" | "none" => Some(Ok(Self::NoCompletion)),
            // Skipped as a title, it would pair every later answer with the wrong puzzle.
            text if text == "error" || text.starts_with("stopped") => {
                Some(Err(line.place.fault("this answer has no grid")))
            }
            _ => None,
        }
    }
}

/// A weight for each cell, in reading order.
pub struct WeightTable(pub [i16; 81]);

impl Record for WeightTable {
    const NOUN: &str = "table of 81 weights";
    const NOTATION: Notation = Notation::Integers;

    fn from_cells(cells: &[&Cell]) -> Result<Self, Fault> {
        let mut table = [0; 81];
        for (weight, cell) in table.iter_mut().zip(cells) {
            *weight = match &cell.value {
                Value::Number(number) => *number,
                Value::Blank(_) => Err(cell.place.fault("a weight cannot be blank; write 0"))?,
                Value::Text(text) => Err(cell
                    .place
                    .fault(format!("{text} is not a whole number from -32768 to 32767")))?,
            };
        }
        Ok(Self(table))
    }
}
