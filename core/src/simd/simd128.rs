//! WebAssembly SIMD: a vector in four registers.

use core::arch::wasm32::*;

use super::ordered::{Ordered, Register};
use super::{Digits, Numbers};

/// The back end and its vector.
pub type Simd128 = Ordered<Quarter, 4>;

/// Eight lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quarter(v128);

operators!(Quarter, safely:
    BitAnd::bitand = v128_and,
    BitOr::bitor = v128_or,
    BitXor::bitxor = v128_xor,
    Add::add = i16x8_add,
    Sub::sub = i16x8_sub,
    Mul::mul = i16x8_mul,
);

impl Digits for Quarter {
    primitives! {
        fn all(mask: u16) -> Self { Self::splat(mask as i16) }
        fn without(self, other: Self) -> Self { Self(v128_andnot(self.0, other.0)) }
        fn beyond(self, count: u16) -> Self {
            Self(u16x8_sub_sat(self.count().0, u16x8_splat(count)))
        }
        fn if_empty(self, test: Self) -> Self { self & Self(i16x8_eq(test.0, i16x8_splat(0))) }
        fn both(self, other: Self) -> Self { self.min(other) }
        fn any(self) -> bool { v128_any_true(self.0) }
    }
}

impl Numbers for Quarter {
    primitives! {
        fn splat(value: i16) -> Self { Self(i16x8_splat(value)) }
        fn min(self, other: Self) -> Self { Self(i16x8_min(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(i16x8_max(self.0, other.0)) }
        fn average(self, other: Self) -> Self { Self(u16x8_avgr(self.0, other.0)) }
        fn scaled(self, by: Self) -> Self { Self(i16x8_q15mulr_sat(self.0, by.0)) }
        fn half(self) -> Self { Self(i16x8_shr(self.0, 1)) }
        fn count(self) -> Self { Self(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))) }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            (self & Self::all(digits)).if_greater(Self::splat(0), yes, no)
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            Self(v128_bitselect(yes.0, no.0, i16x8_gt(self.0, other.0)))
        }
        fn least(self) -> i16 {
            let four = i16x8_min(self.0, i64x2_shuffle::<1, 0>(self.0, self.0));
            let two = i16x8_min(four, u64x2_shr(four, 32));
            i16x8_extract_lane::<0>(i16x8_min(two, u64x2_shr(two, 16)))
        }
    }
}

// SAFETY: a transparent wrapper of one vector register.
unsafe impl Register<4> for Quarter {
    #[inline(always)]
    fn look_up(self, [a, b, c, d]: [Self; 4]) -> Self {
        // An index outside a register gives zero, so the four look-ups can be joined.
        let bytes = (self * Self::splat(0x0202) + Self::splat(0x0100)).0;
        let from =
            |part: Self, first| Self(u8x16_swizzle(part.0, u8x16_sub(bytes, u8x16_splat(first))));
        from(a, 0) | from(b, 16) | from(c, 32) | from(d, 48)
    }
}
