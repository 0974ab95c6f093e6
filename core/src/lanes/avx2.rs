//! AVX2: a register for each place, with a lane for each box, so that moves along the places are
//! free.
//!
//! ```text
//!     stack   0 1 2 0   0 1 2 0   0 1 2 0   0 1 2 0
//!     band    0         1         2         0
//! ```
//!
//! The fourth stack and band repeat the first, so only sums have to leave them out.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Axis, Cube, LANES, Lanes, Masks, Values, locate};
use crate::tables::tabulate;

/// The AVX2 back end and its vector.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2([__m256i; 3]);

/// Runs intrinsics.
macro_rules! avx2 {
    ($code:expr) => {
        // SAFETY: `backend` runs code of this back end only after detecting AVX2, and each load
        // here reads within the array that it is given.
        unsafe { $code }
    };
}

/// Applies an intrinsic to each register of one or more vectors.
macro_rules! each {
    ($intrinsic:expr, $($vector:expr),+) => {
        Avx2(three!(|place| avx2!($intrinsic($($vector.0[place]),+))))
    };
}

operators!(Avx2, each:
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256,
    Add::add = _mm256_add_epi16,
    Sub::sub = _mm256_sub_epi16,
    Mul::mul = _mm256_mullo_epi16,
);

/// The first slot that holds a lane, counted through the three registers.
const fn slot_of(lane: usize) -> usize {
    lane % 3 * 16 + lane / 9 * 4 + lane / 3 % 3
}

/// The first slot that holds each cell, counted through the nine registers of a grid. Any byte
/// is an index, and any entry is a slot.
static SLOT_OF_CELL: [u8; 256] = tabulate!(0; 256, |cell| {
    let (vector, lane) = locate(cell);
    (vector * 48 + slot_of(lane)) as u8
});

/// For each slot of a register, ones there and in the slots that repeat it.
static COPIES: [[i16; 16]; 16] = tabulate!([0; 16]; 16, |first| {
    tabulate!(0; 16, |slot| -((slot / 4 % 3 * 4 + slot % 4 % 3 == first) as i16))
});

#[inline(always)]
const fn register(slots: [i16; 16]) -> __m256i {
    // SAFETY: both are 32 bytes of plain integers.
    unsafe { transmute(slots) }
}

/// Within each band, stack `i` takes the slot `from[i]`, counted from the band's first.
#[inline(always)]
fn shuffle_stacks(source: __m256i, from: [usize; 3]) -> __m256i {
    let [a, b, c] = three!(|stack| from[stack] as i64 * 0x0202 + 0x0100);
    let even = a | b << 16 | c << 32 | a << 48;
    let odd = even + 0x0808_0808_0808_0808;
    avx2!(_mm256_shuffle_epi8(
        source,
        _mm256_set_epi64x(odd, even, odd, even)
    ))
}

impl Avx2 {
    /// Loads three bands of nine 16-bit integers.
    #[inline(always)]
    fn load<T>(bands: [&[T; 9]; 3]) -> Self {
        const { assert!(size_of::<T>() == 2) };
        Self(three!(|place| avx2!({
            // Eight columns fit a half register: the last place starts one further on.
            let skip = place / 2;
            let [a, b, c] = three!(|band| bands[band][skip..].as_ptr().cast());
            let columns = three!(|stack| stack * 3 + place - skip);
            let even = shuffle_stacks(_mm256_loadu2_m128i(c, a), columns);
            let odd = shuffle_stacks(_mm256_loadu2_m128i(a, b), columns);
            _mm256_unpacklo_epi64(even, odd)
        })))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        each!(_mm256_cmpeq_epi16, self, Self::splat(0))
    }
}

impl Cube for Avx2 {
    #[inline(always)]
    fn rotate(self, axis: Axis, by: usize) -> Self {
        match (axis, by) {
            (Axis::Place, _) => Self(three!(|place| self.0[(place + by) % 3])),
            (Axis::Stack, _) => Self(three!(|place| shuffle_stacks(
                self.0[place],
                three!(|i| (i + by) % 3)
            ))),
            (Axis::Band, 1) => each!(_mm256_permute4x64_epi64::<0b01_00_10_01>, self),
            (Axis::Band, _) => each!(_mm256_permute4x64_epi64::<0b10_01_00_10>, self),
        }
    }

    #[inline(always)]
    fn spread(self, axis: Axis, at: usize) -> Self {
        match (axis, at) {
            (Axis::Place, _) => Self([self.0[at]; 3]),
            (Axis::Stack, _) => Self(three!(|place| shuffle_stacks(self.0[place], [at; 3]))),
            (Axis::Band, 0) => each!(_mm256_permute4x64_epi64::<0x00>, self),
            (Axis::Band, 1) => each!(_mm256_permute4x64_epi64::<0x55>, self),
            (Axis::Band, _) => each!(_mm256_permute4x64_epi64::<0xaa>, self),
        }
    }

    #[inline(always)]
    fn merge(axis: Axis, [a, b, c]: [Self; 3]) -> Self {
        match axis {
            Axis::Place => Self([a.0[0], b.0[1], c.0[2]]),
            Axis::Stack => {
                let two = each!(_mm256_blend_epi16::<0x22>, a, b);
                each!(_mm256_blend_epi16::<0x44>, two, c)
            }
            Axis::Band => {
                let two = each!(_mm256_blend_epi32::<0x0c>, a, b);
                each!(_mm256_blend_epi32::<0x30>, two, c)
            }
        }
    }
}

impl Masks for Avx2 {
    const NONE: Self = Self::ZERO;

    #[inline(always)]
    fn all(mask: u16) -> Self {
        Self::splat(mask as i16)
    }

    #[inline(always)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        Self::load(bands)
    }

    #[inline(always)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let slot = usize::from(SLOT_OF_CELL[usize::from(cell)]);
        // SAFETY: a grid is 144 slots of plain integers, and every entry is under 144.
        unsafe { grid.as_ptr().cast::<u16>().add(slot).read() }
    }

    #[inline(always)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        let slot = usize::from(SLOT_OF_CELL[usize::from(cell)]);
        // SAFETY: a grid is nine registers of 16 slots, and every entry is under 144.
        let target = unsafe { &mut *grid.as_mut_ptr().cast::<__m256i>().add(slot / 16) };
        *target = avx2!({
            let gone = _mm256_and_si256(
                register(COPIES[slot % 16]),
                _mm256_set1_epi16(digits as i16),
            );
            _mm256_andnot_si256(gone, *target)
        });
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn beyond(mut self, count: u16) -> Self {
        // Each round clears the lowest digit.
        for _ in 0..count {
            self = self & (self - Self::splat(1));
        }
        self
    }

    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        self & test.is_zero()
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c] = self.0;
        avx2!({
            let union = _mm256_or_si256(_mm256_or_si256(a, b), c);
            _mm256_testz_si256(union, union) == 0
        })
    }

    #[inline(always)]
    fn any_empty([a, b, c]: [Self; 3]) -> bool {
        let [a, b, c] = a.min(b).min(c).0;
        avx2!({
            let least = _mm256_min_epi16(_mm256_min_epi16(a, b), c);
            _mm256_movemask_epi8(_mm256_cmpeq_epi16(least, _mm256_setzero_si256())) != 0
        })
    }
}

impl Values for Avx2 {
    const ZERO: Self = Self([register([0; 16]); 3]);

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self([avx2!(_mm256_set1_epi16(value)); 3])
    }

    #[inline(always)]
    fn from_lanes(lanes: &[i16; LANES]) -> Self {
        let (bands, _) = lanes.as_chunks();
        Self::load(three!(|band| &bands[band]))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        // SAFETY: both are 96 bytes of plain integers, and the source is the more aligned.
        let slots: &[i16; 48] = unsafe { transmute(self) };
        slots.get(slot_of(lane)).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn average(self, other: Self) -> Self {
        each!(_mm256_avg_epu16, self, other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        each!(_mm256_min_epi16, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        each!(_mm256_max_epi16, self, other)
    }

    #[inline(always)]
    fn quarter(self) -> Self {
        each!(_mm256_srai_epi16::<2>, self)
    }

    #[inline(always)]
    fn least(self) -> i16 {
        let [a, b, c] = self.0;
        avx2!({
            let all = _mm256_min_epi16(_mm256_min_epi16(a, b), c);
            let half = _mm_min_epi16(
                _mm256_castsi256_si128(all),
                _mm256_extracti128_si256::<1>(all),
            );
            // The horizontal minimum is unsigned: flip the sign before and after.
            let unsigned = _mm_xor_si128(half, _mm_set1_epi16(i16::MIN));
            _mm_cvtsi128_si32(_mm_minpos_epu16(unsigned)) as i16 ^ i16::MIN
        })
    }

    #[inline(always)]
    fn sum(self) -> i32 {
        let once = register(const { tabulate!(0; 16, |slot| (slot < 12 && slot % 4 < 3) as i16) });
        let [a, b, c] = each!(_mm256_madd_epi16, self, Self([once; 3])).0;
        avx2!({
            let all = _mm256_add_epi32(_mm256_add_epi32(a, b), c);
            let four = _mm_add_epi32(
                _mm256_castsi256_si128(all),
                _mm256_extracti128_si256::<1>(all),
            );
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        })
    }
}

impl Lanes for Avx2 {
    type Masks = Self;
    type Values = Self;

    #[inline(always)]
    fn count(masks: Self) -> Self {
        const NIBBLE_COUNTS: [u8; 32] = tabulate!(0; 32, |index| (index % 16).count_ones() as u8);
        let table = Self([avx2!(_mm256_loadu_si256(NIBBLE_COUNTS.as_ptr().cast())); 3]);
        // Digits 1 to 4 and 9 are the low nibbles of the two bytes, and 5 to 8 the only high one.
        let low = each!(_mm256_shuffle_epi8, table, masks & Self::splat(0x0f0f));
        let shifted = each!(_mm256_srli_epi16::<4>, masks);
        let high = each!(_mm256_shuffle_epi8, table, shifted);
        each!(_mm256_maddubs_epi16, low, Self::splat(0x0101)) + high
    }

    #[inline(always)]
    fn choose(test: Self, empty: Self, other: Self) -> Self {
        each!(_mm256_blendv_epi8, other, empty, test.is_zero())
    }

    #[inline(always)]
    fn if_greater(digits: u16, a: Self, b: Self) -> Self {
        Self::all(digits) & each!(_mm256_cmpgt_epi16, a, b)
    }
}
