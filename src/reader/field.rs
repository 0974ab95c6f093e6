//! A grid written as one long field, and what an answer claims, among the rest of a line.

use target_sudoku_core::{Puzzle, PuzzleError};

use super::cell::{Cell, is_cell, is_fragment, is_letter, is_word, number, tokens};
use super::item::{Item, Kind, Submission};
use super::record::{Found, NO_PUZZLE, Role};
use super::scanner::{Scanner, WIDEST_ROW};
use super::text::{Fault, Place, Text};

/// A run of cells this long is no id, date or rating.
pub const LONG_RUN: usize = 27;

/// The common case, without decoding or allocation: 81 bytes, perhaps their solution, and
/// too little else to hide another grid. Gives the 81, unchecked, and what follows the line.
#[inline]
pub fn plain(text: &[u8]) -> Option<(&[u8; 81], &[u8])> {
    let (cells, rest) = text.split_first_chunk::<81>()?;
    if let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = rest {
        return Some((cells, after));
    }
    let (others, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest)?);
    let keeps = |digit, clue| matches!(digit, b'1'..=b'9') & ((digit == clue) | (clue < b'1'));
    let completes = |grid: &&[u8]| (0..81).fold(true, |all, at| all & keeps(grid[at], cells[at]));
    let solution = others.get(1..82).filter(completes);
    let tail = &others[solution.map_or(0, |_| 82)..];
    let is_apart = |text: &[u8]| text.first().is_none_or(|gap| b" \t,;:".contains(gap));
    let signs = tail.iter().filter(|c| !c.is_ascii_alphabetic()).count();
    let is_little = signs < LONG_RUN && tail.len() < 81 && !tail.contains(&b'+');
    let is_open = cells.iter().any(|&cell| cell < b'1');
    let after = after.strip_prefix(b"\r\n").unwrap_or(&after[1..]);
    (is_open && is_little && is_apart(others) && is_apart(tail)).then_some((cells, after))
}

impl Scanner {
    /// Reads the long fields of a line, and what an answer claims. `None` if it has neither.
    pub fn fields(&mut self, line: &Text) -> Option<()> {
        let (all, place) = (line.all, line.place(line.all));
        let has_long = tokens(all).any(is_long) || all.contains("3x3:");
        let is_answer = self.records.kind == Kind::Answers && self.list.is_none();
        if !has_long && !is_answer && all.len() < 81 && !self.columns.contains(&Role::Puzzle) {
            return None;
        }
        let mut fields = self.csv.fields(all, 1).map_or(vec![all], |split| split.1);
        let width = fields.len();
        fields.pop_if(|last| last.is_empty() && width == self.columns.len() + 1);
        let columns = (self.columns.len() == fields.len()).then_some(&self.columns);
        let (mut found, mut numbers, mut singles) = (Vec::new(), Vec::new(), 0);
        for (index, field) in fields.iter().enumerate() {
            let role = columns.map_or(self.role, |roles| roles[index]);
            let (field, mut name) = (field.trim_matches('"'), None);
            if is_spaced(field, has_long) {
                found.push(Found(parse(line, field), role));
                continue;
            } else if columns.is_some() && role == Role::Score && field.contains(['#', '(']) {
                numbers.push(field);
            } else if columns.is_some() && role == Role::Puzzle && width > 1 {
                self.records.no_puzzle = Some(line.place(field));
            }
            for token in tokens(field) {
                let role = || name.map_or(role, |name| role.named(name));
                let may_score = || role() == Role::Score || (name.is_none() && columns.is_none());
                if name == Some("3x3") && token.len() > 16 && !token.chars().all(is_cell) {
                    let fault = place.fail("a game ID of Solo: copy the grid as text");
                    found.push(Found(fault, role()));
                } else if is_long(token) || (has_long && found.is_empty() && is_fragment(token)) {
                    found.push(Found(parse(line, token), role()));
                } else if token.contains(char::is_numeric) && !is_word(token) && token.len() < 9 {
                    singles += usize::from(token.len() == 1);
                    numbers.extend((is_answer && may_score()).then_some(token));
                }
                name = (is_word(token) || token == "3x3").then_some(token);
            }
        }
        found.dedup_by(|a, b| a.0.is_err() && b.0.is_err() && a.1 == b.1);
        let is_row = found.is_empty() && (singles.max(numbers.len()) > 2 || width > 7);
        if singles > WIDEST_ROW && !found.is_empty() {
            let cause = "ambiguous: a list of cells beside a grid; give each a line of its own";
            found = vec![Found(place.fail(cause), Role::Unnamed)];
        } else if is_answer && !is_row {
            let words = in_words(all, place).filter(|_| found.is_empty());
            let claim = words.or(score(&numbers, place));
            found.extend(claim.map(|claim| Found(claim, Role::Score)));
        } else if found.is_empty() && !is_row && all.contains(char::is_numeric) {
            let fault = self.records.no_puzzle.map(|place| place.fail(NO_PUZZLE));
            found.extend(fault.map(|fault| Found(fault, Role::Puzzle)));
        }
        (!found.is_empty()).then(|| self.open().append(&mut found))
    }
}

/// Whether a token stands for a whole grid, rightly written or not.
pub fn is_long(token: &str) -> bool {
    if token.len() < LONG_RUN {
        return is_rounded(token);
    }
    let (length, has_digit) = (token.chars().count(), token.contains(char::is_numeric));
    if token.chars().all(is_cell) {
        return has_digit || length == 81 || !token.contains(['-', '*', '_']);
    }
    let is_hash = length % 8 == 0 && length != 80 && token.chars().all(|c| c.is_ascii_hexdigit());
    // One letter, however often, is somebody's way to write a blank.
    let blank = token.chars().find(char::is_ascii_alphabetic);
    let letters = token.matches(|c| is_letter(c) && Some(c) != blank).count();
    let is_cells = length >= 40 && (has_digit || token.contains("..")) && letters * 2 <= length;
    (is_cells && !is_hash) || (token.is_ascii() && has_digit && matches!(length, 162 | 165))
}

fn is_rounded(token: &str) -> bool {
    token.contains('+') && number(token).is_some_and(|number| number > 1e27)
}

/// Whether a field is a grid with spaces for blanks. Beside another its length may be wrong.
fn is_spaced(field: &str, is_beside_grid: bool) -> bool {
    let is_sized = match is_beside_grid {
        true => (60..100).contains(&field.len()) && tokens(field).all(|run| run.len() < 80),
        false => field.len() == 81 && !matches!(tokens(field).count(), 0 | 9),
    };
    is_sized && field.contains(' ') && field.chars().all(|c| matches!(c, ' ' | '1'..='9'))
}

/// The grid in a slice of a line. HoDoKu writes `:technique:digits:grid:struck:`, with `+` before
/// a placed digit, and each struck candidate as digit, row and column.
fn parse(line: &Text, field: &str) -> Result<Item, Fault> {
    let (place, mut parts) = (line.place(field), line.all.trim_start().splitn(6, ':'));
    let is_hodoku = parts.next() == Some("") && parts.nth(2) == Some(field);
    let is_stray = |c| !(is_cell(c) || c == ' ' || (c == '+' && is_hodoku));
    if let (false, Ok(puzzle)) = (is_hodoku, Puzzle::from_ascii(field.as_bytes())) {
        return Ok(Item::Grid(puzzle));
    } else if is_rounded(field) {
        let cause = format!("a spreadsheet has rounded this puzzle to {field:.90}");
        return place.fail(cause + ": export it again from a column that is text");
    } else if matches!(field.len(), 162 | 165) && field.contains(is_letter) {
        return place.fail("SudokuWiki's packed candidates: export 81 characters instead");
    } else if let Some(stray) = field.matches(is_stray).next() {
        return Cell::new(stray, line.place(stray)).refuse("a digit or a blank");
    }
    let dotted = |byte: u8| if byte.is_ascii_digit() { byte } else { b'.' };
    let text = Vec::from_iter(field.bytes().filter(|&byte| byte != b'+').map(dotted));
    let mut masks = match Puzzle::from_ascii(&text) {
        Ok(puzzle) => *puzzle.candidates(),
        Err(PuzzleError::Value(at)) => {
            let cause = format!("this pencil mark must be {} or a blank", at % 9 + 1);
            return line.place(&field[at..]).fail(cause);
        }
        Err(error) => return place.fail(error.to_string()),
    };
    for struck in tokens(parts.next().filter(|_| is_hodoku).unwrap_or("")) {
        let numbers = Vec::from_iter(struck.bytes().map(|c| usize::from(c.wrapping_sub(b'1'))));
        let [digit @ ..9, row @ ..9, column @ ..9] = numbers[..] else {
            return Cell::new(struck, line.place(struck)).refuse("a struck digit, row and column");
        };
        masks[row * 9 + column] &= !(1 << digit);
    }
    Ok(Item::of_masks(&masks))
}

/// A line or a value without a grid, if it is an answer in words.
pub fn in_words(text: &str, place: Place) -> Option<Result<Item, Fault>> {
    let words = Vec::from_iter(tokens(text).filter(|token| is_word(token)).take(3));
    match &*words.join(" ").to_ascii_lowercase() {
        "none" | "no solution" | "infeasible" => Some(Ok(Item::Claim(Submission::NoCompletion))),
        // Skipped as a title, it would pair every later answer with the wrong puzzle.
        all if all == "error" || all.starts_with("stop") => Some(place.fail("this is no answer")),
        _ => None,
    }
}

/// The score among the numbers that no name rules out.
pub fn score(numbers: &[&str], place: Place) -> Option<Result<Item, Fault>> {
    let whole = number(numbers.first()?).filter(|&number| f64::from(number as i32) == number);
    Some(match (whole, numbers.len()) {
        (Some(score), 1) => Ok(Item::Claim(Submission::Score(score as i32))),
        _ => place.fail("expected one whole number as the score; give other numbers a name"),
    })
}
