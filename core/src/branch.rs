//! Chooses the cell to branch on.

use crate::board::Board;
use crate::knob;
use crate::lanes::{Axis, CELL_AT, Cube, LANES, Lanes, Masks, Values, locate, three};
use crate::residual::Residual;
use crate::tables::{CELLS, tabulate};

/// A key holds a cell's rating above these many values, which name the cell.
const TAGS: i16 = 128;

/// The highest urgency: ratings must fit nine bits.
const MOST_URGENT: i16 = 150;

const CELL_TAGS: [[i16; LANES]; 3] =
    tabulate!([0; LANES]; 3, |row| tabulate!(0; LANES, |lane| CELL_AT[row][lane] as i16));

/// What a search has learned about which cells matter: those where it failed, and heavy ones.
pub struct Urgency {
    cells: [[i16; LANES]; 3],
    random: u32,
}

impl Urgency {
    pub const NONE: Self = Self {
        cells: [[0; LANES]; 3],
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
            *urgency = (((weight >> shift) * factor) / 16).min(MOST_URGENT.into()) as i16;
        }
    }

    /// Fades old failures and varies ties, so that a restart takes another path.
    pub fn shake(&mut self) {
        for urgency in self.cells.as_flattened_mut() {
            self.random = self
                .random
                .wrapping_mul(747_796_405)
                .wrapping_add(2_891_336_453);
            *urgency = (*urgency * knob(18) as i16 / 16
                + (self.random >> 28) as i16 * knob(16) as i16 / 16)
                .min(MOST_URGENT);
        }
    }

    /// Notes a failure under a branch on this cell. Any other number is ignored.
    #[inline(always)]
    pub fn blame(&mut self, cell: u8, amount: i16) {
        const INDEX: [u8; CELLS] =
            tabulate!(0; CELLS, |cell| (locate(cell).0 * LANES + locate(cell).1) as u8);
        let cells = self.cells.as_flattened_mut();
        if let Some(urgency) = INDEX
            .get(usize::from(cell))
            .and_then(|&at| cells.get_mut(usize::from(at)))
        {
            *urgency = (*urgency + amount).min(MOST_URGENT);
        }
    }
}

#[inline(always)]
fn beside<V: Values>(values: V, axis: Axis) -> V {
    values.rotate(axis, 1) + values.rotate(axis, 2)
}

/// The open cell with the fewest candidates. With `urgency`, urgent cells may come before it;
/// without, ties go to the cell whose peers hold the most candidates.
#[inline(always)]
pub fn choose_cell<L: Lanes>(board: &Board<L::Masks>, urgency: Option<&Urgency>) -> u8 {
    let splat = L::Values::splat;
    let counts = three!(|row| L::count(board.0[row]));
    let bonus = match urgency {
        Some(urgency) => three!(|row| L::Values::from_lanes(&urgency.cells[row])),
        None => {
            let [a, b, c] = L::Values::gather(Axis::Place, counts);
            let rows = beside(a + b + c, Axis::Stack);
            let triads = counts[0] + counts[1] + counts[2];
            let columns = beside(triads, Axis::Band) + beside(triads, Axis::Place);
            three!(|row| rows.spread(Axis::Place, row) + columns)
        }
    };
    let [a, b, c] = three!(|row| {
        let rating = counts[row] * splat(28) - bonus[row];
        let key = rating * splat(TAGS) + L::Values::from_lanes(&CELL_TAGS[row]);
        L::choose(board.0[row].beyond(1), splat(i16::MAX), key)
    });
    (a.min(b).min(c).least() & (TAGS - 1)) as u8
}
