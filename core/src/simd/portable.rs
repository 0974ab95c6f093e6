//! Any processor, down to a Cortex-M0: masks three to a word, and values one at a time.

use super::{Axis, Digits, LANES, Lanes, Masks, Numbers, Values, Vector, turn};
use crate::model::{ALL_DIGITS, DigitSet, thirds};

/// The back end. Unrolling its loops over places makes a pass faster, for twice the flash.
pub struct Portable<const UNROLLED: bool = true>;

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
pub struct Words<const UNROLLED: bool = true>([Word; 9]);

/// A word by its number, with the number of its band's first, and its place.
#[derive(Clone, Copy)]
pub struct Spot {
    index: usize,
    first: usize,
    place: usize,
}

impl Spot {
    #[inline(always)]
    fn at(first: usize, place: usize) -> Self {
        let index = first + place;
        Self {
            index,
            first,
            place,
        }
    }
}

/// One lane.
#[derive(Clone, Copy)]
pub struct Scalar(i16);

/// A value for each lane.
#[derive(Clone, Copy)]
pub struct Scalars([i16; LANES]);

/// A lane by its number, and by a coordinate for each axis. Code pays only for the one it uses.
#[derive(Clone, Copy)]
pub struct Lane(usize, [usize; 3]);

impl Lane {
    #[inline(always)]
    fn at(coordinates @ [place, stack, band]: [usize; 3]) -> Self {
        Self(9 * band + 3 * stack + place, coordinates)
    }

    /// Its entry of an array.
    #[inline(always)]
    fn of<T>(self, lanes: &[T; LANES]) -> &T {
        // SAFETY: only this file makes a `Lane`, from coordinates under 3 or a number under 27.
        unsafe { lanes.get_unchecked(self.0) }
    }
}

const FIELD: usize = 10;
const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
const GUARDS: u32 = ONES << 9;
const FULL: u32 = GUARDS - ONES;

/// These digits in the field of a stack.
#[inline(always)]
fn in_stack(digits: u16, stack: usize) -> u32 {
    u32::from(digits & ALL_DIGITS).wrapping_shl((stack * FIELD) as u32)
}

/// The digits in the field of a stack.
#[inline(always)]
fn of_stack(word: u32, stack: usize) -> u16 {
    word.wrapping_shr((stack * FIELD) as u32) as u16 & ALL_DIGITS
}

/// The first word of a box's band, and its stack.
#[inline(always)]
fn box_of(square: usize) -> (usize, usize) {
    let first = if square < 3 {
        0
    } else if square < 6 {
        3
    } else {
        6
    };
    (first, square - first)
}

/// The word of a cell among a grid's 27, and its stack.
#[inline(never)]
fn word_of(cell: u8) -> (u8, u8) {
    let (triad, place) = thirds(cell.into());
    let (line, stack) = thirds(triad);
    let (band, row) = thirds(line);
    (
        (9 * row as u8 + 3 * band as u8 + place as u8).min(26),
        stack as u8,
    )
}

/// The other two of 0, `step` and twice that.
#[inline(always)]
fn other_two(own: usize, step: usize) -> (usize, usize) {
    (
        if own == 0 { step } else { 0 },
        if own == 2 * step { step } else { 2 * step },
    )
}

impl<const UNROLLED: bool> Words<UNROLLED> {
    /// See [`Masks::others`].
    #[inline(always)]
    fn neighbours(&self, first: usize, place: usize, line: Axis) -> (Word, Word) {
        let word = |first, place| self.part(Spot::at(first, place));
        let (Word(own), bands, places) =
            (word(first, place), other_two(first, 3), other_two(place, 1));
        let in_line = match line {
            Axis::Band => word(bands.0, place) | word(bands.1, place),
            _ => Word(((own | own >> FIELD) >> FIELD | (own | own << FIELD) << FIELD) & FULL),
        };
        (in_line, word(first, places.0) | word(first, places.1))
    }

    #[inline(never)]
    fn neighbours_apart(&self, first: usize, place: usize, line: Axis) -> (Word, Word) {
        self.neighbours(first, place, line)
    }

    /// See [`Lanes::split`].
    #[inline(never)]
    fn split(grid: &[Self; 3], square: usize, mut places: i16) -> (i16, i16) {
        let ((first, stack), [mut inside, mut outside]) = (box_of(square), [0; 2]);
        for row in grid {
            rows!(Self, |place| {
                let Word(word) = row.part(Spot::at(first, place));
                match places & 1 {
                    0 => outside |= word,
                    _ => inside |= word,
                }
                places >>= 1;
            });
        }
        (
            of_stack(inside, stack) as i16,
            of_stack(outside, stack) as i16,
        )
    }
}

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
            three!(|round| if round < count.into() {
                rest &= rest + FULL;
            });
            Self(rest)
        }
        fn if_empty(self, test: Self) -> Self {
            let occupied = (test.0 + FULL) & GUARDS;
            Self(self.0 & !(occupied - (occupied >> 9)))
        }
        fn both(self, other: Self) -> Self {
            Self(self.0 & (other.0 + FULL) >> 9)
        }
        fn any(self) -> bool { self.0 != 0 }
    }
}

impl<const UNROLLED: bool> Vector for Words<UNROLLED> {
    type Part = Word;
    type At = Spot;

    const ZERO: Self = Self([Word(0); 9]);

    primitives! {
        fn each(mut body: impl FnMut(Self::At)) {
            if UNROLLED {
                for band in 0..3 {
                    three!(|place| body(Spot::at(3 * band, place)));
                }
                return;
            }
            let (mut first, mut place) = (0, 0);
            for index in 0..9 {
                body(Spot { index, first, place });
                (first, place) = if place == 2 { (index + 1, 0) } else { (first, place + 1) };
            }
        }
        fn part(&self, at: Spot) -> Word {
            // SAFETY: only this file makes a `Spot`, with a first of 0, 3 or 6 and a place under 3.
            unsafe { *self.0.get_unchecked(at.index) }
        }
        fn set(&mut self, at: Spot, part: Word) {
            // SAFETY: as above.
            unsafe { *self.0.get_unchecked_mut(at.index) = part };
        }
        fn spread(&self, at: Spot, axis: Axis, from: usize) -> Word {
            match axis {
                Axis::Place => self.part(Spot::at(at.first, from.min(2))),
                Axis::Stack => Word::all((self.part(at).0 >> (from * FIELD)) as u16),
                Axis::Band => self.part(Spot::at(3 * from.min(2), at.place)),
            }
        }
        fn gather(
            at @ Spot { first, place, .. }: Spot,
            axis: Axis,
            by: usize,
            source: impl Fn(usize, Self::At) -> Word,
        ) -> Word {
            match axis {
                Axis::Place => source(place, Spot::at(first, turn(place, by))),
                Axis::Band => source(first / 3, Spot::at(3 * turn(first / 3, by), place)),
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

impl<const UNROLLED: bool> Masks for Words<UNROLLED> {
    const IS_TERSE: bool = !UNROLLED;

    #[inline(never)]
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self {
        vector!(Self, |at| {
            let masks = bands[thirds(at.first).0.min(2)];
            let [a, b, c] = three!(|stack| u32::from(masks[stack * 3 + at.place.min(2)]));
            Word(a | b << FIELD | c << (2 * FIELD))
        })
    }

    #[inline(never)]
    fn get(grid: &[Self; 3], cell: u8) -> u16 {
        let (word, stack) = word_of(cell);
        // SAFETY: a grid is 27 words, and the index is under 27.
        let word = unsafe { grid.as_ptr().cast::<u32>().add(word.into()).read() };
        of_stack(word, stack.into())
    }

    #[inline(never)]
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16) {
        let (word, stack) = word_of(cell);
        // SAFETY: a grid is 27 words, and the index is under 27.
        let word = unsafe { &mut *grid.as_mut_ptr().cast::<u32>().add(word.into()) };
        *word &= !in_stack(digits, stack.into());
    }

    /// On its own, a loop keeps its values in the few registers of a small processor.
    #[inline(never)]
    fn phase<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    primitives! {
        fn others(&self, at: Self::At, line: Axis) -> (Word, Word) {
            if UNROLLED { self.neighbours(at.first, at.place, line) } else { self.neighbours_apart(at.first, at.place, line) }
        }
        fn across(grid: &[Self; 3], at: Spot, by: usize, view: impl Fn(Word) -> Word) -> Word {
            view(grid[at.place.min(2)].part(Spot::at(at.first, by.min(2))))
        }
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
        fn scaled(self, by: Self) -> Self {
            Self(((i32::from(self.0) * i32::from(by.0) + (1 << 14)) >> 15) as i16)
        }
        fn half(self) -> Self { Self(self.0 >> 1) }
        fn count(self) -> Self { Self(DigitSet(self.0 as u16).len_by_halves().into()) }
        fn if_has(self, digits: u16, yes: Self, no: Self) -> Self {
            if self.0 as u16 & digits != 0 { yes } else { no }
        }
        fn if_greater(self, other: Self, yes: Self, no: Self) -> Self {
            if self.0 > other.0 { yes } else { no }
        }
        fn least(self) -> i16 { self.0 }
        fn is_idle(self) -> bool { !self.any() }
        fn highest_digit(self) -> Self { Self(DigitSet(self.0 as u16).highest_by_halves().into()) }
        fn digit_sum(self) -> Self { Self(DigitSet(self.0 as u16).sum_by_halves().into()) }
        fn lowest_digits(self, count: Self) -> Self {
            self ^ (0..count.0).fold(self, |rest, _| rest & (rest - Self(1)))
        }
    }
}

impl Vector for Scalars {
    type Part = Scalar;
    type At = Lane;

    const ZERO: Self = Self([0; LANES]);

    primitives! {
        fn each(mut body: impl FnMut(Self::At)) {
            for band in 0..3 {
                for stack in 0..3 {
                    for place in 0..3 {
                        body(Lane::at([place, stack, band]));
                    }
                }
            }
        }
        fn part(&self, at: Lane) -> Scalar {
            Scalar(*at.of(&self.0))
        }
        fn set(&mut self, at: Lane, part: Scalar) {
            // SAFETY: see `Lane::of`.
            unsafe { *self.0.get_unchecked_mut(at.0) = part.0 };
        }
        fn spread(&self, Lane(_, mut at): Lane, axis: Axis, from: usize) -> Scalar {
            at[axis as usize] = from.min(2);
            self.part(Lane::at(at))
        }
        fn gather(
            Lane(_, mut at): Lane,
            axis: Axis,
            by: usize,
            source: impl Fn(usize, Self::At) -> Scalar,
        ) -> Scalar {
            let coordinate = at[axis as usize];
            at[axis as usize] = turn(coordinate, by);
            source(coordinate, Lane::at(at))
        }
    }
}

impl Values for Scalars {
    primitives! {
        fn from_lanes(lanes: &[i16; LANES]) -> Self {
            Self(*lanes)
        }
        fn load<T: Copy + Into<i16>>(at: Lane, lanes: &[T; LANES]) -> Scalar {
            Scalar((*at.of(lanes)).into())
        }
        fn write(&mut self, fill: impl FnOnce(&mut [i16; LANES])) { fill(&mut self.0); }
        fn in_stack(&self, stack: usize) -> impl Fn(Lane, usize) -> Scalar {
            move |Lane(_, [.., band]), place: usize| self.part(Lane::at([place.min(2), stack.min(2), band]))
        }
        fn each_of(wanted: &[i16; LANES], mut body: impl FnMut(Lane)) {
            for (lane, &wanted) in wanted.iter().enumerate() {
                if wanted == 0 {
                    continue;
                }
                let (square, place) = thirds(lane);
                let (band, stack) = thirds(square);
                body(Lane(lane, [place, stack, band]));
            }
        }
        fn weigh(factors: &[i16; LANES], more: Option<&[i16; LANES]>, mut part: impl FnMut(Self::At) -> Scalar) -> [i32; 2] {
            let mut sums = [0; 2];
            Self::each_of(factors, #[inline(always)] |at| {
                let lane = part(at);
                sums[0] += i32::from((lane * Self::load(at, factors)).0);
                sums[1] += more.map_or(0, |more| (lane * Self::load(at, more)).0.into());
            });
            sums
        }
        fn tabulate(at: Self::At, entry: impl Fn([usize; 3]) -> usize) -> Scalar {
            Scalar(entry(at.1) as i16)
        }
        fn lane(&self, lane: usize) -> i16 {
            self.0.get(lane).copied().unwrap_or(0)
        }
        fn sum(&self) -> i32 {
            self.0.iter().map(|&value| i32::from(value)).sum()
        }
    }
}

impl<const UNROLLED: bool> Lanes for Portable<UNROLLED> {
    type Masks = Words<UNROLLED>;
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
        fn masks(masks: &Self::Masks, Lane(_, [place, stack, band]): Lane) -> Scalar {
            Scalar(((masks.0[3 * band + place].0 >> (stack * FIELD)) as u16 & ALL_DIGITS) as i16)
        }
        fn masks_in(masks: &Self::Masks, Lane(_, [_, stack, band]): Lane, place: usize) -> Scalar {
            Self::masks(masks, Lane::at([place, stack, band]))
        }
        fn remove(masks: &mut Self::Masks, Lane(_, [place, stack, band]): Lane, digits: Scalar) {
            masks.0[3 * band + place].0 &= !(u32::from(digits.0 as u16) << (stack * FIELD));
        }
        fn split(grid: &[Self::Masks; 3], Lane(lane, _): Lane, places: Scalar) -> [Scalar; 2] {
            let (inside, outside) = Words::split(grid, thirds(lane).0, places.0);
            [Scalar(inside), Scalar(outside)]
        }
        fn confine_each(grid: &mut [Self::Masks; 3], places: &[i16; LANES], [inner, outer]: [&Scalars; 2]) {
            for (lane, &places) in places.iter().enumerate() {
                let digits = [inner.lane(lane) as u16, outer.lane(lane) as u16];
                if places != 0 && digits[0] | digits[1] != 0 {
                    Self::confine(grid, thirds(lane).0, places, digits);
                }
            }
        }
    }

    #[inline(never)]
    fn confine(
        grid: &mut [Self::Masks; 3],
        square: usize,
        mut places: i16,
        [inner, outer]: [u16; 2],
    ) {
        let (first, stack) = box_of(square);
        let (inner, outer) = (in_stack(inner, stack), in_stack(outer, stack));
        for row in grid {
            for at in (0..3).map(|place| Spot::at(first, place)) {
                let gone = Word(if places & 1 != 0 { inner } else { outer });
                row.set(at, row.part(at).without(gone));
                places >>= 1;
            }
        }
    }
}
