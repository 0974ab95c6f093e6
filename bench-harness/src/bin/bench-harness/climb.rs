//! A hill-climber that looks for the engine's worst cases.
//!
//! It climbs on nodes, which are the same on every machine and back end, so a seed gives the same
//! finds anywhere.

use std::array::from_fn;
use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use bench_harness::cases::{self, Case};
use bench_harness::fresh;
use bench_harness::job::{Answer, Job};
use bench_harness::solvers::engine;
use fastrand::Rng;
use target_sudoku_core::{Puzzle, Search, Weights};

/// Puzzles with more clues than this are easy for every job.
const MOST_STARTING_CLUES: usize = 26;
/// A step may lose one part in this many of the climb's record. Node counts are rugged, and a
/// climb that never goes down stays on its first spike.
const SLACK: u64 = 4;

/// Ways to draw a weight. Tables that mix huge and tiny values strain the bound's precision.
const PALETTES: [fn(&mut Rng) -> i16; 7] = [
    |random| random.i16(0..=1),
    |random| random.i16(-10..=10),
    |random| random.i16(..),
    |random| random.i16(-1..=1) << random.u8(0..15),
    |random| {
        if random.u8(0..8) == 0 {
            random.i16(..)
        } else {
            random.i16(-3..=3)
        }
    },
    |random| {
        if random.u8(0..8) == 0 {
            random.i16(1..=10)
        } else {
            0
        }
    },
    |random| random.i16(-1..=1) * 32_000 + random.i16(0..=3),
];

#[derive(clap::Args)]
pub struct Options {
    /// best, solve, count or count-N
    #[arg(long, default_value = "best")]
    job: Job,
    /// Change the weights as well as the clues
    #[arg(long)]
    vary_weights: bool,
    /// Look for the lowest score
    #[arg(long)]
    minimize: bool,
    /// Start from the clues and weights of this file's puzzles [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The same seed gives the same climbs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of climbs, each from a new start
    #[arg(long, default_value_t = 10, conflicts_with = "seconds")]
    climbs: u64,
    /// Start new climbs for this long instead
    #[arg(long)]
    seconds: Option<u64>,
    /// A climb ends after this many steps without a new record
    #[arg(long, default_value_t = 1000)]
    patience: u32,
    /// Nodes for each puzzle; a climb that reaches them ends
    #[arg(long, default_value_t = 1_000_000)]
    node_limit: u64,
    /// How many finds to print, at most one from each climb
    #[arg(long, default_value_t = 10)]
    keep: usize,
}

#[derive(Clone)]
struct Find {
    case: Case,
    nodes: u64,
    stopped: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    ensure!(
        options.job == Job::Best || !options.vary_weights,
        "only the job best has weights"
    );
    let starts = match &options.from {
        Some(path) => cases::read(path, None, options.minimize)?,
        None => Vec::new(),
    };
    let (began, mut seeds) = (Instant::now(), Rng::with_seed(options.seed));
    let mut finds = Vec::new();
    while options
        .seconds
        .map_or((finds.len() as u64) < options.climbs, |seconds| {
            began.elapsed() < Duration::from_secs(seconds)
        })
    {
        let mut random = seeds.fork();
        let start = random.choice(&starts).cloned();
        let start = start.unwrap_or_else(|| random_start(options, &mut random));
        finds.push(climb(start, options, &mut random));
    }
    finds.sort_by_key(|find| Reverse(find.nodes));
    writeln!(
        out,
        "# the worst for {} of {} climbs from seed {}",
        options.job,
        finds.len(),
        options.seed
    )?;
    for Find {
        case,
        nodes,
        stopped,
    } in finds.iter().take(options.keep)
    {
        let over = if *stopped { "stopped at " } else { "" };
        writeln!(out, "{case} # {over}{nodes} nodes")?;
    }
    Ok(())
}

fn climb(start: Case, options: &Options, random: &mut Rng) -> Find {
    let mut here = attempt(start, options);
    let (mut record, mut idle) = (here.clone(), 0);
    while idle < options.patience && !record.stopped {
        let next = attempt(step(&here.case, options, random), options);
        idle += 1;
        if next.nodes > record.nodes {
            (record, idle) = (next.clone(), 0);
        }
        if next.nodes >= record.nodes - record.nodes / SLACK {
            here = next;
        }
    }
    record
}

fn attempt(case: Case, options: &Options) -> Find {
    let mut search = Search::new();
    let stopped = engine(&mut search, options.job, &case, options.node_limit) == Answer::Stopped;
    Find {
        nodes: search.nodes(),
        stopped,
        case,
    }
}

fn random_start(options: &Options, random: &mut Rng) -> Case {
    let clues = random.usize(..=MOST_STARTING_CLUES);
    let puzzle = match random.bool() {
        true => fresh::solvable(clues, random),
        false => fresh::scattered(clues, random),
    };
    let palette = PALETTES[random.usize(..PALETTES.len())];
    let table = match options.vary_weights {
        true => from_fn(|_| palette(random)),
        false => *Weights::TARGET.table(),
    };
    Case::new(puzzle, weights(&table, options.minimize))
}

/// One to three small changes.
fn step(case: &Case, options: &Options, random: &mut Rng) -> Case {
    let (mut clues, mut table) = (case.puzzle.clues(), *case.weights.table());
    for _ in 0..random.u8(1..=3) {
        match options.vary_weights && random.bool() {
            true => change_weight(&mut table, random),
            false => change_clue(&mut clues, random),
        }
    }
    let weights = match table == *case.weights.table() {
        true => Rc::clone(&case.weights),
        false => weights(&table, case.weights.is_minimizing()),
    };
    Case::new(
        Puzzle::from_clues(&clues).expect("clues are digits"),
        weights,
    )
}

fn change_clue(clues: &mut [u8; 81], random: &mut Rng) {
    let given: Vec<_> = (0..81).filter(|&cell| clues[cell] != 0).collect();
    match (random.u8(0..4), random.choice(given)) {
        (0, Some(cell)) => clues[cell] = 0,
        (1, Some(cell)) => {
            clues[cell] = 0;
            fresh::add_clue(clues, random);
        }
        // Exchanging two digits keeps the logic, and changes the scores and the order of search.
        (2, Some(cell)) => {
            let (one, other) = (clues[cell], random.u8(1..=9));
            for clue in clues.iter_mut().filter(|clue| [one, other].contains(clue)) {
                *clue = one + other - *clue;
            }
        }
        _ => fresh::add_clue(clues, random),
    }
}

fn change_weight(table: &mut [i16; 81], random: &mut Rng) {
    let (cell, other) = (random.usize(..81), random.usize(..81));
    match random.u8(0..4) {
        0 => table.swap(cell, other),
        1 => table[cell] = table[other],
        2 => table[cell] = table[cell].saturating_add(random.i16(-2..=2)),
        _ => table[cell] = PALETTES[random.usize(..PALETTES.len())](random),
    }
}

fn weights(table: &[i16; 81], minimize: bool) -> Rc<Weights> {
    let weights = Weights::new(table);
    Rc::new(if minimize {
        weights.minimizing()
    } else {
        weights
    })
}
