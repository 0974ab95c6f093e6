//! Proofs that an independent checker can verify. `docs/proofs.md` describes them.

mod bound;
mod lemmas;
mod log;
mod model;
mod multipliers;
mod problem;
mod steps;
mod text;
mod walk;

use core::fmt;

pub use self::problem::Provable;
use self::{log::Log, problem::Problem, walk::Prover};
use crate::config::Full;
use crate::model::{Puzzle, Scored};
use crate::search::{Limit, Meter, Outcome, Search, Stopped};

/// Why [`Search::prove`] has no whole proof. What it wrote has no conclusion, and never verifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProveError {
    /// The limit stopped the job. The outcome is paused unless only the proof was left to do.
    Stopped(Stopped<Outcome>),
    /// A writer failed.
    Write(fmt::Error),
}

impl Search<'_, Full> {
    /// Finds the best completion as [`best`](Self::best) does, and writes a proof of its score, or
    /// that there is none, for the checker VeriPB.
    ///
    /// `model` gets the puzzle as a plain 0-1 program, and `proof` the reasoning. As files,
    /// `veripb puzzle.opb puzzle.pbp` checks them. Both come in pieces of up to 4 KiB.
    ///
    /// ```
    /// use target_sudoku_core::{Full, Puzzle, Search, Unlimited, Weights};
    ///
    /// let (mut model, mut proof) = (String::new(), String::new());
    /// let mut search = Search::with_profile(Full);
    /// let best = search.prove(&Puzzle::EMPTY, &Weights::TARGET, &mut model, &mut proof, Unlimited)?;
    /// assert_eq!(best.unwrap().score, 2906);
    /// // The format only minimises, so the highest score is negated.
    /// assert!(proof.contains("conclusion BOUNDS -2906 -2906;"));
    /// # Ok::<(), target_sudoku_core::ProveError>(())
    /// ```
    ///
    /// # Errors
    /// The limit stopped the job, or a writer failed.
    pub fn prove(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Provable,
        model: &mut dyn fmt::Write,
        proof: &mut dyn fmt::Write,
        mut limit: impl Limit,
    ) -> Result<Option<Scored>, ProveError> {
        self.write_proof(puzzle, objective, (model, proof), &mut |spent| {
            limit.grant(spent)
        })
    }

    /// Not generic, so that the prover is compiled here and not in each user's crate.
    fn write_proof(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Provable,
        (model, proof): (&mut dyn fmt::Write, &mut dyn fmt::Write),
        limit: &mut dyn FnMut(u64) -> u64,
    ) -> Result<Option<Scored>, ProveError> {
        let mut meter = Meter::new(limit);
        let best = self
            .optimum(puzzle, objective, &mut meter)
            .map_err(ProveError::Stopped)?;
        let (engine, problem) = (&mut self.engine, &Problem::new(puzzle, objective, best));
        model::write(problem, model)?;
        let mut log = Log::begin(problem, proof);
        Prover {
            engine,
            meter,
            problem,
        }
        .refute(&mut log)?;
        log.conclude()?;
        Ok(best)
    }
}

impl From<fmt::Error> for ProveError {
    fn from(error: fmt::Error) -> Self {
        Self::Write(error)
    }
}

impl fmt::Display for ProveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stopped) => stopped.fmt(f),
            Self::Write(_) => f.write_str("the model or the proof could not be written"),
        }
    }
}

impl core::error::Error for ProveError {}
