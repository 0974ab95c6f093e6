//! The command from outside: arguments and bytes in; text and an exit code out.

mod batches;
mod forms;
mod generate;
mod jobs;
mod options;
mod prove;
mod suites;
#[cfg(unix)]
mod terminal;
mod values;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

/// Scores 2829 at best.
const SAMPLE: &str =
    "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";
const CLASH: &str =
    "11...............................................................................";
const EMPTY: &str =
    ".................................................................................";

struct Run {
    out: String,
    err: String,
    code: i32,
}

impl Run {
    #[track_caller]
    fn ends(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        assert!(
            code == 2 || code == 3 || self.err.is_empty(),
            "{}",
            self.err
        );
        self.out
    }
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_target-sudoku"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        out: text(output.stdout),
        err: text(output.stderr),
        code: output.status.code().unwrap(),
    }
}

fn run(arguments: &[&str], input: &str) -> Run {
    let input = file(input);
    finish(
        command(arguments)
            .stdin(input.reopen().unwrap())
            .spawn()
            .unwrap(),
    )
}

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

fn lines(puzzles: &[&str]) -> String {
    puzzles.join("\n") + "\n"
}

fn json(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The score of a grid under the target weights, after checking that it completes the puzzle.
fn target_score(puzzle: &str, grid: &str) -> i32 {
    assert_completes(puzzle, grid);
    let weight = |cell: i32| 10 - (cell / 9 - 4).abs().max((cell % 9 - 4).abs());
    (0..)
        .zip(grid.bytes())
        .map(|(cell, digit)| weight(cell) * i32::from(digit - b'0'))
        .sum()
}

fn assert_completes(puzzle: &str, grid: &str) {
    let digits = grid.as_bytes();
    assert!(
        digits.len() == 81 && digits.iter().all(|digit| (b'1'..=b'9').contains(digit)),
        "{grid}"
    );
    assert!(
        puzzle
            .bytes()
            .zip(digits)
            .all(|(clue, &digit)| clue == b'.' || clue == digit),
        "{grid}"
    );
    let meet = |a: usize, b: usize| {
        a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3)
    };
    assert!(
        (0..81).all(|a| (0..a).all(|b| !meet(a, b) || digits[a] != digits[b])),
        "{grid}"
    );
}
