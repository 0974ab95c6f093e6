//! Any processor, down to a Cortex-M0: masks three to a word, and values in plain arrays.

use super::moves::{Permute, Table};
use super::{Axis, Cube, LANES, Lanes, Masks, Values, locate};
use crate::tables::{ALL_DIGITS, popcount, tabulate};

/// The portable back end.
pub struct Portable;

/// A word for each band and place, holding the masks of the three stacks. The bit above each
/// mask stays clear, to stop carries and borrows.
///
/// ```text
///     bit  29 | 28..20  | 19 | 18..10  | 9 | 8..0
///           0 | stack 2 |  0 | stack 1 | 0 | stack 0
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Words([[u32; 3]; 3]);

/// 27 values in order.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Array([i16; LANES]);

const FIELD: usize = 10;
const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
const GUARDS: u32 = ONES << 9;
const FULL: u32 = GUARDS - ONES;

/// The word of each cell in a grid's 27, and the shift of its mask. Any seven bits are an index.
static FIELD_OF_CELL: [(u8, u8); 128] = tabulate!((0, 0); 128, |cell| {
    let (vector, lane) = locate(cell);
    ((vector * 9 + lane / 9 * 3 + lane % 3) as u8, (lane / 3 % 3 * FIELD) as u8)
});

/// Nine words, unrolled so that moves along bands and places cost nothing.
macro_rules! words {
    (|$band:ident, $place:ident| $word:expr) => {
        Words(three!(|$band| three!(|$place| $word)))
    };
}

macro_rules! each_word {
    ($operation:expr, $($vector:expr),+) => {
        words!(|band, place| $operation($($vector.0[band][place]),+))
    };
}

macro_rules! each_lane {
    ($operation:expr, $($vector:expr),+) => {
        Array(tabulate!(0; LANES, |lane| $operation($($vector.0[lane]),+)))
    };
}

operators!(Words, each_word:
    BitAnd::bitand = core::ops::BitAnd::bitand,
    BitOr::bitor = core::ops::BitOr::bitor,
    BitXor::bitxor = core::ops::BitXor::bitxor,
);

operators!(Array, each_lane:
    Add::add = i16::wrapping_add,
    Sub::sub = i16::wrapping_sub,
    Mul::mul = i16::wrapping_mul,
);

/// The guard bits of the masks that are not empty.
#[inline(always)]
fn occupied(word: u32) -> u32 {
    (word + FULL) & GUARDS
}

impl Cube for Words {
    #[inline(always)]
    fn rotate(self, axis: Axis, by: usize) -> Self {
        words!(|band, place| match axis {
            Axis::Place => self.0[band][(place + by) % 3],
            Axis::Band => self.0[(band + by) % 3][place],
            Axis::Stack => {
                let word = self.0[band][place];
                (word >> (by * FIELD) | word << ((3 - by) * FIELD)) & FULL
            }
        })
    }

    #[inline(always)]
    fn spread(self, axis: Axis, at: usize) -> Self {
        words!(|band, place| match axis {
            Axis::Place => self.0[band][at],
            Axis::Band => self.0[at][place],
            Axis::Stack => (self.0[band][place] >> (at * FIELD) & u32::from(ALL_DIGITS)) * ONES,
        })
    }

    #[inline(always)]
    fn merge(axis: Axis, parts: [Self; 3]) -> Self {
        words!(|band, place| match axis {
            Axis::Place => parts[place].0[band][place],
            Axis::Band => parts[band].0[band][place],
            Axis::Stack => {
                let field = u32::from(ALL_DIGITS);
                let [a, b, c] = three!(|at| parts[at].0[band][place] & field << (at * FIELD));
                a | b | c
            }
        })
    }
}

impl Masks for Words {
    const NONE: Self = Self([[0; 3]; 3]);

    #[inline(always)]
    fn all(mask: u16) -> Self {
        Self([[u32::from(mask & ALL_DIGITS) * ONES; 3]; 3])
    }

    #[inline(never)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        Self(tabulate!([0; 3]; 3, |band| tabulate!(0; 3, |place| {
            let [a, b, c] = three!(|stack| u32::from(bands[band][stack * 3 + place]));
            a | b << FIELD | c << (2 * FIELD)
        })))
    }

    #[inline(always)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let (word, shift) = FIELD_OF_CELL[usize::from(cell % 128)];
        // SAFETY: a grid is 27 words, and every entry is under 27.
        let word = unsafe { grid.as_ptr().cast::<u32>().add(word.into()).read() };
        word.wrapping_shr(shift.into()) as u16 & ALL_DIGITS
    }

    #[inline(always)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        let (word, shift) = FIELD_OF_CELL[usize::from(cell % 128)];
        // SAFETY: a grid is 27 words, and every entry is under 27.
        let word = unsafe { &mut *grid.as_mut_ptr().cast::<u32>().add(word.into()) };
        *word &= !u32::from(digits & ALL_DIGITS).wrapping_shl(shift.into());
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        words!(|band, place| self.0[band][place] & !other.0[band][place])
    }

    #[inline(always)]
    fn beyond(mut self, count: u16) -> Self {
        // Each round clears the lowest digit. Adding nine ones subtracts one from each mask.
        for _ in 0..count {
            self = words!(|band, place| self.0[band][place] & (self.0[band][place] + FULL));
        }
        self
    }

    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        words!(|band, place| {
            let guards = occupied(test.0[band][place]);
            self.0[band][place] & !(guards - (guards >> 9))
        })
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c] = three!(|band| self.0[band][0] | self.0[band][1] | self.0[band][2]);
        a | b | c != 0
    }

    #[inline(always)]
    fn any_empty(grid: [Self; 3]) -> bool {
        let [a, b, c] = three!(|row| each_word!(occupied, grid[row]));
        let all = (a & b & c).0;
        let [a, b, c] = three!(|band| all[band][0] & all[band][1] & all[band][2]);
        a & b & c != GUARDS
    }
}

impl Permute for Array {
    #[inline(always)]
    fn permute(self, sources: &Table) -> Self {
        Self(tabulate!(0; LANES, |lane| self.lane(sources[lane].into())))
    }

    #[inline(always)]
    fn select(parts: [Self; 3], choices: &Table) -> Self {
        Self(tabulate!(0; LANES, |lane| parts[usize::from(choices[lane]).min(2)].0[lane]))
    }
}

impl Values for Array {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn from_lanes(lanes: &[i16; LANES]) -> Self {
        Self(*lanes)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        self.0.get(lane).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each_lane!(Ord::min, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each_lane!(Ord::max, self, other)
    }

    #[inline(always)]
    fn average(self, other: Self) -> Self {
        let mean = |a: i16, b: i16| (u32::from(a as u16) + u32::from(b as u16)).div_ceil(2) as i16;
        each_lane!(mean, self, other)
    }

    #[inline(always)]
    fn quarter(self) -> Self {
        Self(tabulate!(0; LANES, |lane| self.0[lane] >> 2))
    }

    #[inline(always)]
    fn least(self) -> i16 {
        self.0.into_iter().fold(i16::MAX, Ord::min)
    }

    #[inline(always)]
    fn sum(self) -> i32 {
        self.0.into_iter().map(i32::from).sum()
    }
}

/// Visits the lanes in order, with the word and the shift of each.
macro_rules! for_fields {
    (|$lane:ident, $band:ident, $place:ident, $shift:ident| $body:expr) => {
        for $band in 0..3 {
            for $place in 0..3 {
                three!(|stack| {
                    let ($lane, $shift) = ($band * 9 + stack * 3 + $place, stack * FIELD);
                    $body
                });
            }
        }
    };
}

impl Lanes for Portable {
    type Masks = Words;
    type Values = Array;

    #[inline(always)]
    fn count(masks: Words) -> Array {
        let mut counts = Array::ZERO;
        for_fields!(|lane, band, place, shift| {
            counts.0[lane] = popcount((masks.0[band][place] >> shift) as u16).into();
        });
        counts
    }

    #[inline(always)]
    fn choose(test: Words, empty: Array, mut other: Array) -> Array {
        for_fields!(|lane, band, place, shift| {
            if test.0[band][place] & u32::from(ALL_DIGITS) << shift == 0 {
                other.0[lane] = empty.0[lane];
            }
        });
        other
    }

    #[inline(always)]
    fn if_greater(digits: u16, a: Array, b: Array) -> Words {
        let mut masks = Words::NONE;
        for_fields!(|lane, band, place, shift| {
            if a.0[lane] > b.0[lane] {
                masks.0[band][place] |= u32::from(digits) << shift;
            }
        });
        masks
    }
}
