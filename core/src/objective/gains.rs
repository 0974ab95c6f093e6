//! What the search sees of an objective: a *gain* for each completion, to be maximised.

use super::layers::Tier;
use crate::model::{CELLS, Cell, Grid, repeat};

/// No digit in a cell gains more than this, or less than its negative.
pub const MOST_GAIN: i32 = 1 << 20;

/// How gains turn into scores, and how large they are.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The score of a gain of 0.
    pub base: i32,
    /// The score of one unit of gain: negative if the lowest score is wanted.
    pub step: i32,
    /// No gain is over this or under its negative.
    pub reach: i32,
    /// The largest [heft](Gains::heft), and at least 1.
    pub largest: i32,
    /// How many cells have any heft.
    pub weighted: u8,
    /// How many of those have under a sixteenth of the largest.
    pub small: u8,
    /// How many layers there are.
    pub layers: u8,
}

impl Scale {
    /// `weights` are the hefts, or their negatives.
    pub const fn new(base: i32, step: i32, reach: i32, weights: &[i32; CELLS], layers: u8) -> Self {
        let (mut largest, mut weighted, mut small) = (1, 0, 0);
        repeat!(CELLS, |cell| if weights[cell].abs() > largest {
            largest = weights[cell].abs();
        });
        repeat!(CELLS, |cell| if weights[cell] != 0 {
            weighted += 1;
            small += (16 * weights[cell].abs() < largest) as u8;
        });
        Self {
            base,
            step,
            reach,
            largest,
            weighted,
            small,
            layers,
        }
    }

    pub const fn score(&self, gain: i32) -> i32 {
        self.base + self.step * gain
    }
}

/// The search is compiled apart for each kind of objective, with only the bounds that suit it.
/// The defaults are those of an objective under which all completions gain nothing.
pub trait Gains {
    /// Whether it has tiers for the layer bound.
    const LAYERED: bool = false;
    /// Whether it has the gain of each candidate, for the Lagrangian bound.
    const PRICED: bool = false;
    /// Whether completions differ at all.
    const SCORED: bool = Self::LAYERED || Self::PRICED;

    fn scale(&self) -> &Scale {
        const { &Scale::new(0, 1, 0, &[0; CELLS], 0) }
    }

    fn tiers(&self) -> &[Tier] {
        &[]
    }

    fn of_grid(&self, _grid: &Grid) -> i32 {
        0
    }

    /// What a digit, counted from 0, gains in a cell.
    fn of_candidate(&self, _cell: usize, _digit: usize) -> i32 {
        0
    }

    /// What one step of a cell's digit gains or loses.
    fn heft(&self, _cell: Cell) -> i32 {
        0
    }
}

/// The objective of jobs that take any completion.
pub struct Unscored;

impl Gains for Unscored {}
