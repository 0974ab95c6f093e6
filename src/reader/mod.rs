//! Reads puzzles, answers and tables in every form that `docs/formats.md` describes.
//!
//! ```text
//! text  -> document (JSON, XML) -> scanner -> field                   long fields
//!       ------------------------->         -> row -> stack -> table   nine rows    -> record
//! ```
//!
//! `grids` steps through those, and `values` through the tables with numbers for each digit.

mod cell;
mod document;
mod field;
mod grids;
mod item;
mod record;
mod row;
mod scanner;
mod stack;
mod table;
mod text;
mod values;

use std::io::{self, BufReader, ErrorKind, Read};

use serde::de::{Deserialize, IgnoredAny};
use serde_json::Deserializer;

pub use item::{Submission, WeightTable};
use text::{Ahead, Fault, Lines, Place};
pub use values::{Table, ValueTable};

/// What a [`Reader`] reads: a [`Puzzle`](target_sudoku_core::Puzzle), a [`Submission`], a
/// [`WeightTable`], a [`ValueTable`] or [`Probabilities`](crate::Probabilities).
pub trait Record: Sized {
    #[doc(hidden)]
    type Parser: Parse<Self> + Send;
}

/// Turns lines into the records of one kind.
pub trait Parse<T> {
    fn new() -> Self;

    /// Takes the lines at hand that need no parser.
    fn take_plain(&mut self, _lines: &mut Lines<impl Read>, _entries: &mut Vec<Entry<T>>) {}

    /// Reads one document or line, or waits for more. Returns false at the end of the stream.
    fn step(
        &mut self,
        lines: &mut Lines<impl Read>,
        is_live: bool,
        may_wait: bool,
    ) -> io::Result<bool>;

    /// The stream has ended, perhaps with a fault.
    fn end(&mut self, fault: Option<Fault>);

    /// The records that are whole.
    fn drain(&mut self) -> impl Iterator<Item = Result<T, Fault>>;
}

/// A record, or a message that names the file, line, column and cause of its fault.
pub type Entry<T> = Result<T, String>;

/// The records of one stream. There is at least one entry, be it an error.
pub struct Reader<T: Record, R> {
    name: String,
    lines: Lines<R>,
    parser: T::Parser,
    is_live: bool,
    goes_on: bool,
    at_hand: std::vec::IntoIter<Entry<T>>,
}

impl<T: Record, R: Read> Reader<T, R> {
    /// Messages call the stream `name`.
    pub fn new(name: impl Into<String>, source: R) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(source),
            parser: Parse::new(),
            is_live: false,
            goes_on: true,
            at_hand: Default::default(),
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
        entries.extend(&mut self.at_hand);
        while self.goes_on {
            self.parser.take_plain(&mut self.lines, entries);
            let (place, may_wait) = (self.lines.place, entries.len() == before);
            match self.parser.step(&mut self.lines, self.is_live, may_wait) {
                Ok(true) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock && !may_wait => break,
                ending => {
                    self.goes_on = false;
                    self.parser
                        .end(ending.err().map(|error| Fault(place, error.to_string())));
                }
            }
            let name = &self.name;
            let describe = |Fault(Place(line, at), cause)| format!("{name}:{line}:{at}: {cause}");
            entries.extend(self.parser.drain().map(|item| item.map_err(describe)));
        }
        self.goes_on
    }
}

/// The length of the value that starts here, if it is JSON. Else it may be a list in Python or C.
fn json_length(lines: &mut Lines<impl Read>, may_wait: bool) -> io::Result<Option<usize>> {
    let mut source = BufReader::with_capacity(512, Ahead(lines, 0, may_wait));
    let is_whole = match IgnoredAny::deserialize(&mut Deserializer::from_reader(&mut source)) {
        Err(error) if error.is_io() => return Err(error.into()),
        Err(error) if error.is_eof() => Err(io::Error::other("this JSON is cut short"))?,
        parsed => parsed.is_ok(),
    };
    let length = source.get_ref().1 - source.buffer().len();
    lines.parsed = length - 1;
    Ok(is_whole.then_some(length))
}

fn refuse_binary(line: &[u8]) -> io::Result<()> {
    Err(io::Error::other(match line {
        [b'P', b'K', 3, 4, ..] => "an Excel workbook, or another ZIP archive: save it as CSV",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Excel workbook: save it as CSV",
        _ if line.contains(&0) => "a NUL byte: this is not text; unpack it, or save it as UTF-8",
        _ => return Ok(()),
    }))
}

impl<T: Record, R: Read> Iterator for Reader<T, R> {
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
