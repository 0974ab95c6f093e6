//! Gathers the many short words of a model or a proof into few writes.

use core::fmt;

use crate::model::{Cell, Digit};

/// A buffer before a writer. After an error it drops all text, and keeps the error.
pub struct Text<'a> {
    out: &'a mut dyn fmt::Write,
    buffer: heapless::Vec<u8, 4096>,
    pub result: fmt::Result,
}

impl<'a> Text<'a> {
    pub fn new(out: &'a mut dyn fmt::Write) -> Self {
        let (buffer, result) = (heapless::Vec::new(), Ok(()));
        Self {
            out,
            buffer,
            result,
        }
    }

    /// `ascii` must be shorter than the buffer.
    #[inline]
    pub fn put(&mut self, ascii: &[u8]) -> &mut Self {
        if self.buffer.len() + ascii.len() > self.buffer.capacity() {
            self.result = self.flush();
        }
        if self.buffer.extend_from_slice(ascii).is_err() {
            self.result = Err(fmt::Error);
        }
        self
    }

    /// A space and a number. With `write!`, numbers would take most of the time of a short proof.
    pub fn number(&mut self, number: i64) -> &mut Self {
        let (mut ascii, mut start, mut rest) = ([b' '; 21], 21, number.unsigned_abs());
        while start == ascii.len() || rest != 0 {
            start -= 1;
            (ascii[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        if number < 0 {
            start -= 1;
            ascii[start] = b'-';
        }
        self.put(&ascii[start - 1..])
    }

    /// The name of the variable that says that this cell holds this digit.
    #[inline]
    pub fn variable(&mut self, cell: Cell, digit: Digit) -> &mut Self {
        self.put(&[
            b'r',
            b'1' + cell.0 / 9,
            b'c',
            b'1' + cell.0 % 9,
            b'd',
            b'1' + digit.0,
        ])
    }

    #[inline(never)]
    pub fn flush(&mut self) -> fmt::Result {
        let text = str::from_utf8(&self.buffer).map_err(|_| fmt::Error);
        let result = self.result.and_then(|()| self.out.write_str(text?));
        self.buffer.clear();
        result
    }
}
