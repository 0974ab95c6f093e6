//! Puzzle files: one puzzle a line, with its weights and proven scores where it has them.

use std::fmt;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use target_sudoku_core::{Puzzle, Weights};

use crate::job::Answer;

/// A puzzle and the way to score it. It prints as a line that [`read`] accepts.
#[derive(Clone)]
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The table and the direction.
    pub weights: Rc<Weights>,
    /// The best score according to its file.
    pub proven: Option<Answer>,
    /// Its line in that file, from 1.
    pub line: usize,
}

impl Case {
    /// A case that comes from no file.
    pub fn new(puzzle: Puzzle, weights: Rc<Weights>) -> Self {
        Self {
            puzzle,
            weights,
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

    fn parse(text: &str, line: usize, file_weights: &Rc<Weights>) -> Result<Self> {
        let mut fields = text.split_whitespace();
        let puzzle = fields.next().unwrap_or_default().parse()?;
        let mut weights = Rc::clone(file_weights);
        let (mut scores, mut minimize) = (Vec::new(), weights.is_minimizing());
        for field in fields {
            match field {
                "minimize" => minimize = true,
                _ if field.contains([',', '=']) => {
                    weights = Rc::new(parse_weights(field.trim_prefix("weights="))?)
                }
                _ => scores.push(field),
            }
        }
        if minimize && !weights.is_minimizing() {
            weights = Rc::new(weights.minimizing());
        }
        let proven = scores
            .get(usize::from(minimize))
            .filter(|_| scores.len() <= 2);
        let proven = proven.and_then(|score| score.parse().ok());
        Ok(Self {
            puzzle,
            weights,
            proven,
            line,
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.puzzle)?;
        if self.weights.table() != Weights::TARGET.table() {
            write!(f, " weights={}", join_weights(&self.weights, ","))?;
        }
        match self.weights.is_minimizing() {
            true => f.write_str(" minimize"),
            false => Ok(()),
        }
    }
}

/// Reads lines of `PUZZLE [HIGHEST [LOWEST]] [[weights=]W,W,...] [minimize] [# comment]`.
///
/// A line without weights is scored with `table`, else with the `.weights` file of the same name,
/// else with the target weights.
pub fn read(path: &Path, table: Option<&Path>, minimize: bool) -> Result<Vec<Case>> {
    let beside = path.with_extension("weights");
    let mut weights = match table.or(beside.exists().then_some(beside.as_path())) {
        Some(path) => parse_weights(&read_text(path)?).context(path.display().to_string())?,
        None => Weights::TARGET,
    };
    if minimize {
        weights = weights.minimizing();
    }
    let weights = Rc::new(weights);
    let mut cases = Vec::new();
    for (line, text) in (1..).zip(read_text(path)?.lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if !text.is_empty() {
            let mut case = Case::parse(text, line, &weights)
                .with_context(|| format!("{}:{line}", path.display()))?;
            // The file's scores were proven for its own weights.
            case.proven = case.proven.filter(|_| table.is_none());
            cases.push(case);
        }
    }
    ensure!(!cases.is_empty(), "{} holds no puzzle", path.display());
    Ok(cases)
}

/// One of the project's own suites, such as `contest` or `weights/wide`.
///
/// # Panics
/// If there is no such suite.
pub fn suite(name: &str) -> Vec<Case> {
    let suites = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/suites");
    read(&suites.join(name).with_extension("txt"), None, false).expect("a bundled suite")
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn parse_weights(text: &str) -> Result<Weights> {
    let table = text
        .replace(',', " ")
        .split_whitespace()
        .map(|word| word.parse().with_context(|| format!("weight {word}")))
        .collect::<Result<Vec<i16>>>()?;
    let table = <[i16; 81]>::try_from(table)
        .map_err(|table| anyhow!("expected 81 weights, found {}", table.len()))?;
    Ok(Weights::new(&table))
}

pub(crate) fn join_weights(weights: &Weights, separator: &str) -> String {
    weights
        .table()
        .map(|weight| weight.to_string())
        .join(separator)
}
