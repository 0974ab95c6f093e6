//! The textbook backtracking searches, as policies over one depth-first search.

mod policy;

pub use policy::Strategy;
use policy::{Ascending, Descending, FewestCandidates, Policy, highest};

use crate::model::{CELLS, Cell, DigitSet, Grid, Occupancy, Puzzle, Scored, Units};
use crate::objective::Weights;
use crate::search::Outcome;

/// A resumable textbook search for the best score: a baseline for [`Search`](crate::Search).
///
/// It lists completions without propagation, so the work explodes below about 24 clues.
///
/// ```
/// use target_sudoku_core::{Classic, Outcome, Puzzle, Strategy, Weights};
///
/// let weights = Weights::TARGET;
/// let mut search = Classic::new(Strategy::Mrv, &Puzzle::EMPTY, &weights);
/// let Outcome::Paused { best: Some(best), bound } = search.run(1000) else { panic!() };
/// assert!(best.score <= 2906 && 2906 <= bound);
/// assert_eq!(search.nodes(), 1000);
/// ```
#[derive(Clone)]
pub struct Classic<'w> {
    strategy: Strategy,
    weights: &'w Weights,
    /// The puzzle, until the first run.
    unstacked: Option<Puzzle>,
    /// The stack: the first `depth` hold a digit, the next is being tried, the rest wait.
    blanks: heapless::Vec<Blank, CELLS>,
    depth: usize,
    placed: Occupancy,
    /// The clues, and the blanks as the best grid so far fills them.
    digits: [u8; CELLS],
    /// The gain of that grid. A gain is a score, negated when the lowest is wanted.
    best: Option<i32>,
    /// The most that any cell can gain: 90 for the target weights.
    ceiling: i32,
    nodes: u64,
}

/// A cell without a clue, and its level of the search.
#[derive(Clone, Copy)]
struct Blank {
    cell: Cell,
    units: Units,
    allowed: DigitSet,
    /// The candidates that this level has yet to try.
    untried: DigitSet,
    /// The candidate that it is trying.
    trying: DigitSet,
    /// The gain for each point of the digit.
    weight: i32,
    /// The gain of the clues and of the levels above.
    gain_above: i32,
}

impl Blank {
    #[inline(always)]
    fn gain(&self, digit: DigitSet) -> i32 {
        self.weight * i32::from(digit.sum())
    }

    fn highest_gain(&self, digits: DigitSet) -> i32 {
        self.gain(digits.first()).max(self.gain(highest(digits)))
    }
}

impl<'w> Classic<'w> {
    /// Sets up a search. Clues that clash, or a cell without candidates, end it at its first run.
    pub const fn new(strategy: Strategy, puzzle: &Puzzle, weights: &'w Weights) -> Self {
        Self {
            strategy,
            weights,
            unstacked: Some(*puzzle),
            blanks: heapless::Vec::new(),
            depth: 0,
            placed: Occupancy::EMPTY,
            digits: puzzle.clues(),
            best: None,
            ceiling: i32::MIN,
            nodes: 0,
        }
    }

    /// Searches on for at most `budget` nodes. A finished search repeats its outcome.
    pub fn run(&mut self, budget: u64) -> Outcome {
        if let Some(puzzle) = self.unstacked.take()
            && let Ok(placed) = Occupancy::of_clues(&puzzle.0)
            && !puzzle.0.contains(&0)
        {
            self.placed = placed;
            self.stack_blanks(&puzzle);
        }
        let unspent = match self.strategy {
            Strategy::Naive | Strategy::Rows => self.search::<Ascending>(budget),
            Strategy::Reverse => self.search::<Descending>(budget),
            Strategy::Mrv => self.search::<FewestCandidates>(budget),
        };
        self.nodes += budget - unspent;
        let best = self.best.map(|gain| Scored {
            score: self.sign() * gain,
            grid: Grid(self.digits),
        });
        match self.untried_bound() {
            Some(untried) => Outcome::Paused {
                best,
                bound: self.sign() * untried.max(self.best.unwrap_or(untried)),
            },
            None => best.map_or(Outcome::Infeasible, Outcome::Optimal),
        }
    }

    /// The nodes spent so far. A node is one digit placed in a blank.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    const fn sign(&self) -> i32 {
        if self.weights.is_minimizing() { -1 } else { 1 }
    }

    fn stack_blanks(&mut self, puzzle: &Puzzle) {
        let mut clue_gain = 0;
        for cell in self.strategy.cell_order(puzzle) {
            let blank = Blank {
                cell,
                units: cell.units(),
                allowed: puzzle.get(cell),
                untried: DigitSet::NONE,
                trying: DigitSet::NONE,
                weight: self.sign() * i32::from(self.weights.table()[cell.index()]),
                gain_above: 0,
            };
            self.ceiling = self.ceiling.max(blank.weight).max(9 * blank.weight);
            match blank.allowed.len() {
                1 => clue_gain += blank.gain(blank.allowed),
                // There is room for every cell.
                _ => _ = self.blanks.push(blank),
            }
        }
        match self.strategy {
            Strategy::Mrv => self.enter::<FewestCandidates>(0, clue_gain),
            _ => self.enter::<Ascending>(0, clue_gain),
        };
    }

    /// Opens the level at `depth`, or takes the grid if it is full. Tells whether there is a digit
    /// to try.
    #[inline(always)]
    fn enter<P: Policy>(&mut self, depth: usize, gain: i32) -> bool {
        let open = self.blanks.get_mut(depth..).unwrap_or_default();
        if P::PRUNES && Some(gain + self.ceiling * open.len() as i32) <= self.best {
            return false;
        }
        P::choose_blank(open, &self.placed);
        let Some(blank) = open.first_mut() else {
            self.offer(gain);
            return false;
        };
        blank.untried = blank.allowed.within(self.placed.free(blank.units));
        blank.gain_above = gain;
        blank.untried != DigitSet::NONE
    }

    /// Returns what is left of the budget.
    fn search<P: Policy>(&mut self, mut budget: u64) -> u64 {
        let mut depth = self.depth;
        while let Some(blank) = self.blanks.get_mut(depth) {
            if blank.untried == DigitSet::NONE {
                let Some(above) = self.blanks.get(depth.wrapping_sub(1)) else {
                    break;
                };
                self.placed.toggle(above.units, above.trying);
                depth -= 1;
                continue;
            }
            if budget == 0 {
                break;
            }
            budget -= 1;
            let (units, digit) = (blank.units, P::choose_digit(blank.untried));
            blank.untried = blank.untried.without(digit);
            blank.trying = digit;
            let gain = blank.gain_above + blank.gain(digit);
            self.placed.toggle(units, digit);
            match self.enter::<P>(depth + 1, gain) {
                true => depth += 1,
                false => self.placed.toggle(units, digit),
            }
        }
        self.depth = depth;
        budget
    }

    fn offer(&mut self, gain: i32) {
        if Some(gain) <= self.best {
            return;
        }
        self.best = Some(gain);
        for blank in &self.blanks {
            self.digits[blank.cell.index()] = blank.trying.sum();
        }
    }

    /// No grid yet to be tried gains more than this: at each level, the best untried digit and
    /// then the best digit of every blank below. `None` when nothing is left to try.
    fn untried_bound(&self) -> Option<i32> {
        let (mut bound, mut gain_below) = (None, 0);
        for blank in self.blanks.iter().rev() {
            if blank.untried != DigitSet::NONE {
                let gain = blank.gain_above + blank.highest_gain(blank.untried) + gain_below;
                bound = bound.max(Some(gain));
            }
            gain_below += blank.highest_gain(blank.allowed);
        }
        bound
    }
}
