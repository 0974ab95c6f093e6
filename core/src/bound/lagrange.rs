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
use super::soft::{Linear, Quadratic, Soft};
use crate::config::{IfForesight, Parts, Slot, Switch, Tuned};
use crate::model::{Cell, Digit, thirds};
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

/// The exact minimum of each cell's costs, and the soft one over the base cost.
pub struct Minima<'a, V>(&'a [V; 3], &'a [V; 3]);

impl<V: Values> Minima<'_, V> {
    /// How far the soft one is under the exact one. That is nothing where one digit is clearly the
    /// cheapest, and about the softness where two tie.
    #[inline(always)]
    pub fn doubt(&self, row: usize, at: V::At) -> V::Part {
        self.0[row].part(at) - self.1[row].part(at) - V::Part::splat(BASE_COST)
    }
}

/// The softness of a sweep in lanes, and its momentum.
type Vigour = (i16, i16);

/// The changes as they were last repriced, before momentum carried them on.
type Repriced<L> = [[<L as Lanes>::Values; 3]; 3];

/// The prices, and the costs that they were last loaded into.
pub struct Relaxation<L: Lanes, P: Parts> {
    /// By group of digits, digit and row of the band.
    costs: [[[L::Values; 3]; 3]; 3],
    pub prices: Prices<L::Values, P::Price>,
    repriced: IfForesight<P, Repriced<L>>,
    /// The soft minimum of each cell's costs, as far as the present sweep has got.
    next_soft: [L::Values; 3],
    /// For each cell, the exact minimum of its costs.
    cheapest: [L::Values; 3],
    /// The part of the loss that the lanes leave out.
    offset: i64,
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
    softness: impl Soft<V::Part>,
) {
    each!(V, |at| {
        let costs = gather!(V, at, axis, |k, from| triads[k].part(from)
            - changes[other as usize].spread(from, other, k));
        let mut new = softness.min3(costs) - V::Part::splat(BASE_COST);
        if !P::Foresight::ON {
            new = new + (new - changes[axis as usize].part(at)).half();
        }
        changes[axis as usize].set(at, limit(new));
    });
}

/// Carries prices on by a part of their step since they were last repriced.
///
/// Repricing alone moves a price by about the softness. It then falls behind the cooling, and
/// what is still wrong stays wrong: huge weights leave errors that drown the small ones.
#[inline(always)]
fn coast<V: Values>(changes: &mut V, repriced: &mut V, momentum: i16) {
    each!(V, |at| {
        let step = changes.part(at) - repriced.part(at);
        let carried = step.scaled(V::Part::splat(momentum));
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

        match phase!(L::Masks, anneal.step()) {
            Step::Load(shift, fresh) => {
                if fresh {
                    self.prices.reset();
                    self.halt();
                }
                apart!(L, self.load(board, gains, shift, third));
                return None;
            }
            Step::Sweep(softness) => self.sweep(board, (softness, anneal.momentum(tuning)), third),
        }
        if third < 2 {
            return None;
        }
        let (swept, slack) = stage!(L, {
            let (bound, strained) = self.conclude();
            if strained {
                anneal.strain();
            }
            let slack = bound? - (i64::from(cutoff) << FRACTION_BITS);
            let done = slack >= 0 && anneal.cool(slack.min(i32::MAX.into()) as i32, tuning);
            let bound = (bound? >> FRACTION_BITS).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            Some((
                Swept { bound, done },
                i16::try_from(slack >> self.prices.shift).ok(),
            ))
        })?;
        if swept.done
            && let Some(slack) = slack
        {
            self.narrow(board, slack);
        }
        Some(swept)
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
            self.offset = phase!(L::Masks, self.prices.settle(shift, gains));
        }
        let headroom = Prices::<L::Values, P::Price>::headroom(gains);
        let mut least = [i32::MAX; LANES];
        phase!(L::Masks, {
            let masks = vector!(L::Values, |at| L::masks(&board.0[row.min(2)], at));
            for digit in 0..9 {
                self.prices.each_cost(
                    gains,
                    row,
                    digit,
                    #[inline(always)]
                    |lane, cost| {
                        let live = masks.lane(lane) >> digit & 1 != 0;
                        least[lane] = least[lane].min(if live { cost } else { i32::MAX });
                    },
                );
            }
        });
        for &cost in &least {
            self.offset += (i64::from(cost) << headroom) - i64::from(i32::from(BASE_COST) << shift);
        }
        phase!(
            L::Masks,
            for (digit, costs) in self.costs.as_flattened_mut().iter_mut().enumerate() {
                costs[row.min(2)].write(
                    #[inline(always)]
                    |scaled| {
                        self.prices.each_cost(
                            gains,
                            row,
                            digit,
                            #[inline(always)]
                            |lane, cost| {
                                let over = cost.saturating_sub(least[lane]);
                                let over = (over.clamp(i32::MIN >> headroom, i32::MAX >> headroom)
                                    << headroom)
                                    >> shift;
                                let (low, high) = (UNDERFLOW - BASE_COST, HIGHEST_COST - BASE_COST);
                                scaled[lane] =
                                    over.clamp(low.into(), high.into()) as i16 + BASE_COST;
                            },
                        );
                    },
                );
            }
        );
    }

    /// A third of a sweep. The groups of digits do not wait for each other, so with foresight the
    /// last third does them all, side by side.
    #[inline(always)]
    fn sweep(&mut self, board: &Board<L::Masks>, vigour: Vigour, third: usize) {
        match P::Foresight::ON {
            false => apart!(L, self.sweep_groups::<Linear<_>, 1>(board, vigour, third)),
            true if third < 2 => {}
            true => apart!(L, self.sweep_groups::<Quadratic<_>, 3>(board, vigour, 0)),
        }
    }

    /// Reprices the units for `N` groups of digits.
    #[inline(always)]
    fn sweep_groups<S: Soft<Number<L>>, const N: usize>(
        &mut self,
        board: &Board<L::Masks>,
        (softness, momentum): Vigour,
        first: usize,
    ) {
        let (splat, softness, first) = (Number::<L>::splat, S::new(softness), first.min(3 - N));
        if first == 0 {
            thrice!(L, |row| each!(L::Values, |at| {
                self.cheapest[row].set(at, splat(i16::MAX));
                self.next_soft[row].set(at, splat(i16::MAX));
            }));
        }
        let (soft, mut all_triads) = (&self.prices.soft, const { [[L::Values::ZERO; 3]; N] });
        macro_rules! each_group {
            (|$live:pat_param, $changes:ident, $triads:pat_param| $body:expr) => {
                for (group, $triads) in (first..).zip(&mut all_triads) {
                    let (costs, $changes) = (&self.costs[group], &mut self.prices.changes[group]);
                    let $live = Live::<L>(board, costs, 1 << (3 * group));
                    phase!(L::Masks, $body);
                }
            };
        }

        each_group!(
            |live, changes, triads| thrice!(L, |k| each!(L::Values, |at| {
                let cells = gather!(L::Values, at, Place, |row, from| {
                    live.cost(k, row, from)
                        - soft[row].part(from)
                        - changes[COLUMNS].spread(from, Band, k)
                });
                triads[k].set(at, softness.min3(cells));
            }))
        );
        each_group!(|_, changes, triads| reprice::<_, P>(changes, Stack, Place, triads, softness));
        each_group!(|_, changes, triads| reprice::<_, P>(changes, Place, Stack, triads, softness));

        each_group!(|live, changes, triads| thrice!(L, |k| {
            let rows = row_prices(changes, k);
            each!(L::Values, |at| {
                let cells =
                    three!(|row| live.cost(k, row, at) - rows(at, row) - soft[row].part(at));
                triads[k].set(at, softness.min3(cells));
            });
        }));
        each_group!(|_, changes, triads| reprice::<_, P>(changes, Band, Place, triads, softness));
        each_group!(|_, changes, triads| reprice::<_, P>(changes, Place, Band, triads, softness));
        if let Some(old) = self.repriced.state() {
            for (changes, old) in self.prices.changes.iter_mut().zip(old) {
                thrice!(L, |axis| coast(
                    &mut changes[axis],
                    &mut old[axis],
                    momentum
                ));
            }
        }

        each_group!(|live, changes, _| thrice!(L, |k| {
            let rows = row_prices(changes, k);
            each!(L::Values, |at| {
                let paid =
                    changes[COLUMNS].spread(at, Band, k) + changes[BOXES].spread(at, Place, k);
                thrice!(L, |row| {
                    let cost = live.cost(k, row, at) - rows(at, row) - paid;
                    let (cheapest, soft) = (&mut self.cheapest[row], &mut self.next_soft[row]);
                    cheapest.set(at, cheapest.part(at).min(cost));
                    soft.set(at, softness.min(soft.part(at), cost));
                });
            });
        }));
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

    /// The slack of a narrower board after so many sweeps, or fewer if they leave none. The prices
    /// are left as they were.
    #[inline(always)]
    pub fn try_out<const SWEEPS: u8>(
        &mut self,
        board: &Board<L::Masks>,
        (softness, momentum): Vigour,
        cutoff: i32,
    ) -> i64 {
        let (changes, soft, mut slack) = (self.prices.changes, self.prices.soft, i64::MAX);
        self.halt();
        for sweep in 0..SWEEPS {
            let softness = softness << u8::from(sweep < 2 * SWEEPS / 3);
            (0..3).for_each(|third| self.sweep(board, (softness, momentum), third));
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

    /// After a sweep, removes the candidates that cost more than `slack` lanes over their
    /// cell's cheapest.
    #[inline(always)]
    fn narrow(&self, board: &mut Board<L::Masks>, slack: i16) {
        let splat = Number::<L>::splat;
        apart!(
            L,
            for (group, changes) in self.prices.changes.iter().enumerate() {
                thrice!(L, |k| {
                    let (rows, digit) = (row_prices(changes, k), splat(1 << (3 * group + k)));
                    each!(L::Values, |at| {
                        let paid = changes[COLUMNS].spread(at, Band, k)
                            + changes[BOXES].spread(at, Place, k);
                        thrice!(L, |row| {
                            let cost = self.costs[group][k][row].part(at) - rows(at, row);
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

    /// After a sweep, each cell's exact and soft minimum.
    #[inline(always)]
    pub fn minima(&self) -> Minima<'_, L::Values> {
        Minima(&self.cheapest, &self.prices.soft)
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
