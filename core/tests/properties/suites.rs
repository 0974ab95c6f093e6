//! The suites, whose answers another solver has proven.

use std::fs;
use std::path::{Path, PathBuf};

use target_sudoku_core::{Puzzle, Weights};

use super::support::{Problem, Search, searches};

const SUITES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/suites");

/// The puzzles of a suite, with the highest and lowest score of each.
pub fn read(suite: impl AsRef<Path>) -> Vec<(Puzzle, [Option<i32>; 2])> {
    let text = fs::read_to_string(Path::new(SUITES).join(suite)).unwrap();
    let score = |text: &str| (text != "none").then(|| text.parse().unwrap());
    let entry = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [puzzle, highest, lowest] => (puzzle.parse().unwrap(), [score(highest), score(lowest)]),
        _ => panic!("not a line of a suite: {line}"),
    };
    let entries: Vec<_> = text.lines().map(entry).collect();
    assert!(!entries.is_empty());
    entries
}

/// Each suite of a directory with its weights, highest and lowest.
fn suites_in(directory: &str) -> Vec<(PathBuf, [Weights; 2])> {
    let files = fs::read_dir(Path::new(SUITES).join(directory)).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let with_weights = |suite: PathBuf| {
        let weights = match directory {
            "weights" => read_weights(&suite.with_extension("weights")),
            _ => Weights::TARGET,
        };
        (suite, [weights.clone(), weights.minimizing()])
    };
    let suites = files.filter(|path| path.extension().is_some_and(|end| end == "txt"));
    let suites: Vec<_> = suites.map(with_weights).collect();
    assert!(!suites.is_empty());
    suites
}

fn read_weights(path: &Path) -> Weights {
    let text = fs::read_to_string(path).unwrap();
    let table: Vec<_> = text
        .split_whitespace()
        .map(|w| w.parse().unwrap())
        .collect();
    Weights::new(&table.try_into().unwrap())
}

/// Every back end finds every answer, and a run in single nodes never misstates it.
pub fn assert_suites(directory: &str) {
    for (suite, directions) in suites_in(directory) {
        let (mut searches, mut sliced) = (searches(), Search::default());
        for (puzzle, optima) in read(&suite) {
            for (weights, optimum) in directions.iter().zip(optima) {
                let problem = Problem(puzzle, weights);
                assert_eq!(problem.optimum_on(&mut searches), optimum, "{problem}");
                sliced.start(&puzzle, weights);
                let _ = problem.run_sliced(optimum, || 1, |n| (sliced.run(n), sliced.nodes()));
            }
        }
    }
}

#[test]
fn target_weights() {
    assert_suites(".");
}
