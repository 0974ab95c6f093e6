//! The objective that the options name.

use target_sudoku::{ValueTable, WeightTable};
use target_sudoku_core::{Grid, Provable, Values, Weights};

use crate::args::Options;
use crate::input;

#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum Scoring {
    Weights(Weights),
    Values(Values),
}

impl Scoring {
    pub fn new(options: &Options) -> Result<Self, String> {
        let high = match (&options.weights, &options.values) {
            (Some(path), _) => Self::Weights(Weights::new(
                &input::only::<WeightTable>(path, "weights")?.0,
            )),
            (_, Some(path)) => Self::Values(input::only::<ValueTable>(path, "values")?.values()),
            (None, None) => Self::Weights(Weights::TARGET),
        };
        Ok(match high {
            Self::Weights(weights) if options.minimize => Self::Weights(weights.minimizing()),
            Self::Values(values) if options.minimize => Self::Values(values.minimizing()),
            high => high,
        })
    }

    pub fn objective(&self) -> &dyn Provable {
        match self {
            Self::Weights(weights) => weights,
            Self::Values(values) => values,
        }
    }

    pub fn score(&self, grid: &Grid) -> i32 {
        match self {
            Self::Weights(weights) => weights.score(grid),
            Self::Values(values) => values.score(grid),
        }
    }

    /// Whether `-1` could be a score.
    pub fn has_negative(&self) -> bool {
        match self {
            Self::Weights(weights) => weights.table().iter().any(|&weight| weight < 0),
            Self::Values(values) => values.table().iter().any(|&value| value < 0),
        }
    }
}
