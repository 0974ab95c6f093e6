//! The Lagrangian bound as a sum of rules, in as little text as can be.
//!
//! Each digit of each unit is taken at its price, and each cell at its cheapest cost. In the sum
//! with the gain, no candidate that is left has a positive factor, so the checker sees the same
//! slack as the engine. It has exact costs, not those in lanes, so it excludes at least as much.

use core::array::from_fn;

use super::model::{UNITS, digits};
use super::multipliers::{ByUnit, Multipliers};
use super::problem::Problem;
use crate::bound::FRACTION_BITS;
use crate::model::{Cell, Digit, DigitSet, Puzzle};

/// A propagated board and its prices.
pub struct Bound<'a> {
    problem: &'a Problem<'a>,
    board: &'a Puzzle,
    prices: ByUnit,
}

impl<'a> Bound<'a> {
    /// Most of a price is drift that cancels out in the bound. Without it, prices are short, and
    /// many are equal or zero.
    pub fn new(problem: &'a Problem<'a>, board: &'a Puzzle, mut prices: ByUnit) -> Self {
        let mut unplaced = [DigitSet::NONE; UNITS as usize];
        for cell in Cell::all().filter(|&cell| board.get(cell).is_open()) {
            for unit in cell.units() {
                unplaced[usize::from(unit)].0 |= board.get(cell).0;
            }
        }
        let counts = |unit: usize, digit: usize| unplaced[unit].has(Digit(digit as u8));
        // What all digits of a unit pay, its cells get back. Gains lie about the middle digit.
        for (unit, prices) in prices.iter_mut().enumerate() {
            let mut from_the_middle = [4, 3, 5, 2, 6, 1, 7, 0, 8].into_iter();
            if let Some(digit) = from_the_middle.find(|&digit| counts(unit, digit)) {
                *prices = prices.map(|price| price - prices[digit]);
            }
        }
        // What a digit pays in all three lines of a band or a stack, it can pay in the boxes.
        for (digit, chute) in (0..9).flat_map(|digit| (0..6).map(move |chute| (digit, chute))) {
            let mut lines = 3 * chute..3 * chute + 3;
            let first = lines.find(|&line| counts(line, digit));
            let shift = first.map_or(0, |line| prices[line][digit]);
            for third in 0..3 {
                let square = if chute < 3 {
                    3 * chute + third
                } else {
                    chute - 3 + 3 * third
                };
                prices[3 * chute + third][digit] -= shift;
                prices[18 + square][digit] += shift;
            }
        }
        // The price of a placed digit only comes back in the cost of its cell.
        let prices =
            from_fn(|unit| from_fn(|digit| prices[unit][digit] * i64::from(counts(unit, digit))));
        Self {
            problem,
            board,
            prices,
        }
    }

    /// For a node that the prices narrow.
    pub fn exact(&self) -> Multipliers {
        self.in_steps(0).0
    }

    /// For a node that the prices refute: the coarsest that still do.
    pub fn rounded(&self) -> Multipliers {
        let mut coarse = (1..=FRACTION_BITS).rev().map(|bits| self.in_steps(bits));
        coarse
            .find(|&(_, slack)| slack < 0)
            .map_or_else(|| self.exact(), |(sum, _)| sum)
    }

    /// The sum with prices rounded to steps of 2^`bits` fractions, and its slack in such steps.
    fn in_steps(&self, bits: u32) -> (Multipliers, i64) {
        let constraint = 1 << (FRACTION_BITS - bits);
        let units = self
            .prices
            .map(|unit| unit.map(|price| (price + (1 << bits) / 2) >> bits));
        let mut loss: i64 = units.as_flattened().iter().sum();
        let cells = from_fn(|index| {
            let cell = Cell(index as u8);
            let (held, paid) = (
                self.board.get(cell),
                cell.units().map(|unit| &units[usize::from(unit)]),
            );
            let costs = digits().filter(|&digit| held.has(digit)).map(|digit| {
                let price: i64 = paid.iter().map(|prices| prices[usize::from(digit.0)]).sum();
                -constraint * self.problem.gain(cell, digit) - price
            });
            let cheapest = costs.min().unwrap_or(0);
            loss += cheapest;
            // The checker knows what a filled cell gains.
            if held.is_open() { cheapest } else { 0 }
        });
        let slack = -loss - constraint * i64::from(self.problem.cutoff);
        (
            Multipliers {
                constraint,
                cells,
                units,
            },
            slack,
        )
    }
}
