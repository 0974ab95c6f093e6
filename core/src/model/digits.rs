//! Digits, and sets of them.

use super::tables::{DIGIT_SUM, POPCOUNT};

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

    /// Whether it holds more than one digit.
    pub const fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn has(self, digit: Digit) -> bool {
        self.0 & digit.alone().0 != 0
    }

    pub const fn lowest(self) -> Digit {
        Digit(self.0.trailing_zeros() as u8)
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
