//! Counts the instructions of two classic searches and of the engine, on the same few grids.

#![no_std]
#![no_main]

use firmware::board::{Cost, Watchdog, entry};
use firmware::suites::CONTEST;
use semihosting::{println, process};
use target_sudoku_core::{Classic, Outcome, Puzzle, Search, Strategy};

/// Five grids. Clue counts repeat every five lines of the suite, and this meets each once.
const STRIDE: usize = 61;

/// Nodes in a slice: pausing costs next to nothing, and the clock cannot wrap.
const BUDGET: u64 = 1000;

fn finish(watchdog: &mut Watchdog, mut run: impl FnMut(u64) -> Outcome) -> Outcome {
    loop {
        match run(BUDGET) {
            Outcome::Paused { .. } => watchdog.feed(),
            finished => return finished,
        }
    }
}

fn report(name: &str, best: impl Fn(&Puzzle, &mut Watchdog) -> Outcome) {
    let mut watchdog = Watchdog::start();
    let mut all = Cost::default();
    for case in CONTEST.cases(STRIDE) {
        let (outcome, cost) = watchdog.measure(|watchdog| best(&case.puzzle, watchdog));
        case.verify(CONTEST.weights, outcome);
        all = all.and(cost);
    }
    println!("{name}: {} right, mean {}", all.jobs, all.mean());
}

#[entry]
fn main() -> ! {
    for strategy in [Strategy::Rows, Strategy::Mrv] {
        report(strategy.name(), |puzzle, watchdog| {
            let mut classic = Classic::new(strategy, puzzle, CONTEST.weights);
            finish(watchdog, |budget| classic.run(budget))
        });
    }
    report("engine", |puzzle, watchdog| {
        let mut search = Search::new();
        search.start(puzzle, CONTEST.weights);
        finish(watchdog, |budget| search.run(budget))
    });
    process::exit(0)
}
