//! The lemmas that make locked candidates unit propagation, which is all that the checker does.
//!
//! "At least one in this line" plus "at most one in this box" says that a digit is in the rest of
//! the box only if it is in the rest of the line. There are 972 such sums, and a proof needs few.

use super::model::{Rule, cells, digits};
use crate::model::{DigitSet, Puzzle};

/// A line has three triads.
const TRIADS: usize = 18 * 3;

/// For each triad, the digits whose lemma is written: from its line to its box, and back.
pub struct Locked([[u16; 2]; TRIADS]);

impl Locked {
    pub const NONE: Self = Self([[0; 2]; _]);

    /// Gives each new pair of rules that the next pass over this board relies on: a digit that the
    /// first confines to a triad, and that has other places in the second.
    pub fn find(&mut self, board: &Puzzle, mut lemma: impl FnMut(Rule, Rule)) {
        // The digits that each triad may hold, and those that singles will not deal with.
        let (mut open, mut shared) = ([[0_u16; 3]; 18], [[0; 3]; 18]);
        for line in 0..18 {
            let masks = cells(line as u8).map(|cell| board.get(cell).0);
            for (third, &[a, b, c]) in masks.as_chunks().0.iter().enumerate() {
                let placed = [a, b, c].into_iter().filter(|mask| mask.is_power_of_two());
                open[line][third] = a | b | c;
                shared[line][third] = placed.fold(a & b | a & c | b & c, |rest, mask| rest & !mask);
            }
        }
        for (triad, written) in self.0.iter_mut().enumerate() {
            let (line, third) = (triad / 3, triad % 3);
            let in_line = open[line][(third + 1) % 3] | open[line][(third + 2) % 3];
            let beside = |by: usize| open[line / 3 * 3 + (line + by) % 3][third];
            let in_box = beside(1) | beside(2);
            let square = cells(line as u8)[3 * third].units()[2];
            let sides = [
                (line as u8, square, in_box & !in_line),
                (square, line as u8, in_line & !in_box),
            ];
            for ((from, to, locked), written) in sides.into_iter().zip(written) {
                let new = DigitSet(locked & shared[line][third] & !*written);
                *written |= new.0;
                if new != DigitSet::NONE {
                    for digit in digits().filter(|&digit| new.has(digit)) {
                        lemma(Rule::Unit(from, digit), Rule::Unit(to, digit));
                    }
                }
            }
        }
    }
}
