//! Chooses the cell to branch on.

use crate::board::Board;
use crate::knob;
use crate::lanes::{
    Axis, CELL_AT, LANES, Lanes, Number, Numbers, Values, Vector, each, gather, locate, three,
    thrice,
};
use crate::residual::Residual;
use crate::tables::{CELLS, tabulate};

/// A key holds a cell's rating above these many values, which name the cell.
const TAGS: i16 = 128;

/// The highest urgency: ratings must fit nine bits.
const MOST_URGENT: u8 = 150;

/// The cells of a grid's first vector. Those of each next one are 9 further on.
const CELL_TAGS: [i16; LANES] = tabulate!(0; LANES, |lane| CELL_AT[0][lane] as i16);

/// What a search has learned about which cells matter: those where it failed, and heavy ones.
pub struct Urgency {
    cells: [[u8; LANES]; 3],
    pub layers: [u8; 32],
    random: u32,
}

impl Urgency {
    pub const NONE: Self = Self {
        cells: [[0; LANES]; 3],
        layers: [0; 32],
        random: 0,
    };

    /// Starts from the weights alone.
    pub fn reset(&mut self, residual: Option<&Residual>) {
        *self = Self::NONE;
        let Some(residual) = residual else { return };
        let mut shift = 0;
        while residual.reach >> shift > 1024 {
            shift += 1;
        }
        let factor = knob(15) * 81 * 16 / (residual.reach >> shift).max(1);
        for (urgency, &cell) in self
            .cells
            .as_flattened_mut()
            .iter_mut()
            .zip(CELL_AT.as_flattened())
        {
            let weight = residual
                .weights
                .get(usize::from(cell))
                .map_or(0, |weight| weight.abs());
            *urgency = (((weight >> shift) * factor) / 16).min(MOST_URGENT.into()) as u8;
        }
    }

    /// Fades old failures and varies ties, so that a restart takes another path.
    pub fn shake(&mut self) {
        for urgency in self
            .cells
            .as_flattened_mut()
            .iter_mut()
            .chain(&mut self.layers)
        {
            self.random = self
                .random
                .wrapping_mul(747_796_405)
                .wrapping_add(2_891_336_453);
            *urgency = (*urgency as i32 * knob(18) / 16
                + (self.random >> 28) as i32 * knob(16) / 16)
                .min(MOST_URGENT.into()) as u8;
        }
    }

    /// Notes a failure under a branch on this cell. Any other number is ignored.
    #[inline(always)]
    pub fn blame(&mut self, cell: u8, amount: u8) {
        const INDEX: [u8; CELLS] =
            tabulate!(0; CELLS, |cell| (locate(cell).0 * LANES + locate(cell).1) as u8);
        if let Some(u) = self.layers.get_mut(usize::from(cell.wrapping_sub(81))) {
            *u = (*u + amount).min(MOST_URGENT);
        }
        let cells = self.cells.as_flattened_mut();
        if let Some(urgency) = INDEX
            .get(usize::from(cell))
            .and_then(|&at| cells.get_mut(usize::from(at)))
        {
            *urgency = (*urgency + amount).min(MOST_URGENT);
        }
    }
}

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

/// The open cell with the fewest candidates. With `urgency`, urgent cells may come before it;
/// without, ties go to the cell whose peers hold the most candidates.
#[inline(always)]
pub fn choose_cell<L: Lanes>(board: &Board<L::Masks>, urgency: Option<&Urgency>) -> u8 {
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
            let key =
                (count * splat(28) - bonus) * splat(TAGS) + tags.part(at) + splat(9 * row as i16);
            lowest = lowest.min(count.if_greater(splat(1), key, splat(i16::MAX)));
        },
    );
    if let Some(urgency) = urgency {
        thrice!(L, |row| {
            let bonus =
                L::Values::from_lanes(&tabulate!(0; LANES, |lane| urgency.cells[row][lane].into()));
            each!(L::Values, |at| rate(row, at, bonus.part(at)));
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
