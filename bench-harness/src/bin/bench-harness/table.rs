//! The side-by-side table.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench_harness::cases::{self, Case};
use bench_harness::job::{Job, Sample};
use bench_harness::objective::Direction;
use bench_harness::product::Product;
use bench_harness::solvers::{Solver, TIME_LIMIT};

use crate::chart::Chart;
use crate::measure::{Entrant, figure, percentile, side_by_side};

/// Enough to list the completions of most contest grids, and under a minute on a hopeless one.
pub const NODE_LIMIT: u64 = 20_000_000;

const HEADER: &str = "\
| Puzzles | Job | Solver | Mean µs | Median | p99 | Slowest (line) | Mean nodes | Most nodes | Ratio | Worst ratio (line) |
|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|";

#[derive(clap::Args)]
pub struct Options {
    /// Suites, the output of `fresh` and `climb`, or puzzles in any form that target-sudoku reads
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
    /// cp-sat, highs, toulbar2, sudoku, dlx, a classic search, a back end, or NAME=COMMAND; may be repeated
    #[arg(long = "peer", value_name = "PEER")]
    peers: Vec<String>,
    /// The peers take only the first N cases of each file
    #[arg(long, value_name = "N")]
    first: Option<NonZero<usize>>,
    /// Also time this build of target-sudoku, as a whole process; the ratios then refer to it
    #[arg(long, value_name = "PATH")]
    command: Option<PathBuf>,
    /// Our back end
    #[arg(long, default_value = "auto")]
    backend: String,
    /// 81 weights [default: the .weights file beside a puzzle file, else the target weights]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Look for the lowest score
    #[arg(long)]
    minimize: bool,
    /// Each solver repeats a file until it has had this long; 0 for a single pass
    #[arg(long, default_value = "2", value_parser = crate::seconds)]
    seconds: Duration,
    /// Nodes for each puzzle, for the engine, dlx and the classic searches [default: 20000000, and
    /// none for the command]
    #[arg(long)]
    node_limit: Option<u64>,
    /// Time for each puzzle, for cp-sat, highs and toulbar2 [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = crate::seconds)]
    time_limit: Option<Duration>,
    /// Also draw time against clue count, over all the files
    #[arg(long, value_name = "SVG")]
    chart: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    ensure!(
        options.chart.is_none() || options.jobs.len() == 1,
        "a chart shows one job"
    );
    let direction = Direction::of_flag(options.minimize);
    let read = |path: &PathBuf| cases::read(path, options.weights.as_deref(), direction);
    let files = options.files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut entrants = entrants(options)?;
    let names: Vec<_> = entrants
        .iter()
        .map(|entrant| entrant.solver.name())
        .collect();
    let mut chart = Chart::new(&names);
    let node_limit = options.node_limit.unwrap_or(NODE_LIMIT);

    writeln!(out, "{HEADER}")?;
    for (path, cases) in options.files.iter().zip(&files) {
        let file = path.file_stem().unwrap_or_default().display();
        for &job in &options.jobs {
            eprintln!("{file}, {job}:");
            let results = side_by_side(&mut entrants, job, cases, options.seconds, node_limit)
                .context(path.display().to_string())?;
            for (index, (Entrant { solver, .. }, samples)) in
                entrants.iter().zip(&results).enumerate()
            {
                let mut row = cells(&solver.title(), cases, samples);
                let mut ratios = match index {
                    0 => Default::default(),
                    _ => ratio_cells(cases, samples, &results[0]),
                };
                // The time of a whole process says nothing of any one case.
                if options.command.is_some() {
                    ratios[1].clear();
                    if index == 0 {
                        row[2..].fill(String::new());
                    }
                }
                writeln!(
                    out,
                    "| {file} | {job} | {} | {} |",
                    row.join(" | "),
                    ratios.join(" | ")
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

/// The one that the ratios refer to comes first.
fn entrants(options: &Options) -> Result<Vec<Entrant>> {
    let open = |spec| Solver::open(spec, options.time_limit.unwrap_or(TIME_LIMIT));
    let command = options.command.clone().map(|path| {
        let limit = options
            .node_limit
            .map(|nodes| format!("--node-limit={nodes}"));
        let options = limit
            .into_iter()
            .chain([format!("--backend={}", options.backend)])
            .collect();
        Solver::Product(Product { path, options })
    });
    let ours = command.into_iter().chain([open(&options.backend)?]);
    let mut entrants: Vec<_> = ours
        .map(|solver| Entrant {
            solver,
            most_cases: usize::MAX,
        })
        .collect();
    for peer in &options.peers {
        entrants.push(Entrant {
            solver: open(peer)?,
            most_cases: options.first.map_or(usize::MAX, NonZero::get),
        });
    }
    Ok(entrants)
}

fn cells(title: &str, cases: &[Case], samples: &[Sample]) -> [String; 7] {
    let mut name = title.to_owned();
    if samples.len() < cases.len() {
        name += &format!(" (first {})", samples.len());
    }
    let (at_least, name) = match Sample::stopped(samples) {
        0 => ("", name),
        count => (">", format!("{name} ({count} stopped)")),
    };
    let count = samples.len() as f64;
    let micros = |nanos: f64| format!("{at_least}{}", figure(nanos / 1e3));
    let times = samples.iter().map(|sample| sample.nanos);
    let mean = micros(Sample::total(samples).as_nanos() as f64 / count);
    let [median, p99] = [50, 99].map(|percent| micros(percentile(times.clone(), percent) as f64));
    let (slowest, line) = percentile(times.zip(cases.iter().map(|case| case.line)), 100);
    let slowest = format!("{} ({line})", micros(slowest as f64));
    let nodes = samples.iter().filter_map(|sample| sample.nodes);
    let [mean_nodes, most_nodes] = nodes
        .clone()
        .max()
        .map_or_default(|most| [figure(nodes.sum::<u64>() as f64 / count), most.to_string()]);
    [name, mean, median, p99, slowest, mean_nodes, most_nodes]
}

/// The peer's time over ours on its cases: of the means, and on the puzzle where that is least.
fn ratio_cells(cases: &[Case], peer: &[Sample], ours: &[Sample]) -> [String; 2] {
    let ours = &ours[..peer.len()];
    let ratio = |peer: &[Sample], ours: &[Sample]| {
        let ours = Sample::total(ours).max(Duration::from_nanos(1));
        Sample::total(peer).div_duration_f64(ours)
    };
    let cell = |peer: &[Sample], ours: &[Sample]| {
        let relation = match (Sample::stopped(peer), Sample::stopped(ours)) {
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
    [
        cell(peer, ours),
        format!("{} ({})", cell(their_worst, our_worst), case.line),
    ]
}

#[test]
fn rows_hold_the_statistics_and_mark_what_was_stopped() {
    use bench_harness::job::Answer;

    let cells = |name, cases, samples: &[Sample]| cells(name, cases, samples).join(" | ");
    let ratio_cells =
        |cases, peer: &[Sample], ours: &[Sample]| ratio_cells(cases, peer, ours).join(" | ");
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
    assert!(cells("b", cases, &peer[..1]).starts_with("b (first 1) | 9.00 |"));
    assert_eq!(ratio_cells(cases, &peer[..1], &ours), "9.00x | 9.00x (1)");
    peer[2].answer = Answer::Stopped;
    assert!(cells("b", cases, &peer).starts_with("b (1 stopped) | >12.0 |"));
    assert_eq!(ratio_cells(cases, &peer, &ours), ">4.00x | 0.50x (2)");
    assert_eq!(ratio_cells(cases, &ours, &peer), "<0.25x | <0.08x (3)");
    assert!(ratio_cells(cases, &peer, &peer).starts_with("unknown"));
}
