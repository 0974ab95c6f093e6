//! Measures the engine beside its peers, and looks for puzzles on which it is slow.

mod chart;
mod climb;
mod compare;
mod duel;
mod measure;
mod prove;
mod table;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use bench_harness::objective::Direction;
use bench_harness::solvers::{Solver, TIME_LIMIT};
use bench_harness::{cases, fresh, protocol};
use clap::Parser;
use fastrand::Rng;

/// Measures target-sudoku beside its peers, and looks for puzzles on which it is slow.
#[derive(Parser)]
enum Command {
    /// Print a Markdown table of times beside peers; a disagreement is an error
    Table(table::Options),
    /// Time the working tree against a commit; the last line is the verdict
    Compare(compare::Options),
    /// Hill-climb to the cases that cost a solver most nodes
    Climb(climb::Options),
    /// Test a contest program, and print the first case that it fails, simplified
    Duel(duel::Options),
    /// Prove cases and have VeriPB verify the proofs; one that it rejects is an error
    Prove(prove::Options),
    /// Print new puzzles of the same kind as a suite
    Fresh {
        kind: fresh::Kind,
        /// How many
        #[arg(long, default_value_t = 300)]
        count: usize,
        /// The same seed gives the same puzzles
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print a random equivalent of each puzzle of a file
    Shuffle {
        file: PathBuf,
        /// How many times to go through the file
        #[arg(long, default_value_t = 1)]
        times: usize,
        /// The same seed gives the same puzzles
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Speak the line protocol, so that this build can be the peer of another
    Serve {
        /// Any solver that `table --peer` takes
        #[arg(default_value = "auto")]
        solver: String,
        /// Nodes for each puzzle
        #[arg(long, default_value_t = table::NODE_LIMIT)]
        node_limit: u64,
    },
}

fn run(command: Command) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match command {
        Command::Table(options) => table::run(&options, &mut out)?,
        Command::Compare(options) => compare::run(&options, &mut out)?,
        Command::Duel(options) => duel::run(&options, &mut out)?,
        Command::Climb(options) => climb::run(&options, &mut out)?,
        Command::Prove(options) => prove::run(&options, &mut out)?,
        Command::Fresh { kind, count, seed } => {
            for case in kind.cases(seed).take(count) {
                writeln!(out, "{case}")?;
            }
        }
        Command::Shuffle { file, times, seed } => {
            let (cases, mut random) = (
                cases::read(&file, None, Direction::Maximize)?,
                Rng::with_seed(seed),
            );
            for case in (0..times).flat_map(|_| &cases) {
                writeln!(out, "{}", fresh::shuffled(&case.puzzle, &mut random))?;
            }
        }
        Command::Serve { solver, node_limit } => {
            let mut solver = Solver::open(&solver, TIME_LIMIT)?;
            protocol::serve(io::stdin().lock(), &mut out, |job, cases| {
                solver.pass(job, cases, node_limit)
            })?;
        }
    }
    Ok(out.flush()?)
}

/// Parses an argument.
fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
