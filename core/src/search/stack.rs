//! Fixed stacks of boards. Each board pushed is a subset of the one under it.

use super::path::LEVELS;
use crate::config::{Compact, Full, Parts, Small};
use crate::model::ALL_DIGITS;
use crate::node::Board;
use crate::simd::{Digits, Masks};

/// A board for each level, and the puzzle.
const BOARDS: usize = LEVELS + 1;

/// Where a search keeps the boards that it will come back to.
pub trait Stack<M> {
    /// Whether it gives back the root for any level, so that the path must be replayed on that.
    const REPLAYS: bool = false;

    /// Leaves this board alone on the stack.
    fn start(&mut self, root: &Board<M>);

    /// There is room for a board at each level of a path.
    fn push(&mut self, board: &Board<M>);

    /// Pops boards until `height` are left, the last of them into `board`.
    fn unwind(&mut self, height: usize, board: &mut Board<M>);

    /// Goes back to the root, which stays on the stack.
    #[inline(always)]
    fn rewind(&mut self, board: &mut Board<M>) {
        self.unwind(0, board);
        self.push(board);
    }
}

/// The parts of a profile, with its kind of stack.
pub trait Plan: Parts {
    type Stack<M: Masks>: Stack<M>;
}

/// A copy for each level: the quickest, where memory is plentiful.
pub type Copies<M> = heapless::Vec<Board<M>, BOARDS>;

impl<M: Masks> Stack<M> for Copies<M> {
    #[inline(always)]
    fn start(&mut self, root: &Board<M>) {
        self.clear();
        Stack::push(self, root);
    }

    #[inline(always)]
    fn push(&mut self, board: &Board<M>) {
        let _ = self.push(*board);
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
    fn start(&mut self, root: &Board<M>) {
        *self = Self::EMPTY;
        self.push(root);
    }

    fn push(&mut self, board: &Board<M>) {
        self.height += 1;
        self.toggle(board);
    }

    fn unwind(&mut self, height: usize, board: &mut Board<M>) {
        while usize::from(self.height) > height {
            self.pop(board);
        }
    }
}

/// No board but the root.
pub struct Root<M> {
    board: Board<M>,
    /// Before the first branch no cutoff has narrowed the board, so it can stand for the puzzle.
    is_raw: bool,
}

impl<M: Masks> Root<M> {
    pub const EMPTY: Self = Self {
        board: Board::NONE,
        is_raw: false,
    };
}

impl<M: Masks> Stack<M> for Root<M> {
    const REPLAYS: bool = true;

    fn start(&mut self, root: &Board<M>) {
        (self.board, self.is_raw) = (*root, true);
    }

    fn push(&mut self, board: &Board<M>) {
        if core::mem::take(&mut self.is_raw) {
            self.board = *board;
        }
    }

    fn unwind(&mut self, _height: usize, board: &mut Board<M>) {
        (*board, self.is_raw) = (self.board, false);
    }
}

impl Plan for Full {
    type Stack<M: Masks> = Copies<M>;
}

impl Plan for Compact {
    type Stack<M: Masks> = Counts<M>;
}

impl Plan for Small {
    type Stack<M: Masks> = Root<M>;
}
