//! What a line, or a bracketed part of one, looks like: a row of cells, a rule or a title.

use target_sudoku_core::Grid;

use super::cell::{Cell, MOST_CELLS, Value, number, tokens};
use super::cell::{is_cell, is_fragment, is_letter, is_spacing, is_word};
use super::item::Kind;
use super::scanner::Scanner;
use super::text::{Fault, Text};

pub enum Shape {
    Nothing,
    Rule,
    Title,
    /// A date, or under four values, as a count or a size such as `9 9`.
    Stray(Vec<Cell>),
    /// A row, or all the cells of a grid. Never empty.
    Cells(Vec<Cell>),
}

pub fn shape(line: &Text, part: &str, scanner: &mut Scanner) -> Result<Shape, Fault> {
    let cell = |text| Cell::new(text, line.place(text));
    let all: Vec<&str> = tokens(part).take(MOST_CELLS).collect();
    let (count, has_runs) = (all.len(), scanner.records.kind != Kind::Weights);
    let strokes = || part.matches(is_cell);
    let is_uniform = strokes().all(|c| all[0].starts_with(c)) && !part.contains(['+', '=', '~']);
    let may_be_blanks = has_runs && is_uniform && matches!(strokes().count(), 9 | 81);
    if is_frame(part) && may_be_blanks && all[0].len() == 81 {
        let cause = "ambiguous: a rule or a grid of blanks? Write blanks as `.`";
        return line.place(part).fail(cause);
    } else if is_frame(part) && !(may_be_blanks && (strokes().count() == 9 || count == 81)) {
        return Ok(Shape::Rule);
    } else if has_runs && count > 10 && are_triples(&all) {
        let cause = format!("ambiguous: {count} triples or {} cells?", 3 * count);
        return line.place(part).fail(cause + " Write `.` for each blank");
    } else if has_runs && let Some(cells) = spaced_frame(line, part) {
        return Ok(Shape::Cells(cells));
    }
    let words = all.iter().filter(|token| is_word(token)).count();
    let width = |runs: &[&str]| runs.iter().map(|run| run.chars().count()).sum::<usize>();
    let is_cut = |length| count * length == 81 && all.iter().all(|run| run.len() == length);
    // Nine cells that may each hold any digit are a row of candidates.
    let is_grid = has_runs && (is_cut(3) || is_cut(9) && all != ["123456789"; 9]);
    let is_boxes = has_runs && count == 3 && width(&all) == 9 && part.contains("||");
    let sheet = scanner.csv.fields(part, 7);
    let sheet = sheet.filter(|_| !is_grid && !is_boxes);
    let is_run = has_runs && words == 0 && sheet.is_none() && (is_grid || count <= 4);
    let cells: Vec<Cell> = match &sheet {
        Some((delimiter, fields)) => sheet_cells(fields, *delimiter).map(cell).collect(),
        None if all.is_empty() => return Ok(Shape::Nothing),
        None if is_run => {
            let has_label = all[0].starts_with(is_letter) && width(&all[1..]) == 9;
            let (label, runs) = all.split_at(usize::from(has_label));
            let digits = runs.iter().flat_map(|run| run.matches(|_| true));
            let texts = label.iter().copied().chain(digits);
            texts.take(MOST_CELLS).map(cell).collect()
        }
        None => all.iter().copied().map(cell).collect(),
    };
    let is_value = |cell: &&Cell| match cell.value {
        Value::Number(number) => !has_runs || words == 0 || number < 10.0,
        _ => !cell.is_text() && !cell.is_empty(),
    };
    let values = cells.iter().filter(is_value).count();
    let texts = cells.iter().filter(|cell| cell.is_text()).count();
    // Strokes around a word decorate a title: `- - - Easy - - -`.
    let is_banner = all.iter().filter(|token| is_frame(token)).count() + 1 >= values;
    let is_row = match sheet {
        _ if values >= 6 && values > 3 * words && !is_banner => true,
        Some(_) if texts == 1 && (words == 0 || cells.len() > 9 && cells[0].is_text()) => true,
        Some(_) => texts == 0 || values > texts,
        None => words == 0 && (values > 0 || all.iter().any(|run| run.chars().all(is_cell))),
    };
    let is_enough = !is_run || cells.len() > 5 || count == 4 || all.iter().any(|t| is_fragment(t));
    let is_first = scanner.records.last.is_none() && scanner.stack.rows.is_empty();
    let is_count = is_first && count == 1 && cells.len() < 9 && !part.starts_with('0');
    let is_heading = is_date(part, count) || (is_count && part.trim().parse::<u32>().is_ok());
    Ok(match is_row {
        false => Shape::Title,
        // The size of an array in MiniZinc.
        true if all == ["1..9"; 2] => Shape::Stray(cells),
        true if cells.len() < 4 || !is_enough || is_heading => Shape::Stray(cells),
        true => Shape::Cells(cells),
    })
}

/// The text of each cell in a row of a spreadsheet or of a Markdown table.
fn sheet_cells<'a>(fields: &[&'a str], delimiter: u8) -> impl Iterator<Item = &'a str> {
    let is_outside = |field: &str| delimiter == b'|' && matches!(field.trim(), "" | ".");
    let inner = match fields {
        [a, inner @ .., z] if inner.len() >= 9 && is_outside(a) && is_outside(z) => inner,
        _ => fields,
    };
    inner.iter().take(MOST_CELLS).flat_map(move |&field| {
        // Typed by hand, a line may mix tabs or bars with other spacing.
        let is_typed = b"\t|".contains(&delimiter) && !field.contains(',') && !is_word(field);
        let is_split = is_typed && tokens(field).nth(1).is_some();
        let whole = field.trim_matches(|c| is_spacing(c) && !matches!(c, '#' | '!'));
        let parts = tokens(field).filter(move |_| is_split);
        parts.chain((!is_split).then_some(whole))
    })
}

/// A row of three boxes between bars, in which only its place tells the column of a digit.
fn spaced_frame(line: &Text, part: &str) -> Option<Vec<Cell>> {
    let digits = part.matches(|c| matches!(c, '1'..='9')).count();
    let is_plain = part.chars().all(|c| matches!(c, ' ' | '|' | '1'..='9'));
    let boxes = match Vec::from_iter(part.splitn(6, '|'))[..] {
        [a, b, c] => [a, b, c],
        [_, a, b, c, _] if [a.len(), c.len()] == [b.len(); 2] => [a, b, c],
        _ => return None,
    };
    let (width, place) = (boxes[1].len(), line.place(part));
    let cells = Vec::from_iter((0..9).map(|column| {
        // The first box is measured from its bar, as the line may be indented.
        let (text, at) = (
            boxes[column / 3],
            width / 2 + column % 3 * ((width + 1) / 3),
        );
        let end = if column < 3 { text.len() } else { width };
        let at = (at + end).checked_sub(width + (width + 1) / 3);
        let found = at.and_then(|at| text.get(at..=at));
        Cell::new(found.unwrap_or(" "), place)
    }));
    let placed = cells.iter().filter(|cell| cell.marks() == 0).count();
    (is_plain && digits < 9 && digits == placed && width % 2 == 1 && width > 1).then_some(cells)
}

/// Whether a line is made of frame characters alone. Dots are corners only beside a stroke.
pub fn is_frame(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '*' | '_' | '+' | '=' | '~');
    (line.chars()).all(|c| is_stroke(c) || is_spacing(c) || c == '.') && line.contains(is_stroke)
}

/// Whether the tokens could be the row, column and digit of each clue, and are no solved grid.
fn are_triples(tokens: &[&str]) -> bool {
    let is_triple = |run: &&str| matches!(run.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'1'..=b'9']);
    let digits = || Vec::from_iter(tokens.concat().bytes().map(|digit| digit - b'0'));
    let is_solved = |digits: &[u8; 81]| Grid::from_digits(digits).is_ok();
    tokens.iter().all(is_triple) && !digits().as_array().is_some_and(is_solved)
}

fn is_date(line: &str, tokens: usize) -> bool {
    let parts = line.trim_matches(is_spacing).split(['-', '/', '.', ' ']);
    let digits = parts.take(3).map(|part| number(part).map(|_| part.len()));
    tokens < 7 && (digits.clone().eq([4, 2, 2].map(Some)) || digits.eq([2, 2, 4].map(Some)))
}
