//! The tight bound: a price (a Lagrange multiplier) for each digit in each unit.
//!
//! Let a candidate cost its loss of gain less its three prices. A completion pays every price
//! exactly once, so whatever the prices are,
//!
//! ```text
//!     loss >= sum of prices + sum over cells of the cheapest candidate's cost
//! ```
//!
//! Only that sum must be exact. The prices come from sweeps that give each unit and digit in turn
//! the soft minimum of its candidates' costs.
//!
//! Sweeps work in 16-bit lanes, on changes to exact 32-bit prices. [`Relaxation::load`] settles
//! the changes and scales the costs afresh, rounding them down.

pub use super::prices::FRACTION_BITS;
use super::prices::{BOXES, CHANGE_LIMIT, COLUMNS, Prices, limit, row_prices};
use crate::model::tables::tabulate;
use crate::node::board::Board;
use crate::objective::residual::Residual;
use crate::room::{ROOMY, if_roomy};
use crate::simd::Axis::{Band, Place, Stack};
use crate::simd::{
    Axis, CELL_AT, LANES, Lanes, Number, Numbers, Values, ValuesAt, Vector, each, gather, locate,
    stage, three, thrice,
};

/// What a cell's cheapest candidate costs at a load. It keeps costs positive for `average`.
const BASE_COST: i16 = 8192;

/// Higher costs are lowered to this, which only weakens the bound. Removed candidates cost it too.
const HIGHEST_COST: i16 = 18_000;

/// Marks a cost too low for a lane. Only a removed candidate can have one, and if it comes back
/// the bound waits for a load.
const UNDERFLOW: i16 = -20_480;

const _: () = assert!(HIGHEST_COST as i32 + 3 * CHANGE_LIMIT as i32 <= i16::MAX as i32);
const _: () = assert!(UNDERFLOW as i32 - 3 * CHANGE_LIMIT as i32 >= i16::MIN as i32);

/// What a sweep found.
pub struct Swept {
    /// No completion gains more, in fractions of a unit. None if a cost had underflowed.
    pub bound: Option<i64>,
    /// The prices have moved as far as lanes allow, so a load is due.
    pub strained: bool,
}

/// The prices, and the costs that they were last loaded into.
pub struct Relaxation<L: Lanes> {
    /// By group of digits, digit and row of the band.
    costs: [[[L::Values; 3]; 3]; 3],
    pub(super) prices: Prices<L::Values>,
    /// The changes as they were last repriced, before momentum carried them on.
    repriced: [[L::Values; 3]; if_roomy(3)],
    /// The soft minimum of each cell's costs, as far as the present sweep has got.
    next_soft: [L::Values; 3],
    /// For each cell, the exact minimum of its costs.
    cheapest: [L::Values; 3],
    /// The part of the loss that the lanes leave out.
    offset: i64,
}

/// Just under the lower of two costs if they are close, and the lower otherwise.
#[inline(always)]
fn soft_min<V: Numbers>(a: V, b: V, softness: V) -> V {
    let low = a.min(b);
    low.min(low.average(a.average(b)) - softness)
}

#[inline(always)]
fn soft_min3<V: Numbers>([a, b, c]: [V; 3], softness: V) -> V {
    soft_min(soft_min(a, b, softness), c, softness)
}

/// Reprices the units that span `axis`, from the costs of each digit's triads and the prices of
/// the units that span `other` through the same triads.
///
/// Without momentum, going half as far again saves over a tenth of the sweeps.
#[inline(always)]
fn reprice<V: Values>(
    changes: &mut [V; 3],
    axis: Axis,
    other: Axis,
    triads: &[V; 3],
    softness: V::Part,
) {
    each!(V, |at| {
        let costs = gather!(V, at, axis, |k, from| triads[k].part(from)
            - changes[other as usize].spread(from, other, k));
        let mut new = soft_min3(costs, softness) - V::Part::splat(BASE_COST);
        if !ROOMY {
            new = new + (new - changes[axis as usize].part(at)).half();
        }
        changes[axis as usize].set(at, limit(new));
    });
}

/// Carries prices on by three quarters of their step since they were last repriced.
///
/// Repricing alone moves a price by about the softness. It then falls behind the cooling, and
/// what is still wrong stays wrong: huge weights leave errors that drown the small ones.
#[inline(always)]
fn coast<V: Values>(changes: &mut V, repriced: &mut V) {
    each!(V, |at| {
        let step = changes.part(at) - repriced.part(at);
        let carried = step - (step.half() + V::Part::splat(1)).half();
        repriced.set(at, changes.part(at));
        changes.set(at, limit(changes.part(at) + carried));
    });
}

/// The loaded costs of a group's digits, as they stand on a board.
struct Live<'a, L: Lanes> {
    board: &'a Board<L::Masks>,
    costs: &'a [[L::Values; 3]; 3],
    /// The mask of the group's first digit.
    first: u16,
}

impl<L: Lanes> Live<'_, L> {
    #[inline(always)]
    fn cost(&self, k: usize, row: usize, at: ValuesAt<L>) -> Number<L> {
        let removed = Number::<L>::splat(HIGHEST_COST);
        L::masks(&self.board.0[row], at).if_has(
            self.first << k,
            self.costs[k][row].part(at),
            removed,
        )
    }
}

impl<L: Lanes> Relaxation<L> {
    pub const NEW: Self = Self {
        costs: [[[L::Values::ZERO; 3]; 3]; 3],
        prices: Prices::ZERO,
        repriced: [[L::Values::ZERO; 3]; _],
        next_soft: [L::Values::ZERO; 3],
        cheapest: [L::Values::ZERO; 3],
        offset: 0,
    };

    /// Sets all prices to zero. A load must follow.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.prices.reset();
        self.halt();
    }

    /// Takes the momentum out of the prices.
    #[inline(always)]
    pub fn halt(&mut self) {
        for (repriced, changes) in self.repriced.iter_mut().zip(&self.prices.changes) {
            *repriced = *changes;
        }
    }

    /// Scales the costs of one row of every band to lanes of 2^`shift` fractions. A load is the
    /// three rows in turn.
    #[inline(always)]
    pub fn load(&mut self, board: &Board<L::Masks>, residual: &Residual, shift: u8, row: usize) {
        let row = row.min(2);
        if row == 0 {
            if shift != self.prices.shift {
                self.halt();
            }
            let changes = self.prices.changes.as_flattened();
            for (repriced, change) in self.repriced.as_flattened_mut().iter_mut().zip(changes) {
                each!(L::Values, |at| repriced
                    .set(at, repriced.part(at) - change.part(at)));
            }
            self.offset = self.prices.settle(shift);
        }
        let mut least = [i32::MAX; LANES];
        let mut exact = [0; LANES];
        for digit in 0..9 {
            self.prices.exact_costs(residual, row, digit, &mut exact);
            for lane in 0..LANES {
                let live = board.get(CELL_AT[row][lane]) >> digit & 1 != 0;
                least[lane] = least[lane].min(if live { exact[lane] } else { i32::MAX });
            }
        }
        for cost in least {
            self.offset += i64::from(cost) - i64::from(i32::from(BASE_COST) << shift);
        }
        for digit in 0..9 {
            self.prices.exact_costs(residual, row, digit, &mut exact);
            let (low, high) = (
                i32::from(UNDERFLOW - BASE_COST),
                (HIGHEST_COST - BASE_COST).into(),
            );
            let scaled = tabulate!(0; LANES, |lane| {
                let over = exact[lane].saturating_sub(least[lane]) >> shift;
                over.clamp(low, high) as i16 + BASE_COST
            });
            self.costs.as_flattened_mut()[digit][row] = L::Values::from_lanes(&scaled);
        }
    }

    /// Reprices the units for one group of digits. A sweep is the three groups in turn.
    #[inline(always)]
    pub fn sweep(&mut self, board: &Board<L::Masks>, softness: i16, group: usize) {
        let splat = Number::<L>::splat;
        let (softness, group) = (splat(softness), group.min(2));
        if group == 0 {
            for row in 0..3 {
                each!(L::Values, |at| {
                    self.next_soft[row].set(at, splat(i16::MAX));
                    self.cheapest[row].set(at, splat(i16::MAX));
                });
            }
        }
        let (costs, changes, soft) = (
            &self.costs[group],
            &mut self.prices.changes[group],
            &self.prices.soft,
        );
        let live = Live::<L> {
            board,
            costs,
            first: 1 << (3 * group),
        };
        let mut triads = [L::Values::ZERO; 3];

        thrice!(L, |k| each!(L::Values, |at| {
            let cells = gather!(L::Values, at, Place, |row, from| {
                live.cost(k, row, from)
                    - soft[row].part(from)
                    - changes[COLUMNS].spread(from, Band, k)
            });
            triads[k].set(at, soft_min3(cells, softness));
        }));
        reprice(changes, Stack, Place, &triads, softness);
        reprice(changes, Place, Stack, &triads, softness);

        thrice!(L, |k| {
            let rows = row_prices(changes, k);
            each!(L::Values, |at| {
                let cells = three!(|row| live.cost(k, row, at)
                    - rows.spread(at, Place, row)
                    - soft[row].part(at));
                triads[k].set(at, soft_min3(cells, softness));
            });
        });
        reprice(changes, Band, Place, &triads, softness);
        reprice(changes, Place, Band, &triads, softness);
        if let Some(repriced) = self.repriced.get_mut(group) {
            thrice!(L, |axis| coast(&mut changes[axis], &mut repriced[axis]));
        }

        thrice!(L, |k| {
            let rows = row_prices(changes, k);
            each!(L::Values, |at| {
                let paid =
                    changes[COLUMNS].spread(at, Band, k) + changes[BOXES].spread(at, Place, k);
                three!(|row| {
                    let cost = live.cost(k, row, at) - rows.spread(at, Place, row) - paid;
                    let (cheapest, soft) = (&mut self.cheapest[row], &mut self.next_soft[row]);
                    cheapest.set(at, cheapest.part(at).min(cost));
                    soft.set(at, soft_min(soft.part(at), cost, softness));
                });
            });
        });
    }

    /// Ends a sweep, and adds up its bound.
    #[inline(always)]
    pub fn conclude(&mut self) -> Swept {
        let splat = Number::<L>::splat;
        let (mut loss, mut lowest, mut extreme) = (0, splat(i16::MAX), splat(0));
        for third in 0..3 {
            let mut paid = L::Values::ZERO;
            each!(L::Values, |at| {
                let [a, b, c] = three!(|axis| self.prices.changes[third][axis].part(at));
                paid.set(at, a + b + c);
                extreme = extreme.min(a.min(b).min(c)).min(splat(0) - a.max(b).max(c));
                lowest = lowest.min(self.cheapest[third].part(at));
                self.prices.soft[third].set(at, self.next_soft[third].part(at) - splat(BASE_COST));
            });
            loss += paid.sum() + self.cheapest[third].sum();
        }
        let (bound, lowest) = (
            -(self.offset + (i64::from(loss) << self.prices.shift)),
            lowest.least(),
        );
        Swept {
            bound: (lowest > UNDERFLOW + 3 * CHANGE_LIMIT).then_some(bound),
            strained: lowest < 0 || extreme.least() == -CHANGE_LIMIT,
        }
    }

    /// The bound on a narrower board after sweeps of these softnesses, or after the first that
    /// brings it under `cutoff`. The prices are left as they were.
    #[inline(always)]
    pub fn try_out(&mut self, board: &Board<L::Masks>, softnesses: &[i16], cutoff: i64) -> i64 {
        let (changes, soft, mut bound) = (self.prices.changes, self.prices.soft, i64::MAX);
        self.halt();
        for &softness in softnesses {
            for group in 0..3 {
                stage!(L, self.sweep(board, softness, group));
            }
            bound = stage!(L, self.conclude()).bound.unwrap_or(bound);
            if bound < cutoff {
                break;
            }
        }
        (self.prices.changes, self.prices.soft) = (changes, soft);
        bound
    }

    /// After a sweep, removes the candidates that cost more than `slack` fractions over their
    /// cell's cheapest.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Board<L::Masks>, slack: i64) {
        let splat = Number::<L>::splat;
        let Ok(slack) = i16::try_from(slack >> self.prices.shift) else {
            return;
        };
        for (group, changes) in self.prices.changes.iter().enumerate() {
            thrice!(L, |k| {
                let (rows, digit) = (row_prices(changes, k), splat(1 << (3 * group + k)));
                each!(L::Values, |at| {
                    let paid =
                        changes[COLUMNS].spread(at, Band, k) + changes[BOXES].spread(at, Place, k);
                    three!(|row| {
                        let cost =
                            self.costs[group][k][row].part(at) - rows.spread(at, Place, row) - paid;
                        // A difference that wraps comes out negative, and spares its candidate.
                        let over = cost - self.cheapest[row].part(at);
                        L::remove(
                            &mut board.0[row],
                            at,
                            over.if_greater(splat(slack), digit, splat(0)),
                        );
                    });
                });
            });
        }
    }

    /// After a sweep, how far each cell's soft minimum is under its exact one. That is nothing
    /// where one digit is clearly the cheapest, and about the softness where two tie.
    #[inline(always)]
    pub fn doubt(&self, row: usize, at: ValuesAt<L>) -> Number<L> {
        self.cheapest[row].part(at) - self.prices.soft[row].part(at) - Number::<L>::splat(BASE_COST)
    }

    /// The cheapest digit of a cell.
    #[inline(always)]
    pub fn favourite(&self, board: &Board<L::Masks>, cell: u8) -> u8 {
        let (row, lane) = locate(cell.into());
        let (band, column) = (lane / 9, lane % 9);
        let mask = board.get(cell);
        let mut best = (i16::MAX, 0);
        for (group, [boxes, rows, columns]) in self.prices.changes.iter().enumerate() {
            for k in 0..3 {
                let digit = (group * 3 + k) as u8;
                if mask >> digit & 1 != 0 {
                    let paid = rows.lane(band * 9 + k * 3 + row)
                        + columns.lane(k * 9 + column)
                        + boxes.lane(lane - lane % 3 + k);
                    best = best.min((self.costs[group][k][row].lane(lane) - paid, digit + 1));
                }
            }
        }
        best.1
    }
}
