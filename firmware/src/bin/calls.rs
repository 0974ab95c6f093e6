//! Makes every call, on a board or on the host. Prints `stack CALL BYTES` for the most stack that
//! each took, and `generated KIND PUZZLE` for puzzles that must be the same everywhere.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use firmware::profile::{Chosen, Search};
use firmware::stack::peak_stack;
use firmware::suites::{CONTEST, RANDOM, SCATTERED, SPARSE, TRAPS, dice};
#[cfg(target_os = "none")]
use semihosting::{println, process};
#[cfg(not(target_os = "none"))]
use std::process;
use target_sudoku_core::{self as engine, Kind, Puzzle, Request, Unlimited, Values, Weights};

/// Enough for a search to reach each of its stages.
const NODES: u64 = 3000;

static mut SEARCH: Search = Search::with_profile(Chosen);

/// Prints the most stack that `call` takes on any of the puzzles, under either table.
fn report<T>(name: &str, mut call: impl FnMut(&Puzzle, &'static Weights) -> T) {
    let samples = [
        (&CONTEST, 101),
        (&SPARSE, 999),
        (&SCATTERED, 53),
        (&TRAPS, 19),
        (&RANDOM, 13),
    ];
    let mut most = 0;
    for (suite, stride) in samples {
        for case in suite.cases(stride) {
            let mut job = || _ = black_box(&call(black_box(&case.puzzle), suite.weights));
            most = most.max(peak_stack(&mut job));
        }
    }
    println!("stack {name} {most}");
}

fn limit(spent: u64) -> u64 {
    NODES.saturating_sub(spent)
}

fn methods(search: &mut Search) {
    let answer = search.solve(&Puzzle::EMPTY, Unlimited).ok().flatten();
    let answer = answer.expect("the empty grid has completions");
    let mut grids = [None; 3];
    report("start", |puzzle, weights| search.start(puzzle, weights));
    report("run", |puzzle, weights| {
        search.start(puzzle, weights);
        search.run(NODES)
    });
    report("best", |puzzle, weights| {
        search.best(puzzle, weights, limit)
    });
    report("solve", |puzzle, _| search.solve(puzzle, limit));
    report("count", |puzzle, _| search.count(puzzle, u64::MAX, limit));
    report("solutions", |puzzle, _| {
        search.solutions(puzzle, limit).last()
    });
    report("start_solutions", |puzzle, _| {
        search.start_solutions(puzzle)
    });
    report("next_solution", |puzzle, _| {
        search.start_solutions(puzzle);
        search.next_solution(NODES)
    });
    report("optima", |puzzle, weights| {
        search.optima(puzzle, weights, limit).last()
    });
    report("top", |puzzle, weights| {
        search.top(puzzle, weights, &mut grids, limit)
    });
    report("check", |_, weights| {
        search.check(&Puzzle::EMPTY, weights, answer.digits(), limit)
    });
    report("explain", |puzzle, _| search.explain(puzzle, limit));
    #[cfg(not(feature = "small"))]
    report("repair", |puzzle, _| search.repair(puzzle, limit));
}

/// They hold a search of the target's default profile.
fn functions() {
    // They have no limit, and sparse grids under irregular weights take a board minutes.
    report("best()", |puzzle, _| engine::best(puzzle, &Weights::TARGET));
    report("solve()", |puzzle, _| engine::solve(puzzle));
    report("count()", |puzzle, _| engine::count(puzzle, 300));
    report("solutions()", |puzzle, _| engine::solutions(puzzle).next());
}

fn generate(search: &mut Search) {
    let requests = [
        (Kind::Solvable, Some(20)),
        (Kind::Unique, Some(30)),
        (Kind::Minimal, None),
        (Kind::UniqueOptimum, Some(22)),
        (Kind::Unsolvable, Some(20)),
    ];
    let mut most = 0;
    for (kind, clues) in requests {
        let request = Request {
            kind,
            clues,
            attempts: 1000,
        };
        for seed in 1..=3 {
            let mut puzzle = Puzzle::EMPTY;
            most = most.max(peak_stack(&mut || {
                let made = search.generate(&request, &Weights::TARGET, dice(seed), Unlimited);
                puzzle = made.expect("a puzzle");
            }));
            println!("generated {kind:?} {puzzle}");
        }
    }
    println!("stack generate {most}");
}

#[cfg_attr(target_os = "none", firmware::board::entry)]
fn main() -> ! {
    let search = &raw mut SEARCH;
    // SAFETY: `main` runs once, and nothing else names `SEARCH`.
    let search = unsafe { &mut *search };
    methods(search);
    generate(search);
    if cfg!(not(feature = "small")) {
        functions();
    }
    let table = black_box(RANDOM.weights.table());
    let stack = peak_stack(&mut || _ = black_box(&Weights::new(table)));
    println!("stack Weights::new {stack}");
    if cfg!(not(feature = "small")) {
        let stack = peak_stack(&mut || _ = black_box(&Values::new(black_box(&[1; 729]))));
        println!("stack Values::new {stack}");
    }
    process::exit(0)
}
