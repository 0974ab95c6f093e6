//! NEON: a vector in four registers.

use core::arch::aarch64::*;

use super::ordered::{Ordered, Register};
use super::{Digits, Numbers};

/// The back end and its vector.
pub type Neon = Ordered<Quarter, 4>;

/// Eight lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quarter(int16x8_t);

/// Runs intrinsics.
macro_rules! neon {
    ($code:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $code }
    };
}

operators!(Quarter, neon:
    BitAnd::bitand = vandq_s16,
    BitOr::bitor = vorrq_s16,
    BitXor::bitxor = veorq_s16,
    Add::add = vaddq_s16,
    Sub::sub = vsubq_s16,
    Mul::mul = vmulq_s16,
);

impl Digits for Quarter {
    primitives! {
        fn all(mask: u16) -> Self { Self::splat(mask as i16) }
        fn without(self, other: Self) -> Self { Self(neon!(vbicq_s16(self.0, other.0))) }
        fn beyond(self, count: u16) -> Self {
            (self.count() - Self::all(count)).max(Self::splat(0))
        }
        fn if_empty(self, test: Self) -> Self {
            Self(neon!(vandq_s16(self.0, vreinterpretq_s16_u16(vceqzq_s16(test.0)))))
        }
        fn both(self, other: Self) -> Self { self.min(other) }
        fn any(self) -> bool { neon!(vmaxvq_u16(vreinterpretq_u16_s16(self.0))) != 0 }
    }
}

impl Numbers for Quarter {
    primitives! {
        fn splat(value: i16) -> Self { Self(neon!(vdupq_n_s16(value))) }
        fn min(self, other: Self) -> Self { Self(neon!(vminq_s16(self.0, other.0))) }
        fn max(self, other: Self) -> Self { Self(neon!(vmaxq_s16(self.0, other.0))) }
        fn average(self, other: Self) -> Self {
            let (a, b) = neon!((
                vreinterpretq_u16_s16(self.0),
                vreinterpretq_u16_s16(other.0)
            ));
            Self(neon!(vreinterpretq_s16_u16(vrhaddq_u16(a, b))))
        }
        fn scaled(self, by: Self) -> Self { Self(neon!(vqrdmulhq_s16(self.0, by.0))) }
        fn half(self) -> Self { Self(neon!(vshrq_n_s16::<1>(self.0))) }
        fn count(self) -> Self { Self(neon!(vpaddlq_s8(vcntq_s8(vreinterpretq_s8_s16(self.0))))) }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            Self(neon!(vbslq_s16(vtstq_s16(self.0, Self::all(digits).0), yes.0, no.0)))
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            Self(neon!(vbslq_s16(vcgtq_s16(self.0, other.0), yes.0, no.0)))
        }
        fn least(self) -> i16 { neon!(vminvq_s16(self.0)) }
    }
}

// SAFETY: a transparent wrapper of one vector register.
unsafe impl Register<4> for Quarter {
    #[inline(always)]
    fn look_up(self, table: [Self; 4]) -> Self {
        let bytes = self * Self::splat(0x0202) + Self::splat(0x0100);
        let [a, b, c, d] = table.map(|part| neon!(vreinterpretq_s8_s16(part.0)));
        let found = neon!(vqtbl4q_s8(
            int8x16x4_t(a, b, c, d),
            vreinterpretq_u8_s16(bytes.0)
        ));
        Self(neon!(vreinterpretq_s16_s8(found)))
    }
}
