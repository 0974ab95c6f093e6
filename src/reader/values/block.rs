//! Rows to tables. Rows wait until their run ends, as only their count tells a header of numbers
//! from a row, and shows that none is missing.

use super::row::{Header, Row, counts_up};
use super::{Table, counts};
use crate::reader::text::{Fault, Place};

/// A row with more numbers is nearer to a whole table than to a cell.
const WIDEST_CELL: usize = 40;

/// A longer run is taken 81 rows at a time, to bound memory.
const MOST_ROWS: usize = 81 * 82 * 4;

const MAY_BE_HEADER: &str = "ambiguous: a header or the start of a table? Drop it, or use names";

pub struct Block<T> {
    pub tables: Vec<Result<T, Fault>>,
    rows: Vec<Row>,
    /// How many of them came before the last blank line.
    before_gap: usize,
    header: Header,
    /// A first whole table that counts up. If others follow, it may be their header.
    held: Option<Row>,
    is_first: bool,
}

impl<T: Table> Block<T> {
    pub fn new() -> Self {
        Self {
            tables: Vec::new(),
            rows: Vec::new(),
            before_gap: 0,
            header: Header::default(),
            held: None,
            is_first: true,
        }
    }

    pub fn add(&mut self, row: Row) {
        if let Some(held) = self.held.take() {
            self.tables.push(held.place.fail(MAY_BE_HEADER));
        }
        let is_first = std::mem::take(&mut self.is_first);
        if row.numbers.len() <= WIDEST_CELL {
            self.rows.push(row);
            if self.rows.len() > MOST_ROWS {
                self.overflow();
            }
        } else if is_first && row.numbers[0] == 0.0 && row.counts_up() {
            self.held = Some(row);
        } else {
            self.end();
            self.tables.push(whole(&row, self.header.labels));
        }
    }

    pub fn title(&mut self, header: Header) {
        self.end();
        self.header = header;
    }

    pub fn refuse(&mut self, place: Place, cause: String) {
        self.end();
        self.tables.push(place.fail(cause));
    }

    /// A blank line ends a table that is whole, and may stand inside one. A table that lost a row
    /// does not borrow one from beyond it.
    pub fn gap(&mut self) {
        if self.before_gap > 0 && self.rows.len() > 82 {
            self.release(self.before_gap);
        }
        if self.rows.len() > 81 || self.rows.len() == 81 && !self.is_header_and_80() {
            self.release(self.rows.len());
        }
        self.before_gap = self.rows.len();
    }

    /// The writer may be waiting for an answer.
    pub fn pause(&mut self) {
        if self.rows.len().is_multiple_of(81)
            && self.before_gap.is_multiple_of(9)
            && !self.rows.first().is_none_or(Row::counts_up)
        {
            self.release(self.rows.len());
        }
    }

    /// No later row belongs with the earlier ones.
    pub fn end(&mut self) {
        self.gap();
        self.release(self.rows.len());
    }

    pub fn finish(&mut self) {
        self.end();
        self.tables
            .extend(self.held.take().map(|row| whole(&row, 0)));
    }

    /// Whether rows that are spaced out may yet turn out to have a header.
    fn is_header_and_80(&self) -> bool {
        self.before_gap > 0 && self.rows[0].counts_up()
    }

    fn overflow(&mut self) {
        if self.rows[0].counts_up() && !self.rows[82].counts_up() {
            self.header.fault = Some(Fault(self.rows[0].place, MAY_BE_HEADER.into()));
        }
        let has_headers = self.rows.iter().step_by(82).all(Row::counts_up);
        for _ in 0..81 {
            self.release(81 + usize::from(has_headers));
        }
    }

    /// Makes tables, or one fault, of the first rows.
    fn release(&mut self, count: usize) {
        let rows = Vec::from_iter(self.rows.drain(..count));
        self.before_gap = 0;
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return;
        };
        let are_headers = |step| rows.iter().step_by(step).all(Row::counts_up);
        let (rows, length) = match count % 81 {
            0 => (&rows[..], 81),
            _ if count.is_multiple_of(82) && are_headers(82) => (&rows[..], 82),
            1 if count > 1 && first.counts_up() => (&rows[1..], 81),
            _ => {
                let (last, row) = (last.place.0, counts::<T>(1));
                let cause = format!("expected 81 rows of {row}, found {count} up to line {last}");
                return self.tables.push(first.place.fail(cause));
            }
        };
        let has_blank =
            self.header.has_blank || !count.is_multiple_of(81) && first.numbers.len() == 10;
        for rows in rows.chunks(length) {
            let fault = self.header.fault.clone();
            self.tables
                .push(fault.map_or_else(|| stacked(&rows[length - 81..], has_blank), Err));
        }
    }
}

/// A table in one row, after so many labels.
fn whole<T: Table>(row: &Row, labels: usize) -> Result<T, Fault> {
    row.fault.clone().map_or(Ok(()), Err)?;
    let fits = |count: &usize| T::WIDTHS.iter().any(|width| 81 * width == *count);
    let (found, expected) = (row.numbers.len(), || counts::<T>(81));
    let Some(count) = [found, found.saturating_sub(labels)].into_iter().find(fits) else {
        let more = if found < crate::reader::cell::MOST_CELLS {
            ""
        } else {
            " or more"
        };
        let cause = format!(
            "expected {} numbers in this row, found {found}{more}",
            expected()
        );
        return row.place.fail(cause);
    };
    T::of_numbers(&row.numbers[found - count..]).or_else(|(_, cause)| row.place.fail(cause))
}

/// A table in 81 rows, which may start with the number of their cell, or its row and column.
fn stacked<T: Table>(rows: &[Row], has_blank: bool) -> Result<T, Fault> {
    rows.iter()
        .find_map(|row| row.fault.clone())
        .map_or(Ok(()), Err)?;
    let width = rows[0].numbers.len();
    if let Some(row) = rows.iter().find(|row| row.numbers.len() != width) {
        let (found, first) = (row.numbers.len(), rows[0].place.0);
        return row.place.fail(format!(
            "this row has {found} numbers, and line {first} has {width}"
        ));
    }
    let column = |at: usize| rows.iter().map(move |row| row.numbers[at]);
    let is_index = || column(0).zip(column(0).skip(1)).all(|(a, b)| a + 1.0 == b);
    let cells = || {
        column(0)
            .zip(column(1))
            .map(|(row, column)| 9.0 * (row - rows[0].numbers[0]) + column)
    };
    let labels = match width {
        11.. if counts_up(cells()) => 2,
        10.. if is_index() => 1,
        _ => 0,
    };
    let is_late = |pair: &&[Row; 2]| pair[1].label.is_some_and(|it| Some(it) < pair[0].label);
    if let Some([_, row]) = rows.array_windows().find(is_late) {
        return row
            .place
            .fail("by its label this row is out of place: use reading order");
    } else if width == 9 && has_blank {
        return rows[0]
            .place
            .fail("the header names 10 classes, but this row has 9 numbers");
    } else if !T::WIDTHS.contains(&(width - labels)) {
        let cause = format!(
            "expected {} numbers in a row, found {width}",
            counts::<T>(1)
        );
        return rows[0].place.fail(cause);
    }
    let numbers = Vec::from_iter(rows.iter().flat_map(|row| &row.numbers[labels..]).copied());
    T::of_numbers(&numbers).or_else(|(cell, cause)| rows[cell].place.fail(cause))
}
