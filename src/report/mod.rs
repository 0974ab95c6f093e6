//! Answers, and the forms in which they are printed.

mod drawing;
mod json;
mod text;

use std::io::{self, IsTerminal};

use target_sudoku::Overruled;
use target_sudoku_core::{Grid, Outcome, Puzzle, Repair, Scored, Verdict};

use crate::args::{Format, Options};
use crate::batch::Desk;
use crate::scoring::Scoring;
use crate::status::Status;
use drawing::Painter;

/// One line of output, or one drawing.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// The input could not be read.
    Error(&'a str),
    /// A limit or Ctrl-C came first, and this is what was known by then.
    Stopped {
        best: Option<Scored>,
        bound: Option<i32>,
        counted: Option<u64>,
    },
    /// There is no completion, where a score was wanted.
    NoScore,
    /// There is no completion, where a grid was wanted.
    NoGrid,
    Best(Scored),
    /// One grid of a list, and the best score of its puzzle.
    Listed {
        entry: Scored,
        best: i32,
    },
    /// The likeliest grid, and where it overrules the classifier.
    Read(Scored, &'a [Overruled]),
    Repaired(&'a Repair),
    Solved(Grid),
    Counted {
        count: u64,
        is_all: bool,
    },
    /// Clues that have no completion.
    Conflict(Puzzle),
    /// There is no conflict to show.
    Solvable,
    Judged(Verdict),
    /// A grid beside a score that is not its own.
    Misscored {
        claimed: i32,
        score: i32,
    },
    /// A score alone, and the best score if there is a completion.
    Claimed {
        claimed: i32,
        best: Option<i32>,
    },
    /// The claim that there is no completion, with a completion if that is wrong.
    Disputed(Option<Grid>),
    Generated(Format),
}

impl Answer<'_> {
    pub const STOPPED: Self = Self::Stopped {
        best: None,
        bound: None,
        counted: None,
    };

    /// For a job that was stopped in or after its search for the best score.
    pub fn stopped(outcome: Outcome) -> Self {
        match Self::from(outcome) {
            Self::Best(best) => Self::Stopped {
                best: Some(best),
                bound: Some(best.score),
                counted: None,
            },
            other => other,
        }
    }

    fn status(&self) -> Status {
        match self {
            Self::Error(_) => Status::Failed,
            Self::Stopped { .. } => Status::Stopped,
            Self::Judged(Verdict::Optimal { .. }) => Status::Answered,
            Self::Claimed { claimed, best } if *best == Some(*claimed) => Status::Answered,
            Self::Judged(_)
            | Self::Misscored { .. }
            | Self::Claimed { .. }
            | Self::Disputed(Some(_)) => Status::Rejected,
            _ => Status::Answered,
        }
    }
}

impl From<Outcome> for Answer<'_> {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Optimal(best) => Self::Best(best),
            Outcome::Infeasible => Self::NoScore,
            Outcome::Paused { best, bound } => Self::Stopped {
                best,
                bound: Some(bound),
                counted: None,
            },
        }
    }
}

/// The form that the options and the terminal ask for.
pub struct Report {
    is_json: bool,
    shows_grid: bool,
    /// Present if grids are drawn.
    painter: Option<Painter>,
    /// `-1`, unless that could be a score.
    no_score: &'static str,
}

impl Report {
    pub fn new(options: &Options, scoring: &Scoring, shows_grid: bool) -> Self {
        let weights = match scoring {
            Scoring::Weights(weights) => weights.table(),
            _ => &[0; 81],
        };
        let draws = shows_grid && io::stdout().is_terminal();
        Self {
            is_json: options.json,
            shows_grid,
            painter: draws.then(|| Painter::new(weights)),
            no_score: if scoring.has_negative() { "none" } else { "-1" },
        }
    }

    /// Writes the answer to a puzzle, which took this many nodes.
    #[inline]
    pub fn write(&self, desk: &Desk, puzzle: &Puzzle, answer: Answer, nodes: Option<u64>) {
        let index = desk.index();
        let mut page = desk.page();
        page.status = page.status.max(answer.status());
        if let Answer::Error(message) = answer {
            page.complaints.push(message.into());
        }
        match self.is_json {
            true => json::write(&mut page.text, index, puzzle, &answer, nodes),
            false => self.write_text(&mut page.text, puzzle, &answer),
        }
    }

    /// Sets the lines of this item apart from those of the one before.
    pub fn separate(&self, desk: &Desk) {
        if !self.is_json && desk.index() > 0 {
            desk.page().text.push(b'\n');
        }
    }
}
