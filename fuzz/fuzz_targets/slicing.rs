//! A run in slices ends as one run does, and no pause of any search contradicts any other.

#![no_main]

use fastrand::Rng;
use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Classic, Full, Outcome, Profile, Search, Strategy};
use target_sudoku_fuzz::{Check, Problem, Rig, nodes, report};

/// Nodes for each search: enough for most, while no input stalls the fuzzer.
const BUDGET: u64 = 2_000;

fuzz_target!(init: report::at_exit(), |problem: Problem| problem.check(Slicing));

struct Slicing;

impl Check for Slicing {
    fn check<P: Profile + Default>(self, rig: &Rig<P>) {
        let (problem, puzzle) = (rig.problem, &rig.problem.puzzle);
        let (rng, mut search) = (&mut Rng::with_seed(problem.seed), rig.search());

        let listed = rig.watch_solutions(&mut search, 5, BUDGET).0;
        let whole = search.solutions(puzzle, nodes(BUDGET)).take(5);
        assert!(whole.flatten().map(|grid| *grid.digits()).eq(listed));

        // Node by node, and then in slices of any length, on a search that has been used.
        let ending = (rig.watch_best(&mut search, BUDGET), search.nodes());
        search.start(puzzle, rig.objective);
        let mut outcomes = slices(ending, rng, |budget| (search.run(budget), search.nodes()));

        let usual = problem.prepared::<Full>();
        outcomes.push(Search::with_profile(Full).best(puzzle, &*usual, nodes(BUDGET)));

        if let Some(weights) = problem.objective.weights() {
            let strategy = rng.choice(Strategy::ALL).unwrap();
            let classic = || {
                let mut search = Classic::new(strategy, puzzle, weights);
                move |budget| (search.run(budget), search.nodes())
            };
            outcomes.extend(slices(classic()(BUDGET), rng, classic()));
        }

        let claims = outcomes.into_iter().map(|outcome| problem.claim(outcome));
        let (found, bounds): (Vec<_>, Vec<_>) = claims.map(|[least, most]| (least, most)).unzip();
        assert!(found.iter().max() <= bounds.iter().min());
    }
}

/// Runs a search in random slices to the `ending` that it must have. Returns each slice's outcome.
fn slices(
    ending: (Outcome, u64),
    rng: &mut Rng,
    mut run: impl FnMut(u64) -> (Outcome, u64),
) -> Vec<Outcome> {
    let (longest, mut spent, mut outcomes) = (1 << rng.u8(..13), 0, Vec::new());
    loop {
        // Slices lengthen as the run goes on, or checking pauses would take all the time.
        let slice = rng.u64(..=longest + spent / 64).min(BUDGET - spent);
        let (outcome, nodes) = run(slice);
        assert!(nodes <= spent + slice);
        spent = nodes;
        outcomes.push(outcome);
        if spent == BUDGET || !matches!(outcome, Outcome::Paused { .. }) {
            assert_eq!((outcome, nodes), ending);
            return outcomes;
        }
    }
}
