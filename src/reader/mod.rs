//! Reads puzzles, answers and weights in every form that `docs/formats.md` describes.
//!
//! ```text
//! lines -> scanner -> field                              one long field
//!                  -> row -> stack -> block -> table     nine rows        -> record
//! ```

mod block;
mod cell;
mod field;
mod lines;
mod record;
mod row;
mod scanner;
mod sheet;
mod span;
mod stack;
mod table;

use std::io::Read;

use lines::Lines;
pub use record::{Record, Submission, WeightTable};
use scanner::Scanner;
use span::{Fault, Place, Span};

/// A record, or a message that names the file, line, column and cause of its fault.
pub type Entry<T> = Result<T, String>;

/// The records of one stream.
pub struct Reader<T, R> {
    name: String,
    lines: Lines<R>,
    scanner: Scanner<T>,
    is_live: bool,
    has_entries: bool,
    at_hand: std::vec::IntoIter<Entry<T>>,
    goes_on: bool,
}

impl<T: Record, R: Read> Reader<T, R> {
    /// Messages call the stream `name`.
    pub fn new(name: impl Into<String>, source: R) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(source),
            scanner: Scanner::new(),
            is_live: false,
            has_entries: false,
            at_hand: Vec::new().into_iter(),
            goes_on: true,
        }
    }

    /// Says whether the writer may wait for an answer before it writes on.
    #[must_use]
    pub fn live(self, is_live: bool) -> Self {
        Self { is_live, ..self }
    }

    /// Appends the entries at hand, and waits for input only while there are none.
    /// Returns false once the stream has ended or proved unreadable.
    pub fn read(&mut self, entries: &mut Vec<Entry<T>>) -> bool {
        let before = entries.len();
        loop {
            let progress = self.scan(entries);
            match progress {
                Ok(true) if self.is_live && !self.lines.is_mid_line() => self.scanner.pause(),
                Ok(true) => {}
                Ok(false) | Err(_) => self.scanner.end(),
            }
            let goes_on = matches!(progress, Ok(true));
            self.scanner.records.extend(progress.err().map(Err));
            self.collect(entries);
            self.has_entries |= entries.len() > before;
            if !goes_on && !self.has_entries {
                let cause = format!("found no {}", T::NOUN);
                entries.push(Err(self.describe(Place { line: 1, column: 1 }.fault(cause))));
            }
            if !goes_on || entries.len() > before {
                return goes_on;
            }
        }
    }

    /// Reads once from the stream and scans the lines. Returns false at its end.
    fn scan(&mut self, entries: &mut Vec<Entry<T>>) -> Result<bool, Fault> {
        let next_line = Place {
            line: self.lines.count + 1,
            column: 1,
        };
        let goes_on = self
            .lines
            .refill()
            .map_err(|error| next_line.fault(error.to_string()))?;
        while let Some((number, bytes)) = self.lines.next() {
            if self.scanner.is_idle()
                && let Some(record) = T::from_plain(bytes)
            {
                self.scanner.has_begun = true;
                entries.push(Ok(record));
                continue;
            }
            let text = String::from_utf8_lossy(bytes);
            let line = Span {
                text: &text,
                place: Place {
                    line: number,
                    column: 1,
                },
            };
            if let Some(at) = text.find('\0') {
                let cause = "a NUL byte: this is not text, or is UTF-16 without a byte-order mark";
                return Err(line.split_at(at).1.place.fault(cause));
            }
            self.scanner.line(line);
            self.collect(entries);
        }
        Ok(goes_on)
    }

    fn collect(&mut self, entries: &mut Vec<Entry<T>>) {
        let mut records = std::mem::take(&mut self.scanner.records);
        entries.extend(
            records
                .drain(..)
                .map(|record| record.map_err(|fault| self.describe(fault))),
        );
        self.scanner.records = records;
    }

    fn describe(&self, Fault { place, cause }: Fault) -> String {
        format!("{}:{}:{}: {cause}", self.name, place.line, place.column)
    }
}

impl<T: Record, R: Read> Iterator for Reader<T, R> {
    type Item = Entry<T>;

    fn next(&mut self) -> Option<Entry<T>> {
        if self.at_hand.len() == 0 && self.goes_on {
            let mut entries = Vec::new();
            self.goes_on = self.read(&mut entries);
            self.at_hand = entries.into_iter();
        }
        self.at_hand.next()
    }
}
