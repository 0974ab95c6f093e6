//! Chooses the cell to branch on.

use super::activity::Activity;
use crate::bound::Minima;
use crate::config::Tuned;
use crate::model::Cell;
use crate::node::Board;
use crate::simd::Axis::{self, Band, Place, Stack};
use crate::simd::{Lanes, Masks, Number, Numbers, Values, ValuesAt, Vector};

/// A key holds a cell's rating above these many values, which name the cell.
const TAGS: i16 = 128;

/// The sum of the two other lanes along an axis.
#[inline(always)]
fn beside<V: Values>(values: &V, at: V::At, axis: Axis) -> V::Part {
    let (next, last) = values.beside(at, axis);
    next + last
}

/// The open cell with the lowest rating: its candidates at their price, less its `bonus`.
#[inline(always)]
fn lowest<L: Lanes>(
    tuning: &Tuned,
    count_and_bonus: impl Fn(usize, ValuesAt<L>) -> (Number<L>, Number<L>),
) -> Cell {
    let splat = Number::<L>::splat;
    let mut lowest = splat(i16::MAX);
    each!(L::Values, |at| {
        let first = L::Values::tabulate(at, |[place, stack, band]| 27 * band + 3 * stack + place);
        thrice!(L, |row| {
            let (count, bonus) = count_and_bonus(row, at);
            let rating = count * splat(tuning.per_candidate) - bonus;
            let key = rating * splat(TAGS) + first + splat(9 * row as i16);
            lowest = lowest.min(count.if_greater(splat(1), key, splat(i16::MAX)));
        });
    });
    Cell((lowest.least() & (TAGS - 1)) as u8)
}

/// The open cell with the fewest candidates. Ties go to the one whose peers hold the most.
#[inline(always)]
pub fn most_crowded<L: Lanes>(board: &Board<L::Masks>, tuning: &Tuned) -> Cell {
    stage!(L, {
        let mut counts = [L::Values::ZERO; 3];
        thrice!(L, |row| counts[row] =
            vector!(L::Values, |at| L::masks(&board.0[row], at).count()));
        // The candidates in the rest of a row triad's row, and in the rest of a column triad's
        // column and box. For a cell, the two add up to about those of its peers.
        let triads = vector!(L::Values, |at| {
            let [a, b, c] = gather!(L::Values, at, Place, |row, from| counts[row].part(from));
            a + b + c
        });
        let rows = vector!(L::Values, |at| beside(&triads, at, Stack));
        let triads = vector!(L::Values, |at| {
            let [a, b, c] = three!(|row| counts[row].part(at));
            a + b + c
        });
        let columns = vector!(L::Values, |at| beside(&triads, at, Band)
            + beside(&triads, at, Place));
        lowest::<L>(
            tuning,
            #[inline(always)]
            |row, at| {
                let crowding = rows.spread(at, Place, row) + columns.part(at);
                (counts[row].part(at), crowding)
            },
        )
    })
}

/// The open cell with the fewest candidates, unless an active one comes before it. `doubts` are
/// those of a relaxation of this board, with its softness.
#[inline(always)]
pub fn most_active<L: Lanes>(
    board: &Board<L::Masks>,
    activity: &Activity,
    doubts: Option<(Minima<'_, L::Values>, i16)>,
    tuning: &Tuned,
) -> Cell {
    let splat = Number::<L>::splat;
    if L::Masks::IS_TERSE {
        // Such masks come with no relaxation.
        let (mut choice, mut lowest) = (Cell(0), i16::MAX);
        for cell in Cell::all() {
            let digits = board.get(cell);
            if digits.is_open() {
                let price = i16::from(digits.len_by_halves()) * tuning.per_candidate;
                let rating = price - i16::from(activity.of(cell));
                if rating < lowest {
                    (choice, lowest) = (cell, rating);
                }
            }
        }
        return choice;
    }
    stage!(
        L,
        lowest::<L>(
            tuning,
            #[inline(always)]
            |row, at| {
                let mut bonus = L::Values::load(at, activity.cells(row));
                if let Some((minima, softness)) = &doubts {
                    let doubted = bonus + splat(tuning.doubted);
                    bonus = minima
                        .doubt(row, at)
                        .if_greater(splat(softness / 2), doubted, bonus);
                }
                (L::masks(&board.0[row], at).count(), bonus)
            }
        )
    )
}
