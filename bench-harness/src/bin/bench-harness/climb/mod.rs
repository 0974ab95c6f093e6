//! A hill-climber that looks for a solver's worst cases.
//!
//! It climbs on nodes, which are the same on every machine and back end, so a seed gives the same
//! finds anywhere.

mod kind;
mod puzzles;
mod tables;

use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_harness::cases::{self, Case};
use bench_harness::fresh::CONTEST_CLUES;
use bench_harness::job::{Answer, Job};
use bench_harness::objective::Direction;
use bench_harness::solvers::{Solver, TIME_LIMIT};
use fastrand::Rng;

use self::kind::Kind;

/// A step may lose one part in this many of the climb's record. Node counts are rugged, and a
/// climb that never goes down stays on its first spike.
const SLACK: u64 = 4;
const ENGINE_NODE_LIMIT: u64 = 1_000_000;
/// About the judge's two seconds.
const CLASSIC_NODE_LIMIT: u64 = 200_000_000;
const TIME_BETWEEN_NOTES: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    /// best, solve, count or count-N
    #[arg(long, default_value = "best")]
    job: Job,
    /// What a climb changes; several with commas take turns
    #[arg(
        long = "kind",
        value_name = "KIND",
        value_delimiter = ',',
        default_value = "clues",
        default_value_if("vary_weights", "true", "weights")
    )]
    kinds: Vec<Kind>,
    /// Short for `--kind weights`
    #[arg(long, conflicts_with = "kinds")]
    vary_weights: bool,
    /// Whose nodes to raise: a classic search, or any peer of `table` that counts nodes
    #[arg(long, value_name = "SOLVER", default_value = "auto")]
    against: String,
    /// The fewest clues of a case [default: 24 against a classic search, as in the contest; else 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=81))]
    min_clues: Option<u8>,
    /// Look for the lowest score
    #[arg(long)]
    minimize: bool,
    /// Start from this file's cases [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed gives the same climbs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of climbs, each from a new start
    #[arg(long, default_value_t = 10, conflicts_with = "seconds")]
    climbs: usize,
    /// Climb for this long instead
    #[arg(long, value_parser = crate::seconds)]
    seconds: Option<Duration>,
    /// A climb ends after this many steps without a new record
    #[arg(long, default_value_t = 1000)]
    patience: u32,
    /// Nodes for each puzzle; a climb that reaches them ends [default: 1000000; 200000000 against
    /// a classic search]
    #[arg(long)]
    node_limit: Option<u64>,
    /// How many finds to print, at most one from each climb
    #[arg(long, default_value_t = 10)]
    keep: usize,
    /// How to print them
    #[arg(long, default_value = "line")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line each, with its nodes
    Line,
    /// Nine rows of integers each, with a blank line between
    Judge,
}

#[derive(Clone)]
struct Find {
    case: Case,
    nodes: u64,
    stopped: bool,
}

struct Climber<'o> {
    options: &'o Options,
    solver: Solver,
    least_clues: usize,
    node_limit: u64,
    began: Instant,
    noted: Instant,
    finds: Vec<Find>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    ensure!(
        options.job == Job::Best || !options.kinds.iter().any(|kind| kind.varies_table()),
        "only the job best has weights or values: climb on clues or marks"
    );
    let mut climber = Climber::new(options)?;
    let (direction, least_clues) = (Direction::of_flag(options.minimize), climber.least_clues);
    let mut starts = Vec::new();
    if let Some(path) = &options.from {
        starts = cases::read(path, None, direction)?;
        starts.retain(|case| case.clue_count() >= least_clues);
        ensure!(
            !starts.is_empty(),
            "{} has no case of {least_clues} clues or more",
            path.display()
        );
    }
    ensure!(
        options.format == Format::Line
            || options.kinds == [Kind::Clues]
                && !options.minimize
                && starts.iter().all(Case::fits_judge_format),
        "the judge's format has clues alone, for the highest score under the target weights"
    );
    eprintln!("climbing against {}", climber.solver.name());
    let mut seeds = Rng::with_seed(options.seed);
    let climbs = options.seconds.map_or(options.climbs, |_| usize::MAX);
    for &kind in options.kinds.iter().cycle().take(climbs) {
        let mut random = seeds.fork();
        let start = random.choice(&starts).cloned();
        let start = start.unwrap_or_else(|| kind.start(least_clues, direction, &mut random));
        climber.climb(kind, start, &mut random)?;
        if climber.is_out_of_time() {
            break;
        }
    }
    print(climber.finds, options, out)
}

fn print(mut finds: Vec<Find>, options: &Options, out: &mut impl Write) -> Result<()> {
    finds.sort_by_key(|find| Reverse(find.nodes));
    let (Options { job, seed, .. }, climbs) = (options, finds.len());
    finds.truncate(options.keep);
    if options.format == Format::Judge {
        let grids: Vec<_> = finds.iter().map(|find| find.case.judge_format()).collect();
        return Ok(out.write_all(grids.join("\n").as_bytes())?);
    }
    writeln!(
        out,
        "# the worst for {job} of {climbs} climbs from seed {seed}"
    )?;
    for Find {
        case,
        nodes,
        stopped,
    } in finds
    {
        let over = if stopped { "stopped at " } else { "" };
        writeln!(out, "{case} # {over}{nodes} nodes")?;
    }
    Ok(())
}

impl<'o> Climber<'o> {
    fn new(options: &'o Options) -> Result<Self> {
        let solver = Solver::open(&options.against, TIME_LIMIT)?;
        let (least_clues, node_limit) = match solver {
            Solver::Classic(_) => (CONTEST_CLUES, CLASSIC_NODE_LIMIT),
            _ => (0, ENGINE_NODE_LIMIT),
        };
        Ok(Self {
            options,
            solver,
            least_clues: options.min_clues.map_or(least_clues, usize::from),
            node_limit: options.node_limit.unwrap_or(node_limit),
            began: Instant::now(),
            noted: Instant::now(),
            finds: Vec::new(),
        })
    }

    fn climb(&mut self, kind: Kind, start: Case, random: &mut Rng) -> Result<()> {
        let mut here = self.attempt(start)?;
        let (mut record, mut idle) = (here.clone(), 0);
        while idle < self.options.patience && !record.stopped && !self.is_out_of_time() {
            idle += 1;
            let next = kind.step(&here.case, random);
            if next.clue_count() < self.least_clues {
                continue;
            }
            let next = self.attempt(next)?;
            if next.nodes > record.nodes {
                (record, idle) = (next.clone(), 0);
            }
            if next.nodes >= record.nodes - record.nodes / SLACK {
                here = next;
            }
            self.note(&record);
        }
        self.note(&record);
        self.finds.push(record);
        Ok(())
    }

    fn attempt(&mut self, case: Case) -> Result<Find> {
        let sample = self
            .solver
            .pass(self.options.job, slice::from_ref(&case), self.node_limit)?[0];
        Ok(Find {
            nodes: sample.nodes.context("that solver counts no nodes")?,
            stopped: sample.answer == Answer::Stopped,
            case,
        })
    }

    fn is_out_of_time(&self) -> bool {
        self.options
            .seconds
            .is_some_and(|seconds| self.began.elapsed() >= seconds)
    }

    fn note(&mut self, record: &Find) {
        if self.noted.elapsed() >= TIME_BETWEEN_NOTES {
            self.noted = Instant::now();
            let worst = self
                .finds
                .iter()
                .map(|find| find.nodes)
                .fold(record.nodes, u64::max);
            let (climb, nodes) = (self.finds.len() + 1, record.nodes);
            eprintln!("climb {climb} is at {nodes} nodes; the worst so far has {worst}");
        }
    }
}
