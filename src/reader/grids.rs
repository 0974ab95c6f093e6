//! Steps through a file of puzzles, answers or weights.

use std::io::{self, Read};

use target_sudoku_core::Puzzle;

use super::item::{FromItem, Item, Kind};
use super::record::{Found, Role};
use super::scanner::Scanner;
use super::text::{Ahead, Fault, Lines, Place, Text};
use super::{Entry, Parse, field, json_length, refuse_binary};

pub struct Grids(Scanner);

impl<T: FromItem> Parse<T> for Grids {
    fn new() -> Self {
        let mut scanner = Scanner::default();
        scanner.records.kind = T::KIND;
        Self(scanner)
    }

    fn drain(&mut self) -> impl Iterator<Item = Result<T, Fault>> {
        self.0.records.items.drain(..).map(|item| item.map(T::of))
    }

    fn take_plain(&mut self, lines: &mut Lines<impl Read>, entries: &mut Vec<Entry<T>>) {
        if T::KIND != Kind::Puzzles || !self.0.is_idle() {
            return;
        }
        let (mut rest, mut last) = (lines.rest(), None);
        let (size, before) = (rest.len(), entries.len());
        while let Some((cells, after)) = field::plain(rest)
            && let Ok(puzzle) = &Puzzle::from_ascii(cells)
        {
            // Built in its place: each copy of a puzzle costs as much as parsing it.
            entries.extend(std::iter::once_with(|| Ok(T::of(Item::Grid(*puzzle)))));
            (last, rest) = (Some(cells), after);
        }
        if let Some(Ok(puzzle)) = last.map(|cells| Puzzle::from_ascii(cells)) {
            self.0.records.last = Some(Found(Ok(Item::Grid(puzzle)), Role::Unnamed));
            let length = size - rest.len();
            lines.take(length, entries.len() - before);
        }
    }

    fn step(
        &mut self,
        lines: &mut Lines<impl Read>,
        is_live: bool,
        may_wait: bool,
    ) -> io::Result<bool> {
        let place = lines.place;
        if let Some(length) = self.document_length(lines, may_wait)? {
            let all = String::from_utf8_lossy(&lines.rest()[..length]);
            let text = Text::new(&all, place);
            if self.0.document(&text) {
                lines.place = text.place(&all[all.len()..]);
                lines.take(length, 0);
            }
        } else if let Some(line) = lines.line()? {
            refuse_binary(line)?;
            self.0.line(&String::from_utf8_lossy(line), place);
            self.0.close(place);
        } else if lines.has_ended {
            return Ok(false);
        } else {
            if is_live && lines.rest().trim_ascii().is_empty() {
                self.0.release(true);
            }
            if self.0.records.items.is_empty() {
                lines.refill(may_wait)?;
            }
        }
        Ok(true)
    }

    fn end(&mut self, fault: Option<Fault>) {
        self.0.end_rows();
        let records = &mut self.0.records;
        records.items.extend(records.held.take().map(|held| held.0));
        records.items.extend(fault.map(Err));
        if records.last.is_none() && records.items.is_empty() {
            let noun = ["puzzle", "answer", "table of 81 weights"][T::KIND as usize];
            records.items = vec![Place(1, 1).fail(format!("found no {noun}"))];
        }
    }
}

impl Grids {
    /// The length of the JSON value that starts here, unless it is a row, or of a file of markup.
    fn document_length(
        &self,
        lines: &mut Lines<impl Read>,
        may_wait: bool,
    ) -> io::Result<Option<usize>> {
        let is_new = lines.parsed == 0;
        match lines.rest().iter().find(|c| !b" \t".contains(c)) {
            Some(b'<') if is_new && self.0.records.last.is_none() => {
                let mut source = Ahead(lines, 0, may_wait);
                let length = io::copy(&mut source, &mut io::sink())? as usize;
                lines.parsed = length - 1;
                Ok((length > 1).then_some(length))
            }
            Some(b'[' | b'{') if is_new => {
                let length = json_length(lines, may_wait)?;
                Ok(length.filter(|&length| {
                    let text = lines.rest()[..length].trim_ascii();
                    text[0] != b'[' || text.iter().filter(|c| c.is_ascii_graphic()).count() >= 81
                }))
            }
            _ => Ok(None),
        }
    }
}
