//! Lines that a spreadsheet exported, in which an empty field is a cell.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::span::Span;

/// In order of precedence: a decimal comma or an indent may share a line with an earlier one.
const DELIMITERS: [u8; 3] = *b";,\t";

/// One short of a row's eight, so that a row which lost a field is still seen as a row.
const FEWEST_DELIMITERS: usize = 7;

/// Splits lines into fields. Each parser is built on first use, as that takes longer than a puzzle.
#[derive(Default)]
pub struct Splitter([Option<Box<Reader>>; 3]);

impl Splitter {
    /// The delimiter of a spreadsheet line and its fields, still in their quotes.
    pub fn fields<'a>(&mut self, line: Span<'a>) -> Option<(u8, impl Iterator<Item = Span<'a>>)> {
        let (&delimiter, parser) =
            DELIMITERS
                .iter()
                .zip(&mut self.0)
                .find(|&(&delimiter, _)| {
                    line.text.bytes().filter(|&byte| byte == delimiter).count() >= FEWEST_DELIMITERS
                })?;
        let parser = parser
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        parser.reset();
        let mut unquoted = vec![0; line.text.len() + 1];
        let mut rest = Some(line);
        let fields = std::iter::from_fn(move || {
            let span = rest.take()?;
            match parser.read_field(span.text.as_bytes(), &mut unquoted) {
                (ReadFieldResult::Field { record_end: false }, taken, _) => {
                    let (field, tail) = span.split_at(taken - 1);
                    rest = Some(tail.split_at(1).1);
                    Some(field)
                }
                _ => Some(span),
            }
        });
        Some((delimiter, fields))
    }
}
