//! How a case scores its grids.

use anyhow::{Context, Result, bail};
use target_sudoku_core::{Values, Weights};

use crate::dlx::{self, Digits};

/// Whether the highest or the lowest score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The highest.
    Maximize,
    /// The lowest.
    Minimize,
}

impl Direction {
    /// The direction that a `--minimize` flag asks for.
    pub fn of_flag(minimize: bool) -> Self {
        match minimize {
            true => Self::Minimize,
            false => Self::Maximize,
        }
    }
}

/// A table and a direction.
#[derive(Clone)]
pub enum Objective {
    /// A weight for each cell, already reduced: a table of weights serves many puzzles.
    Weights(Box<Weights>),
    /// A value for the digits 1 to 9 of each cell in turn. A table of values serves one puzzle,
    /// so preparing it is part of the solve.
    Values(Box<[i32; 729]>, Direction),
}

impl Objective {
    /// The target's rings.
    pub fn target(direction: Direction) -> Self {
        Self::of_weights(Weights::TARGET.table(), direction)
    }

    /// From a weight for each cell.
    pub fn of_weights(table: &[i16; 81], direction: Direction) -> Self {
        let weights = Weights::new(table);
        Self::Weights(Box::new(match direction {
            Direction::Maximize => weights,
            Direction::Minimize => weights.minimizing(),
        }))
    }

    /// From 81 weights or 729 values.
    pub fn new(numbers: &[i32], direction: Direction) -> Result<Self> {
        if let Ok(values) = numbers.try_into() {
            Values::new(&values)?;
            return Ok(Self::Values(Box::new(values), direction));
        }
        let mut table = [0; 81];
        if numbers.len() != table.len() {
            bail!("expected 81 weights or 729 values, found {}", numbers.len());
        }
        for (weight, &number) in table.iter_mut().zip(numbers) {
            *weight = number
                .try_into()
                .with_context(|| format!("weight {number}"))?;
        }
        Ok(Self::of_weights(&table, direction))
    }

    /// From such numbers between commas or spaces.
    pub fn parse(text: &str, direction: Direction) -> Result<Self> {
        let numbers = text
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().with_context(|| format!("number {word}")))
            .collect::<Result<Vec<_>>>()?;
        Self::new(&numbers, direction)
    }

    /// The weights, unless it has values.
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Weights(weights) => Some(weights),
            Self::Values(..) => None,
        }
    }

    /// Whether its table is the target's.
    pub fn is_target(&self) -> bool {
        self.weights()
            .is_some_and(|weights| weights.table() == Weights::TARGET.table())
    }

    /// Which end is wanted.
    pub fn direction(&self) -> Direction {
        match self {
            Self::Weights(weights) => Direction::of_flag(weights.is_minimizing()),
            Self::Values(_, direction) => *direction,
        }
    }

    /// The 81 weights or the 729 values.
    pub fn numbers(&self) -> Vec<i32> {
        match self {
            Self::Weights(weights) => weights.table().map(i32::from).to_vec(),
            Self::Values(values, _) => values.to_vec(),
        }
    }

    /// Those numbers as text.
    pub fn join(&self, separator: &str) -> String {
        let words: Vec<_> = self.numbers().iter().map(i32::to_string).collect();
        words.join(separator)
    }

    /// The score of a full grid, without the engine's help.
    pub fn score(&self, digits: &Digits) -> i32 {
        match self {
            Self::Weights(weights) => dlx::score(digits, weights.table()),
            Self::Values(values, _) => (values.chunks(9).zip(digits))
                .map(|(cell, &digit)| cell[usize::from(digit) - 1])
                .sum(),
        }
    }
}
