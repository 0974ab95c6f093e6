//! Puzzle files: one puzzle a line, with its objective and proven scores where it has them.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};
use target_sudoku::{Reader, Record, WeightTable};
use target_sudoku_core::Puzzle;

use crate::job::Answer;
use crate::objective::{Direction, Objective};

/// The suites under `weights/`.
pub const TABLES: [&str; 7] = [
    "binary",
    "checkerboard",
    "diagonals",
    "diamond",
    "doubling",
    "random",
    "wide",
];

/// A puzzle and the way to score it. It prints as a line that [`read`] accepts.
#[derive(Clone)]
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Cases that share this are sent to a program as one batch.
    pub objective: Rc<Objective>,
    /// The best score according to its file.
    pub proven: Option<Answer>,
    /// Its line in that file, from 1; or its place, in a file that is not one of lines.
    pub line: usize,
}

impl Case {
    /// A case that comes from no file.
    pub fn new(puzzle: Puzzle, objective: Rc<Objective>) -> Self {
        Self {
            puzzle,
            objective,
            proven: None,
            line: 0,
        }
    }

    /// The number of cells with one candidate.
    pub fn clue_count(&self) -> usize {
        self.puzzle
            .clues()
            .iter()
            .filter(|&&clue| clue != 0)
            .count()
    }

    /// Whether the two are scored by the very same objective.
    pub fn shares_objective(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.objective, &other.objective)
    }

    /// Whether [`judge_format`](Self::judge_format) says all of it: it has clues alone, and asks for
    /// the highest score under the target weights.
    pub fn fits_judge_format(&self) -> bool {
        Puzzle::from_clues(&self.puzzle.clues()) == Ok(self.puzzle)
            && self.objective.is_target()
            && self.objective.direction() == Direction::Maximize
    }

    /// Its clues as the judge writes them: nine rows of integers.
    pub fn judge_format(&self) -> String {
        let digits = self.puzzle.clues().map(|clue| clue.to_string());
        digits.chunks(9).map(|row| row.join(" ") + "\n").collect()
    }

    fn parse(text: &str, line: usize, of_file: &Rc<Objective>) -> Result<Self> {
        let mut fields = text.split_whitespace().peekable();
        let puzzle = fields.next_if(|first| !first.contains(','));
        let puzzle = puzzle.map_or(Ok(Puzzle::EMPTY), str::parse)?;
        let (mut scores, mut table, mut direction) = (Vec::new(), None, of_file.direction());
        for field in fields {
            match field {
                "minimize" => direction = Direction::Minimize,
                _ if field.contains([',', '=']) => table = Some(field),
                _ => scores.push(field),
            }
        }
        let objective = match table.map(|it| it.trim_prefix("weights=").trim_prefix("values=")) {
            Some(table) => Rc::new(Objective::parse(table, direction)?),
            None if direction == of_file.direction() => Rc::clone(of_file),
            None => Rc::new(Objective::new(&of_file.numbers(), direction)?),
        };
        let proven = match (direction, &scores[..]) {
            (Direction::Maximize, [score] | [score, _]) | (Direction::Minimize, [_, score]) => {
                score.parse().ok()
            }
            _ => None,
        };
        Ok(Self {
            puzzle,
            objective,
            // A grid beside a puzzle is its solution, not its score.
            proven: proven.filter(|it| matches!(it, Answer::Number(_) | Answer::None)),
            line,
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, table) = (&self.puzzle, || self.objective.join(","));
        match *self.objective {
            _ if self.objective.is_target() => write!(f, "{puzzle}"),
            Objective::Weights(_) => write!(f, "{puzzle} weights={}", table()),
            Objective::Values(..) if *puzzle == Puzzle::EMPTY => f.write_str(&table()),
            Objective::Values(..) => write!(f, "{puzzle} values={}", table()),
        }?;
        match self.objective.direction() {
            Direction::Maximize => Ok(()),
            Direction::Minimize => f.write_str(" minimize"),
        }
    }
}

/// Reads the lines that `docs/harness.md` describes, or else puzzles in any form that the
/// `target-sudoku` command takes.
///
/// A case without an objective is scored with `table`, else with the `.weights` file of the same
/// name, else with the target weights.
pub fn read(path: &Path, table: Option<&Path>, direction: Direction) -> Result<Vec<Case>> {
    let beside = path.with_extension("weights");
    let objective = Rc::new(match table.or(beside.exists().then_some(&beside)) {
        Some(path) => read_weights(path, direction)?,
        None => Objective::target(direction),
    });
    let bytes = fs::read(path).with_context(|| cannot_read(path))?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = (1..)
        .zip(text.trim_prefix('\u{feff}').lines())
        .filter_map(|(line, text)| {
            let text = text.split('#').next()?.trim();
            (!text.is_empty()).then_some((line, text))
        });
    if !lines.clone().any(|(_, text)| starts_with_case(text)) {
        let puzzles = (1..).zip(records(path, &bytes[..])?);
        let case = |(line, puzzle)| Case {
            line,
            ..Case::new(puzzle, Rc::clone(&objective))
        };
        return Ok(puzzles.map(case).collect());
    }
    let case = |(line, text)| {
        let mut case = Case::parse(text, line, &objective)
            .with_context(|| format!("{}:{line}", path.display()))?;
        // The file's scores were proven for its own weights.
        case.proven = case.proven.filter(|_| table.is_none());
        Ok(case)
    };
    lines.map(case).collect()
}

/// One of the project's own suites, such as `contest` or `weights/wide`.
///
/// # Panics
/// If there is no such suite.
pub fn suite(name: &str) -> Vec<Case> {
    read(&suite_path(name), None, Direction::Maximize).expect("a bundled suite")
}

/// Where the suite of this name would be.
pub fn suite_path(name: &str) -> PathBuf {
    let suites = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/suites");
    suites.join(name).with_extension("txt")
}

fn starts_with_case(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    first.parse::<Puzzle>().is_ok() || first.split(',').count() == 729
}

fn read_weights(path: &Path, direction: Direction) -> Result<Objective> {
    let file = File::open(path).with_context(|| cannot_read(path))?;
    let tables: Vec<WeightTable> = records(path, file)?;
    ensure!(tables.len() == 1, "{} holds several tables", path.display());
    Ok(Objective::of_weights(&tables[0].0, direction))
}

fn records<T: Record>(path: &Path, source: impl Read) -> Result<Vec<T>> {
    Reader::new(path.display().to_string(), source)
        .map(|entry| entry.map_err(Error::msg))
        .collect()
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
