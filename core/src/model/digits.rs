//! Digits, and sets of them.

use super::tables::{DIGIT_SUM, HALF_MASKS, POPCOUNT};

/// A digit, counted from 0.
#[derive(Clone, Copy)]
pub struct Digit(pub u8);

/// A set of digits: bit `d - 1` stands for digit `d`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DigitSet(pub u16);

impl Digit {
    pub const fn and_lower(self) -> DigitSet {
        DigitSet(2 * self.alone().0 - 1)
    }

    pub const fn alone(self) -> DigitSet {
        DigitSet(1_u16.wrapping_shl(self.0 as u32))
    }
}

impl DigitSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x1ff);

    /// How many digits it holds, by table: many processors have no population count.
    pub const fn len(self) -> u8 {
        POPCOUNT[(self.0 & Self::ALL.0) as usize]
    }

    /// The sum of its digits, counted from 1.
    pub const fn sum(self) -> u8 {
        DIGIT_SUM[(self.0 & Self::ALL.0) as usize]
    }

    /// The digits up to 5 and those above, as indices. Tables for these take a sixteenth the room.
    #[inline(always)]
    const fn halves(self) -> (usize, usize) {
        (self.0 as usize % 32, (self.0 >> 5) as usize % 16)
    }

    /// [`len`](Self::len), by small tables.
    #[inline]
    pub const fn len_by_halves(self) -> u8 {
        let ((low, high), [lens, ..]) = (self.halves(), &HALF_MASKS);
        lens[low] + lens[high]
    }

    /// [`sum`](Self::sum), by small tables.
    #[inline]
    pub const fn sum_by_halves(self) -> u8 {
        let ((low, high), [lens, sums, _]) = (self.halves(), &HALF_MASKS);
        sums[low] + sums[high] + 5 * lens[high]
    }

    /// Its highest digit, counted from 1, or 0.
    #[inline]
    pub const fn highest_by_halves(self) -> u8 {
        let ((low, high), [.., highest]) = (self.halves(), &HALF_MASKS);
        if high == 0 {
            highest[low]
        } else {
            5 + highest[high]
        }
    }

    /// Whether it holds more than one digit.
    pub const fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn has(self, digit: Digit) -> bool {
        self.0 & digit.alone().0 != 0
    }

    pub const fn lowest(self) -> Digit {
        Digit(match cfg!(target_os = "none") {
            true => Self(self.first().0.wrapping_sub(1)).len_by_halves(),
            false => self.0.trailing_zeros() as u8,
        })
    }

    /// The highest digit of a set that has some.
    #[inline]
    pub const fn highest(self) -> Digit {
        Digit(match cfg!(target_os = "none") {
            true => self.highest_by_halves().wrapping_sub(1),
            false => (self.0 | 1).ilog2() as u8,
        })
    }

    /// The lowest digit alone, or none.
    pub const fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    pub const fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
