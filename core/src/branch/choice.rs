//! Chooses the cell to branch on.

use crate::bound::lagrange::Relaxation;
use crate::branch::activity::Activity;
use crate::model::tables::tabulate;
use crate::node::board::Board;
use crate::simd::{
    Axis, CELL_AT, LANES, Lanes, Number, Numbers, Values, Vector, each, gather, three, thrice,
};

/// A key holds a cell's rating above these many values, which name the cell.
const TAGS: i16 = 128;

/// What one more candidate costs a cell, against the activity or the candidates around it.
const PER_CANDIDATE: i16 = 28;

/// The activity of a cell whose digits tie in the Lagrangian bound. Both answers about such a cell
/// lower the bound; about any other, only "no" does.
const DOUBTED: i16 = 30;

/// The cells of a grid's first vector. Those of each next one are 9 further on.
const CELL_TAGS: [i16; LANES] = tabulate!(0; LANES, |lane| CELL_AT[0][lane] as i16);

/// The sum of the two other lanes along an axis.
#[inline(always)]
fn beside<V: Values>(values: &V, at: V::At, axis: Axis) -> V::Part {
    let (next, last) = values.beside(at, axis);
    next + last
}

/// The candidates around each triad: in the rest of a row triad's row, and in the rest of a column
/// triad's column and box. For a cell, the two add up to about those of its peers.
#[inline(always)]
fn crowding<V: Values>(counts: &[V; 3]) -> (V, V) {
    let (mut triads, mut rows, mut columns) = (V::ZERO, V::ZERO, V::ZERO);
    each!(V, |at| {
        let [a, b, c] = gather!(V, at, Axis::Place, |row, from| counts[row].part(from));
        triads.set(at, a + b + c);
    });
    each!(V, |at| rows.set(at, beside(&triads, at, Axis::Stack)));
    each!(V, |at| triads.set(
        at,
        counts[0].part(at) + counts[1].part(at) + counts[2].part(at)
    ));
    each!(V, |at| columns.set(
        at,
        beside(&triads, at, Axis::Band) + beside(&triads, at, Axis::Place)
    ));
    (rows, columns)
}

/// The open cell with the fewest candidates. With `activity`, active cells may come before it;
/// without, ties go to the cell whose peers hold the most candidates. `swept` is a relaxation of
/// this board, with its softness.
#[inline(always)]
pub fn choose_cell<L: Lanes>(
    board: &Board<L::Masks>,
    activity: Option<&Activity>,
    swept: Option<(&Relaxation<L>, i16)>,
) -> u8 {
    let splat = Number::<L>::splat;
    let mut counts = [L::Values::ZERO; 3];
    each!(L::Values, |at| {
        three!(|row| counts[row].set(at, L::masks(&board.0[row], at).count()));
    });
    let mut lowest = splat(i16::MAX);
    let tags = L::Values::from_lanes(&CELL_TAGS);
    let mut rate = core::convert::identity(
        #[inline(always)]
        |row: usize, at, bonus| {
            let count = counts[row].part(at);
            let key = (count * splat(PER_CANDIDATE) - bonus) * splat(TAGS)
                + tags.part(at)
                + splat(9 * row as i16);
            lowest = lowest.min(count.if_greater(splat(1), key, splat(i16::MAX)));
        },
    );
    if let Some(activity) = activity {
        thrice!(L, |row| {
            let active = L::Values::from_lanes(&activity.cells(row));
            each!(L::Values, |at| {
                let mut bonus = active.part(at);
                if let Some((relaxation, softness)) = swept {
                    let doubt = relaxation.doubt(row, at);
                    bonus = doubt.if_greater(splat(softness / 2), bonus + splat(DOUBTED), bonus);
                }
                rate(row, at, bonus);
            });
        });
    } else {
        let (rows, columns) = crowding(&counts);
        each!(L::Values, |at| {
            three!(|row| rate(
                row,
                at,
                rows.spread(at, Axis::Place, row) + columns.part(at)
            ));
        });
    }
    (lowest.least() & (TAGS - 1)) as u8
}
