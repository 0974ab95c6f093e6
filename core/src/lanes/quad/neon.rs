//! Eight 16-bit lanes in a NEON register.

use core::arch::aarch64::*;

use crate::backend::Backend;

pub const BACKEND: Backend = Backend::Neon;

pub type Register = uint16x8_t;

macro_rules! primitives {
    ($($name:ident($($argument:ident: $type:ty),+) -> $result:ty = $code:expr;)+) => {$(
        #[inline(always)]
        pub fn $name($($argument: $type),+) -> $result {
            // SAFETY: this module is compiled only for targets that have NEON, and the one load
            // reads just the array that it is given.
            unsafe { $code }
        }
    )+};
}

primitives! {
    signed(a: Register) -> int16x8_t = vreinterpretq_s16_u16(a);
    bytes(a: Register) -> uint8x16_t = vreinterpretq_u8_u16(a);
    splat(value: i16) -> Register = vdupq_n_u16(value as u16);
    widen(entries: [u8; 8]) -> Register = vmovl_u8(vld1_u8(entries.as_ptr()));
    and(a: Register, b: Register) -> Register = vandq_u16(a, b);
    and_not(a: Register, b: Register) -> Register = vbicq_u16(a, b);
    or(a: Register, b: Register) -> Register = vorrq_u16(a, b);
    xor(a: Register, b: Register) -> Register = veorq_u16(a, b);
    add(a: Register, b: Register) -> Register = vaddq_u16(a, b);
    sub(a: Register, b: Register) -> Register = vsubq_u16(a, b);
    mul(a: Register, b: Register) -> Register = vmulq_u16(a, b);
    min(a: Register, b: Register) -> Register = vreinterpretq_u16_s16(vminq_s16(signed(a), signed(b)));
    max(a: Register, b: Register) -> Register = vreinterpretq_u16_s16(vmaxq_s16(signed(a), signed(b)));
    average(a: Register, b: Register) -> Register = vrhaddq_u16(a, b);
    quarter(a: Register) -> Register = vreinterpretq_u16_s16(vshrq_n_s16::<2>(signed(a)));
    equal(a: Register, b: Register) -> Register = vceqq_u16(a, b);
    greater(a: Register, b: Register) -> Register = vcgtq_s16(signed(a), signed(b));
    pick(test: Register, yes: Register, no: Register) -> Register = vbslq_u16(test, yes, no);
    count_ones(a: Register) -> Register = vpaddlq_u8(vcntq_u8(bytes(a)));
    any(a: Register) -> bool = vmaxvq_u16(a) != 0;
    look_up(table: [Register; 4], indices: Register) -> Register = {
        let [a, b, c, d] = table.map(bytes);
        vreinterpretq_u16_u8(vqtbl4q_u8(uint8x16x4_t(a, b, c, d), bytes(indices)))
    };
}
