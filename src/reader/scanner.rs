//! Lines to records: comments, lists in brackets, and rows on their way to a grid.

use super::block::{Found, TEXT_GAP};
use super::cell::{Cell, is_bracket, is_padding, is_space, is_spacing, is_word};
use super::record::Record;
use super::row::{Doubt, FEWEST_MIXED, MOST_CELLS, Notation, Shape, is_frame, is_title};
use super::sheet::Splitter;
use super::span::{Fault, Span};
use super::stack::{BLANK_GAP, RULE_GAP, Stack};
use super::table;

/// What spreadsheets export for a formula that failed.
const SHEET_ERRORS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];

pub struct Scanner<T> {
    pub stack: Stack,
    splitter: Splitter,
    /// Inside a bracket: the values that have come one to a line.
    list: Option<Vec<Cell>>,
    /// Whether a row or a record has come, after which a number is not the count.
    pub has_begun: bool,
    /// What has been read and not yet taken.
    pub records: Vec<Result<T, Fault>>,
}

impl<T: Record> Scanner<T> {
    pub fn new() -> Self {
        Self {
            stack: Stack::new(T::NOTATION),
            splitter: Splitter::default(),
            list: None,
            has_begun: false,
            records: Vec::new(),
        }
    }

    pub fn line(&mut self, line: Span) {
        if is_comment(line.text) {
            return self.stack.widen_gap(BLANK_GAP);
        }
        let is_frame = is_frame(line.text);
        if !is_frame && let Some(record) = T::from_line(line) {
            return self.record(record);
        }
        let line = without_comment(line);
        if !line.text.contains(is_bracket) {
            return match self.piece(line) {
                Shape::Nothing if self.list.is_some() => {}
                Shape::Nothing => self.stack.widen_gap(BLANK_GAP),
                Shape::Whole(_) if is_frame => self.record(Err(line.place.fault(
                    "ambiguous: this line could be a rule or a grid of blanks; write blanks as `.`",
                ))),
                shape => self.take(shape),
            };
        }
        if is_title(line, T::NOTATION) {
            self.take(Shape::Text);
            self.list = line
                .text
                .trim_end()
                .ends_with(['[', '{', '('])
                .then(Vec::new);
            return;
        }
        for (piece, bracket) in line.split(is_bracket) {
            let shape = self.piece(piece);
            self.take(shape);
            if let Some(bracket) = bracket {
                self.take_list();
                self.list = matches!(bracket, '[' | '{' | '(').then(Vec::new);
                if self.list.is_none() {
                    self.stack.widen_gap(RULE_GAP);
                }
            }
        }
    }

    /// The writer has stopped, and may be waiting for its answers.
    pub fn pause(&mut self) {
        self.stack.pause(keep_in(&mut self.records));
    }

    /// No later line belongs with the earlier ones.
    pub fn end(&mut self) {
        self.take_list();
        self.list = None;
        self.stack.end(keep_in(&mut self.records));
    }

    /// Whether a record on the next line would be the next to be taken.
    pub fn is_idle(&self) -> bool {
        self.stack.is_empty() && self.list.is_none()
    }

    fn record(&mut self, record: Result<T, Fault>) {
        self.end();
        self.has_begun = true;
        self.records.push(record);
    }

    /// The shape of text without brackets. A lone value in a list is put aside for the rest.
    fn piece(&mut self, mut piece: Span) -> Shape {
        if let Some(list) = &mut self.list {
            piece = piece.trim(is_space);
            piece.text = piece.text.strip_suffix(',').unwrap_or(piece.text);
            let value = piece.trim(is_padding);
            let is_lone = !value.text.contains(|c| is_spacing(c) && c != '/');
            let is_run = T::NOTATION == Notation::Digits
                && value.text.len() >= FEWEST_MIXED
                && !is_word(value.text);
            if is_lone && !is_run && !piece.text.is_empty() {
                list.extend((list.len() < MOST_CELLS).then(|| Cell::new(value)));
                return Shape::Nothing;
            }
        }
        let mut shape = Shape::of(piece, T::NOTATION, &mut self.splitter);
        if let Shape::Row(row) = &mut shape
            && !self.has_begun
            && row.delimiter.is_none()
            && is_count(piece)
        {
            row.doubt = Doubt::Heading;
        }
        shape
    }

    fn take_list(&mut self) {
        if let Some(list) = self.list.as_mut().filter(|list| !list.is_empty()) {
            let shape = Shape::of_cells(std::mem::take(list), None);
            self.take(shape);
        }
    }

    fn take(&mut self, shape: Shape) {
        if !matches!(shape, Shape::Nothing) {
            self.take_list();
        }
        match shape {
            Shape::Nothing => {}
            Shape::Rule => self.stack.widen_gap(RULE_GAP),
            Shape::Text => {
                self.list = None;
                self.stack.widen_gap(TEXT_GAP);
            }
            Shape::Row(row) => {
                self.has_begun = true;
                self.stack.push(row, keep_in(&mut self.records));
            }
            Shape::Whole(cells) => {
                self.record(table::of_line(&cells).and_then(|cells| T::from_cells(&cells)))
            }
        }
    }
}

fn keep_in<T: Record>(records: &mut Vec<Result<T, Fault>>) -> impl FnMut(Found) {
    |found| records.push(found.and_then(|cells| T::from_cells(&cells)))
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    let is_failed_formula = || SHEET_ERRORS.iter().any(|error| line.starts_with(error));
    line.starts_with("//") || (line.starts_with('#') && !is_failed_formula())
}

/// A line up to a comment as C or Python would write it. `#REF!` in a cell is not one.
fn without_comment(line: Span) -> Span {
    let after_space = |at: &usize| {
        line.text[..*at]
            .chars()
            .next_back()
            .is_none_or(|c| is_space(c) || c == ',')
    };
    let starts = line
        .text
        .match_indices(['#', '/'])
        .map(|(at, _)| at)
        .filter(after_space);
    let mut comments = starts.filter(|&at| {
        ["# ", "//", "/* "]
            .iter()
            .any(|mark| line.text[at..].starts_with(mark))
    });
    comments.next().map_or(line, |at| line.split_at(at).0)
}

/// A number too short to be a row.
fn is_count(line: Span) -> bool {
    let digits = line.trim(is_padding).text;
    digits.len() < 9 && !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
}
