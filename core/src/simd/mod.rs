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
//! one lane. Code works out one part at a time, inside [`each!`]. Every primitive means exactly
//! the same on all back ends, so all search the same nodes.
//!
//! All code over these traits is `#[inline(always)]`, closures too, so that it is compiled inside
//! the back end's entry point, with that back end's instructions.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use crate::model::tables::tabulate;

/// An array of three, unrolled.
macro_rules! three {
    (|$index:ident| $entry:expr) => {
        [three!(@ $index, 0, $entry), three!(@ $index, 1, $entry), three!(@ $index, 2, $entry)]
    };
    (@ $index:ident, $value:expr, $entry:expr) => {{
        let $index: usize = $value;
        $entry
    }};
}

/// Runs the body for each part of a vector type.
macro_rules! each {
    ($vector:ty, |$at:ident| $body:expr) => {
        <$vector as $crate::simd::Vector>::each(
            #[inline(always)]
            |$at| $body,
        )
    };
}

/// Three parts that together hold the three lanes along an axis: at coordinate `i`, those of
/// source `i`. Combining them reduces three vectors at once. See [`Vector::gather`].
macro_rules! gather {
    ($vector:ty, $at:expr, $axis:expr, |$source:ident, $from:ident| $part:expr) => {
        three!(|by| <$vector as $crate::simd::Vector>::gather(
            $at,
            $axis,
            by,
            #[inline(always)]
            |$source, $from| $part
        ))
    };
}

/// Runs the body for 0, 1 and 2, unrolled or not as suits the back end.
macro_rules! thrice {
    ($lanes:ty, |$index:ident| $body:expr) => {
        <$lanes as $crate::simd::Lanes>::thrice(
            #[inline(always)]
            |$index| $body,
        )
    };
}

/// Runs one stage of a node, in a stack frame of its own if that suits the back end.
macro_rules! stage {
    ($lanes:ty, $body:expr) => {
        <$lanes as $crate::simd::Lanes>::stage(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use {each, gather, stage, three, thrice};

/// Implements binary operators for a one-field part, each as `$wrap!(operation(left, right))`.
macro_rules! operators {
    ($part:ty, $wrap:ident: $($name:ident::$method:ident = $operation:expr),+ $(,)?) => {$(
        impl core::ops::$name for $part {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($wrap!($operation(self.0, other.0)))
            }
        }
    )+};
}

/// Runs code that needs no `unsafe`, where a back end with intrinsics would name its own macro.
macro_rules! safely {
    ($code:expr) => {
        $code
    };
}

pub mod portable;
cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        pub mod avx2;
        pub mod avx512;
        mod ordered;
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        pub mod neon;
        mod ordered;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod ordered;
        pub mod simd128;
    }
    _ => {}
}

/// Lanes in a vector.
pub const LANES: usize = 27;

/// The cell in each lane of the three vectors of a grid.
pub const CELL_AT: [[u8; LANES]; 3] = tabulate!([0; LANES]; 3, |row| {
    tabulate!(0; LANES, |lane| (lane / 9 * 27 + row * 9 + lane % 9) as u8)
});

/// The vector and the lane of a cell.
pub const fn locate(cell: usize) -> (usize, usize) {
    (cell / 9 % 3, cell / 27 % 3 * 9 + cell % 9)
}

/// The coordinate `by` further on, cyclically. A Cortex-M0 has no division.
#[inline(always)]
const fn turn(coordinate: usize, by: usize) -> usize {
    let sum = coordinate + by;
    match sum {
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

    /// Empty in just the lanes that hold at most `count` digits.
    fn beyond(self, count: u16) -> Self;

    /// `self` in the lanes where `test` is empty, and nothing in the others.
    fn if_empty(self, test: Self) -> Self;

    /// Empty in just the lanes where either is.
    fn both(self, other: Self) -> Self;

    /// Whether any lane holds a digit.
    fn any(self) -> bool;
}

/// A part whose lanes each hold an `i16`. Arithmetic wraps.
pub trait Numbers: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn splat(value: i16) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// The mean of lanes taken as unsigned, rounded up.
    fn average(self, other: Self) -> Self;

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

    /// For each lane of a part, the two other lanes along `axis`.
    #[inline(always)]
    fn beside(&self, at: Self::At, axis: Axis) -> (Self::Part, Self::Part) {
        let [_, next, last] = gather!(Self, at, axis, |_source, from| self.part(from));
        (next, last)
    }
}

/// A vector of candidate masks.
pub trait Masks: Vector<Part: Digits> {
    fn from_bands(bands: [&[u16; 9]; 3]) -> Self;

    /// In each lane, the bit of its box: 3 x band + stack.
    fn box_bits(at: Self::At) -> Self::Part;

    /// In each lane of a grid's vector, the bit of its cell within the box: 3 x `row` + place.
    fn place_bits(at: Self::At, row: usize) -> Self::Part;

    /// The mask of one cell of a grid.
    fn get(grid: &[Self; 3], cell: u8) -> u16;

    /// Takes `digits` out of one cell of a grid.
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16);

    /// The lowest `count` digits of one mask.
    #[inline(always)]
    fn lowest_digits(mask: u16, count: u8) -> u16 {
        mask ^ (0..count).fold(mask, |rest, _| rest & rest.wrapping_sub(1))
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

    /// The exact sum of the lanes.
    fn sum(&self) -> i32;
}

/// A back end: its two kinds of vector, and the ways from one to the other.
pub trait Lanes {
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

    /// Takes digits out of those lanes.
    fn remove(masks: &mut Self::Masks, at: ValuesAt<Self>, digits: Number<Self>);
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

    #[inline(always)]
    fn thrice(mut body: impl FnMut(usize)) {
        three!(|index| body(index));
    }

    #[inline(always)]
    fn unswitch<T>(flag: bool, mut body: impl FnMut(bool) -> T) -> T {
        if flag { body(true) } else { body(false) }
    }

    #[inline(always)]
    fn masks(masks: &V, at: V::At) -> V::Part {
        masks.part(at)
    }

    #[inline(always)]
    fn remove(masks: &mut V, at: V::At, digits: V::Part) {
        masks.set(at, masks.part(at).without(digits));
    }
}
