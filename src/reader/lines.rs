//! Bytes to lines, in bounded memory, and never waiting for input while a line is at hand.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const LONGEST_LINE: usize = 1 << 20;

/// Enough to make the cost of a read vanish, and for allocators to take fresh pages, which stay
/// untouched when the input is short.
const READ_SIZE: usize = 1 << 17;

/// The lines of a stream, which may end in LF, CRLF or CR.
pub struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and `buffer[start..searched]` holds no line end.
    start: usize,
    searched: usize,
    end: usize,
    after_cr: bool,
    /// How many lines `next` has given.
    pub count: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
            buffer: vec![0; READ_SIZE],
            start: 0,
            searched: 0,
            end: 0,
            after_cr: false,
            count: 0,
        }
    }

    /// The next line that has arrived in full, with its number.
    #[inline]
    pub fn next(&mut self) -> Option<(u64, &[u8])> {
        loop {
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer[self.searched..self.end]);
            let Some(offset) = found else {
                self.searched = self.end;
                return None;
            };
            let line = self.start..self.searched + offset;
            self.start = line.end + 1;
            self.searched = self.start;
            let is_cr = self.buffer[line.end] == b'\r';
            let after_cr = std::mem::replace(&mut self.after_cr, is_cr);
            if !(after_cr && !is_cr && line.is_empty()) {
                self.count += 1;
                return Some((self.count, &self.buffer[line]));
            }
        }
    }

    /// Whether the writer has begun a line and not finished it.
    pub fn is_mid_line(&self) -> bool {
        !self.buffer[self.start..self.end].trim_ascii().is_empty()
    }

    /// Waits for more input, once `next` has run dry. Returns false at the end of the stream,
    /// after which `next` gives the last line even if that had no line end.
    pub fn refill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            (self.start, self.searched) = (0, self.end);
        }
        if self.end > LONGEST_LINE {
            return Err(io::Error::other("the line is longer than 1 MiB"));
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((self.end * 2).min(LONGEST_LINE + 1), 0);
        }
        let read = loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        self.end += read;
        if read == 0 && self.end > 0 {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        Ok(read > 0)
    }
}
