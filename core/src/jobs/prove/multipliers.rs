//! Sums of the model's rules, as the checker's `pol` lines have them.

use core::array::from_fn;

use heapless::binary_heap::{BinaryHeap, Min};

use super::model::{RULES, Rule, UNITS, digits};
use super::problem::Problem;
use super::text::Text;
use crate::model::{CELLS, Cell, Digit};
use crate::objective::Gains;

/// A term holds its factor above these many bits, which hold its rule.
const ID_BITS: u32 = (2 * RULES).ilog2() + 1;

/// An addition takes the checker as long as its operands are, so this many are added up apart.
const BATCH: usize = 12;

/// A number for each digit of each unit.
pub type ByUnit = [[i64; 9]; UNITS as usize];

/// How often to add one constraint, and each rule: as "at least one" if positive, and as "at most
/// one" if negative.
pub struct Multipliers {
    pub constraint: i64,
    pub cells: [i64; CELLS],
    pub units: ByUnit,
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

    /// The operands of a `pol` line, with the constraint of this name if there is one. Rules that
    /// share a factor are multiplied together.
    pub fn write(&self, text: &mut Text<'_>, constraint: Option<&[u8]>) {
        let cells = Cell::all().map(Rule::Cell).zip(&self.cells);
        let units = (0..UNITS).flat_map(|unit| digits().map(move |digit| Rule::Unit(unit, digit)));
        let mut terms = BinaryHeap::<_, Min, RULES>::new();
        for (rule, &factor) in cells.chain(units.zip(self.units.as_flattened())) {
            if factor != 0 {
                // There is room for every rule.
                let _ = terms.push(factor.abs() << ID_BITS | rule.id(factor > 0));
            }
        }
        let (mut total, mut batch, mut group) = <(Sum, Sum, Sum)>::default();
        while let Some(term) = terms.pop() {
            group.add(text.number(term % (1 << ID_BITS)), 1);
            let factor = term >> ID_BITS;
            if terms.peek().is_none_or(|next| next >> ID_BITS != factor) {
                batch.add(text, factor);
                group = Sum::default();
                if batch.operands == BATCH || terms.is_empty() {
                    total.add(text, 1);
                    batch = Sum::default();
                }
            }
        }
        if let Some(name) = constraint {
            total.add(text.put(b" ").put(name), self.constraint);
        }
    }
}

/// A sum in reverse Polish notation.
#[derive(Default)]
struct Sum {
    operands: usize,
}

impl Sum {
    /// Adds a multiple of the operand that was just written.
    fn add(&mut self, text: &mut Text<'_>, factor: i64) {
        if factor != 1 {
            text.number(factor).put(b" *");
        }
        self.operands += 1;
        if self.operands > 1 {
            text.put(b" +");
        }
    }
}
