//! The smallest parts of a file: characters, tokens, delimited fields and cells.

use csv_core::{ReadFieldResult::Field, Reader, ReaderBuilder};

use super::text::{Fault, Place, quote};

/// The ways to write a blank, besides `0`, between commas. The first five also draw rules.
const BLANKS: &str = ", ,_,*,-,.,x,X,?,null,None";

/// A set of ways to write a blank: a bit for each of `BLANKS`, then one for `0`.
pub type Marks = u16;
pub const EMPTY: Marks = 1;
pub const SPACE: Marks = 2;
pub const RULE_MARKS: Marks = 0b11111;

/// Cells kept of one list, to bound memory: past any that could be right.
pub const MOST_CELLS: usize = 1000;

#[derive(PartialEq)]
pub enum Value {
    Number(f64),
    Blank(Marks),
    /// Anything else, quoted for a message: a label, or a mistake.
    Text(String),
}

pub struct Cell {
    pub value: Value,
    pub place: Place,
}

impl Cell {
    pub fn new(text: &str, place: Place) -> Self {
        let blank = || BLANKS.split(',').position(|blank| blank == text);
        let value = (number(text).map(Value::Number))
            .or_else(|| blank().map(|index| Value::Blank(1 << index)))
            .unwrap_or_else(|| Value::Text(quote(text)));
        Self { value, place }
    }

    pub fn is_empty(&self) -> bool {
        self.value == Value::Blank(EMPTY)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    pub fn refuse<T>(&self, expected: &str) -> Result<T, Fault> {
        let found = match &self.value {
            Value::Number(number) => quote(&number.to_string()),
            Value::Blank(_) => "a blank".into(),
            Value::Text(text) => text.clone(),
        };
        self.place.fail(format!("{found} is not {expected}"))
    }

    /// How this cell writes a blank, if it is one.
    pub fn marks(&self) -> Marks {
        match self.value {
            Value::Blank(marks) => marks,
            Value::Number(0.0) => 1 << 15,
            _ => 0,
        }
    }
}

/// `5`, also as `5.0`, `5,0`, `5.`, `5e+00`, or SudoCue's `u5`. `.0` is two blanks.
pub fn number(text: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] | [b'u', digit @ b'1'..=b'9'] = text.as_bytes() {
        return Some((digit - b'0').into());
    }
    let number = text.trim_suffix(",0").trim_suffix(",00").parse().ok()?;
    (f64::is_finite(number) && !text.starts_with('.')).then_some(number)
}

pub fn is_cell(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '*' | '-' | 'x' | 'X' | '?')
}

/// A letter of any script or encoding, but for the `x` of a blank.
pub fn is_letter(c: char) -> bool {
    !is_cell(c) && (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)
}

/// What stands between tokens.
pub fn is_spacing(c: char) -> bool {
    c.is_whitespace() || (c.is_ascii_punctuation() && !is_cell(c) && !"$%+@\\^~".contains(c))
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_spacing).filter(|token| !token.is_empty())
}

/// Whether a token is language rather than cells with a slip among them.
pub fn is_word(token: &str) -> bool {
    if !token.is_ascii() {
        return token.contains(is_letter);
    }
    // As long as a row of this or the next size of sudoku, and mostly cells.
    let is_run = matches!(token.len(), 9 | 16) && token.matches(is_cell).count() * 3 >= token.len();
    let mut runs = token.split(|c| !is_letter(c));
    runs.any(|run| run.len() > 1) && !is_run && !matches!(token, "null" | "None")
}

/// Whether a token is a piece of a puzzle, however short: no number or word has `..` by a digit.
pub fn is_fragment(token: &str) -> bool {
    token.contains("..") && token.contains(char::is_numeric) && token.chars().all(is_cell)
}

/// In order of precedence: a decimal comma or an indent may share a line with an earlier one.
const DELIMITERS: [u8; 4] = *b";,\t|";

/// Splits lines as CSV. Each parser is built on first use, as that takes longer than a puzzle.
#[derive(Default)]
pub struct Csv([Option<Box<Reader>>; 4]);

impl Csv {
    /// The fields, still in their quotes, by the first delimiter that occurs `fewest` times.
    pub fn fields<'a>(&mut self, mut line: &'a str, fewest: usize) -> Option<(u8, Vec<&'a str>)> {
        let occurs = |byte| line.bytes().filter(|&other| other == byte).count() >= fewest;
        let index = DELIMITERS.into_iter().position(occurs)?;
        let build = || Box::new(ReaderBuilder::new().delimiter(DELIMITERS[index]).build());
        let parser = self.0[index].get_or_insert_with(build);
        parser.reset();
        let (mut fields, bare) = (Vec::new(), &mut vec![0; line.len() + 1]);
        while let (Field { record_end: false }, taken, _) = parser.read_field(line.as_ref(), bare) {
            fields.push(&line[..taken - 1]);
            line = &line[taken..];
        }
        fields.push(line);
        Some((DELIMITERS[index], fields))
    }
}
