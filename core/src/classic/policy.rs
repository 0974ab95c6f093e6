//! What tells the classic searches apart: the order of cells and digits, and whether they prune.

use super::Blank;
use crate::model::occupancy::{Occupancy, UNITS_OF};
use crate::model::puzzle::Puzzle;
use crate::model::tables::{CELLS, popcount};

/// A textbook backtracking search, run by [`Classic`](super::Classic).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Strategy {
    /// Cells in reading order, digits 1 to 9.
    Naive,
    /// Cells from the bottom right, digits 9 to 1.
    Reverse,
    /// Rows with fewest blanks first, each from the left, digits 1 to 9.
    Rows,
    /// The cell with fewest candidates, the first in reading order among equals, digits 1 to 9.
    /// Prunes when the best so far stands even if every open cell adds the most that any cell can.
    Mrv,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 4] = [Self::Naive, Self::Reverse, Self::Rows, Self::Mrv];

    /// The name in lower case: `naive`, `reverse`, `rows` or `mrv`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Reverse => "reverse",
            Self::Rows => "rows",
            Self::Mrv => "mrv",
        }
    }

    /// All cells, in the order in which the blank ones are filled unless the policy picks another.
    pub(super) fn cell_order(self, puzzle: &Puzzle) -> impl Iterator<Item = u8> {
        let rows = match self {
            Self::Rows => rows_by_blanks(puzzle),
            _ => core::array::from_fn(|row| row as u8),
        };
        let cells = rows.into_iter().flat_map(|row| row * 9..row * 9 + 9);
        cells.map(move |cell| match self {
            Self::Reverse => CELLS as u8 - 1 - cell,
            _ => cell,
        })
    }
}

/// An exchange sort, as in the contest programs: its order among equal rows decides the node count.
fn rows_by_blanks(puzzle: &Puzzle) -> [u8; 9] {
    let mut rows: [(u8, u8); 9] = core::array::from_fn(|row| (row as u8, 0));
    for (&mask, &[row, ..]) in puzzle.0.iter().zip(&UNITS_OF) {
        if let Some((_, blanks)) = rows.get_mut(usize::from(row)) {
            *blanks += u8::from(popcount(mask) != 1);
        }
    }
    let mut unsorted = &mut rows[..];
    while let [first, rest @ ..] = unsorted {
        for other in rest.iter_mut() {
            if first.1 > other.1 {
                core::mem::swap(first, other);
            }
        }
        unsorted = rest;
    }
    rows.map(|(row, _)| row)
}

/// The choices made at every node, fixed at compile time so that each search has its own loop.
pub(super) trait Policy {
    /// Whether to give up a branch that cannot beat the best so far.
    const PRUNES: bool = false;

    /// Moves the blank to fill next to the front of the open ones.
    #[inline(always)]
    fn choose_blank(_open: &mut [Blank], _placed: &Occupancy) {}

    /// The digit to try next, as a mask, out of at least one.
    #[inline(always)]
    fn choose_digit(untried: u16) -> u16 {
        lowest(untried)
    }
}

pub(super) struct Ascending;
pub(super) struct Descending;
pub(super) struct FewestCandidates;

impl Policy for Ascending {}

impl Policy for Descending {
    #[inline(always)]
    fn choose_digit(untried: u16) -> u16 {
        highest(untried)
    }
}

impl Policy for FewestCandidates {
    const PRUNES: bool = true;

    #[inline(always)]
    fn choose_blank(open: &mut [Blank], placed: &Occupancy) {
        // Candidates, cell and index in one word, so that a plain minimum breaks ties by cell and
        // the open blanks may lie in any order.
        let keys = open.iter().zip(0..).map(|(blank, index)| {
            let candidates = popcount(blank.allowed & placed.free(blank.units));
            u32::from(candidates) << 16 | u32::from(blank.cell) << 8 | index
        });
        let index = usize::from(keys.fold(u32::MAX, u32::min) as u8);
        if index < open.len() {
            open.swap(0, index);
        }
    }
}

/// The lowest digit of a mask, as a mask.
#[inline(always)]
pub(super) fn lowest(mask: u16) -> u16 {
    mask & mask.wrapping_neg()
}

/// The highest digit of a mask, as a mask.
#[inline(always)]
pub(super) fn highest(mask: u16) -> u16 {
    let smeared = [1, 2, 4, 8].iter().fold(mask, |bits, by| bits | bits >> by);
    smeared ^ smeared >> 1
}
