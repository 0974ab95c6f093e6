//! Times the working tree against a commit.
//!
//! The two take turns of a fraction of a millisecond on one core, so that whatever else the machine
//! does hits both. They are started anew for each slice of cases, so that the luck of one process
//! with its addresses is noise between slices, which the interval covers.

mod build;
mod estimate;
mod suite;

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bench_harness::cases::Case;
use bench_harness::job::{Job, Sample};
use bench_harness::protocol::Program;
use bench_harness::referee::Referee;
use tempfile::TempDir;

use self::build::Workshop;
use self::estimate::{Estimate, SLICES, Times, Verdict};
use self::suite::Suite;
use crate::measure::figure;

/// The time of a slice leaves room for about this many rounds.
const ROUNDS: usize = 8;
const TURNS_IN_SLICE: usize = 4;
/// Making a fresh case takes longer than solving an easy one.
const LONGEST_SLICE: usize = 128;
/// The cases that show how long a slice should be.
const PROBE_CASES: usize = 64;

const HEADER: &str = "\
| Suite | Job | Cases | Before µs | After µs | Ratio | 99% interval | Nodes | Stopped | Verdict |
|---|---|--:|--:|--:|--:|--:|--:|--:|---|";

#[derive(clap::Args)]
pub struct Options {
    /// The commit to compare the working tree with
    #[arg(value_name = "REV")]
    revision: String,
    /// Kinds of `fresh`, bundled tables such as weights/wide, or files [default: all of the first
    /// two that have weights]
    #[arg(value_name = "SUITE", default_values = suite::DEFAULT, hide_default_value = true)]
    suites: Vec<String>,
    /// best, solve, count or count-N; several with commas
    #[arg(
        long = "job",
        value_name = "JOB",
        value_delimiter = ',',
        default_value = "best,count-2"
    )]
    jobs: Vec<Job>,
    /// The back end of both
    #[arg(long, default_value = "auto")]
    backend: String,
    /// Start new rounds over the cases for this long
    #[arg(long, default_value = "10", value_parser = crate::seconds)]
    seconds: Duration,
    /// Nodes for each puzzle
    #[arg(long, default_value_t = 20_000)]
    node_limit: u64,
    /// The seed of the fresh cases [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Build both, and time nothing
    #[arg(long)]
    build_only: bool,
}

/// One job on one suite.
struct Row<'o> {
    suite: &'o str,
    job: Job,
    cases: Vec<Case>,
    times: Times,
    /// Of one round, for each side.
    nodes: [u64; 2],
    stopped: [usize; 2],
}

/// The commit and the working tree, running.
struct Sides {
    programs: Vec<Program>,
    _copies: TempDir,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let suites = options.suites.iter().map(|name| Suite::open(name, seed));
    let suites = suites.collect::<Result<Vec<_>>>()?;
    let workshop = Workshop::open()?;
    let builds = [
        workshop.build_commit(&options.revision)?,
        workshop.build_working_tree()?,
    ];
    drop(workshop);
    if options.build_only {
        return Ok(());
    }
    eprintln!("making cases from seed {seed}");
    let mut rows = rows(options, suites, &mut Sides::start(&builds, options)?)?;
    let cores = core_affinity::get_core_ids().unwrap_or_default();
    let began = Instant::now();
    for round in 0.. {
        eprintln!("round {}", round + 1);
        // The programs inherit it. Another core each round, as one may be busy.
        if let Some(&core) = cores.iter().cycle().nth(round) {
            core_affinity::set_for_current(core);
        }
        for slice in 0..SLICES {
            let mut sides = Sides::start(&builds, options)?;
            // A new process first pays for loading its pages.
            for row in &rows {
                let other = row.slice((slice + 1) % SLICES).start;
                sides
                    .turn(row.job, &row.cases[other..=other], 0)
                    .context(row.suite.to_owned())?;
            }
            for row in &mut rows {
                row.time(slice, round, &mut sides)
                    .context(row.suite.to_owned())?;
            }
        }
        if began.elapsed() >= options.seconds {
            break;
        }
    }
    report(&rows, &options.revision, out)
}

fn rows<'o>(options: &'o Options, suites: Vec<Suite>, sides: &mut Sides) -> Result<Vec<Row<'o>>> {
    let mut rows = Vec::new();
    let passes = ROUNDS * SLICES * 2 * suites.len() * options.jobs.len();
    for (name, mut suite) in options.suites.iter().zip(suites) {
        // Such a suite is there for its objective, which only the best score depends on.
        let is_for_best =
            options.jobs.contains(&Job::Best) && !suite.first(1)[0].objective.is_target();
        for &job in options
            .jobs
            .iter()
            .filter(|&&job| job == Job::Best || !is_for_best)
        {
            let probe = sides
                .turn(job, suite.first(PROBE_CASES), 0)
                .context(name.clone())?;
            let slower = Sample::total(&probe[0]).max(Sample::total(&probe[1]));
            let fitting = (options.seconds * PROBE_CASES as u32 / passes as u32)
                .div_duration_f64(slower) as usize;
            let length = suite
                .slice_length
                .unwrap_or(fitting.clamp(2, LONGEST_SLICE));
            rows.push(Row {
                suite: name,
                job,
                cases: suite.first(length * SLICES).to_vec(),
                times: Times::new(length * SLICES),
                nodes: [0; 2],
                stopped: [0; 2],
            });
        }
    }
    Ok(rows)
}

fn report(rows: &[Row], revision: &str, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{HEADER}")?;
    let (mut overall, mut product) = (Verdict::Unchanged, 1.0);
    for row in rows {
        let estimate = row.times.estimate();
        let Estimate {
            before,
            ratio,
            error,
        } = estimate;
        let (cases, verdict) = (row.cases.len(), estimate.verdict());
        let [before, after] = [before, before * ratio].map(|it| figure(it / 1e3 / cases as f64));
        let interval = format!("{:.3} to {:.3}", (ratio - error).max(0.0), ratio + error);
        let nodes = match row.nodes {
            [before, after] if before == after => "same".to_owned(),
            [before, after] => format!("{:+.2}%", (after as f64 / before as f64 - 1.0) * 100.0),
        };
        let stopped = match row.stopped {
            [0, 0] => String::new(),
            [before, after] => format!("{before}, {after}"),
        };
        writeln!(
            out,
            "| {} | {} | {cases} | {before} | {after} | {ratio:.3} | {interval} | {nodes} | {stopped} | {verdict} |",
            row.suite, row.job
        )?;
        (overall, product) = (overall.and(verdict), product * ratio);
    }
    let mean = product.powf(1.0 / rows.len() as f64);
    writeln!(
        out,
        "\nThe answers agree with {revision}. The geometric mean of the ratios is {mean:.3}."
    )?;
    Ok(writeln!(out, "{overall}")?)
}

impl Row<'_> {
    fn slice(&self, index: usize) -> Range<usize> {
        let length = self.cases.len() / SLICES;
        index * length..(index + 1) * length
    }

    fn time(&mut self, slice: usize, round: usize, sides: &mut Sides) -> Result<()> {
        let cases = self.slice(slice);
        let length = cases.len().div_ceil(TURNS_IN_SLICE);
        for (turn, start) in cases.clone().step_by(length).enumerate() {
            let part = &self.cases[start..cases.end.min(start + length)];
            for (side, samples) in sides
                .turn(self.job, part, (round + turn) % 2)?
                .iter()
                .enumerate()
            {
                for (case, sample) in (start..).zip(samples) {
                    self.times.record(case, side, sample.nanos);
                }
                if round == 0 {
                    self.nodes[side] += samples.iter().filter_map(|it| it.nodes).sum::<u64>();
                    self.stopped[side] += Sample::stopped(samples);
                }
            }
        }
        Ok(())
    }
}

impl Sides {
    /// Each runs from a new copy, as the pages of a file stay where they first fell in the caches.
    fn start(builds: &[PathBuf; 2], options: &Options) -> Result<Self> {
        let copies = TempDir::new_in(builds[0].parent().expect("a build is in a folder"))?;
        let node_limit = format!("--node-limit={}", options.node_limit);
        let mut programs = Vec::new();
        for (side, name) in [&options.revision, "the working tree"]
            .into_iter()
            .enumerate()
        {
            let copy = copies
                .path()
                .join(format!("{side}{}", std::env::consts::EXE_SUFFIX));
            fs::copy(&builds[side], &copy)?;
            programs.push(Program::start(
                name,
                copy,
                &["serve", &options.backend, &node_limit],
            )?);
        }
        Ok(Self {
            programs,
            _copies: copies,
        })
    }

    /// Both do the job on the cases, one after the other, and must agree.
    fn turn(&mut self, job: Job, cases: &[Case], first: usize) -> Result<[Vec<Sample>; 2]> {
        let mut samples = [Vec::new(), Vec::new()];
        for side in [first, 1 - first] {
            samples[side] = self.programs[side].pass(job, cases)?;
        }
        let mut referee = Referee::new(job, cases);
        for (program, samples) in self.programs.iter().zip(&samples) {
            referee.check(program.name(), samples)?;
        }
        Ok(samples)
    }
}
