//! Seeded cases. The engine has no part in them, so they stay the same while it changes.

mod clues;
pub mod marks;
pub mod patterns;
mod values;

use std::array::from_fn;
use std::rc::Rc;

use fastrand::Rng;
use target_sudoku_core::Puzzle;

pub use self::clues::{add_clue, scattered, shuffled, solvable};
use self::values::Classifier;
use crate::cases::{Case, suite};
use crate::objective::Direction::Maximize;
use crate::objective::Objective;

/// The contest promises at least this many clues.
pub const CONTEST_CLUES: usize = 24;

/// A kind of case, as one of the suites has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum Kind {
    /// 24, 26 or 30 cells of a random grid
    Contest,
    /// 1 to 23 cells of a random grid
    Sparse,
    /// 16 to 30 random clues that do not clash; about half have no completion
    Scattered,
    /// Random equivalents of the puzzles that hang other solvers
    Traps,
    /// 0 to 29 cells of a random grid, as the suites for other weights have
    Weights,
    /// 24 cells of a random grid
    #[cfg_attr(feature = "command", value(name = "24-clue"))]
    TwentyFour,
    /// Pencil marks that hold a counting argument, or nearly
    Marks,
    /// 0 to 5 clues, under weights that repeat
    Patterns,
    /// Values: log-probabilities of 24 to 36 clues, 93% of them read rightly
    Scans,
    /// Values: the same with 86%
    Blurred,
    /// Values: 1 for each of 24 to 36 clues, after one to four were mistyped
    Typos,
    /// Values: a network's noisy opinion of every cell
    Guesses,
    /// Values: uniform from 0 to 999
    Noise,
}

impl Kind {
    /// The kinds that have values.
    pub const VALUES: [Self; 5] = [
        Self::Scans,
        Self::Blurred,
        Self::Typos,
        Self::Guesses,
        Self::Noise,
    ];

    /// Cases without end. Clue counts go round, so that every seed gives the same mix.
    pub fn cases(self, seed: u64) -> impl Iterator<Item = Case> {
        let (mut random, target) = (Rng::with_seed(seed), Rc::new(Objective::target(Maximize)));
        let mut traps = None;
        (0..).map(move |index| {
            let random = &mut random;
            let puzzle = match self {
                Self::Contest => solvable([24, 26, 26, 30, 30][index % 5], random),
                Self::Sparse => solvable(1 + index % 23, random),
                Self::Scattered => scattered(16 + index % 15, random),
                Self::Traps => {
                    let traps = traps.get_or_insert_with(|| suite("traps"));
                    shuffled(&traps[index % traps.len()].puzzle, random)
                }
                Self::Weights => solvable(index % 30, random),
                Self::TwentyFour => solvable(24, random),
                Self::Marks => marks::puzzle(random),
                Self::Patterns => solvable([0, 0, 0, 1, 2, 3, 5][index % 7], random),
                Self::Scans | Self::Blurred | Self::Typos | Self::Guesses | Self::Noise => {
                    Puzzle::EMPTY
                }
            };
            let values = |table| Rc::new(Objective::Values(Box::new(table), Maximize));
            let printed = 24 + index % 13;
            let objective = match self {
                Self::Patterns => {
                    Rc::new(Objective::of_weights(&patterns::table(random), Maximize))
                }
                Self::Scans => values(Classifier::SCANS.read(printed, random)),
                Self::Blurred => values(Classifier::BLURRED.read(printed, random)),
                Self::Typos => values(values::typos(printed, random)),
                Self::Guesses => values(Classifier::guessing(random).read(81, random)),
                Self::Noise => values(values::noise(random)),
                _ => Rc::clone(&target),
            };
            Case {
                line: index + 1,
                ..Case::new(puzzle, objective)
            }
        })
    }
}

/// The numbers under `N` in a random order.
pub fn permutation<const N: usize>(random: &mut Rng) -> [usize; N] {
    let mut order = from_fn(|index| index);
    random.shuffle(&mut order);
    order
}

/// One of `choices`, which must not be empty.
pub fn pick<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())].clone()
}
