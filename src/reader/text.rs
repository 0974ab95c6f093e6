//! Bytes to text that knows where it stands in its file, in bounded memory.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::UnicodeNormalization;

const LINE_LIMIT: usize = (1 << 20) + 1;
const DOCUMENT_LIMIT: usize = 1 << 26;

/// Enough to make the cost of a read vanish, and for allocators to take fresh pages, which stay
/// untouched when the input is short.
const READ_SIZE: usize = 1 << 17;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy)]
pub struct Place(pub u64, pub usize);

/// Where and why a part of a file cannot be read.
#[derive(Clone)]
pub struct Fault(pub Place, pub String);

impl Place {
    pub fn fail<T>(self, cause: impl Into<String>) -> Result<T, Fault> {
        Err(Fault(self, cause.into()))
    }
}

/// A line or a document.
pub struct Text<'a> {
    pub all: &'a str,
    /// The offset that was placed last, from which the next is counted.
    mark: Cell<(usize, Place)>,
}

impl<'a> Text<'a> {
    pub fn new(all: &'a str, start: Place) -> Self {
        let mark = Cell::new((0, start));
        Self { all, mark }
    }

    /// Where a slice of this text starts. It must not be on an earlier line than the last one.
    pub fn place(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr() - self.all.as_ptr().addr();
        let (from, Place(line, column)) = self.mark.get();
        let passed = &self.all[from.min(offset)..from.max(offset)];
        let width = passed.chars().rev().take_while(|&c| c != '\n').count();
        let place = match passed.bytes().filter(|&byte| byte == b'\n').count() {
            0 if offset < from => Place(line, column.saturating_sub(width)),
            0 => Place(line, column + width),
            lines => Place(line + lines as u64, width + 1),
        };
        self.mark.set((offset, place));
        place
    }
}

/// NFKC, and then ASCII for the look-alikes that it leaves: dots, minus signs and frames.
pub fn normalize(text: &str) -> Cow<'_, str> {
    let plain = |c| match c {
        '\u{1a}' | '\u{200b}' | '\u{feff}' => None,
        '·' | '•' | '∙' | '⋅' | '・' | '。' => Some('.'),
        '−' | '–' => Some('-'),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some('|'),
        '—' | '\u{2500}'..='\u{257f}' => Some('='),
        '‘' | '’' | '“' | '”' => Some('"'),
        c => Some(c),
    };
    match text.is_ascii() && !text.contains('\u{1a}') {
        true => text.into(),
        false => text.nfkc().filter_map(plain).collect(),
    }
}

/// Input as a message may show it: short, and unable to steer a terminal.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(20).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}

/// A stream as UTF-8, whose lines may end in LF, CRLF or CR.
pub struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has arrived and is not yet taken.
    start: usize,
    end: usize,
    after_cr: bool,
    pub has_ended: bool,
    /// Of the next byte to be taken.
    pub place: Place,
    /// Bytes from there on in which a parser has found no document.
    pub parsed: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self {
            source: decoder.utf8_passthru(true).strip_bom(true).build(source),
            buffer: vec![0; READ_SIZE],
            start: 0,
            end: 0,
            after_cr: false,
            has_ended: false,
            place: Place(1, 1),
            parsed: 0,
        }
    }

    /// What has arrived, from the start of the next line.
    pub fn rest(&mut self) -> &[u8] {
        if self.start < self.end && std::mem::take(&mut self.after_cr) {
            self.take(usize::from(self.buffer[self.start] == b'\n'), 0);
        }
        &self.buffer[self.start..self.end]
    }

    /// Takes bytes that end so many lines.
    pub fn take(&mut self, length: usize, lines: usize) -> &[u8] {
        let taken = &self.buffer[self.start..self.start + length];
        (self.start, self.parsed) = (self.start + length, self.parsed.saturating_sub(length));
        let column = if lines > 0 { 1 } else { self.place.1 };
        self.place = Place(self.place.0 + lines as u64, column);
        self.after_cr = taken.ends_with(b"\r");
        taken
    }

    /// The next line, if all of it has arrived.
    pub fn line(&mut self) -> io::Result<Option<&[u8]>> {
        let end = memchr::memchr2(b'\n', b'\r', self.rest());
        match end.unwrap_or(self.end - self.start) {
            LINE_LIMIT.. => Err(io::Error::other("the line is longer than 1 MiB")),
            length if end.is_some() => Ok(Some(&self.take(length + 1, 1)[..length])),
            length => Ok((self.has_ended && length > 0).then(|| self.take(length, 1))),
        }
    }

    /// Waits for more input, or gives `WouldBlock`.
    pub fn refill(&mut self, may_wait: bool) -> io::Result<()> {
        may_wait.then_some(()).ok_or(ErrorKind::WouldBlock)?;
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end >= DOCUMENT_LIMIT {
            let cause = "a document over 64 MiB: split it, or write one puzzle or record a line";
            return Err(io::Error::other(cause));
        }
        let room = (self.end / READ_SIZE + 1) * READ_SIZE;
        self.buffer.resize(room.max(self.buffer.len()), 0);
        match self.source.read(&mut self.buffer[self.end..room]) {
            Ok(read) => (self.end, self.has_ended) = (self.end + read, read == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Lets a parser read on without taking anything: how far it has got, and whether it may wait.
pub struct Ahead<'a, R>(pub &'a mut Lines<R>, pub usize, pub bool);

impl<R: Read> Read for Ahead<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Self(lines, seen, may_wait) = self;
        while *seen == lines.rest().len() && !lines.has_ended {
            lines.refill(*may_wait)?;
        }
        let read = (&lines.rest()[*seen..]).read(into)?;
        *seen += read;
        Ok(read)
    }
}
