//! The smallest parts of a file: characters, tokens and cells.

use super::span::{Place, Span, quote};

/// The characters that stand for a blank, besides `0`.
const BLANKS: &str = "._*-xX";

/// A set of ways to write a blank: a bit for each of `BLANKS`, then `SPELT` and `EMPTY`.
pub type Marks = u8;

/// `0`, `null` or `None`.
const SPELT: Marks = 1 << 6;

/// An empty spreadsheet cell.
pub const EMPTY: Marks = 1 << 7;

#[derive(Clone, PartialEq)]
pub enum Value {
    Number(i16),
    Blank(Marks),
    /// Anything else, quoted for a message: a label, or a mistake.
    Text(String),
}

#[derive(Clone)]
pub struct Cell {
    pub value: Value,
    pub place: Place,
}

impl Cell {
    pub fn new(span: Span) -> Self {
        let value = match span.text {
            "" => Value::Blank(EMPTY),
            "null" | "None" => Value::Blank(SPELT),
            text => match (whole_number(text), BLANKS.find(text)) {
                (Some(number), _) => Value::Number(number),
                (_, Some(index)) if text.len() == 1 => Value::Blank(1 << index),
                _ => Value::Text(quote(text)),
            },
        };
        Self {
            value,
            place: span.place,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.value == Value::Blank(EMPTY)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    /// How this cell writes a blank, if it is one.
    pub fn marks(&self) -> Marks {
        match self.value {
            Value::Blank(marks) => marks,
            Value::Number(0) => SPELT,
            _ => 0,
        }
    }
}

/// `5`, also as spreadsheets and NumPy write it: `5.0`, `5,0`, `5.`, `5.0e+00`.
fn whole_number(text: &str) -> Option<i16> {
    text.parse().ok().or_else(|| {
        let point = text
            .strip_suffix(",0")
            .or(text.strip_suffix(",00"))
            .unwrap_or(text);
        let number: f64 = point.parse().ok()?;
        let whole = number as i16;
        // `.0` is two blanks that lost the space between them.
        (f64::from(whole) == number && !text.starts_with('.')).then_some(whole)
    })
}

pub fn is_cell(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '*' | '-' | 'x' | 'X')
}

/// A letter of any script or encoding, but for the `x` of a blank.
pub fn is_letter(c: char) -> bool {
    !is_cell(c) && (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)
}

pub fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

/// White space, the byte-order mark of an appended file, or Ctrl-Z.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// What may surround the value in a spreadsheet cell.
pub fn is_padding(c: char) -> bool {
    is_space(c) || matches!(c, '"' | '\'')
}

/// What stands between tokens: spaces, punctuation and the lines of a frame.
pub fn is_spacing(c: char) -> bool {
    is_padding(c)
        || is_bracket(c)
        || matches!(
            c,
            ',' | ';' | ':' | '|' | '!' | '/' | '=' | '#' | '&' | '<' | '>' | '`'
        )
        || matches!(c, '¦' | '\u{2500}'..='\u{257f}')
}

pub fn tokens(span: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    span.split(is_spacing)
        .map(|(token, _)| token)
        .filter(|token| !token.text.is_empty())
}

/// Whether a token is language rather than cells with a slip among them.
pub fn is_word(token: &str) -> bool {
    if !token.is_ascii() {
        return token.contains(is_letter);
    }
    let letters_meet = token
        .as_bytes()
        .windows(2)
        .any(|pair| pair.iter().all(|&c| is_letter(c.into())));
    // As long as a row of this or the next size of sudoku, and mostly cells.
    let is_run =
        || matches!(token.len(), 9 | 16) && token.matches(is_letter).count() * 3 <= token.len();
    letters_meet && !is_run() && !matches!(token, "null" | "None")
}

/// Whether a token is a piece of a puzzle, however short: no number or word has `..` by a digit.
pub fn is_fragment(token: &str) -> bool {
    token.contains("..")
        && token.contains(|c: char| c.is_ascii_digit())
        && token.chars().all(is_cell)
}
