//! Reads puzzles, answers and weights in every form that `docs/formats.md` describes.
//!
//! ```text
//! text  -> document (JSON, XML) -> scanner -> field                   long fields
//!       ------------------------->         -> row -> stack -> table   nine rows    -> record
//! ```

mod cell;
mod document;
mod field;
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
use target_sudoku_core::Puzzle;

use item::{Item, Kind};
pub use item::{Record, Submission, WeightTable};
use record::{Found, Role};
use scanner::Scanner;
use text::{Ahead, Fault, Lines, Place, Text};
pub use values::{Table, TableReader, ValueTable};

/// A record, or a message that names the file, line, column and cause of its fault.
pub type Entry<T> = Result<T, String>;

/// The records of one stream. There is at least one entry, be it an error.
pub struct Reader<T, R> {
    name: String,
    lines: Lines<R>,
    scanner: Scanner,
    is_live: bool,
    goes_on: bool,
    at_hand: std::vec::IntoIter<Entry<T>>,
}

impl<T: Record, R: Read> Reader<T, R> {
    /// Messages call the stream `name`.
    pub fn new(name: impl Into<String>, source: R) -> Self {
        let mut scanner = Scanner::default();
        scanner.records.kind = T::KIND;
        Self {
            name: name.into(),
            lines: Lines::new(source),
            scanner,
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
            if T::KIND == Kind::Puzzles && self.scanner.is_idle() {
                self.take_plain_lines(entries);
            }
            let (place, may_wait) = (self.lines.place, entries.len() == before);
            match self.step(may_wait) {
                Ok(true) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock && !may_wait => break,
                ending => self.end(ending.err().map(|error| Fault(place, error.to_string()))),
            }
            let describe = |fault: Fault| fault.message(&self.name);
            let items = self.scanner.records.items.drain(..);
            entries.extend(items.map(|item| item.map(T::of).map_err(describe)));
        }
        self.goes_on
    }

    fn take_plain_lines(&mut self, entries: &mut Vec<Entry<T>>) {
        let (mut rest, mut last) = (self.lines.rest(), None);
        let (size, before) = (rest.len(), entries.len());
        while let Some((cells, after)) = field::plain(rest)
            && let Ok(puzzle) = &Puzzle::from_ascii(cells)
        {
            // Built in its place: each copy of a puzzle costs as much as parsing it.
            entries.extend(std::iter::once_with(|| Ok(T::of(Item::Grid(*puzzle)))));
            (last, rest) = (Some(cells), after);
        }
        if let Some(Ok(puzzle)) = last.map(|cells| Puzzle::from_ascii(cells)) {
            self.scanner.records.last = Some(Found(Ok(Item::Grid(puzzle)), Role::Unnamed));
            let length = size - rest.len();
            self.lines.take(length, entries.len() - before);
        }
    }

    /// Reads one document or line, or waits for more. Returns false at the end of the stream.
    fn step(&mut self, may_wait: bool) -> io::Result<bool> {
        let place = self.lines.place;
        if let Some(length) = self.document_length(may_wait)? {
            let all = String::from_utf8_lossy(&self.lines.rest()[..length]);
            let text = Text::new(&all, place);
            if self.scanner.document(&text) {
                self.lines.place = text.place(&all[all.len()..]);
                self.lines.take(length, 0);
            }
        } else if let Some(line) = self.lines.line()? {
            refuse_binary(line)?;
            self.scanner.line(&String::from_utf8_lossy(line), place);
            self.scanner.close(place);
        } else if self.lines.has_ended {
            return Ok(false);
        } else {
            if self.is_live && self.lines.rest().trim_ascii().is_empty() {
                self.scanner.release(true);
            }
            if self.scanner.records.items.is_empty() {
                self.lines.refill(may_wait)?;
            }
        }
        Ok(true)
    }

    /// The length of the JSON value that starts here, unless it is a row, or of a file of markup.
    fn document_length(&mut self, may_wait: bool) -> io::Result<Option<usize>> {
        let is_new = self.lines.parsed == 0;
        match self.lines.rest().iter().find(|c| !b" \t".contains(c)) {
            Some(b'<') if is_new && self.scanner.records.last.is_none() => {
                let mut source = Ahead(&mut self.lines, 0, may_wait);
                let length = io::copy(&mut source, &mut io::sink())? as usize;
                self.lines.parsed = length - 1;
                Ok((length > 1).then_some(length))
            }
            Some(b'[' | b'{') if is_new => {
                let length = json_length(&mut self.lines, may_wait)?;
                Ok(length.filter(|&length| {
                    let text = self.lines.rest()[..length].trim_ascii();
                    text[0] != b'[' || text.iter().filter(|c| c.is_ascii_graphic()).count() >= 81
                }))
            }
            _ => Ok(None),
        }
    }

    fn end(&mut self, fault: Option<Fault>) {
        self.goes_on = false;
        self.scanner.end_rows();
        let records = &mut self.scanner.records;
        records.items.extend(records.held.take().map(|held| held.0));
        records.items.extend(fault.map(Err));
        if records.last.is_none() && records.items.is_empty() {
            let noun = ["puzzle", "answer", "table of 81 weights"][T::KIND as usize];
            records.items = vec![Place(1, 1).fail(format!("found no {noun}"))];
        }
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
