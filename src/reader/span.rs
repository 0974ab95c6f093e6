//! Text that knows where it stands in its file, and faults that point there.

/// Characters of input that a message quotes.
const QUOTED_CHARS: usize = 20;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault {
            place: self,
            cause: cause.into(),
        }
    }
}

/// Why a part of a file cannot be read.
pub struct Fault {
    pub place: Place,
    pub cause: String,
}

/// A part of one line.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Span<'a> {
    /// The first `bytes` bytes, and the rest.
    pub fn split_at(self, bytes: usize) -> (Self, Self) {
        let (head, text) = self.text.split_at(bytes);
        let place = Place {
            column: self.place.column + head.chars().count(),
            ..self.place
        };
        (Self { text: head, ..self }, Self { text, place })
    }

    /// The pieces between the characters that `ends` accepts, each with the one that ended it.
    pub fn split(self, ends: impl Fn(char) -> bool) -> impl Iterator<Item = (Self, Option<char>)> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let span = rest.take()?;
            let Some((at, end)) = span.text.char_indices().find(|&(_, c)| ends(c)) else {
                return Some((span, None));
            };
            let (piece, tail) = span.split_at(at);
            rest = Some(tail.split_at(end.len_utf8()).1);
            Some((piece, Some(end)))
        })
    }

    /// Each character as a span of its own.
    pub fn characters(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first;
            (first, self) = self.split_at(self.text.chars().next()?.len_utf8());
            Some(first)
        })
    }

    pub fn trim(self, padding: impl Fn(char) -> bool) -> Self {
        let rest = self
            .split_at(self.text.len() - self.text.trim_start_matches(&padding).len())
            .1;
        Self {
            text: rest.text.trim_end_matches(padding),
            ..rest
        }
    }
}

/// Input as a message may show it: short, and unable to steer a terminal.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(QUOTED_CHARS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}
