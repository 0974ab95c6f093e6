//! Fixed stacks of boards. Each board pushed is a subset of the one under it.

use crate::board::Board;
use crate::lanes::{Masks, three};
use crate::tables::ALL_DIGITS;

/// Levels that only a branch on a cell may use. A branch settles a cell that propagation left
/// open, and the last cell of a row is never open, so a path has at most 9 x 8 of them.
pub const CELL_LEVELS: usize = 72;

/// All levels. Branches on layers get the first 40.
pub const LEVELS: usize = CELL_LEVELS + 40;

/// Where a search keeps the boards that it will come back to.
pub trait Stack<M> {
    const EMPTY: Self;

    fn clear(&mut self);

    fn push(&mut self, board: &Board<M>);

    /// Moves the top board into `board`.
    fn pop(&mut self, board: &mut Board<M>);
}

/// A copy for each level: the quickest, where memory is plentiful.
#[allow(dead_code, reason = "only the vector back ends use it")]
pub type Copies<M> = heapless::Vec<Board<M>, LEVELS>;

impl<M: Masks> Stack<M> for heapless::Vec<Board<M>, LEVELS> {
    const EMPTY: Self = Self::new();

    #[inline(always)]
    fn clear(&mut self) {
        self.clear();
    }

    #[inline(always)]
    fn push(&mut self, board: &Board<M>) {
        let fits = self.push(*board).is_ok();
        debug_assert!(fits);
    }

    #[inline(always)]
    fn pop(&mut self, board: &mut Board<M>) {
        if let Some(top) = self.pop() {
            *board = top;
        }
    }
}

/// Bits in a count of levels.
const PLANES: usize = LEVELS.ilog2() as usize + 1;

/// The whole stack in the space of seven boards.
///
/// The boards are nested, so it is enough to count for each candidate how many have it. Plane `i`
/// holds bit `i` of those counts in Gray code, so a push or a pop changes a single plane, and the
/// top board is the candidates whose count is the height.
pub struct Counts<M> {
    planes: [Board<M>; PLANES],
    height: u8,
}

impl<M: Masks> Counts<M> {
    /// Adds or removes the top board.
    #[inline(always)]
    fn toggle(&mut self, board: &Board<M>) {
        if let Some(plane) = self.planes.get_mut(self.height.trailing_zeros() as usize) {
            for (bits, &masks) in plane.0.iter_mut().zip(&board.0) {
                *bits = *bits ^ masks;
            }
        }
    }
}

impl<M: Masks> Stack<M> for Counts<M> {
    const EMPTY: Self = Self {
        planes: [Board::NONE; PLANES],
        height: 0,
    };

    fn clear(&mut self) {
        if self.height != 0 {
            *self = Self::EMPTY;
        }
    }

    fn push(&mut self, board: &Board<M>) {
        debug_assert!(usize::from(self.height) < LEVELS);
        self.height += 1;
        self.toggle(board);
    }

    fn pop(&mut self, board: &mut Board<M>) {
        let mut code = self.height ^ self.height >> 1;
        board.0 = three!(|_row| M::all(ALL_DIGITS));
        // Planes above the code's highest bit are empty.
        for plane in &self.planes {
            if code == 0 {
                break;
            }
            let flip = M::all(if code & 1 == 0 { ALL_DIGITS } else { 0 });
            for (masks, &bits) in board.0.iter_mut().zip(&plane.0) {
                *masks = *masks & (bits ^ flip);
            }
            code >>= 1;
        }
        self.toggle(board);
        self.height -= 1;
    }
}
