//! The search for the best score.

use std::any::TypeId;

use fastrand::Rng;
use target_sudoku_core::{Backend, Full, Kind, Outcome, Puzzle, Request, Unlimited, Weights, best};

use super::support::{Problem, Search, impatient_searches, problems, searches};
use crate::cases::{self, SMALL};

#[test]
fn cases_have_no_one_and_many_completions() {
    for sizes in [0..1, 1..2, 2..100, 100..1_000] {
        let cases = SMALL
            .iter()
            .filter(|case| sizes.contains(&case.completions.len()));
        assert!(cases.count() >= 30, "too few with {sizes:?} completions");
    }
}

#[test]
fn every_back_end_finds_the_optimum_by_the_same_nodes() {
    for mut searches in [searches(), impatient_searches()] {
        for (case, weights) in problems() {
            let problem = Problem(case.puzzle, weights);
            assert_eq!(
                problem.optimum_on(&mut searches),
                case.optimum(weights),
                "{problem}"
            );
        }
    }
}

#[test]
fn slicing_changes_nothing_and_every_pause_is_true() {
    let mut rng = Rng::with_seed(10);
    let mut searches = searches();
    searches.extend(impatient_searches());
    for (case, weights) in problems() {
        let (problem, optimum) = (Problem(case.puzzle, weights), case.optimum(weights));
        let search = rng.choice(&mut searches).unwrap();
        let whole = (
            search.best(&case.puzzle, weights, Unlimited),
            search.nodes(),
        );
        for slices in [1..=1, 0..=40] {
            search.start(&case.puzzle, weights);
            let run = |budget| (search.run(budget), search.nodes());
            let sliced = problem.run_sliced(optimum, || rng.u64(slices.clone()), run);
            assert_eq!(sliced, whole, "{problem}");
        }
    }
}

#[test]
fn an_abandoned_search_leaves_no_trace() {
    let mut rng = Rng::with_seed(11);
    let mut reused = Search::default();
    for (case, weights) in problems().step_by(5) {
        let other = rng.choice(&*cases::LARGE).unwrap();
        reused.start(&other.puzzle, rng.choice(&*cases::WEIGHTS).unwrap());
        let _ = reused.run(rng.u64(..1_000));
        let mut fresh = Search::default();
        let [reused, fresh] = [&mut reused, &mut fresh].map(|search| {
            (
                search.best(&case.puzzle, weights, Unlimited),
                search.nodes(),
            )
        });
        assert_eq!(reused, fresh, "{}", Problem(case.puzzle, weights));
    }
}

#[test]
fn the_one_call_form_agrees() {
    for (case, weights) in cases::small_problems() {
        let outcome = best(&case.puzzle, weights).map_or(Outcome::Infeasible, Outcome::Optimal);
        Problem(case.puzzle, weights).assert_true(outcome, case.optimum(weights));
    }
}

#[test]
fn exactly_the_available_back_ends_can_be_set() {
    let is_full = TypeId::of::<super::Profile>() == TypeId::of::<Full>();
    assert!(Backend::Portable.is_available() && Backend::best().is_available());
    for backend in Backend::ALL {
        assert_eq!(
            Search::default().set_backend(backend).is_ok(),
            backend == Backend::Portable || is_full && backend.is_available()
        );
    }
}

#[test]
fn run_answers_no_puzzle_but_the_one_started() {
    const NOTHING: Outcome = Outcome::Paused {
        best: None,
        bound: i32::MAX,
    };
    const OTHER: &Puzzle = &Puzzle::EMPTY;
    const WEIGHTS: &Weights = &Weights::TARGET;
    const REQUEST: Request = Request {
        clues: Some(30),
        kind: Kind::UniqueOptimum,
        attempts: 9,
    };
    let interruptions: [fn(&mut Search<'static>); 9] = [
        |search| _ = search.set_backend(Backend::Portable),
        |search| _ = search.solve(OTHER, Unlimited),
        |search| _ = search.count(OTHER, 2, Unlimited),
        |search| _ = search.solutions(OTHER, Unlimited).next(),
        |search| _ = search.optima(OTHER, WEIGHTS, Unlimited).next(),
        |search| _ = search.top(OTHER, WEIGHTS, &mut [None], Unlimited),
        |search| _ = search.explain(OTHER, Unlimited),
        |search| _ = search.generate(&REQUEST, WEIGHTS, || 7, Unlimited),
        |search| {
            let answer = cases::grid(&mut Rng::with_seed(12));
            _ = search.check(OTHER, WEIGHTS, &answer, Unlimited);
        },
    ];
    let mut search = Search::default();
    assert_eq!(search.run(u64::MAX), NOTHING);
    for interrupt in interruptions {
        search.start(&cases::LARGE[0].puzzle, WEIGHTS);
        assert!(matches!(search.run(1), Outcome::Paused { .. }) && search.is_started());
        interrupt(&mut search);
        assert!(!search.is_started());
        assert_eq!(search.run(u64::MAX), NOTHING);
    }
}
