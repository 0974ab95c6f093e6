//! The hill-climber's worst finds stay within their node budgets.

use std::path::Path;

use bench_harness::cases;
use bench_harness::job::{Answer, Job, Referee, Sample};
use bench_harness::solvers::engine;
use target_sudoku_core::Search;

/// Any change to the search reshuffles these runs, so a budget is about twice the present worst.
fn assert_within(file: &str, job: Job, budget: u64) {
    let climbed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/climbed");
    let cases = cases::read(&climbed.join(file), None, false).unwrap();
    let mut search = Search::new();
    let samples = cases.iter().map(|case| {
        let answer = engine(&mut search, job, case, budget);
        assert!(case.proven.is_some(), "no proven score: {case}");
        assert!(answer != Answer::Stopped, "over {budget} nodes: {case}");
        Sample {
            answer,
            nanos: 0,
            nodes: None,
        }
    });
    let samples: Vec<_> = samples.collect();
    Referee::new(job, &cases).check(file, &samples).unwrap();
}

#[test]
fn the_target_weights() {
    assert_within("target.txt", Job::Best, 400_000);
}

#[test]
fn huge_weights_beside_small_ones() {
    assert_within("weights.txt", Job::Best, 100_000);
}

#[test]
fn many_ties_among_huge_weights() {
    assert_within("ties.txt", Job::Best, 2_000_000);
}

#[test]
fn puzzles_without_a_completion() {
    for job in [Job::Solve, Job::Count(2), Job::Best] {
        assert_within("unsolvable.txt", job, 25_000);
    }
}
