//! The question that a branch asks.

use crate::model::tables::CELLS;
use crate::node::board::Board;
use crate::objective::residual::Residual;
use crate::simd::Masks;

/// "This digit is in this cell", or "in this layer of a box". Two bytes, to keep the stack small.
#[derive(Clone, Copy)]
pub struct Decision {
    /// A cell, or [`CELLS`] + the index of a layer.
    subject: u8,
    digit: u8,
}

impl Decision {
    pub fn in_cell(cell: u8, digit: u8) -> Self {
        Self {
            subject: cell,
            digit,
        }
    }

    pub fn in_layer(index: u8, digit: u8) -> Self {
        Self {
            subject: CELLS as u8 + index,
            digit,
        }
    }

    /// The cell that the question is about, or a number past the last cell.
    pub fn subject(self) -> u8 {
        self.subject
    }

    /// Narrows the board to the completions where the answer is `yes`.
    #[inline(always)]
    pub fn apply<M: Masks>(self, board: &mut Board<M>, residual: &Residual, yes: bool) {
        let bit = 1_u16.wrapping_shl(u32::from(self.digit) - 1);
        let Some(layer) = self.subject.checked_sub(CELLS as u8) else {
            return board.remove(self.subject, if yes { !bit } else { bit });
        };
        if let Some(layer) = residual.layers.list.get(usize::from(layer)) {
            let (inner, outer) = if yes { (0, bit) } else { (bit, 0) };
            board.remove_around(layer, inner, outer);
        }
    }
}
