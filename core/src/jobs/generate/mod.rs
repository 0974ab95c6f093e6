//! Making puzzles.
//!
//! Each kind of puzzle stays what it is when clues are added, so an attempt starts with too many
//! and drops those that are spare. If that misses the number wanted, the next attempt starts from
//! a small change to the closest puzzle so far, which reaches counts that fresh starts would not.

mod clues;
mod dice;
mod request;

use clues::Clues;
use dice::Dice;
pub use request::{GenerateError, Kind, Request};

use super::series::Series;
use crate::model::{DigitSet, Puzzle, Scored};
use crate::search::{Limit, Objective, Profile, Search, Stopped};

/// Random clues from which a first grid is completed: few enough that there usually is one.
const SEED_CLUES: u8 = 22;

/// Clues added to the closest unsolvable puzzle, in the hope that they make more of it spare.
const CLUES_ADDED: u8 = 12;

impl<P: Profile> Search<'_, P> {
    /// Makes a puzzle from uniformly random numbers. The same numbers give the same puzzle on every
    /// platform, profile and back end. The objective matters to [`Kind::UniqueOptimum`] alone.
    ///
    /// ```
    /// use target_sudoku_core::{Kind, Request, Search, Unlimited, Weights, count};
    ///
    /// let mut state = 1_u32;
    /// let random = || {
    ///     state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    ///     state
    /// };
    /// let request = Request { clues: Some(24), kind: Kind::Unique, attempts: 100 };
    /// let puzzle = Search::new().generate(&request, &Weights::TARGET, random, Unlimited)?;
    /// assert_eq!(count(&puzzle, 2), 1);
    /// # Ok::<(), target_sudoku_core::GenerateError>(())
    /// ```
    ///
    /// Ten thousand attempts usually reach these numbers of clues:
    ///
    /// | Kind | Clues |
    /// |---|---|
    /// | [`Kind::Solvable`] | 0 to 81 |
    /// | [`Kind::Unique`] | 19 to 81 |
    /// | [`Kind::Minimal`] | 19 to 30 |
    /// | [`Kind::UniqueOptimum`] | 10 to 81 with the target weights; fewer with more varied ones |
    /// | [`Kind::Unsolvable`] | 5 to 79 |
    ///
    /// # Errors
    /// No such puzzle exists, the attempts ran out, or the limit stopped the job.
    pub fn generate(
        &mut self,
        request: &Request,
        objective: &dyn Objective<P>,
        random: impl FnMut() -> u32,
        limit: impl Limit,
    ) -> Result<Puzzle, GenerateError> {
        let mut generator = Generator {
            request,
            objective,
            dice: Dice(random),
            series: Series::new(self, limit),
        };
        request.vet(&objective.scale())?;
        let miss = |clues: &Clues| request.clues.map_or(0, |n| n.abs_diff(clues.count()));
        let mut closest = None;
        for _ in 0..request.attempts {
            let clues = generator.attempt(closest.as_ref())?;
            if miss(&clues) == 0 {
                return Ok(*clues.puzzle());
            }
            if request.clues == Some(0) {
                // There is one such puzzle, and it has just failed.
                let reason = "without clues, several grids reach the best score";
                return Err(GenerateError::Impossible(reason));
            }
            if closest.as_ref().is_none_or(|old| miss(&clues) <= miss(old)) {
                closest = Some(clues);
            }
        }
        Err(GenerateError::OutOfAttempts)
    }
}

struct Generator<'a, 'w, P: Profile, R, L> {
    request: &'a Request,
    objective: &'a dyn Objective<P>,
    dice: Dice<R>,
    series: Series<'a, 'w, P, L>,
}

impl<P: Profile, R: FnMut() -> u32, L: Limit> Generator<'_, '_, P, R, L> {
    /// A puzzle of the kind wanted, with as nearly the clues wanted as this attempt gets.
    fn attempt(&mut self, closest: Option<&Clues>) -> Result<Clues, Stopped> {
        let mut seed = closest.cloned().unwrap_or(Clues::NONE);
        match (closest, self.request.kind) {
            (None, _) => {
                let wanted = self.request.clues.unwrap_or(SEED_CLUES);
                seed.scatter(wanted.min(SEED_CLUES), &mut self.dice);
            }
            (Some(_), Kind::Unsolvable) => {
                seed.scatter(CLUES_ADDED, &mut self.dice);
                return self.thin(seed, &Clues::NONE, 0);
            }
            (Some(_), _) => {
                seed.lose_one(&mut self.dice);
                seed.scatter(1, &mut self.dice);
            }
        }
        let Scored { score, grid } = self.complete(&mut seed)?;
        let mut clues = Clues::full(grid);
        if self.request.kind == Kind::Unsolvable {
            clues.spoil(&mut self.dice);
        }
        self.thin(clues, &seed, score)
    }

    /// The grid to build on. The seed loses clues until it has one.
    ///
    /// Which grid a search meets first depends on its profile and tuning. So the dice choose each
    /// digit, and searches only tell whether a choice still leaves a grid.
    fn complete(&mut self, seed: &mut Clues) -> Result<Scored, Stopped> {
        let mut witness = loop {
            match self.witness(seed.puzzle())? {
                Some(witness) => break witness,
                None => seed.lose_one(&mut self.dice),
            }
        };
        let mut chosen = seed.clone();
        for cell in self.dice.cells() {
            let mut untried = chosen.candidates(cell);
            while untried != DigitSet::NONE {
                let digit = self.dice.digit(untried);
                chosen.put(cell, digit);
                if digit.lowest().0 + 1 == witness.grid.0[cell.index()] {
                    break;
                }
                if let Some(other) = self.witness(chosen.puzzle())?
                    && other.score == witness.score
                {
                    witness = other;
                    break;
                }
                untried = untried.without(chosen.take(cell));
            }
        }
        Ok(witness)
    }

    /// A best completion where scores matter. Elsewhere any, with a score of 0.
    fn witness(&mut self, puzzle: &Puzzle) -> Result<Option<Scored>, Stopped> {
        match self.request.kind {
            Kind::UniqueOptimum => self.series.best(puzzle, self.objective),
            _ => Ok((self.series.solve(puzzle)?).map(|grid| Scored { score: 0, grid })),
        }
    }

    /// Drops spare clues in random order, those of the seed last. `score` is that of the grid which
    /// must remain the one optimum.
    fn thin(&mut self, mut clues: Clues, seed: &Clues, score: i32) -> Result<Clues, Stopped> {
        let (wanted, kind) = (self.request.clues, self.request.kind);
        let enough = wanted.filter(|_| kind != Kind::Minimal);
        let order = self.dice.cells();
        for in_seed in [false, true] {
            for &cell in order.iter().filter(|&&cell| seed.has(cell) == in_seed) {
                if Some(clues.count()) == enough {
                    return Ok(clues);
                }
                if !clues.has(cell) {
                    continue;
                }
                let denied = clues.puzzle().with_clue_denied(cell);
                let digit = clues.take(cell);
                if !clues.forces(cell, digit) && self.has_rival(&denied, score)? {
                    clues.put(cell, digit);
                }
            }
        }
        Ok(clues)
    }

    /// Whether one of these completions would spoil the kind wanted.
    fn has_rival(&mut self, denied: &Puzzle, score: i32) -> Result<bool, Stopped> {
        Ok(match self.request.kind {
            Kind::Solvable => false,
            Kind::Unique | Kind::Minimal | Kind::Unsolvable => self.series.solve(denied)?.is_some(),
            Kind::UniqueOptimum => {
                let rival = self.series.best(denied, self.objective)?;
                let sign = self.objective.scale().step.signum();
                rival.is_some_and(|rival| sign * rival.score >= sign * score)
            }
        })
    }
}
