//! Any processor, down to a Cortex-M0: masks three to a word, and values one at a time.

use super::{Axis, Digits, LANES, Lanes, Masks, Numbers, Values, Vector, locate, turn};
use crate::model::{ALL_DIGITS, DigitSet, HIGHEST_DIGIT, tabulate};

/// The back end.
pub struct Portable;

/// The masks of the three stacks. The bit above each stays clear, to stop carries.
///
/// ```text
///     bit  29 | 28..20  | 19 | 18..10  | 9 | 8..0
///           0 | stack 2 |  0 | stack 1 | 0 | stack 0
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Word(u32);

/// A word for each band and place.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Words([[Word; 3]; 3]);

/// One lane.
#[derive(Clone, Copy)]
pub struct Scalar(i16);

/// A value for each band, stack and place.
#[derive(Clone, Copy)]
pub struct Scalars([[[i16; 3]; 3]; 3]);

const FIELD: usize = 10;
const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
const GUARDS: u32 = ONES << 9;
const FULL: u32 = GUARDS - ONES;

/// The word of each cell in a grid's 27, and the shift of its mask. Any seven bits are an index.
static FIELD_OF_CELL: [(u8, u8); 128] = tabulate!((0, 0); 128, |cell| {
    let (vector, lane) = locate(cell % 81);
    ((vector * 9 + lane / 9 * 3 + lane % 3) as u8, (lane / 3 % 3 * FIELD) as u8)
});

operators!(Word, safely:
    BitAnd::bitand = core::ops::BitAnd::bitand,
    BitOr::bitor = core::ops::BitOr::bitor,
    BitXor::bitxor = core::ops::BitXor::bitxor,
);

impl Digits for Word {
    primitives! {
        fn all(mask: u16) -> Self { Self(u32::from(mask & ALL_DIGITS) * ONES) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn beyond(self, count: u16) -> Self {
            // Each round clears the lowest digit: adding nine ones takes one from each mask.
            let mut rest = self.0;
            for _ in 0..count {
                rest &= rest + FULL;
            }
            Self(rest)
        }
        fn if_empty(self, test: Self) -> Self {
            let occupied = (test.0 + FULL) & GUARDS;
            Self(self.0 & !(occupied - (occupied >> 9)))
        }
        fn both(self, other: Self) -> Self {
            Self(((self.0 + FULL) & (other.0 + FULL) & GUARDS) >> 9)
        }
        fn any(self) -> bool { self.0 != 0 }
    }
}

impl Vector for Words {
    type Part = Word;
    type At = (usize, usize);

    const ZERO: Self = Self([[Word(0); 3]; 3]);

    primitives! {
        fn each(mut body: impl FnMut(Self::At)) {
            // Unrolling the places alone balances flash against time.
            for band in 0..3 {
                three!(|place| body((band, place)));
            }
        }
        fn part(&self, (band, place): Self::At) -> Word { self.0[band][place] }
        fn set(&mut self, (band, place): Self::At, part: Word) { self.0[band][place] = part; }
        fn spread(&self, (band, place): Self::At, axis: Axis, from: usize) -> Word {
            match axis {
                Axis::Place => self.0[band][from],
                Axis::Stack => Word::all((self.0[band][place].0 >> (from * FIELD)) as u16),
                Axis::Band => self.0[from][place],
            }
        }
        fn gather(
            at @ (band, place): Self::At,
            axis: Axis,
            by: usize,
            source: impl Fn(usize, Self::At) -> Word,
        ) -> Word {
            match axis {
                Axis::Place => source(place, (band, turn(place, by))),
                Axis::Band => source(band, (turn(band, by), place)),
                Axis::Stack => {
                    let field = u32::from(ALL_DIGITS);
                    let [a, b, c] = three!(|to| source(to, at).0 & field << (turn(to, by) * FIELD));
                    let merged = a | b | c;
                    Word((merged >> (by * FIELD) | merged << ((3 - by) * FIELD)) & FULL)
                }
            }
        }
    }
}

impl Masks for Words {
    #[inline(never)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        Self(
            tabulate!([Word(0); 3]; 3, |band| tabulate!(Word(0); 3, |place| {
                let [a, b, c] = three!(|stack| u32::from(bands[band][stack * 3 + place]));
                Word(a | b << FIELD | c << (2 * FIELD))
            })),
        )
    }

    #[inline(always)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let (word, shift) = FIELD_OF_CELL[usize::from(cell % 128)];
        // SAFETY: a grid is 27 words, and every entry is under 27.
        let word = unsafe { grid.as_ptr().cast::<u32>().add(word.into()).read() };
        word.wrapping_shr(shift.into()) as u16 & ALL_DIGITS
    }

    #[inline(always)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        let (word, shift) = FIELD_OF_CELL[usize::from(cell % 128)];
        // SAFETY: a grid is 27 words, and every entry is under 27.
        let word = unsafe { &mut *grid.as_mut_ptr().cast::<u32>().add(word.into()) };
        *word &= !u32::from(digits & ALL_DIGITS).wrapping_shl(shift.into());
    }
}

operators!(Scalar, safely:
    Add::add = i16::wrapping_add,
    Sub::sub = i16::wrapping_sub,
    Mul::mul = i16::wrapping_mul,
    BitAnd::bitand = core::ops::BitAnd::bitand,
    BitOr::bitor = core::ops::BitOr::bitor,
    BitXor::bitxor = core::ops::BitXor::bitxor,
);

impl Digits for Scalar {
    primitives! {
        fn all(mask: u16) -> Self { Self(mask as i16) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn beyond(self, count: u16) -> Self { self ^ self.lowest_digits(Self::all(count)) }
        fn both(self, other: Self) -> Self { self.min(other) }
        fn if_empty(self, test: Self) -> Self {
            if test.any() { Self(0) } else { self }
        }
        fn any(self) -> bool { self.0 != 0 }
    }
}

impl Numbers for Scalar {
    primitives! {
        fn splat(value: i16) -> Self { Self(value) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn average(self, other: Self) -> Self {
            Self(((u32::from(self.0 as u16) + u32::from(other.0 as u16) + 1) >> 1) as i16)
        }
        fn half(self) -> Self { Self(self.0 >> 1) }
        fn count(self) -> Self { Self(DigitSet(self.0 as u16).len().into()) }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            if self.0 as u16 & digits != 0 { yes } else { no }
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            if self.0 > other.0 { yes } else { no }
        }
        fn least(self) -> i16 { self.0 }
        fn is_idle(self) -> bool { !self.any() }
        fn highest_digit(self) -> Self { Self(HIGHEST_DIGIT[self.0 as usize % 512].into()) }
        fn digit_sum(self) -> Self { Self(DigitSet(self.0 as u16).sum().into()) }
        fn lowest_digits(self, count: Self) -> Self {
            self ^ (0..count.0).fold(self, |rest, _| rest & (rest - Self(1)))
        }
    }
}

impl Vector for Scalars {
    type Part = Scalar;
    /// A coordinate for each axis.
    type At = [usize; 3];

    const ZERO: Self = Self([[[0; 3]; 3]; 3]);

    primitives! {
        fn each(mut body: impl FnMut(Self::At)) {
            for band in 0..3 {
                for stack in 0..3 {
                    for place in 0..3 {
                        body([place, stack, band]);
                    }
                }
            }
        }
        fn part(&self, [place, stack, band]: Self::At) -> Scalar {
            Scalar(self.0[band][stack][place])
        }
        fn set(&mut self, [place, stack, band]: Self::At, part: Scalar) {
            self.0[band][stack][place] = part.0;
        }
        fn spread(&self, mut at: Self::At, axis: Axis, from: usize) -> Scalar {
            at[axis as usize] = from;
            self.part(at)
        }
        fn gather(
            mut at: Self::At,
            axis: Axis,
            by: usize,
            source: impl Fn(usize, Self::At) -> Scalar,
        ) -> Scalar {
            let coordinate = at[axis as usize];
            at[axis as usize] = turn(coordinate, by);
            source(coordinate, at)
        }
    }
}

impl Values for Scalars {
    primitives! {
        fn from_lanes(lanes: &[i16; LANES]) -> Self {
            // SAFETY: both are 27 values in order.
            Self(unsafe { core::mem::transmute::<[i16; LANES], [[[i16; 3]; 3]; 3]>(*lanes) })
        }
        fn load<T: Copy + Into<i16>>([place, stack, band]: Self::At, lanes: &[T; LANES]) -> Scalar {
            Scalar(lanes[9 * band + 3 * stack + place].into())
        }
        fn tabulate(at: Self::At, entry: impl Fn([usize; 3]) -> usize) -> Scalar {
            Scalar(entry(at) as i16)
        }
        fn lane(&self, lane: usize) -> i16 {
            let lanes = self.0.as_flattened().as_flattened();
            lanes.get(lane).copied().unwrap_or(0)
        }
        fn sum(&self) -> i32 {
            let lanes = self.0.as_flattened().as_flattened();
            lanes.iter().map(|&value| i32::from(value)).sum()
        }
    }
}

impl Lanes for Portable {
    type Masks = Words;
    type Values = Scalars;

    /// Frames that follow each other take less RAM than one for all.
    #[inline(never)]
    fn stage<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    primitives! {
        fn thrice(mut body: impl FnMut(usize)) {
            for index in 0..3 {
                body(index);
            }
        }
        fn unswitch<T>(flag: bool, mut body: impl FnMut(bool) -> T) -> T { body(flag) }
        fn masks(masks: &Words, [place, stack, band]: [usize; 3]) -> Scalar {
            Scalar(((masks.0[band][place].0 >> (stack * FIELD)) as u16 & ALL_DIGITS) as i16)
        }
        fn masks_in(masks: &Words, [_, stack, band]: [usize; 3], place: usize) -> Scalar {
            Self::masks(masks, [place, stack, band])
        }
        fn remove(masks: &mut Words, [place, stack, band]: [usize; 3], digits: Scalar) {
            masks.0[band][place].0 &= !(u32::from(digits.0 as u16) << (stack * FIELD));
        }
    }
}
