//! What tells the classic searches apart: the order of cells and digits, and whether they prune.

use super::Blank;
use crate::model::{Cell, DigitSet, Occupancy, Puzzle};

/// A textbook backtracking search, run by [`Classic`](super::Classic).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
        ["naive", "reverse", "rows", "mrv"][self as usize]
    }

    /// All cells, in the order in which the blank ones are filled unless the policy picks another.
    pub(super) fn cell_order(self, puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
        let rows = match self {
            Self::Rows => rows_by_blanks(puzzle),
            _ => core::array::from_fn(|row| row as u8),
        };
        let cells = rows.into_iter().flat_map(|row| row * 9..row * 9 + 9);
        cells.map(move |cell| match self {
            Self::Reverse => Cell(80 - cell),
            _ => Cell(cell),
        })
    }
}

/// An exchange sort, as in the contest programs: its order among equal rows decides the node count.
fn rows_by_blanks(puzzle: &Puzzle) -> [u8; 9] {
    let mut rows: [(u8, u8); 9] = core::array::from_fn(|row| (row as u8, 0));
    for ((_, blanks), masks) in rows.iter_mut().zip(puzzle.0.as_chunks::<9>().0) {
        *blanks = masks.iter().filter(|mask| !mask.is_power_of_two()).count() as u8;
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

    /// The digit to try next, out of at least one.
    #[inline(always)]
    fn choose_digit(untried: DigitSet) -> DigitSet {
        untried.first()
    }
}

pub(super) struct Ascending;
pub(super) struct Descending;
pub(super) struct FewestCandidates;

impl Policy for Ascending {}

impl Policy for Descending {
    fn choose_digit(untried: DigitSet) -> DigitSet {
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
            let candidates = blank.allowed.within(placed.free(blank.units)).len();
            u32::from(candidates) << 16 | u32::from(blank.cell.0) << 8 | index
        });
        let index = usize::from(keys.fold(u32::MAX, u32::min) as u8);
        if index < open.len() {
            open.swap(0, index);
        }
    }
}

/// The highest digit alone.
#[inline(always)]
pub(super) fn highest(DigitSet(mask): DigitSet) -> DigitSet {
    let smeared = [1, 2, 4, 8].iter().fold(mask, |bits, by| bits | bits >> by);
    DigitSet(smeared ^ smeared >> 1)
}
