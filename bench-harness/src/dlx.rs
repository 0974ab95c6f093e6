//! Knuth's Dancing Links: an oracle and a baseline that shares no code or type with the engine.
//!
//! A sudoku is an exact cover. Each candidate is a row that covers four of 324 columns: its cell,
//! and its digit in its row, its column and its box.
//!
//! ```
//! use bench_harness::dlx::{Dlx, OutOfNodes};
//!
//! let empty = [0x1ff; 81];
//! assert_eq!(Dlx::new(&empty, 10_000).count(5), Ok(5));
//! assert_eq!(Dlx::new(&empty, 10_000).count(u64::MAX), Err(OutOfNodes));
//! ```

use std::ops::ControlFlow;

/// The digits of a completed grid, in reading order.
pub type Digits = [u8; 81];

/// The search reached its node limit, and proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfNodes;

/// Links 0 to 323 head the columns, and this one heads the ring of uncovered columns.
const ROOT: usize = 324;

#[derive(Clone, Copy)]
struct Link {
    left: usize,
    right: usize,
    up: usize,
    down: usize,
    column: usize,
    cell: u8,
    digit: u8,
}

/// The exact cover matrix of one puzzle. Every job leaves it as it was, ready for another.
pub struct Dlx {
    links: Vec<Link>,
    heights: [u8; ROOT],
    digits: Digits,
    nodes: u64,
    node_limit: u64,
}

impl Dlx {
    /// A matrix from 81 masks in reading order, in which bit `d - 1` allows digit `d`.
    ///
    /// Each job may spend `node_limit` nodes. A node is one digit placed, forced or not.
    pub fn new(masks: &[u16; 81], node_limit: u64) -> Self {
        let mut links = Vec::with_capacity(ROOT + 1 + 4 * 729);
        links.extend((0..=ROOT).map(|head| Link {
            left: (head + ROOT) % (ROOT + 1),
            right: (head + 1) % (ROOT + 1),
            up: head,
            down: head,
            column: head,
            cell: 0,
            digit: 0,
        }));
        let mut matrix = Self {
            links,
            heights: [0; ROOT],
            digits: [0; 81],
            nodes: 0,
            node_limit,
        };
        for (cell, mask) in masks.iter().enumerate() {
            for bit in (0..9).filter(|bit| mask >> bit & 1 == 1) {
                matrix.add_row(cell, bit);
            }
        }
        matrix
    }

    /// The nodes that the latest job spent.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The number of completions, or `up_to` if that is less.
    pub fn count(&mut self, up_to: u64) -> Result<u64, OutOfNodes> {
        self.visit(up_to, |_| {})
    }

    /// The first `up_to` completions.
    pub fn list(&mut self, up_to: u64) -> Result<Vec<Digits>, OutOfNodes> {
        let mut found = Vec::new();
        self.visit(up_to, |digits| found.push(*digits))?;
        Ok(found)
    }

    /// The highest score, or the lowest, and a grid that has it, by scoring every completion.
    pub fn best(
        &mut self,
        weights: &[i16; 81],
        minimize: bool,
    ) -> Result<Option<(i32, Digits)>, OutOfNodes> {
        self.best_by(|digits| score(digits, weights), minimize)
    }

    /// The same for any way to score a grid.
    pub fn best_by(
        &mut self,
        score: impl Fn(&Digits) -> i32,
        minimize: bool,
    ) -> Result<Option<(i32, Digits)>, OutOfNodes> {
        let sign = if minimize { -1 } else { 1 };
        let mut best = None;
        self.visit(u64::MAX, |digits| {
            let score = score(digits);
            if best.is_none_or(|(record, _)| sign * score > sign * record) {
                best = Some((score, *digits));
            }
        })?;
        Ok(best)
    }

    fn visit(&mut self, up_to: u64, mut visitor: impl FnMut(&Digits)) -> Result<u64, OutOfNodes> {
        self.nodes = 0;
        let mut wanted = up_to;
        match up_to > 0 && self.search(&mut wanted, &mut visitor).is_break() && wanted > 0 {
            true => Err(OutOfNodes),
            false => Ok(up_to - wanted),
        }
    }

    /// Breaks when no more completions are wanted, or at the node limit.
    fn search(&mut self, wanted: &mut u64, visitor: &mut impl FnMut(&Digits)) -> ControlFlow<()> {
        let Some(column) = self.shortest_column() else {
            visitor(&self.digits);
            *wanted -= 1;
            return match wanted {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
        };
        self.cover(column);
        let mut flow = ControlFlow::Continue(());
        let mut row = self.links[column].down;
        while row != column && flow.is_continue() {
            if self.nodes == self.node_limit {
                flow = ControlFlow::Break(());
                break;
            }
            self.nodes += 1;
            self.digits[usize::from(self.links[row].cell)] = self.links[row].digit;
            let others = self.rest_of_row(row).map(|link| self.links[link].column);
            others.into_iter().for_each(|other| self.cover(other));
            flow = self.search(wanted, visitor);
            others
                .into_iter()
                .rev()
                .for_each(|other| self.uncover(other));
            row = self.links[row].down;
        }
        self.uncover(column);
        flow
    }

    fn add_row(&mut self, cell: usize, bit: usize) {
        let [row, column, block] = units(cell).map(|unit| 81 + unit * 9 + bit);
        let first = self.links.len();
        for (offset, column) in [cell, row, column, block].into_iter().enumerate() {
            let up = self.links[column].up;
            self.links.push(Link {
                left: first + (offset + 3) % 4,
                right: first + (offset + 1) % 4,
                up,
                down: column,
                column,
                cell: cell as u8,
                digit: bit as u8 + 1,
            });
            self.links[up].down = first + offset;
            self.links[column].up = first + offset;
            self.heights[column] += 1;
        }
    }

    fn rest_of_row(&self, link: usize) -> [usize; 3] {
        let Link { left, right, .. } = self.links[link];
        [right, self.links[right].right, left]
    }

    /// `None` when every column is covered.
    fn shortest_column(&self) -> Option<usize> {
        let (mut shortest, mut least) = (None, u8::MAX);
        let mut column = self.links[ROOT].right;
        while column != ROOT && least > 1 {
            if self.heights[column] < least {
                (shortest, least) = (Some(column), self.heights[column]);
            }
            column = self.links[column].right;
        }
        shortest
    }

    fn cover(&mut self, head: usize) {
        let Link { left, right, .. } = self.links[head];
        self.links[left].right = right;
        self.links[right].left = left;
        let mut row = self.links[head].down;
        while row != head {
            for link in self.rest_of_row(row) {
                let Link { up, down, .. } = self.links[link];
                self.links[up].down = down;
                self.links[down].up = up;
                self.heights[self.links[link].column] -= 1;
            }
            row = self.links[row].down;
        }
    }

    fn uncover(&mut self, head: usize) {
        let mut row = self.links[head].up;
        while row != head {
            for link in self.rest_of_row(row) {
                let Link { up, down, .. } = self.links[link];
                self.links[up].down = link;
                self.links[down].up = link;
                self.heights[self.links[link].column] += 1;
            }
            row = self.links[row].up;
        }
        let Link { left, right, .. } = self.links[head];
        self.links[left].right = head;
        self.links[right].left = head;
    }
}

/// The sum of digit x weight over all cells.
pub fn score(digits: &Digits, weights: &[i16; 81]) -> i32 {
    let products = digits.iter().zip(weights);
    products
        .map(|(&digit, &weight)| i32::from(digit) * i32::from(weight))
        .sum()
}

/// Whether every row, column and box holds each digit once, and every cell a digit of its mask.
pub fn is_completion(digits: &Digits, masks: &[u16; 81]) -> bool {
    let mut seen = [0; 27];
    for (cell, &digit) in digits.iter().enumerate() {
        if !(1..=9).contains(&digit) {
            return false;
        }
        for unit in units(cell) {
            seen[unit] |= masks[cell] & 1 << (digit - 1);
        }
    }
    seen == [0x1ff; 27]
}

/// A cell's row (0 to 8), column (9 to 17) and box (18 to 26).
pub fn units(cell: usize) -> [usize; 3] {
    let (y, x) = (cell / 9, cell % 9);
    [y, 9 + x, 18 + y / 3 * 3 + x / 3]
}
