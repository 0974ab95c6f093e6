//! The question that a branch asks.

use super::board::Board;
use crate::model::{CELLS, Cell, Digit, DigitSet, thirds};
use crate::objective::Tier;
use crate::simd::Lanes;

/// What a question is about: a cell, or from [`CELLS`] on a layer, tier by tier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subject(pub u8);

impl Subject {
    /// What led to the root.
    pub const NONE: Self = Self(u8::MAX);

    /// The cell, or else the tier and entry of the layer.
    #[inline(always)]
    pub fn cell(self) -> Result<Cell, (usize, usize)> {
        let layer = usize::from(self.0).checked_sub(CELLS);
        layer.map_or(Ok(Cell(self.0)), |layer| {
            let tier = thirds(thirds(thirds(layer).0).0).0;
            Err((tier, layer - 27 * tier))
        })
    }
}

/// "This digit is in this cell", or "in this layer of a box".
#[derive(Clone, Copy)]
pub struct Decision {
    pub subject: Subject,
    pub digit: Digit,
}

impl Decision {
    #[inline(always)]
    pub fn in_cell(cell: Cell, digit: Digit) -> Self {
        let subject = Subject(cell.0);
        Self { subject, digit }
    }

    /// Narrows the board to the completions where the answer is `yes`.
    #[inline(always)]
    pub fn apply<L: Lanes>(self, board: &mut Board<L::Masks>, tiers: &[Tier], yes: bool) {
        let digit = self.digit.alone();
        match self.subject.cell() {
            Ok(cell) => board.remove(
                cell,
                if yes {
                    DigitSet::ALL.without(digit)
                } else {
                    digit
                },
            ),
            Err((tier, entry)) => {
                if let Some(&places) = tiers.get(tier).and_then(|tier| tier.places.get(entry)) {
                    let sides = if yes { [0, digit.0] } else { [digit.0, 0] };
                    L::confine(&mut board.0, thirds(entry).0, places, sides);
                }
            }
        }
    }
}
