//! AVX-512: a whole vector in one register.

use core::arch::x86_64::*;

use super::ordered::{Ordered, Register};
use super::{Digits, Numbers};
use crate::model::{DigitSet, tabulate};

/// The back end and its vector.
pub type Avx512 = Ordered<Zmm, 1>;

/// 32 lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zmm(__m512i);

/// Runs intrinsics.
macro_rules! avx512 {
    ($code:expr) => {
        // SAFETY: `dispatch` runs code of this back end only after detecting its features.
        unsafe { $code }
    };
}

/// Something of each mask of the low five digits, and of each of the high four.
type Halves = [[u16; 32]; 2];

macro_rules! halves {
    (|$mask:ident| $entry:expr) => {
        tabulate!([0; 32]; 2, |half| tabulate!(0; 32, |bits| {
            let $mask = DigitSet((bits << (5 * half)) as u16 & DigitSet::ALL.0);
            $entry as u16
        }))
    };
}

const SUMS: Halves = halves!(|mask| mask.sum());
const HIGHEST: Halves = halves!(|mask| u16::BITS - mask.0.leading_zeros());
const SMEARED: Halves = halves!(|mask| u16::MAX.unbounded_shr(mask.0.leading_zeros()));

impl Zmm {
    #[inline(always)]
    fn halves(self, tables: &Halves) -> [Self; 2] {
        let high = Self(avx512!(_mm512_srli_epi16::<5>(self.0)));
        let [lows, highs]: [Self; 2] = avx512!(core::mem::transmute_copy(tables));
        [self.look_up([lows]), high.look_up([highs])]
    }
}

operators!(Zmm, avx512:
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512,
    Add::add = _mm512_add_epi16,
    Sub::sub = _mm512_sub_epi16,
    Mul::mul = _mm512_mullo_epi16,
);

impl Digits for Zmm {
    primitives! {
        fn all(mask: u16) -> Self { Self::splat(mask as i16) }
        fn without(self, other: Self) -> Self {
            Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
        }
        fn beyond(self, count: u16) -> Self {
            Self(avx512!(_mm512_subs_epu16(self.count().0, Self::all(count).0)))
        }
        fn if_empty(self, test: Self) -> Self {
            Self(avx512!(_mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(test.0, test.0), self.0)))
        }
        fn both(self, other: Self) -> Self { self.min(other) }
        fn any(self) -> bool { avx512!(_mm512_test_epi32_mask(self.0, self.0)) != 0 }
    }
}

impl Numbers for Zmm {
    primitives! {
        fn splat(value: i16) -> Self { Self(avx512!(_mm512_set1_epi16(value))) }
        fn min(self, other: Self) -> Self { Self(avx512!(_mm512_min_epi16(self.0, other.0))) }
        fn max(self, other: Self) -> Self { Self(avx512!(_mm512_max_epi16(self.0, other.0))) }
        fn average(self, other: Self) -> Self { Self(avx512!(_mm512_avg_epu16(self.0, other.0))) }
        fn scaled(self, by: Self) -> Self { Self(avx512!(_mm512_mulhrs_epi16(self.0, by.0))) }
        fn half(self) -> Self { Self(avx512!(_mm512_srai_epi16::<1>(self.0))) }
        fn count(self) -> Self { Self(avx512!(_mm512_popcnt_epi16(self.0))) }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            let has = avx512!(_mm512_test_epi16_mask(self.0, Self::all(digits).0));
            Self(avx512!(_mm512_mask_mov_epi16(no.0, has, yes.0)))
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            Self(avx512!(_mm512_mask_mov_epi16(
                no.0,
                _mm512_cmpgt_epi16_mask(self.0, other.0),
                yes.0
            )))
        }
        fn smeared(self) -> Self {
            let [low, high] = self.halves(&SMEARED);
            low | high
        }
        fn highest_digit(self) -> Self {
            let [low, high] = self.halves(&HIGHEST);
            low.max(high)
        }
        fn digit_sum(self) -> Self {
            let [low, high] = self.halves(&SUMS);
            low + high
        }
        fn lowest_digits(self, count: Self) -> Self {
            // Eight tests side by side are sooner done than eight steps in turn.
            let [a, b, c] = three!(|third| {
                let [a, b, c] = three!(|k| {
                    let lower = self & Self::all((2 << (3 * third + k)) - 1);
                    lower.count().if_greater(count, Self::all(0), lower)
                });
                a | b | c
            });
            a | b | c
        }
        fn least(self) -> i16 {
            avx512!({
                let high = _mm512_extracti64x4_epi64::<1>(self.0);
                _mm256_reduce_min_epi16(_mm256_min_epi16(_mm512_castsi512_si256(self.0), high))
            })
        }
    }
}

// SAFETY: a transparent wrapper of one vector register.
unsafe impl Register<1> for Zmm {
    x86_features! { "avx512f", "avx512bw", "avx512vl", "avx512bitalg", "bmi1", "bmi2", "popcnt" }

    #[inline(always)]
    fn look_up(self, [table]: [Self; 1]) -> Self {
        Self(avx512!(_mm512_permutexvar_epi16(self.0, table.0)))
    }

    #[inline(always)]
    fn sum([slots]: [Self; 1]) -> i32 {
        avx512!(_mm512_reduce_add_epi32(_mm512_madd_epi16(
            slots.0,
            Self::all(1).0
        )))
    }

    #[inline(always)]
    fn sift(sets: &[u64], taken: u64, joined: u64, into: &mut [u64]) -> usize {
        let (len, mut kept) = (sets.len().min(into.len()), 0);
        let [taken, joined] = [taken, joined].map(|set| avx512!(_mm512_set1_epi64(set as i64)));
        // Two registers a round, as most lists then take one round and the branch is predicted.
        for start in (0..len).step_by(16) {
            let present = avx512!(_bzhi_u32(u32::MAX, (len - start).min(16) as u32));
            for half in [0, 8] {
                let (lanes, from) = (
                    (present >> half) as u8,
                    sets.as_ptr().wrapping_add(start + half),
                );
                // SAFETY: `dispatch` has detected the features. Lanes past `len` are masked off,
                // and `kept` is at most the number of sets before these.
                unsafe {
                    let block = _mm512_maskz_loadu_epi64(lanes, from.cast());
                    let free = _mm512_mask_testn_epi64_mask(lanes, block, taken);
                    let packed = _mm512_maskz_compress_epi64(free, _mm512_or_si512(block, joined));
                    _mm512_mask_storeu_epi64(into.as_mut_ptr().add(kept).cast(), lanes, packed);
                    kept += free.count_ones() as usize;
                }
            }
        }
        kept
    }
}
