//! What a solver is asked, what it answers, and whether that can be right.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::cases::Case;
use crate::dlx::{self, Digits};

/// What to find out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// The best score.
    Best,
    /// Any completion.
    Solve,
    /// The number of completions, up to this many.
    Count(u64),
}

/// The result of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is no completion, so no best score.
    None,
    /// A completion.
    Grid(Digits),
    /// A score or a count.
    Number(i64),
    /// The best score with a grid that has it.
    Scored(i32, Digits),
    /// The solver reached its limit.
    Stopped,
}

/// One solver's work on one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// What it found.
    pub answer: Answer,
    /// The time of the solve alone.
    pub nanos: u64,
    /// Its own measure of search, if it has one.
    pub nodes: Option<u64>,
}

impl Sample {
    /// The time of all these samples.
    pub fn total(samples: &[Self]) -> Duration {
        Duration::from_nanos(samples.iter().map(|sample| sample.nanos).sum())
    }
}

/// Checks the answers to one job on one list of cases, against the rules and against each other.
pub struct Referee<'c> {
    job: Job,
    cases: &'c [Case],
    /// For each case, the first verdict and who gave it.
    verdicts: Vec<Option<(Option<i64>, String)>>,
}

impl<'c> Referee<'c> {
    /// A referee that knows what the cases' file has proven.
    pub fn new(job: Job, cases: &'c [Case]) -> Self {
        let proven = |case: &Case| match (job, case.proven?) {
            (Job::Best, Answer::Number(score)) => Some(Some(score)),
            (Job::Solve, Answer::Number(_)) => Some(Some(1)),
            (Job::Best | Job::Solve, Answer::None) => Some(None),
            (Job::Count(_), Answer::None) => Some(Some(0)),
            _ => None,
        };
        let verdicts = cases
            .iter()
            .map(|case| Some((proven(case)?, "the file".to_owned())));
        Self {
            job,
            cases,
            verdicts: verdicts.collect(),
        }
    }

    /// Fails on a wrong grid, or on an answer that differs from an earlier one.
    pub fn check(&mut self, solver: &str, samples: &[Sample]) -> Result<()> {
        assert_eq!(samples.len(), self.cases.len());
        for ((case, sample), known) in self.cases.iter().zip(samples).zip(&mut self.verdicts) {
            if sample.answer == Answer::Stopped {
                continue;
            }
            let claim = || {
                format!(
                    "line {}: {solver} answers {} to {} on {case}",
                    case.line, sample.answer, self.job
                )
            };
            let verdict = verdict(self.job, case, sample.answer).with_context(claim)?;
            let (first, witness) = known.get_or_insert_with(|| (verdict, solver.to_owned()));
            match (self.job, *first) {
                _ if *first == verdict => {}
                (_, None) => bail!("{}, but {witness} has none", claim()),
                (Job::Solve, _) => bail!("{}, but {witness} has a completion", claim()),
                (_, Some(number)) => bail!("{}, but {witness} has {number}", claim()),
            }
        }
        Ok(())
    }
}

/// The part of an answer on which all solvers must agree: grids may differ.
fn verdict(job: Job, case: &Case, answer: Answer) -> Result<Option<i64>> {
    if let Answer::Grid(digits) | Answer::Scored(_, digits) = &answer {
        let valid = dlx::is_completion(digits, case.puzzle.candidates());
        ensure!(valid, "its grid is no completion");
    }
    Ok(match (job, answer) {
        (Job::Best | Job::Solve, Answer::None) => None,
        (Job::Best | Job::Count(_), Answer::Number(number)) => Some(number),
        (Job::Solve, Answer::Grid(_)) => Some(1),
        (Job::Best, Answer::Scored(score, digits)) => {
            let actual = dlx::score(&digits, case.weights.table());
            ensure!(actual == score, "its grid scores {actual}");
            Some(score.into())
        }
        _ => bail!("that answers another job"),
    })
}

impl FromStr for Job {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match (text, text.strip_prefix("count-").map(str::parse)) {
            ("best", _) => Self::Best,
            ("solve", _) => Self::Solve,
            ("count", _) => Self::Count(u64::MAX),
            (_, Some(Ok(up_to @ 1..))) => Self::Count(up_to),
            _ => bail!("expected best, solve, count or count-N"),
        })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Best => f.write_str("best"),
            Self::Solve => f.write_str("solve"),
            Self::Count(u64::MAX) => f.write_str("count"),
            Self::Count(up_to) => write!(f, "count-{up_to}"),
        }
    }
}

impl FromStr for Answer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match (text, Digits::try_from(text.as_bytes())) {
            ("none", _) => Self::None,
            ("stopped", _) => Self::Stopped,
            (_, Ok(cells)) => Self::Grid(cells.map(|byte| byte.wrapping_sub(b'0'))),
            _ => Self::Number(text.parse()?),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Grid(digits) => digits.iter().try_for_each(|digit| write!(f, "{digit}")),
            Self::Number(number) => write!(f, "{number}"),
            Self::Scored(score, _) => write!(f, "{score}"),
            Self::Stopped => f.write_str("stopped"),
        }
    }
}
