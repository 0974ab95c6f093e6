//! The side-by-side table.

use std::io::Write;
use std::iter::once;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_harness::cases::{self, Case};
use bench_harness::job::{Answer, Job, Sample};
use bench_harness::solvers::Solver;

use crate::chart::Chart;
use crate::measure::{percentile, side_by_side};

/// Enough to list the completions of most contest grids, and under a minute on a hopeless one.
pub const NODE_LIMIT: u64 = 20_000_000;

const HEADER: &str = "\
| Puzzles | Job | Solver | Mean µs | Median | p99 | Slowest (line) | Mean nodes | Most nodes | Ratio | Worst ratio (line) |
|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|";

#[derive(clap::Args)]
pub struct Options {
    /// Files with lines of `PUZZLE [HIGHEST LOWEST] [weights=W,W,...] [minimize] [# comment]`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// best, solve, count or count-N; several with commas
    #[arg(
        long = "job",
        value_name = "JOB",
        value_delimiter = ',',
        default_value = "best"
    )]
    jobs: Vec<Job>,
    /// cp-sat, highs, sudoku, dlx, a classic search, a back end, or NAME=COMMAND; may be repeated
    #[arg(long = "peer", value_name = "PEER")]
    peers: Vec<String>,
    /// The back end that the ratios refer to
    #[arg(long, default_value = "auto")]
    backend: String,
    /// 81 weights [default: the .weights file beside a puzzle file, else the target weights]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Look for the lowest score
    #[arg(long)]
    minimize: bool,
    /// Each solver repeats a file until it has had this long; 0 for a single pass
    #[arg(long, default_value_t = 2.0)]
    seconds: f64,
    /// Nodes for each puzzle, for the engine, dlx and the classic searches
    #[arg(long, default_value_t = NODE_LIMIT)]
    node_limit: u64,
    /// Also draw time against clue count, over all the files
    #[arg(long, value_name = "SVG")]
    chart: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    ensure!(
        options.chart.is_none() || options.jobs.len() == 1,
        "a chart shows one job"
    );
    let allowance = Duration::try_from_secs_f64(options.seconds).context("--seconds")?;
    let read = |path: &PathBuf| cases::read(path, options.weights.as_deref(), options.minimize);
    let files = options.files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let specs = once(&options.backend).chain(&options.peers);
    let mut solvers = specs
        .map(|spec| Solver::open(spec))
        .collect::<Result<Vec<_>>>()?;
    let names: Vec<_> = solvers.iter().map(Solver::name).collect();
    let mut chart = Chart::new(&names);

    writeln!(out, "{HEADER}")?;
    for (path, cases) in options.files.iter().zip(&files) {
        let file = path.file_stem().unwrap_or_default().display();
        for &job in &options.jobs {
            let results = side_by_side(&mut solvers, job, cases, allowance, options.node_limit)
                .context(path.display().to_string())?;
            for (index, (name, samples)) in names.iter().zip(&results).enumerate() {
                let ratios = match index {
                    0 => " | ".to_owned(),
                    _ => ratio_cells(cases, samples, &results[0]),
                };
                writeln!(
                    out,
                    "| {file} | {job} | {} | {ratios} |",
                    cells(name, cases, samples)
                )?;
            }
            out.flush()?;
            chart.add(cases, &results);
        }
    }
    match &options.chart {
        Some(path) => chart
            .draw(path, options.jobs[0])
            .context(path.display().to_string()),
        None => Ok(()),
    }
}

fn cells(name: &str, cases: &[Case], samples: &[Sample]) -> String {
    let (at_least, name) = match stopped(samples) {
        0 => ("", name.to_owned()),
        count => (">", format!("{name} ({count} stopped)")),
    };
    let count = samples.len() as f64;
    let micros = |nanos: f64| format!("{at_least}{}", figure(nanos / 1e3));
    let times = samples.iter().map(|sample| sample.nanos);
    let mean = micros(Sample::total(samples).as_nanos() as f64 / count);
    let [median, p99] = [50, 99].map(|percent| micros(percentile(times.clone(), percent) as f64));
    let (slowest, line) = percentile(times.zip(cases.iter().map(|case| case.line)), 100);
    let slowest = micros(slowest as f64);
    let nodes = samples.iter().filter_map(|sample| sample.nodes);
    let nodes = nodes.clone().max().map_or(" | ".to_owned(), |most| {
        format!("{} | {most}", figure(nodes.sum::<u64>() as f64 / count))
    });
    format!("{name} | {mean} | {median} | {p99} | {slowest} ({line}) | {nodes}")
}

/// The peer's time over ours: of the means, and on the puzzle where that is least.
fn ratio_cells(cases: &[Case], peer: &[Sample], ours: &[Sample]) -> String {
    let ratio = |peer: &[Sample], ours: &[Sample]| {
        let ours = Sample::total(ours).max(Duration::from_nanos(1));
        Sample::total(peer).div_duration_f64(ours)
    };
    let cell = |peer: &[Sample], ours: &[Sample]| {
        let relation = match (stopped(peer), stopped(ours)) {
            (0, 0) => "",
            (_, 0) => ">",
            (0, _) => "<",
            _ => return "unknown".to_owned(),
        };
        format!("{relation}{}x", figure(ratio(peer, ours)))
    };
    let ((their_worst, our_worst), case) = (peer.chunks(1).zip(ours.chunks(1)).zip(cases))
        .min_by(|(a, _), (b, _)| ratio(a.0, a.1).total_cmp(&ratio(b.0, b.1)))
        .expect("a file has a puzzle");
    format!(
        "{} | {} ({})",
        cell(peer, ours),
        cell(their_worst, our_worst),
        case.line
    )
}

fn stopped(samples: &[Sample]) -> usize {
    samples
        .iter()
        .filter(|sample| sample.answer == Answer::Stopped)
        .count()
}

fn figure(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

#[test]
fn rows_hold_the_statistics_and_mark_what_was_stopped() {
    let cases = &cases::suite("contest")[..3];
    let samples = |times: [u64; 3]| {
        times.map(|nanos| Sample {
            answer: Answer::None,
            nanos,
            nodes: Some(nanos / 100),
        })
    };
    let (ours, mut peer) = (samples([1000, 6000, 2000]), samples([9000, 3000, 24_000]));
    assert_eq!(
        cells("a", cases, &ours),
        "a | 3.00 | 2.00 | 6.00 | 6.00 (2) | 30.0 | 60"
    );
    assert_eq!(ratio_cells(cases, &peer, &ours), "4.00x | 0.50x (2)");
    peer[2].answer = Answer::Stopped;
    assert!(cells("b", cases, &peer).starts_with("b (1 stopped) | >12.0 |"));
    assert_eq!(ratio_cells(cases, &peer, &ours), ">4.00x | 0.50x (2)");
    assert_eq!(ratio_cells(cases, &ours, &peer), "<0.25x | <0.08x (3)");
    assert!(ratio_cells(cases, &peer, &peer).starts_with("unknown"));
}
