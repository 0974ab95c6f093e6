//! The project's test suites, compiled in. A line is `puzzle highest lowest`.

use target_sudoku_core::{Grid, Outcome, Puzzle, Scored, Weights};

/// Puzzles, and the weights that their answers are for.
pub struct Suite {
    /// The file's name.
    pub name: &'static str,
    /// The table, to be maximised.
    pub weights: &'static Weights,
    text: &'static str,
}

/// A puzzle and its proven scores, which are `None` if it has no completion.
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    highest: Option<i32>,
    lowest: Option<i32>,
}

macro_rules! read {
    ($($path:literal),+) => {
        include_str!(concat!("../../tests/data/suites/", $($path),+))
    };
}

macro_rules! suite {
    ($name:literal) => {
        Suite {
            name: $name,
            weights: &Weights::TARGET,
            text: read!($name, ".txt"),
        }
    };
    (weights / $name:literal) => {
        Suite {
            name: $name,
            weights: &Weights::new(&parse_table(read!("weights/", $name, ".weights"))),
            text: read!("weights/", $name, ".txt"),
        }
    };
}

/// 24 to 30 clues.
pub static CONTEST: Suite = suite!("contest");
/// 0 to 23 clues, the empty grid first.
pub static SPARSE: Suite = suite!("sparse");
/// About half have no completion.
pub static SCATTERED: Suite = suite!("scattered");
/// Grids that are hard for solvers.
pub static TRAPS: Suite = suite!("traps");
/// A table of random weights from 1 to 10.
pub static RANDOM: Suite = suite!(weights / "random");
/// Every table other than the target's.
pub static TABLES: [&Suite; 7] = [
    &RANDOM,
    &suite!(weights / "binary"),
    &suite!(weights / "checkerboard"),
    &suite!(weights / "diagonals"),
    &suite!(weights / "diamond"),
    &suite!(weights / "doubling"),
    &suite!(weights / "wide"),
];

impl Suite {
    /// The first case and every `stride`th after it.
    pub fn cases(&self, stride: usize) -> impl Iterator<Item = Case> {
        self.text.lines().step_by(stride).map(|line| {
            let mut fields = line.split(' ');
            let mut field = || fields.next().expect("three fields");
            let score = |text: &str| (text != "none").then(|| text.parse().expect("a score"));
            Case {
                puzzle: field().parse().expect("a puzzle"),
                highest: score(field()),
                lowest: score(field()),
            }
        })
    }
}

impl Case {
    /// Panics unless `outcome` is the proven answer, with a completion that has that score.
    pub fn verify(&self, weights: &Weights, outcome: Outcome) {
        let expected = match weights.is_minimizing() {
            true => self.lowest,
            false => self.highest,
        };
        let right = match outcome {
            Outcome::Optimal(Scored { score, grid }) => {
                expected == Some(score) && weights.score(&grid) == score && self.allows(&grid)
            }
            Outcome::Infeasible => expected.is_none(),
            Outcome::Paused { .. } => false,
        };
        assert!(right, "{}: {outcome:?}, not {expected:?}", self.puzzle);
    }

    /// Panics unless `found` is a completion, or there is none.
    pub fn verify_solution(&self, found: Option<Grid>) {
        let right = found.map_or(self.highest.is_none(), |grid| self.allows(&grid));
        assert!(right, "{}: solved as {found:?}", self.puzzle);
    }

    fn allows(&self, grid: &Grid) -> bool {
        let mut cells = self.puzzle.candidates().iter().zip(grid.digits());
        Grid::from_digits(grid.digits()).is_ok()
            && cells.all(|(mask, digit)| mask >> (digit - 1) & 1 == 1)
    }
}

/// Reads 81 numbers at compile time, so that the table is reduced then too.
const fn parse_table(mut text: &str) -> [i16; 81] {
    let mut table = [0; 81];
    let mut cell = 0;
    while cell < table.len() {
        text = text.trim_ascii_start();
        let mut end = 0;
        while end < text.len() && !text.as_bytes()[end].is_ascii_whitespace() {
            end += 1;
        }
        let (number, rest) = text.split_at(end);
        let Ok(weight) = i16::from_str_radix(number, 10) else {
            panic!("expected 81 weights");
        };
        (table[cell], text) = (weight, rest);
        cell += 1;
    }
    table
}

/// Random numbers that are the same everywhere: xorshift.
pub fn dice(mut state: u32) -> impl FnMut() -> u32 {
    move || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state
    }
}
