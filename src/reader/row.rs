//! What one line, or one bracketed list in it, looks like: a row, a whole grid, a rule or text.

use super::cell::{
    Cell, EMPTY, Marks, Value, is_cell, is_fragment, is_letter, is_padding, is_spacing, is_word,
    tokens,
};
use super::sheet::Splitter;
use super::span::Span;

/// Values that make a row when they stand alone. Fewer are a count, or a size such as `9 9`.
const FEWEST_ALONE: usize = 4;

/// Values that make a row when words stand among them, or cells when they are run together.
pub const FEWEST_MIXED: usize = 6;

/// A line with more cells is nearer to a whole grid than to a row.
const WIDEST_ROW: usize = 40;

/// Cells kept of one line, to bound memory: past any line that could be right.
pub const MOST_CELLS: usize = 1000;

/// How a file writes its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// Digits and blanks, which may be run together.
    Digits,
    /// Integers, always apart.
    Integers,
}

pub enum Shape {
    Nothing,
    Rule,
    Text,
    Row(Row),
    /// All the cells of a grid, if they number 81.
    Whole(Vec<Cell>),
}

/// What a line that looks like a row may be instead. Its neighbours decide.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    None,
    /// Blanks alone, written in these ways: perhaps a rule, or a spreadsheet's padding.
    Bare(Marks),
    /// 1 to 9 or 0 to 8: perhaps the labels of the columns.
    Labels,
    /// Perhaps a date, or the count of puzzles.
    Heading,
}

pub struct Row {
    /// Never empty.
    pub cells: Vec<Cell>,
    pub doubt: Doubt,
    pub delimiter: Option<u8>,
    /// How much stands between this row and the one before.
    pub gap: u8,
}

impl Shape {
    pub fn of(line: Span, notation: Notation, splitter: &mut Splitter) -> Self {
        let tokens: Vec<Span> = tokens(line).take(MOST_CELLS).collect();
        let is_frame = is_frame(line.text);
        if is_frame && (notation == Notation::Integers || !could_be_blanks(line.text)) {
            return Self::Rule;
        }
        let shape = match splitter.fields(line) {
            Some((delimiter, fields)) if !is_run_together(&tokens, notation) => {
                Self::of_fields(fields, delimiter, &tokens, notation)
            }
            _ if tokens.is_empty() => Self::Nothing,
            _ => Self::of_tokens(&tokens, notation),
        };
        match shape {
            Self::Row(row) if is_frame => Self::Row(Row {
                doubt: Doubt::Bare(row.marks()),
                ..row
            }),
            Self::Row(row) if is_date(line) => Self::Row(Row {
                doubt: Doubt::Heading,
                ..row
            }),
            shape => shape,
        }
    }

    /// Cells that are known to belong together.
    pub fn of_cells(mut cells: Vec<Cell>, delimiter: Option<u8>) -> Self {
        if cells.len() < FEWEST_ALONE {
            return Self::Text;
        }
        // The first cell of a wide row may be its label.
        let has_label = cells.len() > 9 && cells[0].is_text();
        let is_bare = cells[usize::from(has_label)..].iter().all(Cell::is_empty);
        let doubt = match cells.len() {
            81 if !has_label => return Self::Whole(cells),
            _ if is_bare => Doubt::Bare(EMPTY),
            width if width > WIDEST_ROW => return Self::Whole(cells),
            _ if are_column_labels(&cells) => Doubt::Labels,
            _ => Doubt::None,
        };
        cells.truncate(WIDEST_ROW);
        cells.shrink_to_fit();
        Self::Row(Row {
            cells,
            doubt,
            delimiter,
            gap: 0,
        })
    }

    fn of_fields<'a>(
        fields: impl Iterator<Item = Span<'a>>,
        delimiter: u8,
        tokens: &[Span],
        notation: Notation,
    ) -> Self {
        let mut cells = Vec::new();
        for field in fields.take(MOST_CELLS).map(|field| field.trim(is_padding)) {
            let parts = || super::cell::tokens(field).take(MOST_CELLS);
            // Typed by hand, a line may mix tabs with other spacing.
            if delimiter == b'\t'
                && !field.text.contains(',')
                && parts().count() > 1
                && !is_word(field.text)
            {
                cells.extend(
                    parts()
                        .take(MOST_CELLS.saturating_sub(cells.len()))
                        .map(Cell::new),
                );
            } else {
                cells.push(Cell::new(field));
            }
        }
        let texts = cells.iter().filter(|cell| cell.is_text()).count();
        let values = cells.iter().filter(|cell| is_value(cell, notation)).count();
        let is_label = cells.len() > 9 && cells[0].is_text();
        let is_slip = !tokens.iter().any(|token| is_word(token.text));
        if texts == 0
            || values > texts
            || (texts == 1 && (is_label || is_slip))
            || outnumber_words(tokens, notation)
        {
            Self::of_cells(cells, Some(delimiter))
        } else {
            Self::Text
        }
    }

    fn of_tokens(tokens: &[Span], notation: Notation) -> Self {
        let has_word = tokens.iter().any(|token| is_word(token.text));
        if notation == Notation::Digits
            && !has_word
            && (tokens.len() <= FEWEST_ALONE || is_run_together(tokens, notation))
        {
            let is_label = tokens.len() > 1
                && tokens[0].text.starts_with(is_letter)
                && width(&tokens[1..]) == 9;
            let (label, runs) = tokens.split_at(usize::from(is_label));
            let characters = runs
                .iter()
                .flat_map(|run| run.characters())
                .take(MOST_CELLS);
            let cells: Vec<Cell> = label
                .iter()
                .copied()
                .chain(characters)
                .map(Cell::new)
                .collect();
            let is_enough =
                cells.len() >= FEWEST_MIXED || runs.iter().any(|run| is_fragment(run.text));
            if is_enough && cells.iter().any(|cell| !cell.is_text()) {
                return Self::of_cells(cells, None);
            }
        }
        let cells: Vec<Cell> = tokens.iter().copied().map(Cell::new).collect();
        let is_row = match has_word {
            true => outnumber_words(tokens, notation),
            false => {
                tokens.iter().any(|token| token.text.chars().all(is_cell))
                    || !cells.iter().all(Cell::is_text)
            }
        };
        if is_row {
            Self::of_cells(cells, None)
        } else {
            Self::Text
        }
    }
}

impl Row {
    pub fn has_label(&self) -> bool {
        self.cells.len() > 9 && !self.cells[0].is_empty()
    }

    /// The ways in which this row writes blanks.
    pub fn marks(&self) -> Marks {
        self.cells
            .iter()
            .fold(0, |marks, cell| marks | cell.marks())
    }
}

/// Whether a line has words and too few values to be a row.
pub fn is_title(line: Span, notation: Notation) -> bool {
    let values = || tokens(line).filter(|&token| is_value(&Cell::new(token), notation));
    let has_rows_in_quotes = || {
        line.text
            .split(['"', '\''])
            .any(|run| run.len() == 9 && run.chars().all(is_cell))
    };
    tokens(line).any(|token| is_word(token.text))
        && values().nth(FEWEST_MIXED - 1).is_none()
        && !has_rows_in_quotes()
}

/// Whether a line is made of frame characters alone. Dots are corners only beside a stroke.
pub fn is_frame(line: &str) -> bool {
    line.chars()
        .all(|c| is_stroke(c) || is_spacing(c) || c == '.')
        && line.contains(is_stroke)
}

fn is_stroke(c: char) -> bool {
    matches!(
        c,
        '-' | '*' | '_' | '+' | '=' | '~' | '–' | '—' | '─' | '━' | '═'
    )
}

/// Whether a line of frame characters also reads as a row, or a grid, of blanks.
fn could_be_blanks(frame: &str) -> bool {
    !frame.contains(|c| is_stroke(c) && !is_cell(c))
        && matches!(frame.matches(is_cell).count(), 9 | 81)
}

fn is_value(cell: &Cell, notation: Notation) -> bool {
    match cell.value {
        Value::Number(number) => notation == Notation::Integers || (0..=9).contains(&number),
        Value::Blank(marks) => marks != EMPTY,
        Value::Text(_) => false,
    }
}

fn outnumber_words(tokens: &[Span], notation: Notation) -> bool {
    let values = tokens
        .iter()
        .filter(|&&token| is_value(&Cell::new(token), notation))
        .count();
    let words = tokens.iter().filter(|token| is_word(token.text)).count();
    // Strokes around a word decorate a title: `- - - Easy - - -`.
    let is_decoration = |token: &Span| token.text.chars().all(is_stroke);
    let is_banner = tokens.iter().filter(|token| is_decoration(token)).count() + 1 >= values;
    values >= FEWEST_MIXED && values > 3 * words && !is_banner
}

fn width(tokens: &[Span]) -> usize {
    tokens.iter().map(|token| token.text.chars().count()).sum()
}

/// Whether the tokens are the rows of a grid, or the thirds of its rows, on one line.
fn is_run_together(tokens: &[Span], notation: Notation) -> bool {
    let all_have = |length| {
        tokens.len() * length == 81 && tokens.iter().all(|token| token.text.len() == length)
    };
    notation == Notation::Digits && (all_have(9) || all_have(3))
}

fn are_column_labels(cells: &[Cell]) -> bool {
    let written = || cells.iter().rev().filter(|cell| !cell.is_empty());
    let count_down = |last: i16| {
        written()
            .zip((last - 8..=last).rev())
            .all(|(cell, n)| cell.value == Value::Number(n))
    };
    (count_down(9) || count_down(8)) && matches!(written().count(), 9 | 10)
}

fn is_date(line: Span) -> bool {
    let parts = line.trim(is_spacing).text.split(['-', '/', '.']);
    let digits = parts.map(|part| {
        part.bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some(part.len())
    });
    [[4, 2, 2], [2, 2, 4]]
        .iter()
        .any(|lengths| digits.clone().eq(lengths.map(Some)))
}
