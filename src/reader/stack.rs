//! Rows that wait for their neighbours, and which of them make which grid.
//!
//! The grids are placed so as to leave out the fewest rows. Where that can be done in two ways,
//! only the grids that both have are read. Each run of rows that is left out is one fault.

use super::cell::{Cell, EMPTY};
use super::record::Role;
use super::table::{self, Cells, Row};

/// The gaps that lines leave between two rows. They add up, but no grid spans a title.
pub const RULE_GAP: u8 = 1;
pub const BLANK_GAP: u8 = 2;
pub const TITLE_GAP: u8 = 16;

/// Rows held before they are read at the next end of a grid: 500 grids, in a few megabytes.
pub const MOST_ROWS: usize = 4500;

#[derive(Default)]
pub struct Stack {
    pub rows: Vec<Row>,
    /// What has come since the last row.
    gap: u8,
}

impl Stack {
    pub fn widen_gap(&mut self, by: u8) {
        self.gap = (self.gap + by).min(TITLE_GAP - 1).max(self.gap).max(by);
    }

    pub fn push(&mut self, cells: Vec<Cell>, role: Role) {
        let gap = std::mem::take(&mut self.gap);
        self.rows.push(Row { cells, role, gap });
    }

    /// Reads the grids. If more rows may come, it does so only at the end of one.
    pub fn release(&mut self, may_go_on: bool, mut emit: impl FnMut(Cells, Role)) {
        self.drop_rules();
        let (rows, count) = (&self.rows, self.rows.len());
        let grid = |at: usize| table::of_rows(&rows[at..at + 9]);
        let (mut starts, is_exact) = self.place(|_| true);
        let last = count.saturating_sub(9);
        let is_sure = || rows[last].is_sure() || (last < 2 && grid(last).is_ok());
        let is_over = starts.last() == Some(&last) && self.is_regular(last) && is_sure();
        let is_over = is_over && (is_exact || self.gaps(last).is_lt());
        if may_go_on && !is_over && count < MOST_ROWS + 32 {
            return;
        } else if !is_exact {
            // Only its borders or its clues can show a grid to be in step. Ten rows are one grid.
            let is_safe = |at| self.gaps(at).is_lt() || count > 10 && is_in_step(grid(at));
            starts = self.place(is_safe).0;
        }
        let mut done = 0;
        for at in starts {
            misfits(&rows[done..at], &mut emit);
            emit(grid(at), rows[at].role);
            done = at + 9;
        }
        if !may_go_on || count - done > 32 {
            misfits(&rows[done..], &mut emit);
            done = count;
        }
        self.rows.drain(..done);
    }

    /// A row of strokes or of nothing is a rule, unless the rows around write their blanks so.
    fn drop_rules(&mut self) {
        let is_rule = |(at, row): (usize, &Row)| {
            let (bare, end) = (row.bare_marks()?, self.rows.len().min(at + 13));
            let near = self.rows[at.saturating_sub(12)..end].iter();
            let sure = near.filter(|row| row.bare_marks().is_none());
            let (count, style) = sure.fold((0, 0), |(n, all), row| (n + 1, all | row.marks()));
            Some(bare & style == 0 && (style != 0 || count >= 9))
        };
        let rules = Vec::from_iter(self.rows.iter().enumerate().map(is_rule));
        let old = std::mem::take(self);
        for (row, is_rule) in old.rows.into_iter().zip(rules) {
            self.widen_gap(row.gap);
            match is_rule {
                Some(true) => self.widen_gap(RULE_GAP),
                _ => self.push(row.cells, row.role),
            }
        }
        self.widen_gap(old.gap);
    }

    /// The widest gap inside the nine rows from here, against the narrower of those around them.
    fn gaps(&self, at: usize) -> std::cmp::Ordering {
        let inner = self.rows[at + 1..at + 9].iter().map(|row| row.gap);
        let [before, after] = [at, at + 9].map(|at| self.rows.get(at).filter(|_| at > 0));
        let outer = before.into_iter().chain(after).map(|row| row.gap);
        inner.fold(0, u8::max).cmp(&outer.fold(TITLE_GAP, u8::min))
    }

    /// Whether the gaps are alike between all bands, and inside them.
    fn is_regular(&self, at: usize) -> bool {
        let gap = |row: usize| self.rows[at + row].gap;
        let are_bands = gap(3) == gap(6) || gap(3).max(gap(6)) == RULE_GAP;
        are_bands && [2, 4, 5, 7, 8].iter().all(|&row| gap(row) == gap(1))
    }

    /// Whether a grid could start here. One that lost a row does not borrow from the next.
    fn fits(&self, at: usize) -> bool {
        self.rows.get(at..at + 9).is_some_and(|rows| {
            let narrow = rows.iter().filter(|row| row.cells.len() < 7).count();
            let is_spaced = self.gaps(at).is_le() || self.is_regular(at) || self.rows.len() < 11;
            // In Markdown an empty row over a rule is the header.
            let is_header = rows[0].bare_marks() == Some(EMPTY) && rows[1].gap > rows[2].gap;
            rows[1..].iter().all(|row| row.gap < TITLE_GAP) && narrow < 5 && is_spaced && !is_header
        })
    }

    /// The first rows of the grids that are certain, and whether they hold every row that counts.
    fn place(&self, is_safe: impl Fn(usize) -> bool) -> (Vec<usize>, bool) {
        const LOST_ROW: usize = 1 << 16;
        let (rows, count) = (&self.rows, self.rows.len());
        let is_header = |at: usize| rows[at].is_labels() && (at == 0 || !rows[at - 1].is_labels());
        // From each row on, the least cost if it is left out and if it starts a grid.
        let mut costs = vec![(0, usize::MAX); count + 1];
        for at in (0..count).rev() {
            let least = |at: usize| costs[at].0.min(costs[at].1);
            let left_out = match rows[at].bare_marks() {
                Some(EMPTY) if count != 9 => least(at + 1),
                _ if is_header(at) => costs[at + 1].1.min(least(at + 1) + LOST_ROW),
                _ => least(at + 1) + LOST_ROW,
            };
            let started = (self.fits(at) && is_safe(at)).then(|| least(at + 9) + 1);
            costs[at] = (left_out, started.unwrap_or(usize::MAX));
        }
        let [mut early, late] = [usize::ge, usize::gt].map(|is_better| {
            let next = |from| (from..count).find(|&at| is_better(&costs[at].0, &costs[at].1));
            Vec::from_iter(std::iter::successors(next(0), |at| next(at + 9)))
        });
        early.retain(|at| late.binary_search(at).is_ok());
        (early, costs[0].0.min(costs[0].1) < LOST_ROW)
    }
}

/// Gives a fault for each run of rows that should be a grid and is not.
fn misfits(mut rows: &[Row], emit: &mut impl FnMut(Cells, Role)) {
    while !rows.is_empty() {
        let is_widest = |at: usize| rows[1..at].iter().all(|row| row.gap < rows[at].gap);
        let is_border = |at: usize| rows[at].gap > RULE_GAP && rows[at].cells.len() > 3;
        let mut ends = 6..rows.len().saturating_sub(3).min(12);
        let end = ends.find(|&at| is_border(at) && is_widest(at));
        let run = rows.split_off(..end.unwrap_or(rows.len())).unwrap_or(&[]);
        let is_heading = run.len() < 9 && !run.iter().any(Row::is_sure);
        if !is_heading && run.iter().any(|row| row.bare_marks().is_none()) {
            emit(table::misfit(run), run[0].role);
        }
    }
}

/// Whether no digit stands twice in a column or a box, as when rows of two grids are put together.
fn is_in_step(grid: Cells) -> bool {
    let Ok(cells) = grid else { return false };
    let meet = |a: usize, b: usize| a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let clash = |a: usize, b: usize| cells[a].marks() == 0 && cells[a].value == cells[b].value;
    !(0..81).any(|a| (0..a).any(|b| meet(a, b) && clash(a, b)))
}
