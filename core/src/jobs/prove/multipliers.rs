//! Sums of the model's rules, which turn the objective into the gain and the gain into a bound.

use core::array::from_fn;

use super::model::{Rule, UNITS, digits};
use super::problem::Problem;
use super::text::Text;
use crate::bound::FRACTION_BITS;
use crate::model::{CELLS, Cell, Digit, Puzzle};
use crate::objective::Gains;

/// A number for each digit of each unit.
pub type ByUnit = [[i64; 9]; UNITS as usize];

/// How often to add one constraint, and each rule: as "at least one" if positive, and as "at most
/// one" if negative.
pub struct Multipliers {
    constraint: i64,
    cells: [i64; CELLS],
    units: ByUnit,
}

impl Multipliers {
    /// Takes out of the objective what all completions share, and leaves a multiple of the gain.
    pub fn reduction(problem: &Problem<'_>) -> Self {
        let step = i64::from(problem.gains.scale().step.abs());
        let excess = |cell, digit| step * problem.gain(cell, digit) - problem.value(cell, digit);
        let cells = from_fn(|cell| excess(Cell(cell as u8), Digit(0)));
        let mut units = [[0; 9]; _];
        for digit in digits() {
            // What is left is a sum of shifts of whole units. The first row and column show those
            // of the lines, and the corner of a box then shows its own.
            let left = |row: usize, column: usize| {
                excess(Cell((9 * row + column) as u8), digit) - cells[9 * row + column]
            };
            for index in 0..9 {
                let (row, column) = (index / 3 * 3, index % 3 * 3);
                let shifts = [
                    left(index, 0),
                    left(0, index) - left(0, 0),
                    left(row, column) - left(row, 0) - left(0, column) + left(0, 0),
                ];
                for (kind, shift) in shifts.into_iter().enumerate() {
                    units[9 * kind + index][usize::from(digit.0)] = shift;
                }
            }
        }
        Self {
            constraint: 1,
            cells,
            units,
        }
    }

    /// The Lagrangian bound of a propagated board. It is exact, so it is at least as low as the
    /// bound in lanes, and excludes every candidate that that one does.
    ///
    /// A rule that a placed digit satisfies changes neither, and is left out.
    pub fn bound(problem: &Problem<'_>, board: &Puzzle, prices: &ByUnit) -> Self {
        let (mut cells, mut units) = ([0; CELLS], [[0; 9]; _]);
        let constraint = 1 << FRACTION_BITS;
        for cell in Cell::all().filter(|&cell| board.get(cell).is_open()) {
            let held = board.get(cell);
            let costs = digits().filter(|&digit| held.has(digit)).map(|digit| {
                let index = usize::from(digit.0);
                let paid = cell.units().map(usize::from).map(|unit| {
                    units[unit][index] = prices[unit][index];
                    prices[unit][index]
                });
                -constraint * problem.gain(cell, digit) - paid.iter().sum::<i64>()
            });
            cells[cell.index()] = costs.min().unwrap_or(0);
        }
        let mut sum = Self {
            constraint,
            cells,
            units,
        };
        sum.shorten();
        sum
    }

    /// Takes out the power of two that all share.
    fn shorten(&mut self) {
        let all = self.cells.iter().chain(self.units.as_flattened());
        let zeros = all
            .fold(self.constraint, |bits, factor| bits | factor)
            .trailing_zeros();
        let all = self.cells.iter_mut().chain(self.units.as_flattened_mut());
        all.chain([&mut self.constraint])
            .for_each(|factor| *factor >>= zeros);
    }

    /// The operands of a `pol` line, with the constraint of this name if there is one.
    ///
    /// An addition takes the checker as long as its operands are, so the rules of each digit are
    /// added up apart, and so are those of each row's cells.
    pub fn write(&self, text: &mut Text<'_>, constraint: Option<&[u8]>) {
        let mut groups = Sum::default();
        for digit in digits() {
            let factor = |unit: u8| self.units[usize::from(unit)][usize::from(digit.0)];
            groups.group(
                text,
                (0..UNITS).map(|unit| (Rule::Unit(unit, digit), factor(unit))),
            );
        }
        for row in 0..9 {
            let cells = (9 * row..9 * row + 9).map(Cell);
            groups.group(
                text,
                cells.map(|cell| (Rule::Cell(cell), self.cells[cell.index()])),
            );
        }
        if let Some(name) = constraint {
            text.put(b" ").put(name);
            groups.add(text, self.constraint);
        }
    }
}

/// A sum in reverse Polish notation.
#[derive(Default)]
struct Sum {
    is_begun: bool,
}

impl Sum {
    /// Adds a multiple of the operand that was just written.
    fn add(&mut self, text: &mut Text<'_>, factor: i64) {
        if factor != 1 {
            text.number(factor).put(b" *");
        }
        if core::mem::replace(&mut self.is_begun, true) {
            text.put(b" +");
        }
    }

    /// Adds a sum of multiples of rules.
    fn group(&mut self, text: &mut Text<'_>, terms: impl Iterator<Item = (Rule, i64)>) {
        let mut group = Self::default();
        for (rule, factor) in terms.filter(|&(_, factor)| factor != 0) {
            text.number(rule.id(factor > 0));
            group.add(text, factor.abs());
        }
        if group.is_begun {
            self.add(text, 1);
        }
    }
}
