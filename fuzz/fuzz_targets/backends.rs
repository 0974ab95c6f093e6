//! Every back end of this machine does the same nodes and gives the same grids and counts.

#![no_main]

use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Backend, Search};
use target_sudoku_fuzz::Problem;

/// Nodes to compare: enough to reach the last bound, as the portable back end is slow here.
const BUDGET: u64 = 1_500;

/// Completions to compare: enough to make the search backtrack.
const LISTED: usize = 20;

fuzz_target!(|problem: Problem| {
    let run = |backend| {
        let mut search = Search::new();
        search.set_backend(backend).unwrap();
        let limit = |spent| BUDGET - spent;
        let best = (
            search.best(&problem.puzzle, &problem.weights, limit),
            search.nodes(),
        );
        let count = (
            search.count(&problem.puzzle, u64::MAX, limit),
            search.nodes(),
        );
        let grids = search.solutions(&problem.puzzle, limit).take(LISTED);
        let grids: Vec<_> = grids.map(Result::ok).collect();
        (best, count, grids, search.nodes())
    };
    let portable = run(Backend::Portable);
    let [least, most] = problem.claim(portable.0.0);
    assert!(least <= most);
    for backend in Backend::ALL {
        if backend != Backend::Portable && backend.is_available() {
            assert_eq!(run(backend), portable, "{backend:?}");
        }
    }
});
