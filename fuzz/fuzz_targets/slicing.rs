//! A run in slices ends as one run does, and no pause of the engine or of a classic search
//! contradicts any other.

#![no_main]

use fastrand::Rng;
use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Classic, Outcome, Search, Strategy};
use target_sudoku_fuzz::{BUDGET, Problem};

/// A classic search seldom finishes, and its first pauses test as much as later ones.
const CLASSIC_BUDGET: u64 = 2_000;

fuzz_target!(|problem: Problem| {
    let (puzzle, weights) = (&problem.puzzle, &problem.weights);
    let rng = &mut Rng::with_seed(problem.seed);
    let mut outcomes = Vec::new();

    let engine = || {
        let mut search = Search::new();
        search.start(puzzle, weights);
        move |budget| (search.run(budget), search.nodes())
    };
    outcomes.extend(compare(BUDGET, rng, engine));

    let strategy = rng.choice(Strategy::ALL).unwrap();
    let classic = || {
        let mut search = Classic::new(strategy, puzzle, weights);
        move |budget| (search.run(budget), search.nodes())
    };
    outcomes.extend(compare(CLASSIC_BUDGET, rng, classic));

    let claims = outcomes.into_iter().map(|outcome| problem.claim(outcome));
    let (found, bounds): (Vec<_>, Vec<_>) = claims.map(|[least, most]| (least, most)).unzip();
    assert!(found.iter().max() <= bounds.iter().min());
});

/// Runs one search whole and another in slices, and returns the outcome of every slice.
fn compare<Run>(budget: u64, rng: &mut Rng, start: impl Fn() -> Run) -> Vec<Outcome>
where
    Run: FnMut(u64) -> (Outcome, u64),
{
    let whole = start()(budget);
    let (mut run, mut spent, mut outcomes) = (start(), 0, Vec::new());
    let longest = 1 << rng.u8(..8);
    loop {
        // Slices lengthen as the run goes on, or checking pauses would take all the time.
        let slice = rng.u64(..=longest + spent / 64).min(budget - spent);
        let (outcome, nodes) = run(slice);
        assert!(nodes <= spent + slice);
        spent = nodes;
        outcomes.push(outcome);
        if spent == budget || !matches!(outcome, Outcome::Paused { .. }) {
            assert_eq!((outcome, nodes), whole);
            return outcomes;
        }
    }
}
