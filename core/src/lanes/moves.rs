//! The moves of the cube as tables, for back ends that keep the lanes in order.

use super::{Axis, Cube, LANES, locate};
use crate::tables::tabulate;

/// An entry for each lane, padded to a power of two.
pub type Table = [u8; 32];

const STRIDES: [usize; 3] = [1, 3, 9];

/// A table for each axis and each of three choices, from a lane's coordinate on that axis.
macro_rules! tables {
    ($choices:expr, |$choice:ident, $coordinate:ident| $source:expr) => {
        tabulate!([[0; 32]; $choices]; 3, |axis| tabulate!([0; 32]; $choices, |$choice| {
            tabulate!(0; 32, |index| {
                let lane = index % LANES;
                let $coordinate = lane / STRIDES[axis] % 3;
                (lane - $coordinate * STRIDES[axis] + $source * STRIDES[axis]) as u8
            })
        }))
    };
}

const ROTATIONS: [[Table; 2]; 3] = tables!(2, |turn, coordinate| (coordinate + turn + 1) % 3);
const SPREADS: [[Table; 3]; 3] = tables!(3, |at, _coordinate| at);
const COORDINATES: [Table; 3] =
    tabulate!([0; 32]; 3, |axis| tabulate!(0; 32, |lane| (lane / STRIDES[axis] % 3) as u8));

/// A cell's slot, counted through the three 32-slot vectors of a grid. It is under 96 for any byte.
#[allow(dead_code, reason = "the portable back end packs its masks instead")]
#[inline(always)]
pub fn slot_of(cell: u8) -> usize {
    static SLOTS: [u8; 256] =
        tabulate!(0; 256, |cell| (locate(cell).0 * 32 + locate(cell).1) as u8);
    SLOTS[usize::from(cell)].into()
}

/// A vector whose lanes can be moved by table.
pub trait Permute: Copy {
    /// Each lane takes from the lane that the table names.
    fn permute(self, sources: &Table) -> Self;

    /// Each lane takes from the part that the table names.
    fn select(parts: [Self; 3], choices: &Table) -> Self;
}

impl<V: Permute> Cube for V {
    #[inline(always)]
    fn rotate(self, axis: Axis, by: usize) -> Self {
        self.permute(&ROTATIONS[axis as usize][by - 1])
    }

    #[inline(always)]
    fn spread(self, axis: Axis, at: usize) -> Self {
        self.permute(&SPREADS[axis as usize][at])
    }

    #[inline(always)]
    fn merge(axis: Axis, parts: [Self; 3]) -> Self {
        Self::select(parts, &COORDINATES[axis as usize])
    }
}
