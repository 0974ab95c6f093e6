//! The hill-climber's worst finds stay within their node budgets. They also stall the search, so
//! they reach the code that easier puzzles never run.

use std::array::from_fn;
use std::path::Path;

use bench_harness::cases::{self, Case};
use bench_harness::job::{Answer, Job, Sample};
use bench_harness::objective::Direction;
use bench_harness::referee::Referee;
use bench_harness::solvers::Engine;
use fastrand::Rng;
use target_sudoku_core::{Backend, Outcome, Puzzle, Search, Unlimited, Weights};

fn read(file: &str) -> Vec<Case> {
    let climbed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/climbed");
    cases::read(&climbed.join(file), None, Direction::Maximize).unwrap()
}

fn weights(case: &Case) -> &Weights {
    case.objective.weights().unwrap()
}

/// Any change to the search reshuffles these runs, so a budget is about twice the present worst.
fn assert_within(file: &str, job: Job, budget: u64) {
    let cases = read(file);
    let mut engine = Engine::new(Backend::best()).unwrap();
    let samples = cases.iter().map(|case| {
        let (answer, _) = engine.answer(job, case, budget);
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
    assert_within("target.txt", Job::Best, 80_000);
}

#[test]
fn huge_weights_beside_small_ones() {
    assert_within("weights.txt", Job::Best, 170_000);
}

#[test]
fn many_ties_among_huge_weights() {
    assert_within("ties.txt", Job::Best, 15_000);
}

#[test]
fn a_bound_far_above_the_optimum() {
    assert_within("gaps.txt", Job::Best, 700_000);
}

#[test]
fn puzzles_without_a_completion() {
    for job in [Job::Solve, Job::Count(2), Job::Best] {
        assert_within("unsolvable.txt", job, 25_000);
    }
}

#[test]
fn slices_and_back_ends_do_the_same_work() {
    let mut random = Rng::with_seed(1);
    for case in [read("target.txt"), read("ties.txt")].concat() {
        let mut search = Search::new();
        let whole = search.best(&case.puzzle, weights(&case), Unlimited);
        let (Outcome::Optimal(optimum), nodes) = (whole, search.nodes()) else {
            panic!("no optimum: {case}");
        };
        for backend in Backend::ALL.into_iter().filter(|b| b.is_available()) {
            search.set_backend(backend).unwrap();
            search.start(&case.puzzle, weights(&case));
            let mut granted = 0;
            while let Outcome::Paused { bound, .. } = search.run(granted - search.nodes()) {
                assert!(bound >= optimum.score, "{case}");
                assert_eq!(search.nodes(), granted, "{case}");
                granted += random.u64(1..40);
            }
            assert_eq!((search.run(0), search.nodes()), (whole, nodes), "{case}");
        }
    }
}

/// A mirrored problem has the same scores and another search, so a branch that is wrongly cut
/// shows as a missing score.
#[test]
fn a_mirrored_problem_has_the_same_top_scores() {
    fn mirror<T: Copy>(cells: &[T; 81]) -> [T; 81] {
        from_fn(|cell| cells[cell % 9 * 9 + cell / 9])
    }
    let scores = |puzzle: &Puzzle, weights: &Weights| {
        let mut top = [None; 30];
        Search::new()
            .top(puzzle, weights, &mut top, Unlimited)
            .unwrap();
        top.map(|scored| scored.unwrap().score)
    };
    for case in read("weights.txt") {
        let puzzle = Puzzle::from_clues(&mirror(&case.puzzle.clues())).unwrap();
        let mirrored = scores(&puzzle, &Weights::new(&mirror(weights(&case).table())));
        assert_eq!(scores(&case.puzzle, weights(&case)), mirrored, "{case}");
    }
}
