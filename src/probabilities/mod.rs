//! From a classifier's probabilities to the likeliest sudoku.
//!
//! A *reading* takes one class in each cell, a digit or "blank", and its digits are the clues of a
//! puzzle. Its score is the sum of its classes' rounded logarithms. Under a given grid each cell
//! takes the likelier of its digit and blank, so the best reading is one search over [`Values`].

mod unique;

use std::{array, fmt};

use target_sudoku_core::{Backend, Grid, Limit, Outcome, Puzzle, Scored, Search, Values};

/// The units of a score in one unit of the natural logarithm.
const SCALE: f64 = 1000.0;

/// What a probability of 0 scores. The least positive float scores -744,440.
const ZERO: i32 = -1_000_000;

/// A set of classes for each cell. Bit 0 is blank, and bit `d` the digit `d`.
type Classes = [u16; 81];
const BLANK: u16 = 1;
const DIGITS: u16 = 0x3fe;

/// How likely each class is in each cell, as `round(1000 ln p)`.
///
/// ```
/// use target_sudoku::{Probabilities, Wanted};
/// use target_sudoku_core::Unlimited;
///
/// // The first two cells both look like a 1. The second may be a 7.
/// let mut table = [0.0; 729];
/// (table[0], table[9], table[15]) = (1.0, 0.6, 0.4);
/// let table = Probabilities::new(&table)?;
/// let decoded = table.decode(Wanted::Solvable, None, Unlimited);
/// let reading = decoded.best.expect("there is always a likeliest grid");
/// assert_eq!(reading.puzzle.clues()[..3], [1, 7, 0]);
/// assert_eq!(reading.score, -916);
/// assert!(table.overruled(&reading).map(|it| (it.cell, it.seen, it.read)).eq([(1, 1, 7)]));
/// # Ok::<(), target_sudoku::ProbabilitiesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Probabilities {
    /// By cell and class, with blank first.
    scores: [[i32; 10]; 81],
    /// The classes that a cell has at all.
    classes: Classes,
}

/// Why numbers do not make [`Probabilities`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ProbabilitiesError {
    /// There are this many numbers, not 729 or 810.
    Length(usize),
    /// A number is negative, infinite or NaN.
    Value {
        /// Counted from 0 in reading order.
        cell: usize,
        /// The digit, or 0 for blank.
        class: usize,
        /// The number.
        found: f64,
    },
}

/// What must hold for the clues of a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// They have a solution.
    Solvable,
    /// They have just one, as those of a printed puzzle do.
    Unique,
}

/// A class for each cell, and a solution of the puzzle that they make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The sum of `round(1000 ln p)` over the classes.
    pub score: i32,
    /// The cells that are read as digits.
    pub puzzle: Puzzle,
    /// A solution of that puzzle.
    pub grid: Grid,
}

impl From<Reading> for Scored {
    fn from(Reading { score, grid, .. }: Reading) -> Self {
        Self { score, grid }
    }
}

/// What [`Probabilities::decode`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Decoded {
    /// The likeliest reading. If the search was not stopped, `None` proves that there is none.
    pub best: Option<Reading>,
    /// If the search was stopped: a score that no reading beats. `best` is then the best so far.
    pub stopped: Option<i32>,
    /// The work of all its searches.
    pub nodes: u64,
}

/// A cell in which a reading takes a class that is less likely than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overruled {
    /// Counted from 0 in reading order.
    pub cell: usize,
    /// The classifier's first choice: a digit, or 0 for blank.
    pub seen: u8,
    /// The class in the reading.
    pub read: u8,
}

impl Probabilities {
    /// From nine numbers for each cell in reading order, or ten with "blank" first. Only their ratios
    /// within a cell matter, and a cell of zeros alone counts as one of ones.
    ///
    /// With nine, a cell whose numbers are all equal is blank, and every other is a clue.
    ///
    /// # Errors
    /// Any other length, or a number that is negative, infinite or NaN.
    pub fn new(numbers: &[f64]) -> Result<Self, ProbabilitiesError> {
        let (width, first) = match numbers.len() {
            729 => (9, 1),
            810 => (10, 0),
            length => return Err(ProbabilitiesError::Length(length)),
        };
        if let Some(at) = numbers.iter().position(|p| !(0.0..=f64::MAX).contains(p)) {
            let (cell, class, found) = (at / width, at % width + first, numbers[at]);
            return Err(ProbabilitiesError::Value { cell, class, found });
        }
        let (mut scores, mut classes) = ([[0; 10]; 81], [BLANK | DIGITS; 81]);
        for (cell, row) in numbers.chunks(width).enumerate() {
            let is_even = row.iter().all(|&p| p == row[0]);
            if is_even {
                scores[cell].fill(if row[0] > 0.0 { score(row[0]) } else { 0 });
            } else {
                let slots = scores[cell][first..].iter_mut();
                slots.zip(row).for_each(|(slot, &p)| *slot = score(p));
            }
            if width == 9 {
                classes[cell] = if is_even { BLANK } else { DIGITS };
            }
        }
        Ok(Self { scores, classes })
    }

    /// Finds the likeliest reading whose clues are as wanted.
    ///
    /// It takes no class of probability 0, unless every reading that has a solution does; then
    /// each scores -1,000,000. For [`Wanted::Unique`] it also stops after 20,000 searches.
    /// Without a back end that the CPU has, it runs on the best one.
    pub fn decode(&self, wanted: Wanted, backend: Option<Backend>, limit: impl Limit) -> Decoded {
        let mut decoder = Decoder {
            table: self,
            backend,
            limit,
            nodes: 0,
        };
        let possible: Classes = array::from_fn(|cell| {
            let bit = |class: usize| u16::from(self.scores[cell][class] != ZERO) << class;
            self.classes[cell] & (0..10).map(bit).sum::<u16>()
        });
        let (mut classes, mut found) = (&possible, decoder.likeliest(&possible));
        if let (None, None) = found {
            (classes, found) = (&self.classes, decoder.likeliest(&self.classes));
        } else if let (None, Some(bound)) = &mut found
            && possible != self.classes
        {
            // It is still open whether zeros must be taken.
            *bound = self.ceiling(&self.classes);
        }
        let (best, stopped) = match (wanted, found) {
            (Wanted::Unique, (Some(reading), None)) => decoder.likeliest_unique(classes, reading),
            (Wanted::Unique, (_, stopped)) => (None, stopped),
            (Wanted::Solvable, found) => found,
        };
        let nodes = decoder.nodes;
        Decoded {
            best,
            stopped,
            nodes,
        }
    }

    /// The cells in which a reading departs from the classifier, in reading order. A tie is none.
    pub fn overruled(&self, reading: &Reading) -> impl Iterator<Item = Overruled> {
        let cells = reading.puzzle.clues().into_iter().enumerate();
        cells.filter_map(|(cell, read)| {
            let scores = &self.scores[cell];
            let top = self.top(cell, self.classes[cell]);
            let is_top = |&class: &u8| {
                self.classes[cell] >> class & 1 == 1 && scores[usize::from(class)] == top
            };
            let seen = (scores[usize::from(read)] < top).then(|| (0..10).find(is_top))??;
            Some(Overruled { cell, seen, read })
        })
    }

    /// The best score among some classes of a cell.
    fn top(&self, cell: usize, classes: u16) -> i32 {
        let score = |class: usize| match classes >> class & 1 {
            1 => self.scores[cell][class],
            _ => ZERO,
        };
        (0..10).map(score).fold(ZERO, i32::max)
    }

    /// What a reading within these classes would score if there were no rules.
    fn ceiling(&self, classes: &Classes) -> i32 {
        (0..81).map(|cell| self.top(cell, classes[cell])).sum()
    }
}

fn score(probability: f64) -> i32 {
    ((SCALE * probability.ln()).round() as i32).max(ZERO)
}

/// The best reading so far and, if the search was stopped, a bound.
type Found = (Option<Reading>, Option<i32>);

/// Many searches under one limit.
struct Decoder<'a, L> {
    table: &'a Probabilities,
    backend: Option<Backend>,
    limit: L,
    nodes: u64,
}

impl<L: Limit> Decoder<'_, L> {
    fn set_backend(&self, search: &mut Search) {
        let _ = self.backend.map(|backend| search.set_backend(backend));
    }

    /// The likeliest reading within these classes that has a solution.
    fn likeliest(&mut self, classes: &Classes) -> Found {
        let blank = |cell: usize| self.table.top(cell, classes[cell] & BLANK);
        let mut table = [[0; 9]; 81];
        for (cell, values) in table.iter_mut().enumerate() {
            let (blank, scores) = (blank(cell), &self.table.scores[cell]);
            *values = array::from_fn(|at| match classes[cell] >> (at + 1) & 1 {
                1 => scores[at + 1].max(blank),
                _ => blank,
            });
            if classes[cell] & BLANK == 0 {
                // The value of a struck digit is free. A near one keeps the bounds' scale fine.
                let is_kept = |at: usize| classes[cell] >> (at + 1) & 1 == 1;
                let least = (0..9).filter(|&at| is_kept(at)).map(|at| values[at]).min();
                *values = values.map(|value| value.max(least.unwrap_or(0)));
            }
        }
        let flat = table.as_flattened().as_array().expect("81 x 9 is 729");
        let values = Values::new(flat).expect("no float's score is beyond the limit");
        let masks = classes.map(|set| if set & BLANK == 0 { set } else { DIGITS } >> 1);
        let puzzle = Puzzle::from_candidates(&masks).expect("a mask has nine bits");

        let mut search = Search::new();
        self.set_backend(&mut search);
        let (before, limit) = (self.nodes, &mut self.limit);
        let outcome = search.best(&puzzle, &values, |spent| limit.grant(before + spent));
        self.nodes += search.nodes();
        let read = |Scored { score, grid }| {
            let clues = array::from_fn(|cell| {
                let is_clue = classes[cell] & BLANK == 0
                    || table[cell][usize::from(grid.digits()[cell]) - 1] > blank(cell);
                u8::from(is_clue) * grid.digits()[cell]
            });
            let puzzle = Puzzle::from_clues(&clues).expect("a grid has digits");
            Reading {
                score,
                puzzle,
                grid,
            }
        };
        match outcome {
            Outcome::Optimal(best) => (Some(read(best)), None),
            Outcome::Infeasible => (None, None),
            Outcome::Paused { best, bound } => (best.map(read), Some(bound)),
        }
    }
}

impl fmt::Display for ProbabilitiesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, class, found) = match *self {
            Self::Length(found) => {
                return write!(f, "expected 81 x 9 or 81 x 10 numbers, found {found}");
            }
            Self::Value { cell, class, found } => (cell, class, found),
        };
        let (row, column) = (cell / 9 + 1, cell % 9 + 1);
        match class {
            0 => write!(f, "the probability of blank")?,
            digit => write!(f, "the probability of {digit}")?,
        }
        write!(f, " in row {row}, column {column} is {found:?}")?;
        match found < 0.0 {
            true => write!(f, ", which is negative; apply exp to logarithms and logits"),
            false => write!(f, ", not a finite number"),
        }
    }
}

impl std::error::Error for ProbabilitiesError {}
