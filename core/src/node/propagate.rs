//! Removes the candidates that the rules of sudoku exclude.
//!
//! A triad is the three cells that a box shares with a row or a column. If a digit has no other
//! place in the line or in the box, the triad *needs* it, and the triads beside it lose it. Where
//! a row triad and a column triad of a box need the same digit, the cell at their crossing holds
//! it. That is all of naked singles, hidden singles and locked candidates.

use super::board::Board;
use crate::model::ALL_DIGITS;
use crate::simd::Axis::{self, Band, Place, Stack};
use crate::simd::{Digits, Lanes, Masks};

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

/// Two masks for each of the 27 triads of one direction.
struct Triads<M> {
    /// The digits placed in a triad; after `deduce`, all that it needs.
    needed: M,
    /// The digits that a triad may hold; after `deduce`, those that it must not.
    open: M,
}

#[inline(always)]
fn single<D: Digits>(masks: D) -> D {
    masks.if_empty(masks.beyond(1))
}

#[inline(always)]
fn union<D: Digits>([a, b, c]: [D; 3]) -> D {
    a | b | c
}

/// The digits of the two other lanes along an axis.
#[inline(always)]
fn beside<M: Masks>(masks: &M, at: M::At, axis: Axis) -> M::Part {
    let (next, last) = masks.beside(at, axis);
    next | last
}

impl<M: Masks> Triads<M> {
    const NONE: Self = Self {
        needed: M::ZERO,
        open: M::ZERO,
    };

    /// Works out what each triad needs and loses, given the axis that their lines run along.
    /// Returns digits that some need but cannot have.
    #[inline(always)]
    fn deduce(&mut self, line: Axis, rules: Rules) -> M::Part {
        let all = M::Part::all(ALL_DIGITS);
        let mut conflicts = M::Part::all(0);
        each!(M, |at| {
            let possible = self.open.part(at);
            let elsewhere = beside(&self.open, at, line) & beside(&self.open, at, Place);
            let mut needed = self.needed.part(at) | all.without(elsewhere);
            if rules == Rules::Counted {
                needed = needed | possible.if_empty(possible.beyond(3));
            }
            conflicts = conflicts | needed.without(possible);
            self.needed.set(at, needed);
        });
        each!(M, |at| {
            let mut excluded = beside(&self.needed, at, line) | beside(&self.needed, at, Place);
            if rules == Rules::Counted {
                let needed = self.needed.part(at);
                conflicts = conflicts | needed.beyond(3);
                excluded = excluded | all.without(needed | all.if_empty(needed.beyond(2)));
            }
            self.open.set(at, excluded);
        });
        conflicts
    }
}

/// Repeats the rules until nothing changes, for at most `passes` passes.
#[inline(always)]
pub fn propagate<L: Lanes>(board: &mut Board<L::Masks>, rules: Rules, passes: u32) -> Propagated {
    L::unswitch(
        rules == Rules::Counted,
        #[inline(always)]
        |counted| {
            let rules = [Rules::Locked, Rules::Counted][usize::from(counted)];
            stage!(L, repeat(board, rules, passes))
        },
    )
}

#[inline(always)]
fn repeat<M: Masks>(board: &mut Board<M>, rules: Rules, passes: u32) -> Propagated {
    let cells = &mut board.0;
    let (mut rows, mut columns) = (Triads::<M>::NONE, Triads::<M>::NONE);
    for _ in 0..passes {
        each!(M, |at| {
            let down = three!(|row| cells[row].part(at));
            columns.open.set(at, union(down));
            columns
                .needed
                .set(at, union(three!(|row| single(down[row]))));
            let across = gather!(M, at, Place, |row, from| cells[row].part(from));
            let placed = gather!(M, at, Place, |row, from| single(cells[row].part(from)));
            rows.open.set(at, union(across));
            rows.needed.set(at, union(placed));
        });
        let mut conflicts = rows.deduce(Stack, rules) | columns.deduce(Band, rules);
        if conflicts.any() {
            return Propagated::Contradiction;
        }
        let (mut changes, mut filled) = (M::Part::all(0), M::Part::all(1));
        each!(M, |at| {
            three!(|row| {
                let forced = rows.needed.spread(at, Place, row) & columns.needed.part(at);
                if rules == Rules::Counted {
                    conflicts = conflicts | forced.beyond(1);
                }
                let excluded = rows.open.spread(at, Place, row) | columns.open.part(at);
                let old = cells[row].part(at);
                let new =
                    (old & (forced | M::Part::all(u16::MAX).if_empty(forced))).without(excluded);
                (changes, filled) = (changes | (old ^ new), filled.both(new));
                cells[row].set(at, new);
            });
        });
        if (rules == Rules::Counted && conflicts.any())
            | M::Part::all(u16::MAX).if_empty(filled).any()
        {
            return Propagated::Contradiction;
        }
        if !changes.any() {
            return Propagated::Settled;
        }
    }
    Propagated::Unsettled
}
