//! Eight 16-bit lanes in a WebAssembly vector.

use core::arch::wasm32::*;
pub use core::arch::wasm32::{
    i16x8_add as add, i16x8_eq as equal, i16x8_gt as greater, i16x8_max as max, i16x8_min as min,
    i16x8_mul as mul, i16x8_splat as splat, i16x8_sub as sub, u16x8_avgr as average,
    v128 as Register, v128_and as and, v128_andnot as and_not, v128_any_true as any, v128_or as or,
    v128_xor as xor,
};

use crate::backend::Backend;

pub const BACKEND: Backend = Backend::Simd128;

#[inline(always)]
pub fn widen(entries: [u8; 8]) -> Register {
    u16x8_extend_low_u8x16(u64x2_splat(u64::from_le_bytes(entries)))
}

#[inline(always)]
pub fn quarter(a: Register) -> Register {
    i16x8_shr(a, 2)
}

#[inline(always)]
pub fn pick(test: Register, yes: Register, no: Register) -> Register {
    v128_bitselect(yes, no, test)
}

#[inline(always)]
pub fn count_ones(a: Register) -> Register {
    u16x8_extadd_pairwise_u8x16(u8x16_popcnt(a))
}

/// An index outside a register gives zero, so the four look-ups can be joined.
#[inline(always)]
pub fn look_up([a, b, c, d]: [Register; 4], indices: Register) -> Register {
    let from = |part, first| u8x16_swizzle(part, u8x16_sub(indices, u8x16_splat(first)));
    or(or(from(a, 0), from(b, 16)), or(from(c, 32), from(d, 48)))
}
