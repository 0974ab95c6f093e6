//! AVX-512: the 27 lanes in order in one register. The last five lanes hold anything.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::moves::{Permute, Table, slot_of};
use super::{LANES, Lanes, Masks, Values};

/// The AVX-512 back end and its vector.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx512(__m512i);

/// The lanes in use.
const USED: u32 = (1 << LANES) - 1;

/// Runs intrinsics.
macro_rules! avx512 {
    ($code:expr) => {
        // SAFETY: `backend` runs code of this back end only after detecting its features, and
        // each load here reads within the array that it is given.
        unsafe { $code }
    };
}

macro_rules! apply {
    ($intrinsic:expr, $($vector:expr),+) => {
        Avx512(avx512!($intrinsic($($vector.0),+)))
    };
}

operators!(Avx512, apply:
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
    Add::add = _mm512_add_epi16,
    Sub::sub = _mm512_sub_epi16,
    Mul::mul = _mm512_mullo_epi16,
);

impl Avx512 {
    #[inline(always)]
    fn widen(table: &Table) -> Self {
        Self(avx512!(_mm512_cvtepu8_epi16(_mm256_loadu_si256(
            table.as_ptr().cast()
        ))))
    }

    /// The lanes that equal `value`.
    #[inline(always)]
    fn equal(self, value: i16) -> u32 {
        avx512!(_mm512_cmpeq_epi16_mask(self.0, Self::splat(value).0))
    }
}

impl Permute for Avx512 {
    #[inline(always)]
    fn permute(self, sources: &Table) -> Self {
        apply!(_mm512_permutexvar_epi16, Self::widen(sources), self)
    }

    #[inline(always)]
    fn select([a, b, c]: [Self; 3], choices: &Table) -> Self {
        let choices = Self::widen(choices);
        let two = avx512!(_mm512_mask_mov_epi16(a.0, choices.equal(1), b.0));
        Self(avx512!(_mm512_mask_mov_epi16(two, choices.equal(2), c.0)))
    }
}

impl Masks for Avx512 {
    const NONE: Self = Self::ZERO;

    #[inline(always)]
    fn all(mask: u16) -> Self {
        Self::splat(mask as i16)
    }

    #[inline(always)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        // Each load is masked to the nine lanes that fall on its band.
        let [a, b, c] = three!(|band| {
            let start = bands[band].as_ptr().wrapping_sub(9 * band).cast();
            Self(avx512!(_mm512_maskz_loadu_epi16(
                0x1ff << (9 * band),
                start
            )))
        });
        a | b | c
    }

    #[inline(always)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let slot = slot_of(cell);
        // SAFETY: a grid is 96 slots of plain integers, and every cell's slot is under 96.
        unsafe { grid.as_ptr().cast::<u16>().add(slot).read() }
    }

    #[inline(always)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        let slot = slot_of(cell);
        let gone = Self(avx512!(_mm512_maskz_set1_epi16(
            1 << (slot % 32),
            digits as i16
        )));
        if let Some(target) = grid.get_mut(slot / 32) {
            *target = target.without(gone);
        }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        apply!(_mm512_andnot_si512, other, self)
    }

    #[inline(always)]
    fn beyond(self, count: u16) -> Self {
        apply!(_mm512_subs_epu16, Self::count(self), Self::all(count))
    }

    #[inline(always)]
    fn if_empty(self, test: Self) -> Self {
        Self(avx512!(_mm512_maskz_mov_epi16(test.equal(0), self.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        !self.equal(0) & USED != 0
    }

    #[inline(always)]
    fn any_empty([a, b, c]: [Self; 3]) -> bool {
        a.min(b).min(c).equal(0) & USED != 0
    }
}

impl Values for Avx512 {
    // SAFETY: both are 64 bytes of plain integers.
    const ZERO: Self = unsafe { transmute([0_i16; 32]) };

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self(avx512!(_mm512_set1_epi16(value)))
    }

    #[inline(always)]
    fn from_lanes(lanes: &[i16; LANES]) -> Self {
        Self(avx512!(_mm512_maskz_loadu_epi16(USED, lanes.as_ptr())))
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        // SAFETY: both are 64 bytes of plain integers, and the source is the more aligned.
        let slots: &[i16; 32] = unsafe { transmute(self) };
        slots[lane % 32]
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        apply!(_mm512_min_epi16, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        apply!(_mm512_max_epi16, self, other)
    }

    #[inline(always)]
    fn average(self, other: Self) -> Self {
        apply!(_mm512_avg_epu16, self, other)
    }

    #[inline(always)]
    fn quarter(self) -> Self {
        apply!(_mm512_srai_epi16::<2>, self)
    }

    #[inline(always)]
    fn least(self) -> i16 {
        avx512!({
            let all = _mm512_mask_mov_epi16(Self::splat(i16::MAX).0, USED, self.0);
            let high = _mm512_extracti64x4_epi64::<1>(all);
            _mm256_reduce_min_epi16(_mm256_min_epi16(_mm512_castsi512_si256(all), high))
        })
    }

    #[inline(always)]
    fn sum(self) -> i32 {
        avx512!({
            let pairs = _mm512_madd_epi16(self.0, _mm512_maskz_set1_epi16(USED, 1));
            _mm512_reduce_add_epi32(pairs)
        })
    }
}

impl Lanes for Avx512 {
    type Masks = Self;
    type Values = Self;

    #[inline(always)]
    fn count(masks: Self) -> Self {
        apply!(_mm512_popcnt_epi16, masks)
    }

    #[inline(always)]
    fn choose(test: Self, empty: Self, other: Self) -> Self {
        Self(avx512!(_mm512_mask_mov_epi16(
            other.0,
            test.equal(0),
            empty.0
        )))
    }

    #[inline(always)]
    fn if_greater(digits: u16, a: Self, b: Self) -> Self {
        Self(avx512!(_mm512_maskz_set1_epi16(
            _mm512_cmpgt_epi16_mask(a.0, b.0),
            digits as i16
        )))
    }
}
