//! The puzzle as a plain 0-1 program in the OPB format. Nothing in it is derived.

use core::fmt;

use super::problem::Problem;
use super::text::Text;
use crate::model::{BOX_CELLS, CELLS, Cell, Digit, DigitSet};

/// Rows, columns and boxes.
pub const UNITS: u8 = 27;

/// How many of [`Rule`] there are.
pub const RULES: usize = CELLS + 9 * UNITS as usize;

/// One of the model's first lines, which says that exactly one of nine variables is true.
#[derive(Clone, Copy)]
pub enum Rule {
    Cell(Cell),
    Unit(u8, Digit),
}

impl Rule {
    /// The checker splits each line into two constraints, "at least" and "at most", and numbers
    /// them from 1.
    pub fn id(self, at_least: bool) -> i64 {
        let line = match self {
            Self::Cell(cell) => cell.0.into(),
            Self::Unit(unit, digit) => CELLS as i64 + 9 * i64::from(unit) + i64::from(digit.0),
        };
        2 * line + if at_least { 1 } else { 2 }
    }
}

pub fn digits() -> impl Iterator<Item = Digit> + Clone {
    (0..9).map(Digit)
}

/// The cells of a unit, in reading order.
pub fn cells(unit: u8) -> [Cell; 9] {
    core::array::from_fn(|place| match unit {
        0..9 => Cell(9 * unit + place as u8),
        9..18 => Cell(9 * place as u8 + unit - 9),
        _ => Cell(BOX_CELLS[usize::from(unit - 18)][place]),
    })
}

pub fn write(problem: &Problem<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
    // A cell with one candidate is a clue. Any other has a line for each that is struck.
    let givens = Cell::all().flat_map(|cell| {
        let held = problem.puzzle.get(cell);
        let is_clue = held.len() == 1;
        let named = if is_clue {
            held
        } else {
            DigitSet::ALL.without(held)
        };
        digits()
            .filter(move |&digit| named.has(digit))
            .map(move |digit| (cell, digit, is_clue))
    });
    let text = &mut Text::new(out);
    let lines = RULES + givens.clone().count();
    text.put(b"* #variable= 729 #constraint=")
        .number(lines as i64);
    text.put(b"\n* r1c2d3 is 1 if row 1, column 2 holds the digit 3.\n");
    text.put(match problem.is_minimizing {
        true => b"* The score.\nmin:",
        false => b"* The score, negated: the format only minimises.\nmin:",
    });
    for cell in Cell::all() {
        for digit in digits() {
            text.number(-problem.value(cell, digit))
                .put(b" ")
                .variable(cell, digit);
        }
    }
    text.put(b" ;\n* Each cell holds one digit.\n");
    for cell in Cell::all() {
        exactly_one(text, digits().map(|digit| (cell, digit)));
    }
    text.put(b"* Each row, column and box holds each digit once.\n");
    for cells in (0..UNITS).map(cells) {
        for digit in digits() {
            exactly_one(text, cells.iter().map(|&cell| (cell, digit)));
        }
    }
    text.put(b"* The clues and the struck candidates.\n");
    for (cell, digit, is_clue) in givens {
        text.put(b"1 ").variable(cell, digit);
        text.put(if is_clue { b" = 1 ;\n" } else { b" = 0 ;\n" });
    }
    text.flush()
}

fn exactly_one(text: &mut Text<'_>, variables: impl Iterator<Item = (Cell, Digit)>) {
    for (cell, digit) in variables {
        text.put(b"1 ").variable(cell, digit).put(b" ");
    }
    text.put(b"= 1 ;\n");
}
