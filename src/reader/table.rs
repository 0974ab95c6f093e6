//! Nine rows, or one long line, to 81 cells: without labels and empty margins.

use super::cell::{Cell, Value};
use super::row::{MOST_CELLS, Row};
use super::span::Fault;

/// The 81 cells of nine rows.
pub fn of_rows<'a>(rows: &[&'a Row]) -> Result<Vec<&'a Cell>, Fault> {
    let fault = match first_column(rows) {
        Ok(first) => {
            return Ok(rows
                .iter()
                .flat_map(|row| &row.cells[first..first + 9])
                .collect());
        }
        Err(fault) => fault,
    };
    // Where every row has its nine values, extra tabs are only spacing.
    let written = |row: &&'a Row| {
        let is_tabbed = row.delimiter == Some(b'\t');
        row.cells
            .iter()
            .filter(move |cell| !(is_tabbed && cell.is_empty()))
    };
    match rows.iter().all(|row| written(row).count() == 9) {
        true => Ok(rows.iter().flat_map(written).collect()),
        false => Err(fault),
    }
}

/// The 81 cells of one line, which may have words before and after them.
pub fn of_line(line: &[Cell]) -> Result<Vec<&Cell>, Fault> {
    let is_margin = |cell: &Cell| cell.is_text() || cell.is_empty();
    let start = line.iter().take_while(|cell| cell.is_text()).count();
    let end = line
        .iter()
        .rposition(|cell| !is_margin(cell))
        .map_or(start, |last| last + 1);
    let written: Vec<&Cell> = line[start..end]
        .iter()
        .filter(|cell| !cell.is_empty())
        .collect();
    match line.len() {
        81 => Ok(line.iter().collect()),
        _ if written.len() == 81 => Ok(written),
        count if count - start == 81 => Ok(line[start..].iter().collect()),
        MOST_CELLS.. => Err(line[0]
            .place
            .fault("expected 81 cells on this line, found far more")),
        count => Err(line[0]
            .place
            .fault(format!("expected 81 cells on this line, found {count}"))),
    }
}

/// The fault of the first row that is not as wide as the rows of a grid are.
pub fn check_widths(rows: &[&Row]) -> Result<(), Fault> {
    let rows_as_wide = |width: usize| {
        rows.iter()
            .take(9)
            .filter(|row| row.cells.len() == width)
            .count()
    };
    let usual = rows
        .iter()
        .take(9)
        .map(|row| row.cells.len())
        .max_by_key(|&width| rows_as_wide(width));
    let has_margins = rows.iter().take(9).any(|row| row.delimiter.is_some());
    let expected = usual
        .filter(|&width| width == 10 || (width > 10 && has_margins))
        .unwrap_or(9);
    match rows.iter().find(|row| row.cells.len() != expected) {
        Some(row) => Err(wrong_width(row, expected)),
        None => Ok(()),
    }
}

fn wrong_width(row: &Row, expected: usize) -> Fault {
    let found = row.cells.len();
    let place = row.cells[expected.min(found - 1)].place;
    place.fault(format!(
        "expected {expected} cells in this row, found {found}"
    ))
}

/// Where the nine columns of the grid start.
fn first_column(rows: &[&Row]) -> Result<usize, Fault> {
    check_widths(rows)?;
    let width = rows[0].cells.len();
    let column = |index: usize| rows.iter().map(move |row| &row.cells[index]);
    let is_empty = |index: &usize| column(*index).all(Cell::is_empty);
    let left = (0..width).take_while(is_empty).count();
    let end = width - (0..width).rev().take_while(is_empty).count();
    let counts_from = |first: i16| {
        column(left)
            .zip(first..)
            .all(|(cell, n)| cell.value == Value::Number(n))
    };
    let has_labels =
        left + 9 < width && (column(left).all(Cell::is_text) || counts_from(0) || counts_from(1));
    let (earliest, latest) = match has_labels {
        true => (end.saturating_sub(9).max(left + 1), left + 1),
        false => (end.saturating_sub(9), left.min(width - 9)),
    };
    match earliest.cmp(&latest) {
        std::cmp::Ordering::Equal => Ok(earliest),
        std::cmp::Ordering::Greater => Err(wrong_width(rows[0], 9)),
        std::cmp::Ordering::Less => Err(rows[0].cells[0].place.fault(
            "ambiguous: the empty columns at either side could be blanks or a margin; write blanks as 0",
        )),
    }
}
