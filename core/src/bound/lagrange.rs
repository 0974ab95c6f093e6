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

use crate::board::Board;
use crate::lanes::{Axis, CELL_AT, Cube, LANES, Lanes, Masks, Values, locate, three};
use crate::residual::Residual;
use crate::tables::tabulate;

/// Prices and bounds count in 2^-9 of a unit of gain.
pub const FRACTION_BITS: u32 = 9;

/// The limit of an exact price: three of them and a weighted digit then fit an `i32`.
const PRICE_LIMIT: i32 = (1 << 29) - 1;

/// The limit of a change to a price between loads.
const CHANGE_LIMIT: i16 = 4096;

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
///
/// Digits come in three groups of three. A group's prices are three vectors, for rows, columns
/// and boxes, with the digit on the axis that the unit spans: stack, band and place.
pub struct Relaxation<L: Lanes> {
    /// By group, digit and row of the band.
    costs: [[[L::Values; 3]; 3]; 3],
    /// The changes since the load, by group and kind of unit.
    changes: [[L::Values; 3]; 3],
    prices: [[[i32; LANES]; 3]; 3],
    /// For each cell, the soft minimum of its costs over the base cost.
    soft: [L::Values; 3],
    /// For each cell, the exact minimum of its costs.
    cheapest: [L::Values; 3],
    /// The part of the loss that the lanes leave out.
    offset: i64,
    /// A lane counts in 2^`shift` fractions.
    shift: u32,
}

/// Just under the lower of two costs if they are close, and the lower otherwise.
#[inline(always)]
fn soft_min<V: Values>(a: V, b: V, softness: V) -> V {
    let low = a.min(b);
    low.min(low.average(a.average(b)) - softness)
}

#[inline(always)]
fn soft_min3<V: Values>([a, b, c]: [V; 3], softness: V) -> V {
    soft_min(soft_min(a, b, softness), c, softness)
}

/// The new change to a price, from the costs of its unit's three triads. Going a quarter past the
/// soft minimum saves a tenth of the sweeps.
#[inline(always)]
fn reprice<V: Values>(old: V, axis: Axis, triads: [V; 3], softness: V) -> V {
    let new = soft_min3(V::gather(axis, triads), softness) - V::splat(BASE_COST);
    (new + (new - old).quarter())
        .max(V::splat(-CHANGE_LIMIT))
        .min(V::splat(CHANGE_LIMIT))
}

impl<L: Lanes> Relaxation<L> {
    pub const NEW: Self = Self {
        costs: [[[L::Values::ZERO; 3]; 3]; 3],
        changes: [[L::Values::ZERO; 3]; 3],
        prices: [[[0; LANES]; 3]; 3],
        soft: [L::Values::ZERO; 3],
        cheapest: [L::Values::ZERO; 3],
        offset: 0,
        shift: 0,
    };

    /// Sets all prices to zero. A load must follow.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.changes.as_flattened_mut().fill(L::Values::ZERO);
        self.prices.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// Settles the changes into the prices, and scales the costs to lanes of 2^`shift` fractions.
    #[inline(always)]
    pub fn load(&mut self, board: &Board<L::Masks>, residual: &Residual, shift: u32) {
        self.offset = 0;
        let changes = self.changes.as_flattened_mut();
        for (prices, change) in self.prices.as_flattened_mut().iter_mut().zip(changes) {
            for (lane, price) in prices.iter_mut().enumerate() {
                let changed = *price + (i32::from(change.lane(lane)) << self.shift);
                *price = changed.clamp(-PRICE_LIMIT, PRICE_LIMIT);
                self.offset += i64::from(*price);
            }
            *change = L::Values::ZERO;
        }
        self.shift = shift;
        self.soft = [L::Values::ZERO; 3];
        for row in 0..3 {
            self.load_row(board, residual, row);
        }
    }

    #[inline(always)]
    fn load_row(&mut self, board: &Board<L::Masks>, residual: &Residual, row: usize) {
        let mut least = [i32::MAX; LANES];
        let mut exact = [0; LANES];
        for digit in 0..9 {
            self.exact_costs(residual, row, digit, &mut exact);
            for lane in 0..LANES {
                let live = board.get(CELL_AT[row][lane]) >> digit & 1 != 0;
                least[lane] = least[lane].min(if live { exact[lane] } else { i32::MAX });
            }
        }
        for cost in least {
            self.offset += i64::from(cost) - i64::from(i32::from(BASE_COST) << self.shift);
        }
        for digit in 0..9 {
            self.exact_costs(residual, row, digit, &mut exact);
            let (low, high) = (
                i32::from(UNDERFLOW - BASE_COST),
                (HIGHEST_COST - BASE_COST).into(),
            );
            let scaled = tabulate!(0; LANES, |lane| {
                let over = exact[lane].saturating_sub(least[lane]) >> self.shift;
                over.clamp(low, high) as i16 + BASE_COST
            });
            self.costs.as_flattened_mut()[digit][row] = L::Values::from_lanes(&scaled);
        }
    }

    /// The costs of one digit, counted from 0, in one row of every band.
    #[inline(always)]
    fn exact_costs(&self, residual: &Residual, row: usize, digit: usize, into: &mut [i32; LANES]) {
        const GROUPED: [(u8, u8); 9] = tabulate!((0, 0); 9, |d| (d as u8 / 3, d as u8 % 3));
        let (group, k) = GROUPED[digit];
        let ([rows, columns, boxes], k) = (
            &self.prices[usize::from(group).min(2)],
            usize::from(k).min(2),
        );
        let loss = (4 - digit as i32) << FRACTION_BITS;
        for band in 0..3 {
            for stack in 0..3 {
                let shared = rows[band * 9 + k * 3 + row] + boxes[band * 9 + stack * 3 + k];
                for column in stack * 3..stack * 3 + 3 {
                    let weight = residual.weights[band * 27 + row * 9 + column];
                    into[band * 9 + column] = weight * loss - shared - columns[k * 9 + column];
                }
            }
        }
    }

    /// Reprices every unit and digit once, and bounds the board.
    #[inline(always)]
    pub fn sweep(&mut self, board: &Board<L::Masks>, softness: i16) -> Swept {
        let splat = L::Values::splat;
        let softness = splat(softness);
        let mut soft = [splat(i16::MAX); 3];
        self.cheapest = soft;
        let (mut loss, mut largest) = (0, L::Values::ZERO);
        for group in 0..3 {
            let [mut rows, mut columns, mut boxes] = self.changes[group];
            let mut costs = three!(|k| three!(|row| {
                let digit = L::Masks::all(1 << (group * 3 + k));
                L::choose(
                    board.0[row] & digit,
                    splat(HIGHEST_COST),
                    self.costs[group][k][row],
                )
            }));

            let triads = three!(|k| {
                let column = columns.spread(Axis::Band, k);
                let cells = three!(|row| costs[k][row] - self.soft[row] - column);
                soft_min3(L::Values::gather(Axis::Place, cells), softness)
            });
            let in_rows = three!(|k| triads[k] - boxes.spread(Axis::Place, k));
            rows = reprice(rows, Axis::Stack, in_rows, softness);
            let lines = three!(|k| rows.spread(Axis::Stack, k));
            boxes = reprice(
                boxes,
                Axis::Place,
                three!(|k| triads[k] - lines[k]),
                softness,
            );

            costs = three!(|k| three!(|row| costs[k][row] - lines[k].spread(Axis::Place, row)));
            let triads =
                three!(|k| soft_min3(three!(|row| costs[k][row] - self.soft[row]), softness));
            let in_columns = three!(|k| triads[k] - boxes.spread(Axis::Place, k));
            columns = reprice(columns, Axis::Band, in_columns, softness);
            let lines = three!(|k| columns.spread(Axis::Band, k));
            boxes = reprice(
                boxes,
                Axis::Place,
                three!(|k| triads[k] - lines[k]),
                softness,
            );

            for k in 0..3 {
                let paid = lines[k] + boxes.spread(Axis::Place, k);
                for row in 0..3 {
                    let cost = costs[k][row] - paid;
                    self.cheapest[row] = self.cheapest[row].min(cost);
                    soft[row] = soft_min(soft[row], cost, softness);
                }
            }
            loss += (rows + columns + boxes).sum();
            largest = largest.max(rows.max(columns).max(boxes));
            largest = largest.max(L::Values::ZERO - rows.min(columns).min(boxes));
            self.changes[group] = [rows, columns, boxes];
        }
        self.soft = three!(|row| soft[row] - splat(BASE_COST));
        let [a, b, c] = self.cheapest;
        let lowest = a.min(b).min(c).least();
        loss += a.sum() + b.sum() + c.sum();
        let bound = -(self.offset + (i64::from(loss) << self.shift));
        Swept {
            bound: (lowest > UNDERFLOW + 3 * CHANGE_LIMIT).then_some(bound),
            strained: lowest < 0 || (L::Values::ZERO - largest).least() == -CHANGE_LIMIT,
        }
    }

    /// After a sweep, removes the candidates that cost more than `slack` fractions over their
    /// cell's cheapest.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Board<L::Masks>, slack: i64) {
        let Ok(slack) = i16::try_from(slack >> self.shift) else {
            return;
        };
        for (group, &[rows, columns, boxes]) in self.changes.iter().enumerate() {
            three!(|k| {
                let line = rows.spread(Axis::Stack, k);
                let paid = columns.spread(Axis::Band, k) + boxes.spread(Axis::Place, k);
                board.0 = three!(|row| {
                    let cost = self.costs[group][k][row] - line.spread(Axis::Place, row) - paid;
                    // A difference that wraps comes out negative, and spares its candidate.
                    let over = cost - self.cheapest[row];
                    board.0[row].without(L::if_greater(
                        1 << (group * 3 + k),
                        over,
                        L::Values::splat(slack),
                    ))
                });
            });
        }
    }

    /// The cheapest digit of a cell.
    #[inline(always)]
    pub fn favourite(&self, board: &Board<L::Masks>, cell: u8) -> u8 {
        let (row, lane) = locate(cell.into());
        let (band, column) = (lane / 9, lane % 9);
        let mask = board.get(cell);
        let mut best = (i16::MAX, 0);
        for (group, [rows, columns, boxes]) in self.changes.iter().enumerate() {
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
