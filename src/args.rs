//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use target_sudoku_core::{Backend, Kind, Request, Search, Strategy};

use crate::input::is_stdin;

/// `top` holds its grids in memory: 10 MB of them on each thread.
const MOST_GRIDS: i64 = 100_000;

/// More than any machine has cores, and few enough for any system to start.
const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  target-sudoku < examples/sample1.in             the best score
  target-sudoku --grid examples/sample1.in        and a grid that has it
  target-sudoku --weights mine.csv --minimize --json batch.txt
  target-sudoku count --limit 2 batch.txt         which have one solution?
  target-sudoku generate --clues 26 --count 20 --seed 7 > cases.txt
  target-sudoku check cases.txt submitted.txt

Exit codes: 0 answered, 1 `check` rejected an answer, 2 bad input or usage, 3 stopped by a limit. Ctrl-C ends it by its signal.";

/// Completes sudokus for the highest weighted score, and proves it.
///
/// Prints one line for each puzzle: its best score, or -1 if it has no completion.
#[derive(Parser, Default)]
#[command(name = "target-sudoku", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    pub input: Files,
    /// The search for the best score: the engine, or a classic one [default: bound]
    #[arg(long, value_name = "NAME", value_parser = strategies())]
    pub strategy: Option<Engine>,
    #[command(flatten)]
    pub options: Options,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args, Default)]
pub struct Files {
    /// Files of puzzles in any common form; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

/// A classic search, or `None` for the engine.
#[derive(Clone, Copy)]
pub struct Engine(pub Option<Strategy>);

#[derive(Args, Default)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// Score with these 81 integers instead of the target's rings
    #[arg(long, global = true, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Score with these 729 integers, one for each digit in each cell
    #[arg(long, global = true, value_name = "FILE")]
    pub values: Option<PathBuf>,
    /// Look for the lowest score
    #[arg(long, global = true)]
    pub minimize: bool,
    /// Show the grid: drawn on a terminal, as 81 digits in a pipe
    #[arg(long, global = true)]
    pub grid: bool,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Stop each puzzle after this time
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Stop each puzzle after this many nodes
    #[arg(long, global = true, value_name = "N")]
    pub node_limit: Option<u64>,
    /// Threads for a batch [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    pub threads: Option<u16>,
    /// The vector unit to use [default: auto]
    #[arg(long, global = true, value_name = "NAME", value_parser = backends())]
    pub backend: Option<Backend>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print a completion, or `none`
    #[command(after_help = "Example: target-sudoku solve batch.txt")]
    Solve(Files),
    /// Print the number of completions
    #[command(after_help = "Example: target-sudoku count --limit 2 batch.txt")]
    Count {
        /// Stop counting at N, and print `N+`
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        input: Files,
    },
    /// Print the best distinct grids, best first
    #[command(after_help = "Example: target-sudoku top -k 5 examples/sample1.in")]
    Top {
        /// How many grids, at most 100000
        #[arg(short, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_GRIDS))]
        k: u32,
        #[command(flatten)]
        input: Files,
    },
    /// Print every grid that reaches the best score
    #[command(after_help = "Example: target-sudoku optima --limit 10 examples/sample1.in")]
    Optima {
        /// Print at most N grids for each puzzle
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
        #[command(flatten)]
        input: Files,
    },
    /// Print a minimal set of clues that has no completion, or `solvable`
    #[command(after_help = "Example: target-sudoku explain broken.txt")]
    Explain(Files),
    /// Print the fewest clues to drop for a completion, and the puzzle without them
    #[command(after_help = "Example: target-sudoku repair --grid mistyped.txt")]
    Repair(Files),
    /// Print the best total of each table of values, or the likeliest grid
    #[command(after_help = "Examples:
  target-sudoku values --grid tables.txt
  target-sudoku values --probabilities --unique examples/photo.csv")]
    Values(Tables),
    /// Print the best score, and write a proof of it for the checker VeriPB
    #[command(
        after_help = "Example: target-sudoku prove --out one examples/sample1.in && veripb one.opb one.pbp"
    )]
    Prove {
        /// Write STEM.opb and STEM.pbp; for several puzzles STEM-1.opb and so on
        #[arg(long, value_name = "STEM")]
        out: PathBuf,
        #[command(flatten)]
        input: Files,
    },
    /// Tell whether submitted grids or scores are right and optimal
    #[command(
        after_help = "Example: target-sudoku --grid cases.txt | target-sudoku check cases.txt -"
    )]
    Check {
        /// The puzzles
        puzzle_file: PathBuf,
        /// For each puzzle in turn a full grid, its score or both; `-1` or `none` if it has no completion
        answer_file: PathBuf,
    },
    /// Make puzzles, the same for the same seed
    #[command(after_help = "Examples:
  target-sudoku generate --clues 24 --count 20 --seed 7 --format judge
  target-sudoku generate --minimal --count 1000 --seed 1")]
    Generate(Generate),
    /// Print a completion script for a shell
    #[command(after_help = "Example: source <(target-sudoku completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Tables {
    /// Read probabilities: 9 for each cell, or 10 with "blank" first
    #[arg(long)]
    pub probabilities: bool,
    /// Take the likeliest reading whose clues have just one solution
    #[arg(long, requires = "probabilities")]
    pub unique: bool,
    /// Tables of 729 numbers, in one row or in 81; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Generate {
    /// Clues in each puzzle; with --minimal it may be left open
    #[arg(long, value_name = "N", required_unless_present = "minimal", value_parser = value_parser!(u8).range(0..=81))]
    clues: Option<u8>,
    /// How many puzzles
    #[arg(long, value_name = "M", default_value_t = 1)]
    pub count: u64,
    /// Chooses the puzzles; a larger count only adds to them
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Exactly one completion
    #[arg(long)]
    unique: bool,
    /// Exactly one completion, and no clue to spare
    #[arg(long)]
    minimal: bool,
    /// Exactly one grid with the best score
    #[arg(long, conflicts_with_all = ["unique", "minimal"])]
    unique_optimum: bool,
    /// No completion, yet no two clues clash
    #[arg(long, conflicts_with_all = ["unique", "minimal", "unique_optimum"])]
    unsolvable: bool,
    /// How to write the puzzles
    #[arg(long, value_enum, default_value_t = Format::Line)]
    pub format: Format,
    /// Give up on a puzzle after this many attempts
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    attempts: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 81 characters, with `.` for a blank
    Line,
    /// Nine rows of nine integers, with a blank line between puzzles
    Judge,
}

impl Generate {
    pub fn request(&self) -> Request {
        let kinds = [
            (self.minimal, Kind::Minimal),
            (self.unique, Kind::Unique),
            (self.unique_optimum, Kind::UniqueOptimum),
            (self.unsolvable, Kind::Unsolvable),
        ];
        let kind = kinds
            .into_iter()
            .find_map(|(is_wanted, kind)| is_wanted.then_some(kind));
        Request {
            clues: self.clues,
            kind: kind.unwrap_or(Kind::Solvable),
            attempts: self.attempts,
        }
    }
}

impl Arguments {
    /// Plain file names bypass clap, which takes longer to set up than a judge case to solve.
    pub fn of_process() -> Result<Self, clap::Error> {
        let files: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
        let is_for_clap =
            |word: &str| word.starts_with('-') || word == "help" || Command::has_subcommand(word);
        match files
            .iter()
            .any(|file| is_for_clap(&file.to_string_lossy()))
        {
            true => Self::from_arg_matches(&Self::grammar().try_get_matches()?),
            false => Ok(Self {
                input: Files { files },
                ..Self::default()
            }),
        }
    }

    /// The help of a subcommand lists only the shared options that it takes.
    pub fn grammar() -> clap::Command {
        let root = Self::command();
        let shared = Vec::from_iter(
            root.get_arguments()
                .filter(|arg| arg.is_global_set())
                .cloned(),
        );
        root.mut_subcommands(|subcommand| {
            let name = subcommand.get_name().to_owned();
            let unused = shared
                .iter()
                .filter(|arg| !takes(&name, arg.get_id().as_str()));
            subcommand.args(unused.map(|arg| arg.clone().hide(true)))
        })
    }

    /// How many of the inputs are standard input.
    pub fn stdin_readers(&self) -> usize {
        let named = |path: &PathBuf| usize::from(is_stdin(path));
        let listed = |files: &[PathBuf]| {
            usize::from(files.is_empty()) + files.iter().map(named).sum::<usize>()
        };
        let tables = self.options.weights.iter().chain(&self.options.values);
        tables.map(named).sum::<usize>()
            + match &self.command {
                None => listed(&self.input.files),
                Some(
                    Command::Solve(input)
                    | Command::Count { input, .. }
                    | Command::Top { input, .. }
                    | Command::Optima { input, .. }
                    | Command::Explain(input)
                    | Command::Repair(input)
                    | Command::Prove { input, .. },
                ) => listed(&input.files),
                Some(Command::Values(tables)) => listed(&tables.files),
                Some(Command::Check {
                    puzzle_file,
                    answer_file,
                }) => named(puzzle_file) + named(answer_file),
                Some(Command::Generate(_) | Command::Completions { .. }) => 0,
            }
    }

    /// Refuses what clap lets through and the command would have to ignore.
    pub fn vet(&self) -> Result<(), String> {
        if self.stdin_readers() > 1 {
            return Err("standard input can be read only once".into());
        }
        let options = &self.options;
        if options.weights.is_some() && options.values.is_some() {
            return Err("--weights and --values exclude each other".into());
        }
        let Some(command) = &self.command else {
            return Ok(());
        };
        let has_table = options.weights.is_some() || options.values.is_some();
        let scores = match command {
            Command::Generate(generate) => generate.unique_optimum,
            Command::Values(tables) => !tables.probabilities,
            _ => takes(command.name(), "weights"),
        };
        let shows_grids = takes(command.name(), "grid");
        let misplaced = [
            (
                !self.input.files.is_empty(),
                "files go after the subcommand",
            ),
            (
                matches!(self.strategy, Some(Engine(Some(_)))),
                "the classic strategies only find the best score: use --strategy without a subcommand",
            ),
            (
                has_table && matches!(command, Command::Values(_)),
                "`values` reads its tables from its files, and takes neither --weights nor --values",
            ),
            (
                (has_table || options.minimize) && !scores,
                "--values, --weights and --minimize have no meaning here",
            ),
            (options.grid && !shows_grids, "--grid has no meaning here"),
            (
                options.json
                    && matches!(
                        command,
                        Command::Generate(Generate {
                            format: Format::Judge,
                            ..
                        })
                    ),
                "--json and --format judge exclude each other",
            ),
        ];
        misplaced
            .into_iter()
            .find(|(is_so, _)| *is_so)
            .map_or(Ok(()), |(_, why)| Err(why.into()))
    }
}

impl Command {
    fn name(&self) -> &'static str {
        match self {
            Self::Solve(_) => "solve",
            Self::Count { .. } => "count",
            Self::Top { .. } => "top",
            Self::Optima { .. } => "optima",
            Self::Explain(_) => "explain",
            Self::Repair(_) => "repair",
            Self::Values(_) => "values",
            Self::Prove { .. } => "prove",
            Self::Check { .. } => "check",
            Self::Generate(_) => "generate",
            Self::Completions { .. } => "completions",
        }
    }
}

/// Whether a shared option means anything to a subcommand.
fn takes(subcommand: &str, option: &str) -> bool {
    match option {
        "minimize" | "grid" if subcommand == "values" => true,
        "weights" | "values" | "minimize" => matches!(
            subcommand,
            "top" | "optima" | "check" | "generate" | "prove"
        ),
        "grid" => matches!(
            subcommand,
            "top" | "optima" | "solve" | "explain" | "repair" | "prove"
        ),
        _ => subcommand != "completions",
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 0.5")
}

fn strategies() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(
        ["bound"]
            .into_iter()
            .chain(Strategy::ALL.map(Strategy::name)),
    )
    .map(|name| {
        Engine(
            Strategy::ALL
                .into_iter()
                .find(|strategy| strategy.name() == name),
        )
    })
}

fn backends() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Backend::ALL.map(Backend::name))).try_map(
        |name| {
            let named = Backend::ALL
                .into_iter()
                .find(|backend| backend.name() == name);
            let backend = named.unwrap_or_else(Backend::best);
            Search::new().set_backend(backend).map(|()| backend)
        },
    )
}
