//! Proves cases, and has VeriPB verify each proof.

mod checker;

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bench_harness::cases::{self, Case, TABLES};
use bench_harness::fresh::Kind;
use bench_harness::job::{Answer, Job, Sample};
use bench_harness::objective::{Direction, Objective};
use bench_harness::referee::Referee;
use clap::ValueEnum;
use target_sudoku_core::{Full, Provable, Search, Values};

use self::checker::Checker;
use crate::measure::{figure, percentile};

const HEADER: &str = "\
| Puzzles | Verified | Prove, median ms | Slowest | Proof, median KB | Largest (line) | Verify, median ms | Slowest |
|---|--:|--:|--:|--:|--:|--:|--:|";

#[derive(clap::Args)]
pub struct Options {
    /// Suites, the output of `fresh` and `climb`, or puzzles in any form that target-sudoku reads
    #[arg(required_unless_present = "fresh")]
    files: Vec<PathBuf>,
    /// Also new cases of these kinds, with commas; `weights` goes through the suites' tables
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    fresh: Vec<Kind>,
    /// How many of each kind
    #[arg(long, default_value = "300")]
    count: NonZero<usize>,
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Take only N cases of each file, evenly spaced
    #[arg(long, value_name = "N")]
    sample: Option<NonZero<usize>>,
    /// Prove the lowest score
    #[arg(long)]
    minimize: bool,
    /// Also see VeriPB reject each proof without its end, with a false step, and for a score that
    /// is 1 short
    #[arg(long)]
    forge: bool,
    /// The checker
    #[arg(long, value_name = "PATH", default_value = "veripb")]
    veripb: PathBuf,
    /// Nodes for each case; to reach them is an error
    #[arg(long, default_value_t = 1_000_000_000)]
    node_limit: u64,
}

/// The figures of one verified proof.
#[derive(Clone, Copy)]
struct Proven {
    line: usize,
    proving: Duration,
    bytes: usize,
    verifying: Duration,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let (groups, checker) = (groups(options)?, Checker::new(options.veripb.clone())?);
    let mut all = Vec::new();
    writeln!(out, "{HEADER}")?;
    for (name, cases) in &groups {
        let prove = |case: &Case| {
            prove(case, &checker, options).with_context(|| format!("{name}:{}: {case}", case.line))
        };
        let proven = cases.iter().map(prove).collect::<Result<Vec<_>>>()?;
        write_row(name, &proven, out)?;
        all.extend(proven);
    }
    if groups.len() > 1 {
        write_row("all", &all, out)?;
    }
    Ok(())
}

/// The cases of each row, with its name.
fn groups(options: &Options) -> Result<Vec<(String, Vec<Case>)>> {
    let (mut groups, direction) = (Vec::new(), Direction::of_flag(options.minimize));
    for path in &options.files {
        let cases = cases::read(path, None, direction)?;
        ensure!(!cases.is_empty(), "{} has no cases", path.display());
        let gap = options
            .sample
            .map_or(1, |sample| cases.len().div_ceil(sample.get()));
        let name = path.file_stem().unwrap_or_default().display().to_string();
        groups.push((name, cases.into_iter().step_by(gap).collect()));
    }
    for &kind in &options.fresh {
        let tables = (kind == Kind::Weights)
            .then(|| TABLES.map(|name| cases::suite(&format!("weights/{name}")).swap_remove(0)));
        let scored = |case: Case| {
            let scoring = tables
                .as_ref()
                .map_or(&case, |all| &all[case.line % all.len()]);
            let objective = Rc::new(Objective::new(&scoring.objective.numbers(), direction)?);
            Ok(Case { objective, ..case })
        };
        let cases = kind
            .cases(options.seed)
            .take(options.count.get())
            .map(scored);
        let name = kind.to_possible_value().context("a kind without a name")?;
        groups.push((
            format!("fresh {}", name.get_name()),
            cases.collect::<Result<_>>()?,
        ));
    }
    Ok(groups)
}

fn prove(case: &Case, checker: &Checker, options: &Options) -> Result<Proven> {
    let (mut model, mut proof, start) = (String::new(), String::new(), Instant::now());
    let objective: &dyn Provable = match &*case.objective {
        Objective::Weights(weights) => &**weights,
        Objective::Values(table, Direction::Maximize) => &Values::new(table)?,
        Objective::Values(table, Direction::Minimize) => &Values::new(table)?.minimizing(),
    };
    let limit = |spent| options.node_limit - spent;
    let mut search = Search::with_profile(Full);
    let best = search.prove(&case.puzzle, objective, &mut model, &mut proof, limit)?;
    let proving = start.elapsed();

    let answer = best.map_or(Answer::None, |best| {
        Answer::Scored(best.score, *best.grid.digits())
    });
    let sample = Sample {
        answer,
        nanos: 0,
        nodes: None,
    };
    Referee::new(Job::Best, std::slice::from_ref(case)).check("the prover", &[sample])?;
    let least = best.map(|best| match case.objective.direction() {
        Direction::Maximize => -i64::from(best.score),
        Direction::Minimize => best.score.into(),
    });
    let verifying = checker.verify(&model, &proof, least)?;
    if options.forge {
        checker.reject_forgeries(&model, &proof, least)?;
    }
    Ok(Proven {
        line: case.line,
        proving,
        bytes: proof.len(),
        verifying,
    })
}

fn write_row(name: &str, proven: &[Proven], out: &mut impl Write) -> Result<()> {
    let times = |time: fn(&Proven) -> Duration| {
        let at = |percent| percentile(proven.iter().map(time), percent).as_secs_f64();
        [50, 100]
            .map(|percent| figure(1e3 * at(percent)))
            .join(" | ")
    };
    let [(median, _), (largest, line)] = [50, 100].map(|percent| {
        let (bytes, line) = percentile(proven.iter().map(|it| (it.bytes, it.line)), percent);
        (figure(bytes as f64 / 1e3), line)
    });
    let (count, proving, verifying) = (
        proven.len(),
        times(|it| it.proving),
        times(|it| it.verifying),
    );
    writeln!(
        out,
        "| {name} | {count} | {proving} | {median} | {largest} ({line}) | {verifying} |"
    )?;
    Ok(out.flush()?)
}
