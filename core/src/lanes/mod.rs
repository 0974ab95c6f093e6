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
//! vectors: vector `r` has row `r` of every band. Back ends keep the lanes in any layout, but
//! each primitive means exactly the same on all, so all search the same nodes.
//!
//! Code over these traits is `#[inline(always)]` and free of closures, so that it is compiled
//! inside the back end's entry point, with that back end's instructions.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use crate::tables::{ALL_DIGITS, tabulate};

/// An array of three, without a closure.
macro_rules! three {
    (|$index:ident| $entry:expr) => {
        [three!(@ $index, 0, $entry), three!(@ $index, 1, $entry), three!(@ $index, 2, $entry)]
    };
    (@ $index:ident, $value:expr, $entry:expr) => {{
        let $index: usize = $value;
        $entry
    }};
}
pub(crate) use three;

/// Implements binary operators for a vector, each as `$apply!(operation, left, right)`.
macro_rules! operators {
    ($vector:ty, $apply:ident: $($name:ident::$method:ident = $operation:expr),+ $(,)?) => {$(
        impl core::ops::$name for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $apply!($operation, self, other)
            }
        }
    )+};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub mod avx512;
mod moves;
pub mod portable;
#[cfg(any(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    ),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub mod quad;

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

/// A direction in the cube.
#[derive(Clone, Copy)]
pub enum Axis {
    Place,
    Stack,
    Band,
}

/// Moves lanes within the cube.
pub trait Cube: Copy {
    /// Each lane takes from the one `by` (1 or 2) further along `axis`, cyclically.
    fn rotate(self, axis: Axis, by: usize) -> Self;

    /// Each lane takes from the one at coordinate `at` along `axis`.
    fn spread(self, axis: Axis, at: usize) -> Self;

    /// Each lane takes from the part that its coordinate along `axis` names.
    fn merge(axis: Axis, parts: [Self; 3]) -> Self;

    /// Lines up the three lanes of `parts[i]` along `axis` at coordinate `i` of three vectors, so
    /// that combining those reduces all three parts at once.
    #[inline(always)]
    fn gather(axis: Axis, [a, b, c]: [Self; 3]) -> [Self; 3] {
        [
            Self::merge(axis, [a, b, c]),
            Self::merge(axis, [c, a, b]).rotate(axis, 1),
            Self::merge(axis, [b, c, a]).rotate(axis, 2),
        ]
    }
}

/// Lanes that each hold a set of digits in their low nine bits.
pub trait Masks:
    Cube + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// No digits in any lane.
    const NONE: Self;

    /// The same digits in every lane.
    fn all(mask: u16) -> Self;

    fn from_bands(bands: [&[u16; 9]; 3]) -> Self;

    /// The mask of one cell of a grid.
    fn get(grid: &[Self; 3], cell: u8) -> u16;

    /// Takes `digits` out of one cell of a grid.
    fn remove(grid: &mut [Self; 3], cell: u8, digits: u16);

    fn without(self, other: Self) -> Self;

    /// Empty in just the lanes that hold at most `count` digits.
    fn beyond(self, count: u16) -> Self;

    /// `self` in the lanes where `test` is empty, and nothing in the others.
    fn if_empty(self, test: Self) -> Self;

    /// Whether any lane holds a digit.
    fn any(self) -> bool;

    /// Whether any cell of a grid is empty.
    #[inline(always)]
    fn any_empty([a, b, c]: [Self; 3]) -> bool {
        let all = Self::all(ALL_DIGITS);
        (all.if_empty(a) | all.if_empty(b) | all.if_empty(c)).any()
    }
}

/// Lanes that each hold an `i16`. Arithmetic wraps.
pub trait Values: Cube + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;

    fn splat(value: i16) -> Self;

    fn from_lanes(lanes: &[i16; LANES]) -> Self;

    fn lane(&self, lane: usize) -> i16;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// The mean of lanes taken as unsigned, rounded up.
    fn average(self, other: Self) -> Self;

    /// A quarter, rounded down.
    fn quarter(self) -> Self;

    /// The lowest lane.
    fn least(self) -> i16;

    /// The exact sum of the lanes.
    fn sum(self) -> i32;
}

/// A back end: its two kinds of vector, and the ways from one to the other.
pub trait Lanes {
    type Masks: Masks;
    type Values: Values;

    /// The number of digits in each lane.
    fn count(masks: Self::Masks) -> Self::Values;

    /// `empty` in the lanes where `test` is empty, and `other` in the rest.
    fn choose(test: Self::Masks, empty: Self::Values, other: Self::Values) -> Self::Values;

    /// `digits` in the lanes where `a > b`, and nothing in the others.
    fn if_greater(digits: u16, a: Self::Values, b: Self::Values) -> Self::Masks;
}
