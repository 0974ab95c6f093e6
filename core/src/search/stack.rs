//! Fixed stacks of boards. Each board pushed is a subset of the one under it.

use crate::model::tables::ALL_DIGITS;
use crate::node::board::Board;
use crate::simd::{Digits, Masks, each};

/// Levels that only a branch on a cell may use. A branch settles a cell that propagation left
/// open, and the last cell of a row is never open, so a path has at most 9 x 8 of them.
pub const CELL_LEVELS: usize = 72;

/// All levels. Branches on layers get the first 24.
pub const LEVELS: usize = CELL_LEVELS + 24;

/// A board for each level, and the puzzle.
const BOARDS: usize = LEVELS + 1;

/// Where a search keeps the boards that it will come back to.
pub trait Stack<M> {
    fn clear(&mut self);

    fn push(&mut self, board: &Board<M>);

    /// Pops boards until `height` are left, the last of them into `board`.
    fn unwind(&mut self, height: usize, board: &mut Board<M>);
}

/// A copy for each level: the quickest, where memory is plentiful.
#[allow(dead_code, reason = "only the vector back ends use it")]
pub type Copies<M> = heapless::Vec<Board<M>, BOARDS>;

impl<M: Masks> Stack<M> for heapless::Vec<Board<M>, BOARDS> {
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
    fn unwind(&mut self, height: usize, board: &mut Board<M>) {
        if let Some(wanted) = self.get(height) {
            *board = *wanted;
        }
        self.truncate(height);
    }
}

/// Bits in a count of levels.
const PLANES: usize = BOARDS.ilog2() as usize + 1;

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
    pub const EMPTY: Self = Self {
        planes: [Board::NONE; PLANES],
        height: 0,
    };

    fn pop(&mut self, board: &mut Board<M>) {
        for masks in &mut board.0 {
            each!(M, |at| masks.set(at, M::Part::all(ALL_DIGITS)));
        }
        // Planes above the code's highest bit are empty.
        let mut code = self.height ^ self.height >> 1;
        for plane in &self.planes {
            if code == 0 {
                break;
            }
            let flip = M::Part::all(if code & 1 == 0 { ALL_DIGITS } else { 0 });
            for (masks, bits) in board.0.iter_mut().zip(&plane.0) {
                each!(M, |at| masks
                    .set(at, masks.part(at) & (bits.part(at) ^ flip)));
            }
            code >>= 1;
        }
        self.toggle(board);
        self.height -= 1;
    }

    /// Adds or removes the top board.
    #[inline(always)]
    fn toggle(&mut self, board: &Board<M>) {
        if let Some(plane) = self.planes.get_mut(self.height.trailing_zeros() as usize) {
            for (bits, masks) in plane.0.iter_mut().zip(&board.0) {
                each!(M, |at| bits.set(at, bits.part(at) ^ masks.part(at)));
            }
        }
    }
}

impl<M: Masks> Stack<M> for Counts<M> {
    fn clear(&mut self) {
        if self.height != 0 {
            *self = Self::EMPTY;
        }
    }

    fn push(&mut self, board: &Board<M>) {
        debug_assert!(usize::from(self.height) < BOARDS);
        self.height += 1;
        self.toggle(board);
    }

    fn unwind(&mut self, height: usize, board: &mut Board<M>) {
        while usize::from(self.height) > height {
            self.pop(board);
        }
    }
}
