//! What a solver is asked, and what it answers.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, Result, bail};

use crate::dlx::Digits;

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
    /// Its time.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.nanos)
    }

    /// How many of these samples reached a limit.
    pub fn stopped(samples: &[Self]) -> usize {
        samples
            .iter()
            .filter(|sample| sample.answer == Answer::Stopped)
            .count()
    }

    /// The time of all these samples.
    pub fn total(samples: &[Self]) -> Duration {
        Duration::from_nanos(samples.iter().map(|sample| sample.nanos).sum())
    }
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
