//! 128-bit vector units: the 27 lanes in order in four registers. The last five lanes hold
//! anything.

use core::mem::transmute;

use super::moves::{Permute, Table, slot_of};
use super::{LANES, Lanes, Masks, Values};
use crate::tables::tabulate;

#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "simd128.rs")]
mod register;

pub use register::BACKEND;
use register::Register;

/// The 128-bit back end and its vector.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quad([Register; 4]);

/// Ones in the lanes in use.
const USED: Quad = Quad::from_slots(tabulate!(0; 32, |slot| -((slot < LANES) as i16)));

/// Applies an operation to each register of one or more vectors.
macro_rules! each {
    ($operation:expr, $($vector:expr),+) => {
        Quad([
            $operation($($vector.0[0]),+),
            $operation($($vector.0[1]),+),
            $operation($($vector.0[2]),+),
            $operation($($vector.0[3]),+),
        ])
    };
}

operators!(Quad, each:
    BitAnd::bitand = register::and,
    BitOr::bitor = register::or,
    BitXor::bitxor = register::xor,
    Add::add = register::add,
    Sub::sub = register::sub,
    Mul::mul = register::mul,
);

impl Quad {
    #[inline(always)]
    const fn from_slots(slots: [i16; 32]) -> Self {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { transmute(slots) }
    }

    #[inline(always)]
    fn slots(&self) -> &[i16; 32] {
        // SAFETY: both are 64 bytes of plain integers, and the source is the more aligned.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn widen(table: &Table) -> Self {
        each!(register::widen, (table.as_chunks().0,))
    }

    /// Ones in the lanes that equal `value`.
    #[inline(always)]
    fn equal(self, value: i16) -> Self {
        each!(register::equal, self, Self::splat(value))
    }

    /// `yes` where `self` is ones, and `no` where it is zeros.
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        each!(register::pick, self, yes, no)
    }
}

impl Permute for Quad {
    #[inline(always)]
    fn permute(self, sources: &Table) -> Self {
        let bytes = Self::widen(sources) * Self::splat(0x0202) + Self::splat(0x0100);
        each!(register::look_up, ([self.0; 4],), bytes)
    }

    #[inline(always)]
    fn select([a, b, c]: [Self; 3], choices: &Table) -> Self {
        let choices = Self::widen(choices);
        choices.equal(2).pick(c, choices.equal(1).pick(b, a))
    }
}

impl Masks for Quad {
    const NONE: Self = Self::ZERO;

    #[inline(always)]
    fn all(mask: u16) -> Self {
        Self::splat(mask as i16)
    }

    #[inline(always)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        let mut slots = [0; 32];
        for (into, band) in slots.as_chunks_mut().0.iter_mut().zip(bands) {
            *into = band.map(u16::cast_signed);
        }
        Self::from_slots(slots)
    }

    #[inline(always)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let slot = slot_of(cell);
        grid.get(slot / 32)
            .map_or(0, |vector| vector.slots()[slot % 32] as u16)
    }

    #[inline(always)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        const SLOTS: Quad = Quad::from_slots(tabulate!(0; 32, |slot| slot as i16));
        let slot = slot_of(cell);
        if let Some(target) = grid.get_mut(slot / 32) {
            *target = target.without(SLOTS.equal((slot % 32) as i16) & Self::all(digits));
        }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(register::and_not, self, other)
    }

    #[inline(always)]
    fn beyond(self, count: u16) -> Self {
        each!(register::greater, Self::count(self), Self::all(count))
    }

    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        self & test.equal(0)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c, d] = (self & USED).0;
        register::any(register::or(register::or(a, b), register::or(c, d)))
    }
}

impl Values for Quad {
    const ZERO: Self = Self::from_slots([0; 32]);

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self([register::splat(value); 4])
    }

    #[inline(always)]
    fn from_lanes(lanes: &[i16; LANES]) -> Self {
        let mut slots = [0; 32];
        slots[..LANES].copy_from_slice(lanes);
        Self::from_slots(slots)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        self.slots()[lane % 32]
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each!(register::min, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(register::max, self, other)
    }

    #[inline(always)]
    fn average(self, other: Self) -> Self {
        each!(register::average, self, other)
    }

    #[inline(always)]
    fn quarter(self) -> Self {
        each!(register::quarter, self)
    }

    #[inline(always)]
    fn least(self) -> i16 {
        USED.pick(self, Self::splat(i16::MAX))
            .slots()
            .iter()
            .copied()
            .fold(i16::MAX, Ord::min)
    }

    #[inline(always)]
    fn sum(self) -> i32 {
        (self & USED).slots().iter().copied().map(i32::from).sum()
    }
}

impl Lanes for Quad {
    type Masks = Self;
    type Values = Self;

    #[inline(always)]
    fn count(masks: Self) -> Self {
        each!(register::count_ones, masks)
    }

    #[inline(always)]
    fn choose(test: Self, empty: Self, other: Self) -> Self {
        test.equal(0).pick(empty, other)
    }

    #[inline(always)]
    fn if_greater(digits: u16, a: Self, b: Self) -> Self {
        Self::all(digits) & each!(register::greater, a, b)
    }
}
