//! Turns a fuzzer's bytes into a problem that takes real search, and the means to search it.

use std::fmt;

use bench_harness::dlx;
use bench_harness::fresh::{self, Kind};
use bench_harness::objective::{Direction, Objective};
use fastrand::Rng;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use target_sudoku_core::{Outcome, Puzzle, Scored, Tuning, Values, Weights};

/// A puzzle, its scores, and how to search it.
pub struct Problem {
    pub puzzle: Puzzle,
    pub objective: Objective,
    pub profile: Profile,
    /// None for the default.
    pub tuning: Option<Tuning>,
    /// For any further choices of the target.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Profile {
    Full,
    Compact,
    /// The compact profile with trimmed weights.
    Trimmed,
    Small,
}

impl<'a> Arbitrary<'a> for Problem {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let (puzzle, objective, profile, tuning): (u8, u8, u8, u8) = bytes.arbitrary()?;
        let seed = u32::arbitrary(bytes)?.into();
        let rng = &mut Rng::with_seed(seed);

        let puzzle = match puzzle % 8 {
            0..5 => bytes.arbitrary()?,
            5 => fresh::scattered(rng.usize(16..30), rng),
            _ => fresh::marks::puzzle(rng),
        };
        let direction = Direction::of_flag(rng.bool());
        let objective = match objective % 8 {
            0..3 => Objective::Weights(Box::new(bytes.arbitrary::<Weights>()?)),
            3..5 => Objective::of_weights(&fresh::patterns::table(rng), direction),
            5..7 => {
                let values: Values = bytes.arbitrary()?;
                let direction = Direction::of_flag(values.is_minimizing());
                Objective::Values(Box::new(values.table()), direction)
            }
            _ => {
                let case = fresh::pick(&Kind::VALUES, rng).cases(seed).next().unwrap();
                Objective::new(&case.objective.numbers(), direction).unwrap()
            }
        };
        let profile = match (profile % 8, objective.weights()) {
            (0..4, _) => Profile::Full,
            (4, _) | (_, None) => Profile::Compact,
            (5, _) => Profile::Trimmed,
            _ => Profile::Small,
        };
        let tuning = match tuning % 4 {
            0 => None,
            1 | 2 => Some(impatient(0, bytes, rng)),
            _ => Some(impatient(100, bytes, rng)),
        };
        Ok(Self {
            puzzle,
            objective,
            profile,
            tuning,
            seed,
        })
    }
}

/// So little patience that a few nodes bring every stage. Each other constant is lowered too, by a
/// chance of this many in 256.
fn impatient(chance: u8, bytes: &mut Unstructured<'_>, rng: &mut Rng) -> Tuning {
    Tuning::pick(|name, default| {
        // Bytes that have run out are zeros, which alone would always make the same tuning.
        let byte = bytes.arbitrary().unwrap_or(0) ^ rng.u8(..);
        let most = match name {
            "layer_work" => 200,
            _ if name.ends_with("patience") => 16,
            _ if byte < chance => default,
            _ => return default,
        };
        1 + u32::from(byte) % most.min(default)
    })
}

impl Problem {
    /// A score, negated if the lowest is wanted, so that more is always better.
    pub fn gain(&self, score: i32) -> i32 {
        match self.objective.direction() {
            Direction::Maximize => score,
            Direction::Minimize => -score,
        }
    }

    /// The gain, once the grid is shown to be a completion with that score.
    pub fn validated(&self, scored: &Scored) -> i32 {
        let digits = scored.grid.digits();
        assert!(dlx::is_completion(digits, self.puzzle.candidates()));
        assert_eq!(scored.score, self.objective.score(digits));
        self.gain(scored.score)
    }

    /// The least and the most that an outcome says the best gain can be. `None` is no completion.
    pub fn claim(&self, outcome: Outcome) -> [Option<i32>; 2] {
        match outcome {
            Outcome::Optimal(best) => [Some(self.validated(&best)); 2],
            Outcome::Infeasible => [None; 2],
            Outcome::Paused { best, bound } => [
                best.map(|best| self.validated(&best)),
                Some(self.gain(bound)),
            ],
        }
    }
}

/// What libFuzzer prints for a failing input.
impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, table) = (self.objective.direction(), self.objective.join(","));
        writeln!(f, "{direction:?} {} under {table}", self.puzzle)?;
        write!(f, "{:?} with {:?}", self.profile, self.tuning)
    }
}
