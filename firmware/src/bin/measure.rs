//! Runs the suites on an emulated board, in the shortest slices, and prints what they cost.

#![no_std]
#![no_main]

use firmware::board::{Cost, Watchdog, entry};
use firmware::profile::{Chosen, Search, TARGET};
use firmware::suites::{CONTEST, Case, RANDOM, SCATTERED, SPARSE, Suite, TRAPS};
use semihosting::{println, process};
use target_sudoku_core::Outcome;

/// Nodes in a slice.
const BUDGET: u64 = 1;

static mut SEARCH: Search = Search::with_profile(Chosen);

fn best(search: &mut Search, suite: &Suite, case: &Case, watchdog: &mut Watchdog) -> Cost {
    let objective = if suite.name == RANDOM.name {
        suite.weights
    } else {
        TARGET
    };
    let (outcome, cost) = watchdog.measure(|watchdog| {
        search.start(&case.puzzle, objective);
        loop {
            watchdog.feed();
            match search.run(BUDGET) {
                Outcome::Paused { .. } => {}
                finished => return finished,
            }
        }
    });
    case.verify(suite.weights, outcome);
    cost
}

fn solve(search: &mut Search, case: &Case, watchdog: &mut Watchdog) -> Cost {
    let (solution, cost) = watchdog.measure(|watchdog| {
        search.solve(&case.puzzle, |_| {
            watchdog.feed();
            BUDGET
        })
    });
    case.verify_solution(solution.expect("no limit"));
    cost
}

#[entry]
fn main() -> ! {
    let search = &raw mut SEARCH;
    // SAFETY: `main` runs once, and nothing else names `SEARCH`.
    let search = unsafe { &mut *search };
    let mut watchdog = Watchdog::start();

    let mut run = |suite: &Suite, stride| {
        let costs = suite
            .cases(stride)
            .map(|case| match cfg!(feature = "solve") {
                true => solve(search, &case, &mut watchdog),
                false => best(search, suite, &case, &mut watchdog),
            });
        let all = costs.fold(Cost::default(), Cost::and);
        println!("{}: {} right, mean {}", suite.name, all.jobs, all.mean());
        all
    };
    let (contest, sparse) = (run(&CONTEST, 1), run(&SPARSE, 5));
    let mut all = contest.and(sparse);
    all = all.and(run(&TRAPS, 4)).and(run(&SCATTERED, 13));
    // Without the Lagrangian bound, sparse grids under such a table are out of reach.
    if cfg!(not(any(feature = "small", feature = "trimmed"))) {
        all = all.and(run(&RANDOM, 4));
    }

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
