//! Nine rows, or one long list, to 81 cells: without labels and empty margins.

use super::cell::{Cell, EMPTY, MOST_CELLS, Marks, RULE_MARKS, SPACE, Value};
use super::record::Role;
use super::text::Fault;

/// The 81 cells of a grid, or why there are none.
pub type Cells<'a> = Result<Vec<&'a Cell>, Fault>;

pub struct Row {
    /// Never empty.
    pub cells: Vec<Cell>,
    pub role: Role,
    /// How much stands between this row and the one before.
    pub gap: u8,
}

impl Row {
    pub fn marks(&self) -> Marks {
        self.cells.iter().fold(0, |all, cell| all | cell.marks())
    }

    /// Its blank, if it has nothing else and so may be a rule or a spreadsheet's padding.
    pub fn bare_marks(&self) -> Option<Marks> {
        let has_label = self.cells.len() > 9 && self.cells[0].is_text();
        let mut all = self.cells[usize::from(has_label)..].iter().map(Cell::marks);
        let first = all.next().filter(|marks| marks & RULE_MARKS != 0);
        first.filter(|&first| all.all(|marks| marks == first))
    }

    /// Whether it counts from 0 or 1, and so may be the labels of the columns.
    pub fn is_labels(&self) -> bool {
        let first = self.cells.iter().take_while(|cell| cell.is_text()).count();
        counts_up(self.cells[first..].iter().filter(|cell| !cell.is_empty()))
    }

    pub fn is_sure(&self) -> bool {
        self.bare_marks() != Some(EMPTY) && !self.is_labels()
    }
}

fn counts_up<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> bool {
    let is = |(cell, n): (&Cell, i32)| cell.value == Value::Number(n.into());
    (0..2).any(|first| cells.clone().zip(first..).all(is)) && cells.count() >= 9
}

pub fn of_rows(rows: &[Row]) -> Cells<'_> {
    let marks = rows.iter().fold(0, |marks, row| marks | row.marks());
    let is_odd = |row: &&Row| row.marks() == SPACE && marks != SPACE;
    if let Some(row) = rows.iter().find(is_odd) {
        let cause = "this row lacks a cell: write its blanks as in the others";
        return row.cells[0].place.fail(cause);
    }
    // Where every row has its nine values, extra delimiters are only spacing.
    let is_written = |cell: &&Cell| !cell.is_empty();
    let has_nine = |row: &Row| row.cells.iter().filter(is_written).count() == 9;
    let has_blank = |row: &Row| row.cells[1..].iter().any(|cell| cell.marks() > EMPTY);
    let first = first_column(rows);
    if rows.iter().all(has_nine) && (first.is_err() || rows.iter().any(has_blank)) {
        let all = rows.iter().flat_map(|row| &row.cells);
        return Ok(all.filter(is_written).collect());
    }
    first.map(|at| rows.iter().flat_map(|row| &row.cells[at..at + 9]).collect())
}

/// The list may have words before and after its cells.
pub fn of_list(list: &[Cell]) -> Cells<'_> {
    let start = list.iter().take_while(|cell| cell.is_text()).count();
    let mut written = Vec::from_iter(list[start..].iter().filter(|cell| !cell.is_empty()));
    while written.pop_if(|cell| cell.is_text()).is_some() {}
    let found = match list.len() {
        81 => return Ok(list.iter().collect()),
        _ if written.len() == 81 => return Ok(written),
        count if count - start == 81 => return Ok(list[start..].iter().collect()),
        MOST_CELLS.. => "far more".into(),
        count => count.to_string(),
    };
    let cause = format!("expected 81 cells in this list, found {found}");
    list[0].place.fail(cause)
}

/// Why rows that should be one grid are not.
pub fn misfit(rows: &[Row]) -> Cells<'_> {
    let (count, last) = (rows.len(), rows[rows.len() - 1].cells[0].place.0);
    let cause = match count >= 9 && rows.iter().any(|row| row.bare_marks().is_some()) {
        true => "ambiguous: which lines are rows of blanks? Write blanks as `.` or 0".into(),
        false => format!("expected 9 rows together, found {count} from here to line {last}"),
    };
    check_widths(rows, usual_width(rows)).and(rows[0].cells[0].place.fail(cause))
}

/// Nine, or what most rows have if they may have a label or a margin.
fn usual_width(rows: &[Row]) -> usize {
    let widths = || rows.iter().take(9).map(|row| row.cells.len());
    match widths().max_by_key(|&width| widths().filter(|&other| other == width).count()) {
        Some(width @ 10..) if width == 10 || rows[0].marks() & EMPTY != 0 => width,
        _ => 9,
    }
}

fn check_widths(rows: &[Row], expected: usize) -> Result<(), Fault> {
    let Some(row) = rows.iter().find(|row| row.cells.len() != expected) else {
        return Ok(());
    };
    let found = row.cells.len();
    let way = match (found, row.marks()) {
        (_, EMPTY) => "; empty fields and holes in an array are cells, so write blanks as 0",
        (..4, _) | (..9, 0) => "; write out each row, not YAML, triples or spaces for blanks",
        _ => "",
    };
    let cause = format!("expected {expected} cells in this row, found {found}{way}");
    row.cells[expected.min(found - 1)].place.fail(cause)
}

/// Where the nine columns of the grid start.
fn first_column(rows: &[Row]) -> Result<usize, Fault> {
    let width = usual_width(rows);
    check_widths(rows, width)?;
    let column = |index: usize| rows.iter().map(move |row| &row.cells[index]);
    let is_empty = |index: &usize| column(*index).all(Cell::is_empty);
    let left = (0..width).take_while(is_empty).count();
    let end = width - (0..width).rev().take_while(is_empty).count();
    let is_labels = || column(left).all(Cell::is_text) || counts_up(column(left));
    let (earliest, latest) = match left + 9 < width && is_labels() {
        true => (end.saturating_sub(9).max(left + 1), left + 1),
        false => (end.saturating_sub(9), left.min(width - 9)),
    };
    let cause = "ambiguous: are the empty columns blanks or a margin? Write blanks as 0";
    match latest.checked_sub(earliest) {
        Some(0) => Ok(earliest),
        Some(_) => rows[0].cells[0].place.fail(cause),
        None => check_widths(rows, 9).map(|()| 0),
    }
}
