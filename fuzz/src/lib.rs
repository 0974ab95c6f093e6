//! Turns a fuzzer's bytes into a problem that takes real search.
//!
//! Raw bytes as masks would nearly always clash. So the first few choose a grid, how much of it to
//! give away and the kind of weights, and each further four edit one mask or one weight.

use std::array::from_fn;
use std::fmt;

use bench_harness::{dlx, fresh};
use fastrand::Rng;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use target_sudoku_core::{Outcome, Puzzle, Scored, Weights};

/// The mask that allows every digit.
pub const ANY: u16 = 0x1ff;

/// Engine nodes for one job: enough to finish nearly all, while no input stalls the fuzzer.
pub const BUDGET: u64 = 20_000;

/// Enough to set every weight. More would only wreck the masks.
const MOST_EDITS: usize = 81;

/// A puzzle and weights. The range of clues, before edits, keeps a target to sizes that suit it.
pub struct Problem<const FEWEST: u8 = 0, const MOST: u8 = 28> {
    pub puzzle: Puzzle,
    pub weights: Weights,
    /// For any further choices of the target.
    pub seed: u64,
}

impl<'a, const FEWEST: u8, const MOST: u8> Arbitrary<'a> for Problem<FEWEST, MOST> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let (clues, marks, span, minimize): (u8, u8, u8, bool) = bytes.arbitrary()?;
        let seed = u32::arbitrary(bytes)?.into();
        let rng = &mut Rng::with_seed(seed);

        let clues = FEWEST + clues % (MOST - FEWEST + 1);
        let mut masks = masks(clues.into(), marks, rng);
        let mut table = table(span, rng);
        for _ in 0..MOST_EDITS.min(bytes.len() / 4) {
            let (edit, cell, value): (u8, u8, i16) = bytes.arbitrary()?;
            let (cell, digits) = (usize::from(cell % 81), value as u16 & ANY);
            match edit % 8 {
                0 => masks[cell] = digits,
                1 => masks[cell] &= !(1 << (digits % 9)),
                2 | 3 => masks[cell] |= digits,
                4 | 5 => table[cell] = value,
                _ => table[cell] = table[cell].wrapping_add(value.signum()),
            }
        }
        let weights = Weights::new(&table);
        Ok(Self {
            puzzle: Puzzle::from_candidates(&masks).unwrap(),
            weights: if minimize {
                weights.minimizing()
            } else {
                weights
            },
            seed,
        })
    }
}

/// A grid given away as clues. An odd `marks` trades up to all of them for pencil marks.
fn masks(clues: usize, marks: u8, rng: &mut Rng) -> [u16; 81] {
    /// Random candidates to rule out for each clue traded, which leaves about as many completions.
    const MARKS_PER_CLUE: usize = 18;
    let digits = *fresh::solvable(81, rng).candidates();
    let traded = usize::from(marks % 2 * marks) * clues / usize::from(u8::MAX);
    let mut masks = [ANY; 81];
    for cell in rng.choose_multiple(0..81, clues - traded) {
        masks[cell] = digits[cell];
    }
    for _ in 0..traded * MARKS_PER_CLUE {
        let cell = rng.usize(..81);
        masks[cell] &= digits[cell] | !(1 << rng.u8(..9));
    }
    masks
}

/// The target weights, flat ones, or random ones of 1 to 16 bits.
fn table(span: u8, rng: &mut Rng) -> [i16; 81] {
    match span % 20 {
        0..3 => *Weights::TARGET.table(),
        3 => [0; 81],
        wider => from_fn(|_| rng.i16(..) >> (19 - wider)),
    }
}

impl<const FEWEST: u8, const MOST: u8> Problem<FEWEST, MOST> {
    /// A score, negated if the lowest is wanted, so that more is always better.
    pub fn gain(&self, score: i32) -> i32 {
        if self.weights.is_minimizing() {
            -score
        } else {
            score
        }
    }

    /// The gain, once the grid is shown to be a completion with that score.
    pub fn validated(&self, scored: &Scored) -> i32 {
        let digits = scored.grid.digits();
        assert!(dlx::is_completion(digits, self.puzzle.candidates()));
        assert_eq!(scored.score, dlx::score(digits, self.weights.table()));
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
impl<const FEWEST: u8, const MOST: u8> fmt::Debug for Problem<FEWEST, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = if self.weights.is_minimizing() {
            "lowest"
        } else {
            "highest"
        };
        write!(
            f,
            "{goal} of {} under {:?}",
            self.puzzle,
            self.weights.table()
        )
    }
}
