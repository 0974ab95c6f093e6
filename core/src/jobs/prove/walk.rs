//! Walks a tree that refutes every grid better than the best.
//!
//! It knows the optimum, so it needs no stages or aims. A restart cannot take back what has been
//! written, so walks are rehearsed without a log, and the first that is short enough is repeated
//! with one.

use super::ProveError;
use super::bound::Bound;
use super::log::Log;
use super::problem::Problem;
use super::steps::{Choose, Guess, Propagate, Read, Restore, Sweep};
use crate::bound::Anneal;
use crate::branch::Ratings;
use crate::config::Full;
use crate::model::{CELLS, Cell, Digit, Puzzle};
use crate::node::{Propagated, Subject};
use crate::objective::Gains;
use crate::search::{Dispatch, Engine, Limit, Meter, Outcome, Stopped, Task};

/// The length of a proof counts in refuted nodes. A bound takes about as much text as this many.
const BOUND_LENGTH: u64 = 40;

/// A proof by the rules alone is taken if it is no longer than about that of one bound.
const PLAIN_LENGTH: u64 = 60;

/// The length allowed to the first walk with prices. Past a few bounds, slower cooling often
/// leaves just one.
const PRICED_LENGTH: u64 = 5 * BOUND_LENGTH;

/// Each later walk may be this many times as long as the one before.
const GROWTH: u64 = 3;

/// Sweeps are far cheaper than text, so they go on while they take this part off the slack.
const LEAST_FALL: i32 = 128;

/// A bound that leaves a node open is written if it removes this part of the spare candidates.
const LEAST_NARROWING: u32 = 3;

/// What a walk refutes nodes with.
#[derive(Clone, Copy)]
enum Means {
    Rules,
    /// The first node cools more slowly for each [reheat](Anneal::reheat).
    Prices {
        reheats: u8,
    },
}

/// The engine, and what is left of its limit.
pub struct Prover<'a, L> {
    pub engine: &'a mut Engine<Full>,
    pub meter: Meter<L>,
    pub problem: &'a Problem<'a>,
}

/// One walk from the root.
struct Walk<'w, 'a, L> {
    prover: &'w mut Prover<'a, L>,
    log: Option<&'w mut Log<'a>>,
    ratings: &'w mut Ratings,
    /// Only a walk with prices has one.
    anneal: Option<Anneal>,
    /// Each digit that is being tried, with the board before it.
    path: heapless::Vec<(Puzzle, Cell, Digit), CELLS>,
    /// About how long its proof is so far, in refuted nodes.
    length: u64,
}

impl<'a, L: Limit> Prover<'a, L> {
    /// Writes all of a proof but its two ends.
    pub fn refute(&mut self, log: &mut Log<'a>) -> Result<(), ProveError> {
        let at = &mut self.engine.at;
        at.activity.weigh(&self.problem.gains, &at.tuning);
        let (mut means, mut allowed, mut ratings) = (Means::Rules, PLAIN_LENGTH, Ratings::UNTRIED);
        loop {
            let (activity, mut rated) = (self.engine.at.activity.clone(), ratings.clone());
            if Walk::new(self, means, &mut ratings, None).run(allowed)? {
                self.engine.at.activity = activity;
                return Walk::new(self, means, &mut rated, Some(log))
                    .run(u64::MAX)
                    .map(drop);
            }
            // What a walk with prices has learned makes the top of the next one better.
            let at = &mut self.engine.at;
            (means, allowed) = match means {
                Means::Rules => {
                    at.activity = activity;
                    (Means::Prices { reheats: 0 }, PRICED_LENGTH)
                }
                Means::Prices { reheats } => {
                    at.activity.shake();
                    let reheats = at.tuning.most_reheats.min(reheats + 1);
                    (Means::Prices { reheats }, allowed.saturating_mul(GROWTH))
                }
            };
        }
    }

    fn run<T: Task<Full>>(&mut self, task: T) -> T::Output {
        self.engine.tree.dispatch(&mut self.engine.at, task)
    }

    /// Lowers the bound of a node while that pays, and gives what it leaves of the board.
    fn sweep(&mut self, board: &Puzzle, anneal: &mut Anneal) -> Result<Option<Puzzle>, ProveError> {
        let mut before = i32::MAX;
        loop {
            let is_first = anneal.is_first();
            let (narrowed, nodes) = self.run(Sweep(board, self.problem, anneal));
            self.spend(nodes)?;
            let slack = if is_first { None } else { Some(anneal.slack()) };
            if narrowed.is_none() || slack >= Some(before - before / LEAST_FALL) {
                return Ok(narrowed);
            }
            before = slack.unwrap_or(before);
        }
    }

    /// Counts work that has been done, as far as the limit allows.
    fn spend(&mut self, nodes: u32) -> Result<(), ProveError> {
        let spent = &mut self.engine.at.nodes;
        let total = *spent + u64::from(nodes);
        while self.meter.until < total {
            *spent = self.meter.until;
            if !self.meter.renew(*spent) {
                let outcome = self
                    .problem
                    .best
                    .map_or(Outcome::Infeasible, Outcome::Optimal);
                return Err(ProveError::Stopped(Stopped(outcome)));
            }
        }
        *spent = total;
        Ok(())
    }
}

impl<'w, 'a, L: Limit> Walk<'w, 'a, L> {
    fn new(
        prover: &'w mut Prover<'a, L>,
        means: Means,
        ratings: &'w mut Ratings,
        log: Option<&'w mut Log<'a>>,
    ) -> Self {
        let (scale, tuning) = (prover.problem.gains.scale(), &prover.engine.at.tuning);
        let anneal = match means {
            Means::Rules => None,
            Means::Prices { reheats } => {
                let mut anneal = Anneal::new(scale, tuning);
                anneal.be_thorough();
                (0..reheats).for_each(|_| anneal.reheat(scale, tuning));
                Some(anneal)
            }
        };
        Self {
            prover,
            log,
            ratings,
            anneal,
            path: heapless::Vec::new(),
            length: 0,
        }
    }

    /// Tells whether it refuted the root within this length.
    fn run(&mut self, allowed: u64) -> Result<bool, ProveError> {
        let (mut board, mut subject) = (*self.prover.problem.puzzle, Subject::NONE);
        while self.length <= allowed {
            if let Some((cell, digit)) = self.examine(&mut board)? {
                // Each step down fills a cell, so there is room.
                let _ = self.path.push((board, cell, digit));
                board.set(cell, digit.alone());
                subject = Subject(cell.0);
                continue;
            }
            self.length += 1;
            if let Some(log) = &mut self.log {
                log.refuted(self.path.iter().map(|&(_, cell, digit)| (cell, digit)));
                log.result()?;
            }
            let Some((above, cell, digit)) = self.path.pop() else {
                return Ok(true);
            };
            let at = &mut self.prover.engine.at;
            let bumps = [at.tuning.plain_bump, at.tuning.priced_bump];
            at.activity
                .bump(subject, bumps[usize::from(self.anneal.is_some())]);
            (board, subject) = (above, Subject(cell.0));
            board.set(cell, above.get(cell).without(digit.alone()));
            if let Some(anneal) = &mut self.anneal {
                self.prover.run(Restore(anneal, self.path.len()));
            }
        }
        Ok(false)
    }

    /// Narrows a node, and gives the digit to try in it unless it is refuted.
    fn examine(&mut self, board: &mut Puzzle) -> Result<Option<(Cell, Digit)>, ProveError> {
        let (problem, depth) = (self.prover.problem, self.path.len());
        loop {
            self.prover.spend(1)?;
            // A full grid is no better than the best, as the checker sees for itself.
            if !self.propagate(board) || spare(board) == 0 {
                return Ok(None);
            }
            let Some(anneal) = &mut self.anneal else {
                return Ok(Some(self.prover.run(Guess(board))));
            };
            let narrowed = self.prover.sweep(board, anneal)?;
            let removed = |narrowed| spare(board) - spare(&narrowed);
            if narrowed.is_some_and(|narrowed| LEAST_NARROWING * removed(narrowed) < spare(board)) {
                let choose = Choose(board, problem.cutoff, anneal, self.ratings, depth);
                let (cell, digit, nodes) = self.prover.run(choose);
                self.prover.spend(nodes.into())?;
                return Ok(Some((cell, digit)));
            }
            self.length += BOUND_LENGTH;
            if let Some(log) = &mut self.log {
                let mut prices = [[0; 9]; _];
                self.prover.run(Read(&mut prices));
                let bound = Bound::new(problem, board, prices);
                let sum = match narrowed {
                    Some(_) => bound.exact(),
                    None => bound.rounded(),
                };
                log.bound(&sum, depth);
            }
            match narrowed {
                Some(narrowed) => *board = narrowed,
                None => return Ok(None),
            }
        }
    }

    /// Applies singles and locked candidates to the end. False on a contradiction.
    fn propagate(&mut self, board: &mut Puzzle) -> bool {
        let passes = if self.log.is_some() { 1 } else { u32::MAX };
        loop {
            if let Some(log) = &mut self.log {
                log.pass(board);
            }
            match self.prover.run(Propagate(board, passes)) {
                Propagated::Unsettled => {}
                end => return end == Propagated::Settled,
            }
        }
    }
}

/// The candidates beyond one for each cell.
fn spare(board: &Puzzle) -> u32 {
    board
        .0
        .iter()
        .map(|mask| mask.count_ones().saturating_sub(1))
        .sum()
}
