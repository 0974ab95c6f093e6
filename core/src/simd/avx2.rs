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

use super::{Axis, Digits, LANES, Masks, Numbers, Values, Vector, locate, turn};
use crate::model::tabulate;

/// The back end and its vector.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2([Ymm; 3]);

/// One place of all nine boxes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm(__m256i);

/// Runs intrinsics.
macro_rules! avx2 {
    ($code:expr) => {
        // SAFETY: `dispatch` runs code of this back end only after detecting its features, and
        // each load here reads within the array that it is given.
        unsafe { $code }
    };
}

/// The first slot that holds each lane, counted through the three registers.
const SLOT_OF_LANE: [u8; 32] =
    tabulate!(0; 32, |lane| (lane % 3 * 16 + lane / 9 % 3 * 4 + lane / 3 % 3) as u8);

/// The same for each cell, through the nine registers of a grid. Any byte is an index.
static SLOT_OF_CELL: [u8; 256] =
    tabulate!(0; 256, |cell| locate(cell % 81).0 as u8 * 48 + SLOT_OF_LANE[locate(cell % 81).1]);

/// For each slot of a register, ones there and in the slots that repeat it.
static COPIES: [Ymm; 16] = tabulate!(Ymm::new([0; 16]); 16, |first| {
    Ymm::new(tabulate!(0; 16, |slot| -((slot / 4 % 3 * 4 + slot % 4 % 3 == first) as i16)))
});

impl Ymm {
    const fn new(slots: [i16; 16]) -> Self {
        // SAFETY: both are 32 bytes of plain integers.
        unsafe { transmute(slots) }
    }

    /// Within each band, stack `i` takes the slot `from[i]`, counted from the band's first.
    #[inline(always)]
    fn shuffle_stacks(self, from: [usize; 3]) -> Self {
        let [a, b, c] = three!(|stack| from[stack] as i64 * 0x0202 + 0x0100);
        let even = a | b << 16 | c << 32 | a << 48;
        let odd = even + 0x0808_0808_0808_0808;
        Self(avx2!(_mm256_shuffle_epi8(
            self.0,
            _mm256_set_epi64x(odd, even, odd, even)
        )))
    }

    /// The bands take the bands that `FROM` names, two bits each.
    #[inline(always)]
    fn shuffle_bands<const FROM: i32>(self) -> Self {
        Self(avx2!(_mm256_permute4x64_epi64::<FROM>(self.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())))
    }
}

operators!(Ymm, avx2:
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256,
    Add::add = _mm256_add_epi16,
    Sub::sub = _mm256_sub_epi16,
    Mul::mul = _mm256_mullo_epi16,
);

impl Digits for Ymm {
    primitives! {
        fn all(mask: u16) -> Self { Self::splat(mask as i16) }
        fn without(self, other: Self) -> Self { Self(avx2!(_mm256_andnot_si256(other.0, self.0))) }
        fn beyond(self, count: u16) -> Self {
            // Each round clears the lowest digit.
            let mut rest = self;
            for _ in 0..count {
                rest = rest & (rest - Self::splat(1));
            }
            rest
        }
        fn if_empty(self, test: Self) -> Self { self & test.is_empty() }
        fn both(self, other: Self) -> Self { self.min(other) }
        fn any(self) -> bool { avx2!(_mm256_testz_si256(self.0, self.0)) == 0 }
    }
}

impl Numbers for Ymm {
    primitives! {
        fn splat(value: i16) -> Self { Self(avx2!(_mm256_set1_epi16(value))) }
        fn min(self, other: Self) -> Self { Self(avx2!(_mm256_min_epi16(self.0, other.0))) }
        fn max(self, other: Self) -> Self { Self(avx2!(_mm256_max_epi16(self.0, other.0))) }
        fn average(self, other: Self) -> Self { Self(avx2!(_mm256_avg_epu16(self.0, other.0))) }
        fn scaled(self, by: Self) -> Self { Self(avx2!(_mm256_mulhrs_epi16(self.0, by.0))) }
        fn half(self) -> Self { Self(avx2!(_mm256_srai_epi16::<1>(self.0))) }
        fn count(self) -> Self {
            const NIBBLE_COUNTS: [u8; 32] = tabulate!(0; 32, |index| (index % 16).count_ones() as u8);
            Self(avx2!({
                // Digits 1 to 4 and 9 are the low nibbles of the two bytes, 5 to 8 the only high one.
                let table = _mm256_loadu_si256(NIBBLE_COUNTS.as_ptr().cast());
                let low = _mm256_shuffle_epi8(table, (self & Self::splat(0x0f0f)).0);
                let high = _mm256_shuffle_epi8(table, _mm256_srli_epi16::<4>(self.0));
                _mm256_add_epi16(_mm256_maddubs_epi16(low, _mm256_set1_epi8(1)), high)
            }))
        }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            Self(avx2!(_mm256_blendv_epi8(yes.0, no.0, (self & Self::all(digits)).is_empty().0)))
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            Self(avx2!(_mm256_blendv_epi8(no.0, yes.0, _mm256_cmpgt_epi16(self.0, other.0))))
        }
        fn least(self) -> i16 {
            avx2!({
                let high = _mm256_extracti128_si256::<1>(self.0);
                let half = _mm_min_epi16(_mm256_castsi256_si128(self.0), high);
                // The horizontal minimum is unsigned: flip the sign before and after.
                let unsigned = _mm_xor_si128(half, _mm_set1_epi16(i16::MIN));
                _mm_cvtsi128_si32(_mm_minpos_epu16(unsigned)) as i16 ^ i16::MIN
            })
        }
    }
}

impl Vector for Avx2 {
    type Part = Ymm;
    type At = usize;

    const ZERO: Self = Self([Ymm::new([0; 16]); 3]);

    primitives! {
        fn each(mut body: impl FnMut(usize)) { three!(|place| body(place)); }
        fn part(&self, at: usize) -> Ymm { self.0[at] }
        fn set(&mut self, at: usize, part: Ymm) { self.0[at] = part; }
        fn spread(&self, at: usize, axis: Axis, from: usize) -> Ymm {
            match (axis, from) {
                (Axis::Place, _) => self.0[from],
                (Axis::Stack, _) => self.0[at].shuffle_stacks([from; 3]),
                (Axis::Band, 0) => self.0[at].shuffle_bands::<0x00>(),
                (Axis::Band, 1) => self.0[at].shuffle_bands::<0x55>(),
                (Axis::Band, _) => self.0[at].shuffle_bands::<0xaa>(),
            }
        }
        fn gather(at: usize, axis: Axis, by: usize, source: impl Fn(usize, usize) -> Ymm) -> Ymm {
            // Each coordinate takes from the source that the rotation will bring it to.
            let [a, b, c] = match axis {
                Axis::Place => return source(at, turn(at, by)),
                _ => three!(|from| source(turn(from, 3 - by), at).0),
            };
            if matches!(axis, Axis::Stack) {
                let merged = avx2!(_mm256_blend_epi16::<0x44>(
                    _mm256_blend_epi16::<0x22>(a, b),
                    c
                ));
                return match by {
                    0 => Ymm(merged),
                    _ => Ymm(merged).shuffle_stacks(three!(|to| turn(to, by))),
                };
            }
            let merged = Ymm(avx2!(_mm256_blend_epi32::<0x30>(
                _mm256_blend_epi32::<0x0c>(a, b),
                c
            )));
            match by {
                0 => merged,
                1 => merged.shuffle_bands::<0b01_00_10_01>(),
                _ => merged.shuffle_bands::<0b10_01_00_10>(),
            }
        }
    }
}

/// Loads three bands of nine 16-bit integers.
#[inline(always)]
fn load<T>(bands: [&[T; 9]; 3]) -> Avx2 {
    const { assert!(size_of::<T>() == 2) };
    Avx2(three!(|place| {
        // Eight columns fit half a register: the last place starts one further on.
        let skip = place / 2;
        let [a, b, c] = three!(|band| bands[band][skip..].as_ptr().cast());
        let columns = three!(|stack| stack * 3 + place - skip);
        let even = Ymm(avx2!(_mm256_loadu2_m128i(c, a))).shuffle_stacks(columns);
        let odd = Ymm(avx2!(_mm256_loadu2_m128i(a, b))).shuffle_stacks(columns);
        Ymm(avx2!(_mm256_unpacklo_epi64(even.0, odd.0)))
    }))
}

impl Masks for Avx2 {
    primitives! {
        fn from_bands(bands: [&[u16; 9]; 3]) -> Self { load(bands) }
        fn get(grid: &[Self; 3], cell: u8) -> u16 {
            let slot = usize::from(SLOT_OF_CELL[usize::from(cell)]);
            // SAFETY: a grid is 144 slots of plain integers, and every entry is under 144.
            unsafe { grid.as_ptr().cast::<u16>().add(slot).read() }
        }
        fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
            let slot = usize::from(SLOT_OF_CELL[usize::from(cell)]);
            // SAFETY: a grid is nine registers of 16 slots, and every entry is under 144.
            let target = unsafe { &mut *grid.as_mut_ptr().cast::<Ymm>().add(slot / 16) };
            *target = target.without(COPIES[slot % 16] & Ymm::all(digits));
        }
    }
}

impl Values for Avx2 {
    x86_features!("avx2", "bmi1", "bmi2", "popcnt");

    primitives! {
        fn from_lanes(lanes: &[i16; LANES]) -> Self {
            let (bands, _) = lanes.as_chunks();
            load(three!(|band| &bands[band]))
        }
        fn lane(&self, lane: usize) -> i16 {
            // SAFETY: both are 96 bytes of plain integers, and the source is the more aligned.
            let slots: &[i16; 48] = unsafe { transmute(self) };
            slots
                .get(usize::from(SLOT_OF_LANE[lane % 32]))
                .copied()
                .unwrap_or(0)
        }
        fn sum(&self) -> i32 {
            const ONCE: Ymm = Ymm::new(tabulate!(0; 16, |slot| (slot < 12 && slot % 4 < 3) as i16));
            avx2!({
                let [a, b, c] = three!(|place| _mm256_madd_epi16(self.0[place].0, ONCE.0));
                let all = _mm256_add_epi32(_mm256_add_epi32(a, b), c);
                let high = _mm256_extracti128_si256::<1>(all);
                let four = _mm_add_epi32(_mm256_castsi256_si128(all), high);
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
            })
        }
    }
}
