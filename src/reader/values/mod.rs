//! Reads tables with a number for each digit in each cell.
//!
//! ```text
//! text -> a line, or a list in JSON -> row -> 729 or 810 numbers -> table
//!                                          -> block of 81 rows   ->
//! ```

mod block;
mod row;

use std::io::{self, ErrorKind, Read};

use target_sudoku_core::Values;

use super::cell::Csv;
use super::document::{DEEPEST, members, unquote};
use super::scanner::without_comment;
use super::text::{Fault, Lines, Place, Text, normalize};
use super::{Entry, json_length, refuse_binary};
use crate::{Probabilities, ProbabilitiesError};
use block::Block;
use row::{Line, Row};

/// In a JSON object, a list with fewer commas is a shape, labels or a grid, and is skipped.
const FEWEST_COMMAS: usize = 300;

/// What a [`TableReader`] reads: a [`ValueTable`] or [`Probabilities`].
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

/// The tables of one stream. There is at least one entry, be it an error.
///
/// ```
/// use target_sudoku::{TableReader, ValueTable};
///
/// let file = "cell,1,2,3,4,5,6,7,8,9\n".to_owned() + &"any,0,0,0,0,0,0,0,0,7\n".repeat(81);
/// let table: ValueTable = TableReader::new("values.csv", file.as_bytes()).next().unwrap()?;
/// assert_eq!(table.values().table()[728], 7);
/// # Ok::<(), String>(())
/// ```
pub struct TableReader<T, R> {
    name: String,
    lines: Lines<R>,
    parser: Parser<T>,
    is_live: bool,
    goes_on: bool,
    has_entry: bool,
    at_hand: std::vec::IntoIter<Entry<T>>,
}

impl<T: Table, R: Read> TableReader<T, R> {
    /// Messages call the stream `name`.
    pub fn new(name: impl Into<String>, source: R) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(source),
            parser: Parser {
                block: Block::new(),
                csv: Csv::default(),
            },
            is_live: false,
            goes_on: true,
            has_entry: false,
            at_hand: Default::default(),
        }
    }

    /// Says whether the writer may wait for an answer before it writes on.
    #[must_use]
    pub fn live(self, is_live: bool) -> Self {
        Self { is_live, ..self }
    }

    /// As [`Reader::read`](super::Reader::read).
    pub fn read(&mut self, entries: &mut Vec<Entry<T>>) -> bool {
        let before = entries.len();
        entries.extend(&mut self.at_hand);
        while self.goes_on {
            let (place, may_wait) = (self.lines.place, entries.len() == before);
            match self.step(may_wait) {
                Ok(true) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock && !may_wait => break,
                ending => self.end(ending.err().map(|error| Fault(place, error.to_string()))),
            }
            self.has_entry |= !self.parser.block.tables.is_empty();
            let tables = self.parser.block.tables.drain(..);
            entries.extend(tables.map(|table| table.map_err(|fault| fault.message(&self.name))));
        }
        self.goes_on
    }

    /// Reads one document or line, or waits for more. Returns false at the end of the stream.
    fn step(&mut self, may_wait: bool) -> io::Result<bool> {
        let (place, rest) = (self.lines.place, self.lines.rest());
        let starts_json = matches!(rest.iter().find(|c| !b" \t".contains(c)), Some(b'[' | b'{'));
        if let Some(end) = memchr::memchr2(b'\n', b'\r', rest)
            && let Some(row) = Row::plain::<T>(&rest[..end], place)
        {
            self.lines.take(end + 1, 1);
            self.parser.block.add(row);
            if self.lines.rest().is_empty() && self.is_live {
                self.parser.block.pause();
            }
        } else if starts_json
            && self.lines.parsed == 0
            && let Some(length) = json_length(&mut self.lines, may_wait)?
        {
            let all = String::from_utf8_lossy(&self.lines.rest()[..length]);
            let text = Text::new(&all, place);
            self.parser.json(&text, all.trim(), 0);
            self.lines.place = text.place(&all[all.len()..]);
            self.lines.take(length, 0);
        } else if let Some(line) = self.lines.line()? {
            refuse_binary(line)?;
            // What is left of a line after a JSON value is no blank line.
            if place.1 == 1 || !line.trim_ascii().trim_suffix(b",").is_empty() {
                self.parser.line(&String::from_utf8_lossy(line), place);
            }
        } else if self.lines.has_ended {
            return Ok(false);
        } else {
            if self.is_live && self.lines.rest().is_empty() {
                self.parser.block.pause();
            }
            if self.parser.block.tables.is_empty() {
                self.lines.refill(may_wait)?;
            }
        }
        Ok(true)
    }

    fn end(&mut self, fault: Option<Fault>) {
        self.goes_on = false;
        let block = &mut self.parser.block;
        block.finish();
        block.tables.extend(fault.map(Err));
        if !self.has_entry && block.tables.is_empty() {
            block.tables.push(Place(1, 1).fail(no_table::<T>()));
        }
    }
}

impl<T: Table, R: Read> Iterator for TableReader<T, R> {
    type Item = Entry<T>;

    fn next(&mut self) -> Option<Entry<T>> {
        if self.at_hand.len() == 0 {
            let mut entries = Vec::new();
            self.read(&mut entries);
            self.at_hand = entries.into_iter();
        }
        self.at_hand.next()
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

struct Parser<T> {
    block: Block<T>,
    csv: Csv,
}

impl<T: Table> Parser<T> {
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
