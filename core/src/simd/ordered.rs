//! The lanes in order, for vector units that can move any lane anywhere by table.
//!
//! The 32 slots are the 27 lanes and the first five again, so only sums have to leave some out.

use core::mem::transmute_copy;

use super::{Axis, LANES, Masks, Numbers, Values, Vector, locate, turn};
use crate::model::tabulate;

type Slots = [i16; 32];

/// One of `N` registers that together hold 32 slots.
///
/// # Safety
/// It must be 64 / `N` bytes of plain integers, with its slots in order.
pub unsafe trait Register<const N: usize>: Numbers {
    /// Each slot takes from the slot of `table` that it names.
    fn look_up(self, table: [Self; N]) -> Self;

    /// The exact sum of all slots.
    #[inline(always)]
    fn sum(registers: [Self; N]) -> i32 {
        let vector = Ordered(registers);
        vector.slots().iter().map(|&value| i32::from(value)).sum()
    }

    /// See [`Values::is_detected`].
    fn is_detected() -> bool {
        true
    }

    /// See [`Values::apart`].
    #[inline(never)]
    fn apart<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    /// See [`Masks::sift`].
    #[inline(always)]
    fn sift(sets: &[u64], taken: u64, joined: u64, into: &mut [u64]) -> usize {
        <super::portable::Words>::sift(sets, taken, joined, into)
    }
}

/// A vector in `N` registers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ordered<R, const N: usize>([R; N]);

/// For each axis and each of three choices, a number for each slot, from its lane, that axis's
/// stride and the lane's coordinate on it.
macro_rules! tables {
    (|$choice:ident, $lane:ident, $stride:ident, $coordinate:ident| $entry:expr) => {
        tabulate!([[0; 32]; 3]; 3, |axis| tabulate!([0; 32]; 3, |$choice| {
            tabulate!(0; 32, |slot| {
                let ($lane, $stride) = (slot % LANES, [1, 3, 9][axis]);
                let $coordinate = $lane / $stride % 3;
                $entry as i16
            })
        }))
    };
}

const ROTATIONS: [[Slots; 3]; 3] =
    tables!(|by, lane, stride, at| lane - at * stride + turn(at, by) * stride);
const SPREADS: [[Slots; 3]; 3] =
    tables!(|from, lane, stride, at| lane - at * stride + from * stride);
const IS_AT: [[Slots; 3]; 3] = tables!(|choice, _lane, _stride, at| (at == choice));

/// The slot of each cell, counted through the three vectors of a grid. Any byte is an index.
static SLOT_OF_CELL: [u8; 256] =
    tabulate!(0; 256, |cell| (locate(cell % 81).0 * 32 + locate(cell % 81).1) as u8);

impl<R: Register<N>, const N: usize> Ordered<R, N> {
    #[inline(always)]
    const fn from_slots(slots: &Slots) -> Self {
        // SAFETY: by the contract of `Register`, both are 64 bytes of plain integers.
        unsafe { transmute_copy(slots) }
    }

    #[inline(always)]
    fn slots(&self) -> &Slots {
        // SAFETY: as above, and a register is aligned for its slots.
        unsafe { &*core::ptr::from_ref(self).cast() }
    }

    /// Repeats the first lanes in the spare slots.
    #[inline(always)]
    fn padded(lanes: &Slots) -> Self {
        let mut vector = Self::from_slots(lanes);
        vector.0[N - 1] = Self::from_slots(&ROTATIONS[0][0]).0[N - 1].look_up(vector.0);
        vector
    }
}

impl<R: Register<N>, const N: usize> Vector for Ordered<R, N> {
    type Part = R;
    type At = usize;

    const ZERO: Self = Self::from_slots(&[0; 32]);

    primitives! {
        fn each(mut body: impl FnMut(usize)) {
            const { assert!(N == 1 || N == 4) };
            body(0);
            if N == 4 {
                three!(|at| body(at + 1));
            }
        }
        fn part(&self, at: usize) -> R { self.0[at] }
        fn set(&mut self, at: usize, part: R) { self.0[at] = part; }
        fn spread(&self, at: usize, axis: Axis, from: usize) -> R {
            Self::from_slots(&SPREADS[axis as usize][from]).0[at].look_up(self.0)
        }
        fn gather(at: usize, axis: Axis, by: usize, source: impl Fn(usize, usize) -> R) -> R {
            let mut merged = Self::ZERO;
            each!(Self, |from| {
                // The lanes that the rotation will bring to each coordinate.
                let [_, b, c] =
                    three!(|to| Self::from_slots(&IS_AT[axis as usize][turn(to, by)]).0[from]);
                let two = b.if_has(1, source(1, from), source(0, from));
                merged.0[from] = c.if_has(1, source(2, from), two);
            });
            match by {
                0 => merged.0[at],
                _ => Self::from_slots(&ROTATIONS[axis as usize][by]).0[at].look_up(merged.0),
            }
        }
    }
}

impl<R: Register<N>, const N: usize> Masks for Ordered<R, N> {
    primitives! {
        fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
            let mut slots = [0; 32];
            for (into, band) in slots.as_chunks_mut().0.iter_mut().zip(bands) {
                *into = band.map(u16::cast_signed);
            }
            Self::padded(&slots)
        }
        fn get(grid: &[Self; 3], cell: u8) -> u16 {
            let slot = usize::from(SLOT_OF_CELL[usize::from(cell)]);
            // SAFETY: a grid is 96 slots of plain integers, and every entry is under 96.
            unsafe { grid.as_ptr().cast::<u16>().add(slot).read() }
        }
        fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
            let slot = SLOT_OF_CELL[usize::from(cell)];
            let Some(vector) = grid.get_mut(usize::from(slot / 32)) else {
                return;
            };
            each!(Self, |at| {
                let other = Self::from_slots(&ROTATIONS[0][0]).0[at] ^ R::all((slot % 32).into());
                vector.0[at] = vector.0[at].without(R::all(digits).if_empty(other));
            });
        }
        fn sift(sets: &[u64], taken: u64, joined: u64, into: &mut [u64]) -> usize {
            R::sift(sets, taken, joined, into)
        }
    }
}

impl<R: Register<N>, const N: usize> Values for Ordered<R, N> {
    fn is_detected() -> bool {
        R::is_detected()
    }

    primitives! {
        fn apart<T>(body: impl FnOnce() -> T) -> T { R::apart(body) }
        fn from_lanes(lanes: &[i16; LANES]) -> Self {
            let mut slots = [0; 32];
            slots[..LANES].copy_from_slice(lanes);
            Self::padded(&slots)
        }
        fn lane(&self, lane: usize) -> i16 { self.slots()[lane % 32] }
        fn sum(&self) -> i32 {
            const ONCE: Slots = tabulate!(0; 32, |slot| -((slot < LANES) as i16));
            let mut once = Self::from_slots(&ONCE);
            each!(Self, |at| once.0[at] = once.0[at] & self.0[at]);
            R::sum(once.0)
        }
    }
}
