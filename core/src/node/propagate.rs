//! Removes the candidates that the rules of sudoku exclude.
//!
//! A triad is the three cells that a box shares with a row or a column. If a digit has no other
//! place in the line or in the box, the triad *needs* it, and the triads beside it lose it. Where
//! a row triad and a column triad of a box need the same digit, the cell at their crossing holds
//! it. That is all of naked singles, hidden singles and locked candidates.

use core::convert::identity;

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

impl<M: Masks> Triads<M> {
    const NONE: Self = Self {
        needed: M::ZERO,
        open: M::ZERO,
    };

    /// Works out what each triad needs and loses, given the axis that their lines run along.
    /// That is a closure, so that each axis can get code of its own.
    /// Returns digits that some need but cannot have.
    #[inline(always)]
    fn deduce(&mut self, line: impl Fn() -> Axis, rules: Rules) -> M::Part {
        // Counting has loops of its own, to keep the others quick, unless the code must be terse.
        let counted = rules == Rules::Counted;
        let counts_apart = counted && !M::IS_TERSE;
        if counts_apart {
            phase!(M, each!(M, |at| self.need_all_of_three(at)));
        }
        let conflicts = phase!(M, {
            let mut conflicts = M::Part::all(0);
            each!(M, |at| {
                if M::IS_TERSE && counted {
                    self.need_all_of_three(at);
                }
                let (in_line, in_box) = self.open.others(at, line());
                let needed =
                    self.needed.part(at) | M::Part::all(ALL_DIGITS).without(in_line & in_box);
                conflicts = conflicts | needed.without(self.open.part(at));
                self.needed.set(at, needed);
            });
            each!(M, |at| {
                let (in_line, in_box) = self.needed.others(at, line());
                self.open.set(at, in_line | in_box);
                if M::IS_TERSE && counted {
                    conflicts = conflicts | self.hold_only_three(at);
                }
            });
            conflicts
        });
        if !counts_apart {
            return conflicts;
        }
        phase!(M, {
            let mut conflicts = conflicts;
            each!(M, |at| conflicts = conflicts | self.hold_only_three(at));
            conflicts
        })
    }

    /// A triad that may hold only three digits needs them all.
    #[inline(always)]
    fn need_all_of_three(&mut self, at: M::At) {
        let possible = self.open.part(at);
        self.needed.set(
            at,
            self.needed.part(at) | possible.if_empty(possible.beyond(3)),
        );
    }

    /// A triad that needs three digits holds no other. Returns digits where one needs more.
    #[inline(always)]
    fn hold_only_three(&mut self, at: M::At) -> M::Part {
        let (all, needed) = (M::Part::all(ALL_DIGITS), self.needed.part(at));
        let unneeded = all.without(needed | all.if_empty(needed.beyond(2)));
        self.open.set(at, self.open.part(at) | unneeded);
        needed.beyond(3)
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
    let mut triads = [Triads::<M>::NONE, Triads::NONE];
    for _ in 0..passes {
        collect(&board.0, &mut triads);
        let [rows, columns] = &mut triads;
        let conflicts = if M::IS_TERSE {
            let along = |line| move || line;
            rows.deduce(along(Stack), rules) | columns.deduce(along(Band), rules)
        } else {
            rows.deduce(|| Stack, rules) | columns.deduce(|| Band, rules)
        };
        if conflicts.any() {
            return Propagated::Contradiction;
        }
        match narrow(&mut board.0, &triads, rules) {
            Propagated::Unsettled => {}
            ended => return ended,
        }
    }
    Propagated::Unsettled
}

/// Finds the digits that are placed and possible in each triad.
#[inline(always)]
fn collect<M: Masks>(cells: &[M; 3], triads: &mut [Triads<M>; 2]) {
    phase!(
        M,
        each!(M, |at| {
            let [rows, columns] = triads;
            let mut sums = [M::Part::all(0); 4];
            rows!(M, |third| {
                let down = cells[third].part(at);
                sums[0] = sums[0] | down;
                sums[1] = sums[1] | single(down);
                sums[2] = sums[2] | M::across(cells, at, third, identity);
                sums[3] = sums[3] | M::across(cells, at, third, single);
            });
            columns.open.set(at, sums[0]);
            columns.needed.set(at, sums[1]);
            rows.open.set(at, sums[2]);
            rows.needed.set(at, sums[3]);
        })
    );
}

/// Leaves each cell what its two triads allow.
#[inline(always)]
fn narrow<M: Masks>(cells: &mut [M; 3], triads: &[Triads<M>; 2], rules: Rules) -> Propagated {
    // The terse code has no room for this rule, which only saves a few nodes.
    if rules == Rules::Counted && !M::IS_TERSE && phase!(M, are_crossed(triads)) {
        return Propagated::Contradiction;
    }
    phase!(M, {
        let ([rows, columns], all) = (triads, M::Part::all(u16::MAX));
        let (mut changes, mut filled) = (M::Part::all(0), M::Part::all(1));
        each!(M, |at| {
            rows!(M, |row| {
                let forced = rows.needed.spread(at, Place, row) & columns.needed.part(at);
                let excluded = rows.open.spread(at, Place, row) | columns.open.part(at);
                let old = cells[row].part(at);
                let new = (old & (forced | all.if_empty(forced))).without(excluded);
                (changes, filled) = (changes | (old ^ new), filled.both(new));
                cells[row].set(at, new);
            });
        });
        match all.if_empty(filled).any() {
            true => Propagated::Contradiction,
            false if changes.any() => Propagated::Unsettled,
            false => Propagated::Settled,
        }
    })
}

/// Whether two digits are needed in one cell.
#[inline(always)]
fn are_crossed<M: Masks>([rows, columns]: &[Triads<M>; 2]) -> bool {
    let mut conflicts = M::Part::all(0);
    each!(M, |at| {
        rows!(M, |row| {
            let forced = rows.needed.spread(at, Place, row) & columns.needed.part(at);
            conflicts = conflicts | forced.beyond(1);
        });
    });
    conflicts.any()
}
