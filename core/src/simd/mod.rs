//! The vector abstraction: 27 lanes of 16 bits, seen as a 3x3x3 cube.
//!
//! ```text
//!              stack 0    stack 1    stack 2
//!     place    0  1  2    0  1  2    0  1  2
//!     band 0   0  1  2    3  4  5    6  7  8
//!     band 1   9 10 11   12 13 14   15 16 17
//!     band 2  18 19 20   21 22 23   24 25 26
//! ```
//!
//! A band and a stack name a box, and the place is a column or a row within it. A grid is three
//! vectors: vector `r` has row `r` of every band.
//!
//! A back end cuts a vector into *parts* that fit its registers, from one of 27 lanes to 27 of
//! one lane. Code works out one part at a time, inside `each!`. Every primitive means exactly
//! the same on all back ends, so all search the same nodes.
//!
//! All code over these traits is `#[inline(always)]`, closures too, so that it is compiled inside
//! the back end's entry point, with that back end's instructions.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use crate::model::{tabulate, thirds};

#[macro_use]
mod macros;

mod boxes;
pub mod portable;
// `vector_back_ends!(then)` gives the macro `then` the target's back ends, but the portable one.
cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        pub mod avx2;
        pub mod avx512;
        mod ordered;
        macro_rules! vector_back_ends {
            ($then:ident) => { $then! { Avx2: crate::simd::avx2::Avx2, Avx512: crate::simd::avx512::Avx512 } };
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        pub mod neon;
        mod ordered;
        macro_rules! vector_back_ends {
            ($then:ident) => { $then! { Neon: crate::simd::neon::Neon } };
        }
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod ordered;
        pub mod simd128;
        macro_rules! vector_back_ends {
            ($then:ident) => { $then! { Simd128: crate::simd::simd128::Simd128 } };
        }
    }
    _ => {
        macro_rules! vector_back_ends {
            ($then:ident) => { $then! {} };
        }
    }
}

pub mod backend;

/// Lanes in a vector.
pub const LANES: usize = 27;

/// The vector and the lane of a cell.
#[inline(always)]
pub const fn locate(cell: usize) -> (usize, usize) {
    let line = thirds(thirds(cell).0).0;
    let (band, row) = thirds(line);
    (row, (cell as u8 - 9 * (line - band) as u8) as usize)
}

/// The coordinate `by` further on, cyclically.
#[inline(always)]
const fn turn(coordinate: usize, by: usize) -> usize {
    match coordinate + by {
        0 | 3 => 0,
        1 | 4 => 1,
        _ => 2,
    }
}

/// A direction in the cube.
#[derive(Clone, Copy)]
pub enum Axis {
    Place,
    Stack,
    Band,
}

/// A part whose lanes each hold a set of digits in their low nine bits.
pub trait Digits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The same digits in every lane.
    fn all(mask: u16) -> Self;

    fn without(self, other: Self) -> Self;

    /// Empty in just the lanes that hold at most `count` digits, for counts up to 3.
    fn beyond(self, count: u16) -> Self;

    /// `self` in the lanes where `test` is empty, and nothing in the others.
    fn if_empty(self, test: Self) -> Self;

    /// For lanes of 0 or 1: `self` where `other` is not empty.
    fn both(self, other: Self) -> Self;

    /// Whether any lane holds a digit.
    fn any(self) -> bool;
}

/// A part whose lanes each hold an `i16`. Arithmetic wraps.
pub trait Numbers: Digits + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn splat(value: i16) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// The mean of lanes taken as unsigned, rounded up.
    fn average(self, other: Self) -> Self;

    /// The product in 2^15ths, rounded to the nearest. `by` is not negative.
    fn scaled(self, by: Self) -> Self;

    /// Half, rounded down.
    fn half(self) -> Self;

    /// The number of digits in lanes that hold masks.
    fn count(self) -> Self;

    /// `yes` in the lanes whose mask has one of `digits`, and `no` in the others.
    fn if_has(self, digits: u16, yes: Self, no: Self) -> Self;

    /// `yes` in the lanes that are greater than `other`'s, and `no` in the others.
    fn if_greater(self, other: Self, yes: Self, no: Self) -> Self;

    /// The lowest lane.
    fn least(self) -> i16;

    primitives! {
        /// Whether work on it can be skipped as it is empty. Only a lone lane is worth the branch.
        fn is_idle(self) -> bool {
            false
        }
        /// Each mask with all the digits under its highest.
        fn smeared(self) -> Self {
            let two = self | self.half();
            let four = two | two.half().half();
            let eight = four | four.half().half().half().half();
            eight | eight.half()
        }
        /// The highest digit of each mask, counted from 1, or 0.
        fn highest_digit(self) -> Self {
            self.smeared().count()
        }
        /// The lowest digit of each mask, counted from 1, or 0.
        fn lowest_digit(self) -> Self {
            let count = (self ^ (self - Self::splat(1))).count();
            self.if_greater(Self::splat(0), count, self)
        }
        /// The sum of each mask's digits.
        fn digit_sum(self) -> Self {
            // By the bits of each digit.
            let mut sum = Self::splat(0);
            for having in [0b1_1000_0000, 0b0_0111_1000, 0b0_0110_0110, 0b1_0101_0101] {
                sum = sum + sum + (self & Self::all(having)).count();
            }
            sum
        }
        /// The lowest `count` digits of each mask, for counts up to 8.
        fn lowest_digits(self, count: Self) -> Self {
            let (mut rest, splat) = (self, Self::splat);
            for taken in 0..8 {
                rest = rest & (rest - count.if_greater(splat(taken), splat(1), splat(0)));
            }
            self ^ rest
        }
    }
}

/// 27 lanes, in parts.
pub trait Vector: Copy {
    type Part: Copy;
    /// Names a part.
    type At: Copy;

    const ZERO: Self;

    fn each(body: impl FnMut(Self::At));

    fn part(&self, at: Self::At) -> Self::Part;

    fn set(&mut self, at: Self::At, part: Self::Part);

    /// A part of the vector in which each lane takes from coordinate `from` along `axis`.
    fn spread(&self, at: Self::At, axis: Axis, from: usize) -> Self::Part;

    /// A part of the vector in which a lane at coordinate `i` along `axis` takes from the lane
    /// `by` further on, cyclically, in source `i`. The closure gives a source's parts.
    fn gather(
        at: Self::At,
        axis: Axis,
        by: usize,
        source: impl Fn(usize, Self::At) -> Self::Part,
    ) -> Self::Part;

    /// See [`vector!`].
    #[inline(always)]
    fn from_parts(mut part: impl FnMut(Self::At) -> Self::Part) -> Self {
        let mut vector = Self::ZERO;
        each!(Self, |at| vector.set(at, part(at)));
        vector
    }

    /// For each lane of a part, the two other lanes along `axis`.
    #[inline(always)]
    fn beside(&self, at: Self::At, axis: Axis) -> (Self::Part, Self::Part) {
        let [_, next, last] = gather!(Self, at, axis, |_source, from| self.part(from));
        (next, last)
    }
}

/// A vector of candidate masks.
pub trait Masks: Vector<Part: Digits> {
    /// Whether less code matters more than time.
    const IS_TERSE: bool = false;

    fn from_bands(bands: [&[u16; 9]; 3]) -> Self;

    /// The mask of one cell of a grid.
    fn get(grid: &[Self; 3], cell: u8) -> u16;

    /// Takes `digits` out of one cell of a grid.
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16);

    primitives! {
        /// See [`rows!`].
        fn rows(mut body: impl FnMut(usize)) {
            if Self::IS_TERSE {
                (0..3).for_each(body);
            } else {
                three!(|row| body(row));
            }
        }
        /// See [`phase!`].
        fn phase<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        /// The digits of the two other lanes along a line of stacks or bands, and in the box.
        fn others(&self, at: Self::At, line: Axis) -> (Self::Part, Self::Part) {
            let (in_line, in_box) = (self.beside(at, line), self.beside(at, Axis::Place));
            (in_line.0 | in_line.1, in_box.0 | in_box.1)
        }
        /// What `view` makes of one cell of a row triad, whose place is its row. The three values
        /// of `by` give the three cells, in any order.
        fn across(grid: &[Self; 3], at: Self::At, by: usize, view: impl Fn(Self::Part) -> Self::Part) -> Self::Part {
            Self::gather(at, Axis::Place, by, #[inline(always)] |row, from| view(grid[row].part(from)))
        }
    }

    /// Copies the bit sets that avoid `taken`, each joined with `joined`, and returns how many.
    /// `into` must be as long as `sets`.
    #[inline(always)]
    fn sift(sets: &[u64], taken: u64, joined: u64, into: &mut [u64]) -> usize {
        let mut kept = 0;
        for set in sets {
            if let Some(slot) = into.get_mut(kept) {
                *slot = set | joined;
            }
            kept += usize::from(set & taken == 0);
        }
        kept
    }
}

/// A vector of numbers.
pub trait Values: Vector<Part: Numbers> {
    fn from_lanes(lanes: &[i16; LANES]) -> Self;

    fn lane(&self, lane: usize) -> i16;

    /// Takes the lanes that `fill` writes, which must be all of them.
    #[inline(always)]
    fn write(&mut self, fill: impl FnOnce(&mut [i16; LANES])) {
        let mut lanes = [0; LANES];
        fill(&mut lanes);
        *self = Self::from_lanes(&lanes);
    }

    /// The exact sum of the lanes.
    fn sum(&self) -> i32;

    /// The lanes of one stack: for a part and a place, those at that place in each lane's band.
    #[inline(always)]
    fn in_stack(&self, stack: usize) -> impl Fn(Self::At, usize) -> Self::Part {
        let lanes = vector!(Self, |at| self.spread(at, Axis::Stack, stack));
        #[inline(always)]
        move |at, place| lanes.spread(at, Axis::Place, place)
    }

    /// Runs the body for the parts in which some of these lanes is not zero.
    #[inline(always)]
    fn each_of(wanted: &[i16; LANES], mut body: impl FnMut(Self::At)) {
        each!(Self, |at| if Self::load(at, wanted).any() {
            body(at);
        });
    }

    /// The sums of the lanes of `part` times those of `factors`, and of `more`. Each product must
    /// fit a lane. Parts in which all `factors` are zero may be skipped.
    #[inline(always)]
    fn weigh(
        factors: &[i16; LANES],
        more: Option<&[i16; LANES]>,
        part: impl FnMut(Self::At) -> Self::Part,
    ) -> [i32; 2] {
        let (lanes, mut sums) = (Self::from_parts(part), [0; 2]);
        for (sum, factors) in sums.iter_mut().zip([Some(factors), more]) {
            let Some(factors) = factors else { break };
            *sum = vector!(Self, |at| lanes.part(at) * Self::load(at, factors)).sum();
        }
        sums
    }

    /// One part of these lanes.
    #[inline(always)]
    fn load<T: Copy + Into<i16>>(at: Self::At, lanes: &[T; LANES]) -> Self::Part {
        Self::from_lanes(&tabulate!(0; LANES, |lane| lanes[lane].into())).part(at)
    }

    /// One part of a constant vector, from the coordinates of each lane: place, stack and band.
    #[inline(always)]
    fn tabulate(at: Self::At, entry: impl Fn([usize; 3]) -> usize) -> Self::Part {
        let lanes = tabulate!(0; LANES, |lane| entry([lane % 3, lane / 3 % 3, lane / 9]) as i16);
        Self::from_lanes(&lanes).part(at)
    }

    /// Whether this processor has the back end's instructions.
    fn is_detected() -> bool {
        true
    }

    /// See [`apart!`].
    #[inline(never)]
    fn apart<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
}

/// A back end: its two kinds of vector, and the ways from one to the other.
pub trait Lanes: Sized {
    type Masks: Masks;
    type Values: Values;

    /// See [`thrice!`].
    fn thrice(body: impl FnMut(usize));

    /// See [`stage!`].
    fn stage<T>(body: impl FnOnce() -> T) -> T;

    /// Runs the body with the flag: in a copy for each of its values, if that suits the back end.
    fn unswitch<T>(flag: bool, body: impl FnMut(bool) -> T) -> T;

    /// The masks in the lanes of one part of a vector of values.
    fn masks(masks: &Self::Masks, at: ValuesAt<Self>) -> Number<Self>;

    /// The same, with each lane taking from one place of its box.
    fn masks_in(masks: &Self::Masks, at: ValuesAt<Self>, place: usize) -> Number<Self>;

    /// Takes digits out of the lanes of one part.
    fn remove(masks: &mut Self::Masks, at: ValuesAt<Self>, digits: Number<Self>);

    // Some places of a box are nine bits, in reading order.
    primitives! {
        /// For each lane of a part, the digits in these places of its box and those in the others.
        fn split(grid: &[Self::Masks; 3], at: ValuesAt<Self>, places: Number<Self>) -> [Number<Self>; 2] {
            boxes::split::<Self>(grid, at, places)
        }
        /// Takes the first digits out of these places of one box, and the second out of its others.
        fn confine(grid: &mut [Self::Masks; 3], square: usize, places: i16, digits: [u16; 2]) {
            boxes::confine::<Self>(grid, square, places, digits);
        }
        /// The same for each lane, in its box. Lanes without places must have no digits, or be
        /// skipped by [`Values::weigh`].
        fn confine_each(grid: &mut [Self::Masks; 3], places: &[i16; LANES], digits: [&Self::Values; 2]) {
            boxes::confine_each::<Self>(grid, places, digits);
        }
    }
}

/// A part of a back end's vector of values.
pub type Number<L> = <<L as Lanes>::Values as Vector>::Part;

/// The name of such a part.
pub type ValuesAt<L> = <<L as Lanes>::Values as Vector>::At;

/// A vector that can hold both masks and values is a whole back end.
impl<V: Masks + Values> Lanes for V {
    type Masks = V;
    type Values = V;

    /// Only x86-64 must stay inside its entry point. Elsewhere, one function for the whole search
    /// takes many minutes to compile.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    #[cfg_attr(not(target_arch = "x86_64"), inline(never))]
    fn stage<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    primitives! {
        fn thrice(mut body: impl FnMut(usize)) { three!(|index| body(index)); }
        fn unswitch<T>(flag: bool, mut body: impl FnMut(bool) -> T) -> T {
            if flag { body(true) } else { body(false) }
        }
        fn masks(masks: &V, at: V::At) -> V::Part { masks.part(at) }
        fn masks_in(masks: &V, at: V::At, place: usize) -> V::Part {
            masks.spread(at, Axis::Place, place)
        }
        fn remove(masks: &mut V, at: V::At, digits: V::Part) {
            masks.set(at, masks.part(at).without(digits));
        }
    }
}
