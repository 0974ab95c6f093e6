//! What can be asked of the generator, and what cannot.

use core::fmt;

use crate::objective::Scale;
use crate::search::Stopped;

/// The puzzle that [`Search::generate`](crate::Search::generate) is to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Request {
    /// The exact number of clues. For [`Kind::Minimal`] only, `None` takes any number.
    pub clues: Option<u8>,
    /// What must hold for the puzzle.
    pub kind: Kind,
    /// How many puzzles to try before giving up.
    pub attempts: u32,
}

/// What must hold for a generated puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// It has a completion.
    Solvable,
    /// It has exactly one completion.
    Unique,
    /// It has exactly one completion, and more when any clue is dropped.
    Minimal,
    /// Exactly one completion reaches the best score.
    UniqueOptimum,
    /// It has no completion, although no two clues clash.
    Unsolvable,
}

/// Why no puzzle was generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// No such puzzle exists, for this reason.
    Impossible(&'static str),
    /// No attempt met the request, though such a puzzle may exist.
    OutOfAttempts,
    /// The limit stopped the job.
    Stopped(Stopped),
}

impl Request {
    /// Refuses what is known not to exist.
    pub(super) fn vet(&self, scale: &Scale) -> Result<(), GenerateError> {
        let reason = match (self.kind, self.clues) {
            (Kind::Minimal, None) => return Ok(()),
            (_, None) => "only a minimal puzzle may leave the number of clues open",
            (_, Some(82..)) => "a puzzle has at most 81 clues",
            // Shown by exhaustive search: McGuire, Tugemann and Civario, 2012.
            (Kind::Unique | Kind::Minimal, Some(..17)) => {
                "a puzzle with one solution has at least 17 clues"
            }
            (Kind::UniqueOptimum, Some(..17)) if scale.reach == 0 => {
                "these weights score all grids alike, so one optimum takes at least 17 clues"
            }
            // More would put 8 or 9 in some row. Of 9, any is spare. Of 8, each is needed only if
            // it can trade places with the blank, and then the blank's digit, its column and the
            // other rows of its box have no clue: 21 blanks.
            (Kind::Minimal, Some(64..)) => "a minimal puzzle has at most 63 clues",
            // The tests try every way to place four.
            (Kind::Unsolvable, Some(..5)) => {
                "fewer than 5 clues that do not clash have a completion"
            }
            // The one digit that is given 8 times is missing from all three units of the blank.
            (Kind::Unsolvable, Some(80..)) => "over 79 clues that do not clash have a completion",
            _ => return Ok(()),
        };
        Err(GenerateError::Impossible(reason))
    }
}

impl From<Stopped> for GenerateError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Impossible(reason) => reason,
            Self::OutOfAttempts => "no attempt gave such a puzzle",
            Self::Stopped(_) => "stopped before a puzzle was found",
        })
    }
}

impl core::error::Error for GenerateError {}
