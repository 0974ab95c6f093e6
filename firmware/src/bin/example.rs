//! Proves best scores on a microcontroller, in slices short enough to keep a watchdog fed.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware::board::{Cost, Watchdog, entry};
use firmware::suites::{CONTEST, RANDOM, SPARSE, Suite, TRAPS};
use semihosting::{println, process};
use target_sudoku_core::{Outcome, Puzzle, Search, Weights};

/// Nodes in a slice: the smallest budget.
const BUDGET: u64 = 1;

static mut SEARCH: Search = Search::new();

fn best<'w>(
    search: &mut Search<'w>,
    puzzle: &Puzzle,
    weights: &'w Weights,
    watchdog: &mut Watchdog,
) -> Outcome {
    search.start(puzzle, weights);
    loop {
        watchdog.feed();
        match search.run(BUDGET) {
            Outcome::Paused { .. } => {}
            finished => return finished,
        }
    }
}

#[entry]
fn main() -> ! {
    let search = &raw mut SEARCH;
    // SAFETY: `main` runs once, and nothing else names `SEARCH`.
    let search = unsafe { &mut *search };
    let mut watchdog = Watchdog::start();

    let mut run = |suite: &Suite, stride| {
        let mut all = Cost::default();
        for case in suite.cases(stride) {
            let (outcome, cost) =
                watchdog.measure(|watchdog| best(search, &case.puzzle, suite.weights, watchdog));
            case.verify(suite.weights, outcome);
            all = all.and(cost);
        }
        println!("{}: {} right, mean {}", suite.name, all.jobs, all.mean());
        all
    };
    let (contest, sparse) = (run(&CONTEST, 1), run(&SPARSE, 5));
    let all = contest.and(sparse).and(run(&TRAPS, 4)).and(run(&RANDOM, 4));

    // What a table costs that is not `const`.
    let table = black_box(RANDOM.weights.table());
    let ((), cost) = watchdog.measure(|_| _ = black_box(Weights::new(table)));
    println!("weights at run time: {}, stack {}", cost.mean(), cost.stack);
    println!("search: {} bytes, stack {}", size_of::<Search>(), all.stack);
    println!(
        "ram={} contest_mean={} sparse_mean={} longest_slice={}",
        size_of::<Search>() + all.stack,
        contest.mean(),
        sparse.mean(),
        all.longest_slice,
    );
    process::exit(0)
}
