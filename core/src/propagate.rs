//! Removes the candidates that the rules of sudoku exclude.
//!
//! A triad is the three cells that a box shares with a row or a column. If a digit has no other
//! place in the line or in the box, the triad *needs* it, and the triads beside it lose it. Where
//! a row triad and a column triad of a box need the same digit, the cell at their crossing holds
//! it. That is all of naked singles, hidden singles and locked candidates.

use crate::board::Board;
use crate::lanes::{Axis, Masks, three};
use crate::tables::ALL_DIGITS;

/// Which rules a pass applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Singles and locked candidates: the quickest way through most puzzles.
    Locked,
    /// Also that a triad holds exactly three digits, which sparse grids turn on.
    Counted,
}

/// How propagation ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Propagated {
    Settled,
    Contradiction,
    /// The passes ran out while candidates were still going.
    Unsettled,
}

/// What is known of the 27 triads of one direction.
struct Triads<M> {
    needed: M,
    excluded: M,
    /// Not empty if some triad cannot have what it needs.
    conflicts: M,
}

#[inline(always)]
fn beside<M: Masks>(masks: M, axis: Axis) -> M {
    masks.rotate(axis, 1) | masks.rotate(axis, 2)
}

#[inline(always)]
fn union<M: Masks>([a, b, c]: [M; 3]) -> M {
    a | b | c
}

/// Deduces from the triads' `possible` and `placed` digits. Their lines run along `line`.
#[inline(always)]
fn triads<M: Masks>(possible: M, placed: M, line: Axis, rules: Rules) -> Triads<M> {
    let all = M::all(ALL_DIGITS);
    let mut needed = all.without(beside(possible, line) & beside(possible, Axis::Place)) | placed;
    if rules == Rules::Counted {
        needed = needed | possible.if_empty(possible.beyond(3));
    }
    let mut conflicts = needed.without(possible);
    let mut excluded = beside(needed, line) | beside(needed, Axis::Place);
    if rules == Rules::Counted {
        conflicts = conflicts | needed.beyond(3);
        excluded = excluded | all.without(needed | all.if_empty(needed.beyond(2)));
    }
    Triads {
        needed,
        excluded,
        conflicts,
    }
}

/// Repeats the rules until nothing changes, for at most `passes` passes.
#[inline(always)]
pub fn propagate<M: Masks>(board: &mut Board<M>, rules: Rules, passes: u32) -> Propagated {
    let mut cells = board.0;
    let mut result = Propagated::Unsettled;
    for _ in 0..passes {
        let placed = three!(|row| cells[row].if_empty(cells[row].beyond(1)));
        let in_rows = (
            union(M::gather(Axis::Place, cells)),
            union(M::gather(Axis::Place, placed)),
        );
        let rows = triads(in_rows.0, in_rows.1, Axis::Stack, rules);
        let columns = triads(union(cells), union(placed), Axis::Band, rules);
        let next = three!(|row| {
            let forced = rows.needed.spread(Axis::Place, row) & columns.needed;
            let excluded = rows.excluded.spread(Axis::Place, row) | columns.excluded;
            (cells[row] & (forced | M::all(u16::MAX).if_empty(forced))).without(excluded)
        });
        if (rows.conflicts | columns.conflicts).any() | M::any_empty(next) {
            return Propagated::Contradiction;
        }
        let changed = union(three!(|row| cells[row] ^ next[row])).any();
        cells = next;
        if !changed {
            result = Propagated::Settled;
            break;
        }
    }
    board.0 = cells;
    result
}
