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

use super::anneal::{Anneal, Step};
use super::prices::{BOXES, CHANGE_LIMIT, COLUMNS, FRACTION_BITS, Prices, limit, row_prices};
use crate::config::{IfForesight, Parts, Slot, Switch, Tuned};
use crate::model::{Cell, Digit, tabulate, thirds};
use crate::node::Board;
use crate::objective::Gains;
use crate::simd::Axis::{self, Band, Place, Stack};
use crate::simd::{LANES, Lanes, Number, Numbers, Values, ValuesAt, Vector, locate};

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
    /// No completion gains more.
    pub bound: i32,
    /// Whether the node has had its sweeps, and its board has been narrowed.
    pub done: bool,
}

/// The changes as they were last repriced, before momentum carried them on.
type Repriced<L> = [[<L as Lanes>::Values; 3]; 3];

/// The prices, and the costs that they were last loaded into.
pub struct Relaxation<L: Lanes, P: Parts> {
    /// By group of digits, digit and row of the band.
    costs: [[[L::Values; 3]; 3]; 3],
    pub prices: Prices<L::Values>,
    repriced: IfForesight<P, Repriced<L>>,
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
fn reprice<V: Values, P: Parts>(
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
        if !P::Foresight::ON {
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

/// A board, the loaded costs of a group's digits, and the mask of its first digit.
struct Live<'a, L: Lanes>(&'a Board<L::Masks>, &'a [[L::Values; 3]; 3], u16);

impl<L: Lanes> Live<'_, L> {
    #[inline(always)]
    fn cost(&self, k: usize, row: usize, at: ValuesAt<L>) -> Number<L> {
        let Self(board, costs, first) = self;
        let (cost, removed) = (costs[k][row].part(at), Numbers::splat(HIGHEST_COST));
        L::masks(&board.0[row], at).if_has(first << k, cost, removed)
    }
}

impl<L: Lanes, P: Parts> Relaxation<L, P> {
    #[inline(always)]
    pub const fn new(repriced: IfForesight<P, Repriced<L>>) -> Self {
        Self {
            costs: [[[L::Values::ZERO; 3]; 3]; 3],
            prices: Prices::ZERO,
            repriced,
            next_soft: [L::Values::ZERO; 3],
            cheapest: [L::Values::ZERO; 3],
            offset: 0,
        }
    }

    /// Takes the momentum out of the prices.
    #[inline(always)]
    pub fn halt(&mut self) {
        if let Some(repriced) = self.repriced.state() {
            *repriced = self.prices.changes;
        }
    }

    /// Does the third of a load or a sweep that is due. A sweep's last third may give a bound.
    #[inline(always)]
    pub fn step(
        &mut self,
        board: &mut Board<L::Masks>,
        gains: &impl Gains,
        cutoff: i32,
        anneal: &mut Anneal,
        tuning: &Tuned,
    ) -> Option<Swept> {
        let third = anneal.third();
        match anneal.step() {
            Step::Load(shift, fresh) => {
                if fresh {
                    self.prices.reset();
                    self.halt();
                }
                apart!(L, self.load(board, gains, shift, third));
                return None;
            }
            Step::Sweep(softness) => self.sweep(board, softness, third),
        }
        if third < 2 {
            return None;
        }
        let (bound, strained) = stage!(L, self.conclude());
        if strained {
            anneal.strain();
        }
        let slack = bound? - (i64::from(cutoff) << FRACTION_BITS);
        let done = slack >= 0 && anneal.cool(slack.min(i32::MAX.into()) as i32, tuning);
        if done {
            self.narrow(board, slack);
        }
        let bound = (bound? >> FRACTION_BITS).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Some(Swept { bound, done })
    }

    /// Scales the costs of one row of every band to lanes of 2^`shift` fractions. A load is the
    /// three rows in turn.
    #[inline(always)]
    fn load(&mut self, board: &Board<L::Masks>, gains: &impl Gains, shift: u8, row: usize) {
        let row = row.min(2);
        if row == 0 {
            if shift != self.prices.shift {
                self.halt();
            }
            let repriced = self.repriced.state().into_iter().flatten().flatten();
            for (old, change) in repriced.zip(self.prices.changes.as_flattened()) {
                *old = vector!(L::Values, |at| old.part(at) - change.part(at));
            }
            self.offset = self.prices.settle(shift);
        }
        let masks = vector!(L::Values, |at| L::masks(&board.0[row], at));
        let mut least = [i32::MAX; LANES];
        for digit in 0..9 {
            let exact = self.prices.exact_costs(gains, row, digit);
            for lane in 0..LANES {
                let live = masks.lane(lane) >> digit & 1 != 0;
                least[lane] = least[lane].min(if live { exact[lane] } else { i32::MAX });
            }
        }
        for cost in least {
            self.offset += i64::from(cost) - i64::from(i32::from(BASE_COST) << shift);
        }
        let (low, high) = (UNDERFLOW - BASE_COST, HIGHEST_COST - BASE_COST);
        for digit in 0..9 {
            let exact = self.prices.exact_costs(gains, row, digit);
            let scaled = tabulate!(0; LANES, |lane| {
                let over = exact[lane].saturating_sub(least[lane]) >> shift;
                over.clamp(low.into(), high.into()) as i16 + BASE_COST
            });
            self.costs.as_flattened_mut()[digit][row] = L::Values::from_lanes(&scaled);
        }
    }

    #[inline(always)]
    fn sweep(&mut self, board: &Board<L::Masks>, softness: i16, group: usize) {
        apart!(L, self.sweep_group(board, softness, group));
    }

    /// Reprices the units for one group of digits. A sweep is the three groups in turn.
    #[inline(always)]
    fn sweep_group(&mut self, board: &Board<L::Masks>, softness: i16, group: usize) {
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
        let (changes, soft) = (&mut self.prices.changes[group], &self.prices.soft);
        let live = Live::<L>(board, &self.costs[group], 1 << (3 * group));
        let mut triads = [L::Values::ZERO; 3];

        thrice!(L, |k| each!(L::Values, |at| {
            let cells = gather!(L::Values, at, Place, |row, from| {
                live.cost(k, row, from)
                    - soft[row].part(from)
                    - changes[COLUMNS].spread(from, Band, k)
            });
            triads[k].set(at, soft_min3(cells, softness));
        }));
        reprice::<_, P>(changes, Stack, Place, &triads, softness);
        reprice::<_, P>(changes, Place, Stack, &triads, softness);

        thrice!(L, |k| {
            let rows = row_prices(changes, k);
            each!(L::Values, |at| {
                let cells = three!(|row| live.cost(k, row, at)
                    - rows.spread(at, Place, row)
                    - soft[row].part(at));
                triads[k].set(at, soft_min3(cells, softness));
            });
        });
        reprice::<_, P>(changes, Band, Place, &triads, softness);
        reprice::<_, P>(changes, Place, Band, &triads, softness);
        if let Some(old) = self.repriced.state() {
            thrice!(L, |axis| coast(&mut changes[axis], &mut old[group][axis]));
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

    /// Ends a sweep, and adds up its bound in fractions: none if a cost had underflowed. Also tells
    /// whether the prices have moved as far as lanes allow, so that a load is due.
    #[inline(always)]
    fn conclude(&mut self) -> (Option<i64>, bool) {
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
        let bound = -(self.offset + (i64::from(loss) << self.prices.shift));
        let lowest = lowest.least();
        let strained = lowest < 0 || extreme.least() == -CHANGE_LIMIT;
        let is_valid = lowest > UNDERFLOW + 3 * CHANGE_LIMIT;
        (is_valid.then_some(bound), strained)
    }

    /// The slack of a narrower board after two sweeps, or one if that leaves none. The prices are
    /// left as they were.
    #[inline(always)]
    pub fn try_out(&mut self, board: &Board<L::Masks>, softness: i16, cutoff: i32) -> i64 {
        let (changes, soft, mut slack) = (self.prices.changes, self.prices.soft, i64::MAX);
        self.halt();
        for softness in [2 * softness, softness] {
            (0..3).for_each(|group| self.sweep(board, softness, group));
            if let (Some(bound), _) = stage!(L, self.conclude()) {
                slack = bound - (i64::from(cutoff) << FRACTION_BITS);
            }
            if slack < 0 {
                break;
            }
        }
        (self.prices.changes, self.prices.soft) = (changes, soft);
        slack.min(i32::MAX.into())
    }

    /// After a sweep, removes the candidates that cost more than `slack` fractions over their
    /// cell's cheapest.
    #[inline(always)]
    fn narrow(&self, board: &mut Board<L::Masks>, slack: i64) {
        let splat = Number::<L>::splat;
        let Ok(slack) = i16::try_from(slack >> self.prices.shift) else {
            return;
        };
        apart!(
            L,
            for (group, changes) in self.prices.changes.iter().enumerate() {
                thrice!(L, |k| {
                    let (rows, digit) = (row_prices(changes, k), splat(1 << (3 * group + k)));
                    each!(L::Values, |at| {
                        let paid = changes[COLUMNS].spread(at, Band, k)
                            + changes[BOXES].spread(at, Place, k);
                        thrice!(L, |row| {
                            let cost =
                                self.costs[group][k][row].part(at) - rows.spread(at, Place, row);
                            // A difference that wraps comes out negative, and spares its candidate.
                            let over = cost - paid - self.cheapest[row].part(at);
                            let dear = over.if_greater(splat(slack), digit, splat(0));
                            L::remove(&mut board.0[row], at, dear);
                        });
                    });
                });
            }
        );
    }

    /// After a sweep, how far each cell's soft minimum is under its exact one. That is nothing
    /// where one digit is clearly the cheapest, and about the softness where two tie.
    #[inline(always)]
    pub fn doubts(&self) -> [L::Values; 3] {
        let (mut doubts, base) = (self.cheapest, Number::<L>::splat(BASE_COST));
        for (doubts, soft) in doubts.iter_mut().zip(&self.prices.soft) {
            *doubts = vector!(L::Values, |at| doubts.part(at) - soft.part(at) - base);
        }
        doubts
    }

    /// The cheapest digit of a cell.
    #[inline(always)]
    pub fn favourite(&self, board: &Board<L::Masks>, cell: Cell) -> Digit {
        let (row, lane) = locate(cell.index());
        let (row, band, square) = (row.min(2), thirds(thirds(lane).0).0, thirds(lane).0);
        let (mask, mut best) = (board.get(cell).0, (i16::MAX, 0));
        for (group, [boxes, rows, columns]) in self.prices.changes.iter().enumerate() {
            for (k, costs) in self.costs[group].iter().enumerate() {
                if mask >> (group * 3 + k) & 1 == 0 {
                    continue;
                }
                let paid = rows.lane(band * 9 + k * 3 + row)
                    + columns.lane(k * 9 + lane - band * 9)
                    + boxes.lane(square * 3 + k);
                best = best.min((costs[row].lane(lane) - paid, group * 3 + k));
            }
        }
        Digit(best.1 as u8)
    }
}
