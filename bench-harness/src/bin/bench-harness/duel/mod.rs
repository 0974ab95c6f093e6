//! Tests a contest program against the engine, and simplifies the first case that it fails.

mod cases;

use std::io::Write;
use std::mem::discriminant;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{fmt, iter};

use anyhow::{Context, Result, bail, ensure};
use bench_harness::cases::{Case, read};
use bench_harness::objective::{Direction, Objective};
use process_control::{ChildExt, Control, ExitStatus};
use target_sudoku_core::{Puzzle, Scored, Weights, best};

use self::cases::{Clues, clashes};

/// The judge's answer for a puzzle without a completion.
const NO_COMPLETION: i32 = -1;
/// A program that prints in a loop must not fill the memory.
const MOST_OUTPUT: usize = 1 << 16;
const SHOWN_OUTPUT: usize = 200;
const CASES_BETWEEN_NOTES: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// How many cases
    #[arg(long, default_value_t = 200, conflicts_with = "from")]
    cases: usize,
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 1, conflicts_with = "from")]
    seed: u64,
    /// Take the cases from this file instead, such as the finds of `climb`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// For each case
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = crate::seconds)]
    time_limit: Duration,
    /// Reads nine rows of integers, and prints the highest score or -1
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

enum Failure {
    Wrong {
        printed: String,
    },
    Crash {
        status: ExitStatus,
        complaint: String,
    },
    TimeOut,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let all: Vec<_> = match &options.from {
        Some(path) => read(path, None, Direction::Maximize)?
            .iter()
            .map(clues_of)
            .collect::<Result<_>>()?,
        None => cases::all(options.seed).take(options.cases).collect(),
    };
    for (index, &clues) in all.iter().enumerate() {
        if index % CASES_BETWEEN_NOTES == 0 {
            eprintln!("running from case {} of {}", index + 1, all.len());
        }
        if let Some(failure) = trial(options, &clues)? {
            eprintln!("case {}: {failure}; simplifying it", index + 1);
            let (clues, failure) = simplify(options, clues, failure)?;
            out.write_all(case(&clues).judge_format().as_bytes())?;
            out.flush()?;
            bail!("{failure}; the answer is {}", score(&clues));
        }
    }
    Ok(writeln!(out, "all {} answers are right", all.len())?)
}

/// Fills blanks for as long as the program fails in the same way, since the case with the least
/// search is the easiest to trace. It adds no clash, and leaves a completion if there was one.
fn simplify(options: &Options, mut clues: Clues, mut failure: Failure) -> Result<(Clues, Failure)> {
    loop {
        let before = clues;
        for cell in (0..81).filter(|&cell| before[cell] == 0) {
            let optimum = optimum(&clues);
            // The digit of the best grid keeps the answer, so it is the likeliest to keep the fault.
            let likeliest = optimum.map(|best| best.grid.digits()[cell]);
            for digit in iter::chain(likeliest, (1..=9).filter(|&digit| Some(digit) != likeliest)) {
                let mut filled = clues;
                filled[cell] = digit;
                if clashes(&clues, cell, digit) == [false; 3]
                    && self::optimum(&filled).is_some() == optimum.is_some()
                    && let Some(next) = trial(options, &filled)?
                    && discriminant(&next) == discriminant(&failure)
                {
                    (clues, failure) = (filled, next);
                    break;
                }
            }
        }
        if clues == before {
            return Ok((clues, failure));
        }
        eprintln!("{} blanks are left", 81 - case(&clues).clue_count());
    }
}

fn trial(options: &Options, clues: &Clues) -> Result<Option<Failure>> {
    let mut child = Command::new(&options.command[0])
        .args(&options.command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}", options.command[0]))?;
    // A program that ends without reading is judged by what it printed.
    let input = case(clues).judge_format();
    let _ = child
        .stdin
        .take()
        .expect("stdin is piped")
        .write_all(input.as_bytes());
    let beginning = || {
        let mut length = 0;
        move |bytes: &[u8]| {
            length += bytes.len();
            Ok(length - bytes.len() < MOST_OUTPUT)
        }
    };
    let control = child
        .controlled_with_output()
        .stdout_filter(beginning())
        .stderr_filter(beginning());
    let Some(output) = control
        .time_limit(options.time_limit)
        .terminate_for_timeout()
        .wait()?
    else {
        return Ok(Some(Failure::TimeOut));
    };
    let [printed, complaint] = [output.stdout, output.stderr].map(|bytes| {
        String::from_utf8_lossy(bytes.trim_ascii())
            .chars()
            .take(SHOWN_OUTPUT)
            .collect()
    });
    Ok(match output.status {
        status if !status.success() => Some(Failure::Crash { status, complaint }),
        _ if printed == score(clues).to_string() => None,
        _ => Some(Failure::Wrong { printed }),
    })
}

fn clues_of(given: &Case) -> Result<Clues> {
    ensure!(
        given.fits_judge_format(),
        "line {}: the judge's format has clues alone, for the highest score under the target weights",
        given.line
    );
    Ok(given.puzzle.clues())
}

fn case(clues: &Clues) -> Case {
    Case::new(
        puzzle(clues),
        Rc::new(Objective::target(Direction::Maximize)),
    )
}

fn puzzle(clues: &Clues) -> Puzzle {
    Puzzle::from_clues(clues).expect("clues are digits")
}

fn optimum(clues: &Clues) -> Option<Scored> {
    best(&puzzle(clues), &Weights::TARGET)
}

fn score(clues: &Clues) -> i32 {
    optimum(clues).map_or(NO_COMPLETION, |best| best.score)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong { printed } => write!(f, "wrong answer: it printed {printed:?}"),
            Self::Crash { status, complaint } if complaint.is_empty() => {
                write!(f, "crash: it ended with {status}")
            }
            Self::Crash { status, complaint } => {
                write!(f, "crash: it ended with {status}, saying {complaint:?}")
            }
            Self::TimeOut => f.write_str("time-out"),
        }
    }
}
