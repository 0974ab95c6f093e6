//! What is to be proven: that no completion gains as much as a cutoff.

use crate::config::Full;
use crate::model::{CELLS, Cell, Digit, Puzzle, Scored, tabulate};
use crate::objective::{Gains, Scale, Unscored, Values, Weights};
use crate::search::Objective;

/// An objective that [`Search::prove`](crate::Search::prove) takes: [`Weights`] or [`Values`].
pub trait Provable: Objective<Full> {
    /// The user's own value of each digit in each cell.
    #[doc(hidden)]
    fn values(&self) -> [i32; 729];
    #[doc(hidden)]
    fn reduced(&self) -> Reduced;
}

impl Provable for Weights {
    fn values(&self) -> [i32; 729] {
        tabulate!(0; 729, |index| i32::from(self.table()[index / 9]) * (index as i32 % 9 + 1))
    }

    fn reduced(&self) -> Reduced {
        Reduced::of(self)
    }
}

impl Provable for Values {
    fn values(&self) -> [i32; 729] {
        self.table()
    }

    fn reduced(&self) -> Reduced {
        Reduced::of(self)
    }
}

/// The gains of any objective, so that the prover is compiled once.
pub struct Reduced {
    scale: Scale,
    /// By digit and cell.
    gains: [[i32; CELLS]; 9],
    hefts: [i32; CELLS],
}

impl Reduced {
    fn of(gains: &impl Gains) -> Self {
        Self {
            scale: *gains.scale(),
            gains: tabulate!([0; CELLS]; 9, |digit| {
                tabulate!(0; CELLS, |cell| gains.of_candidate(cell, digit))
            }),
            hefts: tabulate!(0; CELLS, |cell| gains.heft(Cell(cell as u8))),
        }
    }
}

impl Gains for Reduced {
    const PRICED: bool = true;

    fn scale(&self) -> &Scale {
        &self.scale
    }

    #[inline(always)]
    fn of_candidate(&self, cell: usize, digit: usize) -> i32 {
        self.gains[digit][cell]
    }

    fn heft(&self, cell: Cell) -> i32 {
        self.hefts[cell.index()]
    }
}

/// A puzzle and an objective, with the answer that the search gave.
pub struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub best: Option<Scored>,
    pub is_minimizing: bool,
    values: [i32; 729],
    /// All zeros if there is no completion. A bound under 0 then shows that.
    pub gains: Reduced,
    pub cutoff: i32,
}

impl<'a> Problem<'a> {
    pub fn new(puzzle: &'a Puzzle, objective: &dyn Provable, best: Option<Scored>) -> Self {
        let (gains, cutoff) = match &best {
            Some(best) => (objective.reduced(), objective.gain(&best.grid) + 1),
            None => (Reduced::of(&Unscored), 0),
        };
        let (values, is_minimizing) = (objective.values(), objective.scale().step < 0);
        Self {
            puzzle,
            best,
            is_minimizing,
            values,
            gains,
            cutoff,
        }
    }

    /// A score or a part of one, negated if lower ones are better.
    pub fn merit(&self, score: i32) -> i64 {
        i64::from(score) * if self.is_minimizing { -1 } else { 1 }
    }

    /// The [merit](Self::merit) of a candidate.
    pub fn value(&self, cell: Cell, digit: Digit) -> i64 {
        self.merit(self.values[9 * cell.index() + usize::from(digit.0)])
    }

    pub fn gain(&self, cell: Cell, digit: Digit) -> i64 {
        self.gains.of_candidate(cell.index(), digit.0.into()).into()
    }
}
