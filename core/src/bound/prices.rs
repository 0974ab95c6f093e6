//! The prices of the Lagrangian bound: exact ones, and changes to them in 16-bit lanes.

use crate::config::Narrow;
use crate::model::thirds;
use crate::objective::{Gains, MOST_GAIN};
use crate::simd::Axis::{Band, Place, Stack};
use crate::simd::{LANES, Numbers, Values};

/// Prices and bounds count in 2^-9 of a unit of gain.
pub const FRACTION_BITS: u32 = 9;

/// The limit of an exact price: three of them and a candidate's gain then fit an `i32`.
pub const PRICE_LIMIT: i32 = (i32::MAX - (MOST_GAIN << FRACTION_BITS)) / 3;

/// The limit of a change to a price between loads.
pub const CHANGE_LIMIT: i16 = 4096;

pub const BOXES: usize = Place as usize;
pub const ROWS: usize = Stack as usize;
pub const COLUMNS: usize = Band as usize;

/// All that sweeps have learned.
///
/// Digits come in three groups of three. A group's prices are three vectors, for boxes, rows
/// and columns, with the digit on the axis that the unit spans: place, stack and band.
#[derive(Clone, Copy)]
pub struct Prices<V, E> {
    /// The prices at the latest load, by group and axis.
    exact: [[[E; LANES]; 3]; 3],
    /// The changes since.
    pub changes: [[V; 3]; 3],
    /// For each cell, the soft minimum of its costs over the base cost.
    pub soft: [V; 3],
    /// A lane counts in 2^`shift` fractions.
    pub shift: u8,
    /// An exact price counts in 2^`grain` fractions.
    grain: u8,
}

/// Brings changes within their limit.
#[inline(always)]
pub fn limit<N: Numbers>(changes: N) -> N {
    let splat = N::splat;
    changes.max(splat(-CHANGE_LIMIT)).min(splat(CHANGE_LIMIT))
}

/// The row prices of digit `k` of a group: those of a part, in a row of each band.
#[inline(always)]
pub fn row_prices<V: Values>(changes: &[V; 3], k: usize) -> impl Fn(V::At, usize) -> V::Part {
    changes[ROWS].in_stack(k)
}

impl<V: Values, E: Narrow> Prices<V, E> {
    pub const ZERO: Self = Self {
        exact: [[[E::ZERO; LANES]; 3]; 3],
        changes: [[V::ZERO; 3]; 3],
        soft: [V::ZERO; 3],
        shift: 0,
        grain: 0,
    };

    /// Sets all prices to zero. A load must follow.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.changes.as_flattened_mut().fill(V::ZERO);
        self.exact
            .as_flattened_mut()
            .as_flattened_mut()
            .fill(E::ZERO);
    }

    /// Whether costs that were loaded for these prices serve the other ones too.
    #[inline(always)]
    pub fn share_load(&self, other: &Self) -> bool {
        self.shift == other.shift && self.exact == other.exact
    }

    /// Settles the changes into the exact prices, takes up lanes of 2^`shift` fractions, and
    /// returns the sum of the prices.
    ///
    /// Prices drift in ways that cancel out in the bound. One that was held at the limit would stop
    /// cancelling, so there they all start again from zero.
    #[inline(always)]
    pub fn settle(&mut self, shift: u8, gains: &impl Gains) -> i64 {
        let (mut sum, mut highest, grain) = (0, 0, Self::grain(gains));
        let changes = self.changes.as_flattened_mut();
        for (prices, change) in self.exact.as_flattened_mut().iter_mut().zip(changes) {
            let mut rests = [0; LANES];
            for (lane, (kept, rest)) in prices.iter_mut().zip(&mut rests).enumerate() {
                let moved = i32::from(change.lane(lane)) << self.shift;
                let taken = (moved + (1 << grain >> 1)) >> grain;
                let steps = (*kept).into() + taken;
                *kept = E::wrapping(steps);
                // What is finer than the grain stays a change. Any prices give a true bound.
                let limit = i32::from(CHANGE_LIMIT / 2);
                *rest = ((moved - (taken << grain)) >> shift).clamp(-limit, limit) as i16;
                highest = highest.max(steps.abs());
                sum += i64::from(steps);
            }
            *change = V::from_lanes(&rests);
        }
        if highest > E::MAX.min(PRICE_LIMIT) {
            self.reset();
            sum = 0;
        }
        (self.shift, self.grain) = (shift, grain);
        self.soft.fill(V::ZERO);
        sum << grain
    }

    /// Costs count in 2^this fractions while they are loaded. Prices for the largest values would
    /// otherwise pass their limit again and again.
    #[inline(always)]
    pub fn headroom(gains: &impl Gains) -> u8 {
        2 * u8::from(E::MAX == i32::MAX && gains.scale().largest > MOST_GAIN / 16)
    }

    /// The grain with which sixteen bits reach some tens of times the heaviest weight.
    #[inline(always)]
    fn grain(gains: &impl Gains) -> u8 {
        const COARSEST: u8 = 13;
        const _: () = assert!((i16::MAX as i32) << COARSEST <= PRICE_LIMIT);
        let mut grain = Self::headroom(gains);
        while E::MAX < i32::MAX && grain < COARSEST && gains.scale().largest >> grain > 1 {
            grain += 1;
        }
        grain
    }

    /// Tells `visit` the cost of one digit, counted from 0, in each lane of one row of every band.
    #[inline(always)]
    pub fn each_cost(
        &self,
        gains: &impl Gains,
        row: usize,
        digit: usize,
        mut visit: impl FnMut(usize, i32),
    ) {
        let ((group, k), headroom) = (thirds(digit), Self::headroom(gains));
        let grain = Self::grain(gains) - headroom;
        let ([boxes, rows, columns], k, row) = (&self.exact[group.min(2)], k.min(2), row.min(2));
        for band in 0..3 {
            for stack in 0..3 {
                let shared =
                    rows[band * 9 + k * 3 + row].into() + boxes[band * 9 + stack * 3 + k].into();
                for column in stack * 3..stack * 3 + 3 {
                    let gain = gains.of_candidate(band * 27 + row * 9 + column, digit.min(8));
                    let paid = (shared + columns[k * 9 + column].into()) << grain;
                    visit(
                        band * 9 + column,
                        -(gain << (FRACTION_BITS - u32::from(headroom))) - paid,
                    );
                }
            }
        }
    }
}

impl<V: Values> Prices<V, i32> {
    /// The exact price of a digit, counted from 0, in a unit, with its change since the load.
    pub fn of(&self, unit: usize, digit: usize) -> i64 {
        let (group, k) = thirds(digit);
        let (axis, lane) = match unit {
            0..9 => (ROWS, unit / 3 * 9 + k * 3 + unit % 3),
            9..18 => (COLUMNS, k * 9 + unit - 9),
            _ => (BOXES, (unit - 18) * 3 + k),
        };
        let change = i64::from(self.changes[group][axis].lane(lane)) << self.shift;
        (i64::from(self.exact[group][axis][lane]) << self.grain) + change
    }
}

/// A search seldom has equal prices at two scales, and would then misread its lanes.
#[test]
fn a_load_serves_only_prices_of_its_own_scale() {
    let prices = <crate::Compact as crate::Profile>::TREE.relaxation.0.prices;
    let mut coarser = prices;
    coarser.shift += 1;
    assert!(prices.share_load(&prices) && !prices.share_load(&coarser));
}
