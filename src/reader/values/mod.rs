//! Reads tables with a number for each digit in each cell.
//!
//! ```text
//! text -> a line, or a list in JSON -> row -> 729 or 810 numbers -> table
//!                                          -> block of 81 rows   ->
//! ```

mod block;
mod row;

use std::io::{self, Read};

use target_sudoku_core::Values;

use super::cell::Csv;
use super::document::{DEEPEST, members, unquote};
use super::scanner::without_comment;
use super::text::{Fault, Lines, Place, Text, normalize};
use super::{Parse, Record, json_length, refuse_binary};
use crate::{Probabilities, ProbabilitiesError};
use block::Block;
use row::{Line, Row};

/// In a JSON object, a list with fewer commas is a shape, labels or a grid, and is skipped.
const FEWEST_COMMAS: usize = 300;

/// Numbers for each digit of each cell: a [`ValueTable`] or [`Probabilities`].
pub trait Table: Sized {
    /// The numbers that a cell may have.
    const WIDTHS: &[usize];
    /// Whether they must be whole.
    const IS_WHOLE: bool;

    /// From the numbers of each cell in turn.
    ///
    /// # Errors
    /// The first cell at fault, and the cause.
    fn of_numbers(numbers: &[f64]) -> Result<Self, (usize, String)>;
}

/// A value within [`Values::LIMIT`] for each digit of each cell.
///
/// ```
/// use target_sudoku::{Reader, ValueTable};
///
/// let file = "cell,1,2,3,4,5,6,7,8,9\n".to_owned() + &"any,0,0,0,0,0,0,0,0,7\n".repeat(81);
/// let table: ValueTable = Reader::new("values.csv", file.as_bytes()).next().unwrap()?;
/// assert_eq!(table.values().table()[728], 7);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueTable(Box<[i32; 729]>);

impl ValueTable {
    /// The objective that asks for their highest total.
    pub fn values(&self) -> Values {
        Values::new(&self.0).expect("they are within the limit")
    }
}

impl Table for ValueTable {
    const WIDTHS: &[usize] = &[9];
    const IS_WHOLE: bool = true;

    fn of_numbers(numbers: &[f64]) -> Result<Self, (usize, String)> {
        // Adding this leaves the nearest integer in a float's low bits. Unlike `as`, it vectorises.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let limit = Values::LIMIT;
        let is_fit = |x: f64| (x + SHIFT - SHIFT == x) & (x.abs() <= limit.into());
        let Some(numbers) = numbers.as_array::<729>() else {
            return Err((0, format!("expected 729 numbers, found {}", numbers.len())));
        };
        if !numbers.iter().fold(true, |all, &x| all & is_fit(x))
            && let Some(at) = numbers.iter().position(|&x| !is_fit(x))
        {
            let (row, column, digit, found) =
                (at / 81 + 1, at / 9 % 9 + 1, at % 9 + 1, numbers[at]);
            let cause = format!(
                "the value of {digit} in row {row}, column {column} is {found:?}, not a whole \
                 number from -{limit} to {limit}; scale and round the values, or give them as \
                 probabilities"
            );
            return Err((at / 9, cause));
        }
        let whole = |at: usize| (numbers[at] + SHIFT).to_bits() as i32;
        Ok(Self(Box::new(std::array::from_fn(whole))))
    }
}

impl Table for Probabilities {
    const WIDTHS: &[usize] = &[9, 10];
    const IS_WHOLE: bool = false;

    fn of_numbers(numbers: &[f64]) -> Result<Self, (usize, String)> {
        Self::new(numbers).map_err(|error| match error {
            ProbabilitiesError::Value { cell, .. } => (cell, error.to_string()),
            ProbabilitiesError::Length(_) => (0, error.to_string()),
        })
    }
}

impl Record for ValueTable {
    type Parser = Tables<Self>;
}

impl Record for Probabilities {
    type Parser = Tables<Self>;
}

pub struct Tables<T> {
    block: Block<T>,
    csv: Csv,
    has_entry: bool,
}

impl<T: Table> Parse<T> for Tables<T> {
    fn new() -> Self {
        Self {
            block: Block::new(),
            csv: Csv::default(),
            has_entry: false,
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = Result<T, Fault>> {
        self.has_entry |= !self.block.tables.is_empty();
        self.block.tables.drain(..)
    }

    fn step(
        &mut self,
        lines: &mut Lines<impl Read>,
        is_live: bool,
        may_wait: bool,
    ) -> io::Result<bool> {
        let (place, rest) = (lines.place, lines.rest());
        let starts_json = matches!(rest.iter().find(|c| !b" \t".contains(c)), Some(b'[' | b'{'));
        if place.1 == 1
            && let Some(end) = memchr::memchr2(b'\n', b'\r', rest)
            && let Some(row) = Row::plain::<T>(&rest[..end], place)
        {
            lines.take(end + 1, 1);
            self.block.add(row);
            if lines.rest().is_empty() && is_live {
                self.block.pause();
            }
        } else if starts_json
            && lines.parsed == 0
            && let Some(length) = json_length(lines, may_wait)?
        {
            let all = String::from_utf8_lossy(&lines.rest()[..length]);
            let text = Text::new(&all, place);
            self.json(&text, all.trim(), 0);
            lines.place = text.place(&all[all.len()..]);
            lines.take(length, 0);
        } else if let Some(line) = lines.line()? {
            refuse_binary(line)?;
            // What is left of a line after a JSON value is no blank line.
            if place.1 == 1 || !line.trim_ascii().trim_suffix(b",").is_empty() {
                self.line(&String::from_utf8_lossy(line), place);
            }
        } else if lines.has_ended {
            return Ok(false);
        } else {
            if is_live && lines.rest().is_empty() {
                self.block.pause();
            }
            if self.block.tables.is_empty() {
                lines.refill(may_wait)?;
            }
        }
        Ok(true)
    }

    fn end(&mut self, fault: Option<Fault>) {
        let block = &mut self.block;
        block.finish();
        block.tables.extend(fault.map(Err));
        if !self.has_entry && block.tables.is_empty() {
            block.tables.push(Place(1, 1).fail(no_table::<T>()));
        }
    }
}

/// The counts that so many cells may have, as `729 or 810`.
fn counts<T: Table>(cells: usize) -> String {
    Vec::from_iter(T::WIDTHS.iter().map(|width| (cells * width).to_string())).join(" or ")
}

fn no_table<T: Table>() -> String {
    let (all, row) = (counts::<T>(81), counts::<T>(1));
    format!("found no table: {all} numbers in one row, or 81 rows of {row}")
}

impl<T: Table> Tables<T> {
    fn line(&mut self, text: &str, place: Place) {
        let text = normalize(text);
        let all = without_comment(&text);
        // An object that is no JSON, as Python writes one with NaN, is read from its first list on.
        let start = all.find('[').filter(|_| all.starts_with('{')).unwrap_or(0);
        let line = Text::new(&all[start..], Text::new(all, place).place(&all[start..]));
        match Line::new::<T>(&line, &mut self.csv) {
            Line::Blank => self.block.gap(),
            Line::Title(header) => self.block.title(header),
            Line::Row(row) => self.block.add(row),
        }
    }

    fn json(&mut self, text: &Text, json: &str, depth: usize) {
        let place = text.place(json);
        if json.starts_with('"') {
            return unquote(json).lines().for_each(|it| self.line(it, place));
        } else if let Some(row) = Row::plain::<T>(json.as_bytes(), place) {
            return self.block.add(row);
        }
        let (Ok(members), ..DEEPEST) = (members(json), depth) else {
            return self
                .block
                .refuse(place, "expected a list of numbers here".into());
        };
        let values = || members.iter().map(|(_, raw)| raw.get());
        let is_large = |value: &&str| value.matches([',', ' ']).nth(FEWEST_COMMAS).is_some();
        if json.starts_with('{') {
            let is_table = |value: &&str| match value.as_bytes()[0] {
                b'"' => is_large(value) && !value.contains(char::is_alphabetic),
                _ => value.matches(',').nth(FEWEST_COMMAS).is_some(),
            };
            if !values().any(|value| is_table(&value)) {
                self.block.refuse(place, no_table::<T>());
            }
            for value in values().filter(is_table) {
                self.block.end();
                self.json(text, value, depth + 1);
                self.block.end();
            }
        } else if values().any(|value| {
            value.starts_with(['[', '{']) || value.starts_with('"') && is_large(&value)
        }) {
            values().for_each(|value| self.json(text, value, depth + 1));
            self.block.gap();
        } else {
            self.block.add(Row::new::<T>(text, place, values()));
        }
    }
}
