//! Every back end of this machine does the same nodes and gives the same grids and counts.

#![no_main]

use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Backend, Full};
use target_sudoku_fuzz::{Problem, Rig, nodes, report};

/// Nodes to compare: enough to reach the last stage, as the portable back end is slow here.
const BUDGET: u64 = 1_000;

/// Completions to compare: enough to make the search backtrack.
const LISTED: usize = 20;

fuzz_target!(init: report::at_exit(), |problem: Problem| compare(&problem));

/// Only the full profile has a choice of back ends.
fn compare(problem: &Problem) {
    let objective = &*problem.prepared::<Full>();
    let rig = Rig {
        problem,
        objective,
        repair: None,
    };
    let run = |backend| {
        let mut search = rig.search();
        search.set_backend(backend).unwrap();
        let best = (rig.watch_best(&mut search, BUDGET), search.nodes());
        let count = search.count(&problem.puzzle, u64::MAX, nodes(BUDGET));
        let count = (count, search.nodes());
        let grids = rig.watch_solutions(&mut search, LISTED, BUDGET);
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
}
