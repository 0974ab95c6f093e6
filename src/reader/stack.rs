//! Rows that wait for their neighbours, and the gaps that divide them into blocks.
//!
//! A rule, a blank line or a bracket may stand between two grids or inside one. Rows are divided
//! at their widest gaps first, so a grid that lost a row does not borrow one from the next.

use super::block::{Block, Found, TEXT_GAP, style};
use super::row::{Doubt, Notation, Row};

/// The gap that a rule or a closing bracket leaves.
pub const RULE_GAP: u8 = 1;

/// The gap that a blank line or a comment leaves.
pub const BLANK_GAP: u8 = 2;

/// Rows held before the oldest are read as they stand: 500 grids, in a few megabytes.
const MOST_ROWS: usize = 4500;

/// More lines than one grid has, with all the rules and padding that look like rows.
const GRID_LINES: usize = 32;

/// Rows that are nearer to one grid than to two.
const UNDER_TWO_GRIDS: usize = 14;

pub struct Stack {
    rows: Vec<Row>,
    /// What has come since the last row.
    gap: u8,
    notation: Notation,
}

impl Stack {
    pub fn new(notation: Notation) -> Self {
        Self {
            rows: Vec::new(),
            gap: 0,
            notation,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn widen_gap(&mut self, by: u8) {
        if self.gap < TEXT_GAP {
            self.gap = if by == TEXT_GAP {
                by
            } else {
                (self.gap + by).min(TEXT_GAP - 1)
            };
        }
    }

    pub fn push(&mut self, mut row: Row, emit: impl FnMut(Found)) {
        if let Doubt::Bare(marks) = row.doubt {
            let style = style(self.rows.iter().rev().take(9));
            if style != 0 && marks & !style != 0 {
                self.widen_gap(RULE_GAP);
            }
        }
        // Over labelled rows, only the column labels lack a label.
        let heads_it =
            |above: &mut Row| above.doubt == Doubt::Labels && !above.has_label() && row.has_label();
        if let Some(labels) = self.rows.pop_if(heads_it) {
            self.gap = self.gap.max(labels.gap).max(BLANK_GAP);
        }
        row.gap = std::mem::take(&mut self.gap);
        self.rows.push(row);
        match self.rows.len() {
            ..MOST_ROWS => {}
            held if held < MOST_ROWS + GRID_LINES => {
                self.release(|last, is_alone| is_alone && last.is_whole(), emit)
            }
            _ => self.end(emit),
        }
    }

    /// The writer has stopped, and may be waiting for its answers.
    pub fn pause(&mut self, emit: impl FnMut(Found)) {
        self.release(
            |last, is_alone| last.is_finished() && (is_alone || !last.may_grow()),
            emit,
        );
    }

    /// No later row belongs with these.
    pub fn end(&mut self, emit: impl FnMut(Found)) {
        self.release(|_, _| true, emit);
    }

    /// Reads every block but the last, and that too if `is_over` says so.
    fn release(&mut self, is_over: impl Fn(&Block, bool) -> bool, mut emit: impl FnMut(Found)) {
        let mut parts = Vec::new();
        self.divide(&self.rows, &mut parts);
        let is_alone = parts.len() == 1;
        parts.pop_if(|last| !is_over(&self.block(last), is_alone));
        for part in &parts {
            self.block(part).grids().into_iter().for_each(&mut emit);
        }
        let read = parts.iter().map(|part| part.len()).sum::<usize>();
        self.rows.drain(..read);
    }

    fn block<'a>(&self, rows: &'a [Row]) -> Block<'a> {
        Block::new(rows, self.notation)
    }

    fn divide<'a>(&self, rows: &'a [Row], blocks: &mut Vec<&'a [Row]>) {
        let widest = rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0);
        let parts = || rows.chunk_by(|_, next| next.gap < widest);
        let is_whole = |rows| self.block(rows).is_whole();
        let is_one_grid = || self.block(rows).size() < UNDER_TWO_GRIDS;
        let heights: Vec<usize> = parts().map(|part| self.block(part).height()).collect();
        if widest == 0 || grids_touch(&heights) || (is_one_grid() && !parts().any(is_whole)) {
            return blocks.push(rows);
        }
        // Parts are joined while together they could still be one grid.
        let (mut start, mut end) = (0, 0);
        for part in parts() {
            let (so_far, joined) = (&rows[start..end], &rows[start..end + part.len()]);
            if start < end
                && (joined.len() > GRID_LINES
                    || self.block(joined).size() > 9
                    || is_whole(so_far)
                    || (is_whole(part) && !matches!(so_far, [row] if row.doubt == Doubt::Labels)))
            {
                self.divide(so_far, blocks);
                start = end;
            }
            end += part.len();
        }
        match start {
            0 => blocks.push(rows),
            _ => self.divide(&rows[start..], blocks),
        }
    }
}

/// Whether parts of these heights show the last band or row of one grid to touch the first of the
/// next. Then no gap is a border between grids.
fn grids_touch(heights: &[usize]) -> bool {
    heights
        .windows(3)
        .any(|parts| matches!(parts, [3, 3, 5..=7] | [5..=7, 3, 3] | [1, 1, 2] | [2, 1, 1]))
}
