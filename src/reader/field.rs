//! A puzzle written as one long field, among whatever else is on its line.

use target_sudoku_core::{Puzzle, PuzzleError};

use super::cell::{is_cell, is_fragment, is_letter, is_spacing, tokens};
use super::span::{Fault, Span, quote};

/// A run of cells this long is no id, date or rating.
const LONG_RUN: usize = 27;

/// A token this long is taken for a puzzle even with stray characters in it: half a puzzle.
const LONG_TOKEN: usize = 40;

/// With this many cells in short tokens before it, a long field is not the first puzzle on its
/// line. Ids, dates and ratings together stay well below.
const SCATTERED_CELLS: usize = 60;

/// The common case, without decoding or allocation: the line starts with 81 of `.0-9`.
#[inline]
pub fn plain(line: &[u8]) -> Option<Puzzle> {
    let (cells, rest) = line.split_at_checked(81)?;
    let ends = rest
        .first()
        .is_none_or(|&next| next.is_ascii() && is_spacing(next.into()));
    if ends {
        Puzzle::from_ascii(cells).ok()
    } else {
        None
    }
}

/// The first long field of a line, if it has one.
pub fn first_long(line: Span) -> Option<Result<Puzzle, Fault>> {
    let (mut scattered, mut fragment) = (0, None);
    let mut tokens = tokens(line);
    let field = loop {
        let token = tokens.next()?;
        if is_long(token.text) {
            break token;
        }
        if token.text.chars().all(|c| c.is_ascii_digit() || c == '.') {
            scattered += token.text.len();
        }
        fragment = fragment.or(is_fragment(token.text).then_some(token));
    };
    // A list of puzzles must not pass for a puzzle with a comment.
    let is_puzzle = |token: &Span| is_long(token.text) && token.text.contains(['.', '0']);
    if line.text.trim_start().starts_with('[')
        && let Some(second) = tokens.find(is_puzzle)
    {
        return Some(Err(second
            .place
            .fault("a second puzzle on the line; give each its own")));
    }
    (scattered < SCATTERED_CELLS).then(|| parse(fragment.unwrap_or(field)))
}

fn is_long(token: &str) -> bool {
    if token.len() < LONG_RUN {
        return false;
    }
    let length = token.chars().count();
    let has_digit = token.contains(|c: char| c.is_ascii_digit());
    if token.chars().all(is_cell) {
        return has_digit || length == 81 || !token.contains(['-', '*', '_']);
    }
    let is_hash =
        matches!(length, 40 | 56 | 64 | 96 | 128) && token.chars().all(|c| c.is_ascii_hexdigit());
    // One letter, however often, is somebody's way to write a blank.
    let blank = token.chars().find(char::is_ascii_alphabetic);
    let letters = token
        .chars()
        .filter(|&c| is_letter(c) && Some(c) != blank)
        .count();
    length >= LONG_TOKEN && (has_digit || token.contains("..")) && letters * 2 <= length && !is_hash
}

fn parse(field: Span) -> Result<Puzzle, Fault> {
    if let Some(stray) = field.characters().find(|c| !c.text.starts_with(is_cell)) {
        return Err(stray
            .place
            .fault(format!("{} is not a digit or a blank", quote(stray.text))));
    }
    let dotted = |byte: u8| if byte.is_ascii_digit() { byte } else { b'.' };
    let text: Vec<u8> = field.text.bytes().map(dotted).collect();
    Puzzle::from_ascii(&text).map_err(|error| match error {
        PuzzleError::Value(index) => {
            let cause = format!("this pencil mark must be {} or a blank", index % 9 + 1);
            field.split_at(index).1.place.fault(cause)
        }
        _ => field.place.fault(error.to_string()),
    })
}
