//! A job that is stopped says so, keeps within its limit, and what it had by then is true.

use std::fmt::Debug;

use fastrand::Rng;
use target_sudoku_core::{GenerateError, Outcome, Request, Stopped, Weights};

use super::support::{Problem, Search, nodes, problems};
use crate::cases::SMALL;

type AnyLimit<'a> = &'a mut dyn FnMut(u64) -> u64;

/// Runs a job whole, in small grants and cut short. Returns what it had when cut, unless it takes
/// no nodes at all.
fn cut_short<'w, T: PartialEq + Debug, Partial>(
    rng: &mut Rng,
    mut job: impl FnMut(&mut Search<'w>, AnyLimit) -> Result<T, Partial>,
) -> Option<Partial> {
    let mut search = Search::default();
    let whole = job(&mut search, &mut |_| u64::MAX)
        .ok()
        .expect("stopped without a limit");
    let needed = search.nodes();

    let (mut seen, mut granted) = (0, 0);
    let mut in_small_grants = |spent| {
        assert!(
            (seen..=granted).contains(&spent),
            "{spent} spent, {granted} granted"
        );
        (seen, granted) = (spent, spent + rng.u64(1..20));
        granted - spent
    };
    assert_eq!(job(&mut search, &mut in_small_grants).ok(), Some(whole));
    assert_eq!(search.nodes(), needed);

    let allowed = rng.u64(..=needed.checked_sub(1)?);
    let partial = job(&mut search, &mut nodes(allowed)).expect_err("finished without its nodes");
    assert!(search.nodes() <= allowed);
    Some(partial)
}

#[test]
fn best_top_optima_and_check_report_a_true_outcome() {
    let rng = &mut Rng::with_seed(30);
    for (case, weights) in problems().step_by(7) {
        let puzzle = &case.puzzle;
        let best = cut_short(rng, |search, limit| {
            match search.best(puzzle, weights, limit) {
                paused @ Outcome::Paused { .. } => Err(Stopped(paused)),
                finished => Ok(finished),
            }
        });
        let top = cut_short(rng, |search, limit| {
            let mut top = [None; 5];
            search
                .top(puzzle, weights, &mut top, limit)
                .map(|found| top[..found].to_vec())
        });
        let optima = cut_short(rng, |search, limit| {
            search
                .optima(puzzle, weights, limit)
                .collect::<Result<Vec<_>, _>>()
        });
        let check = case.completions.first().and_then(|answer| {
            cut_short(rng, |search, limit| {
                search.check(puzzle, weights, answer, limit)
            })
        });
        for Stopped(outcome) in [best, top, optima, check].into_iter().flatten() {
            Problem(*puzzle, weights).assert_true(outcome, case.optimum(weights));
        }
    }
}

#[test]
fn a_stopped_count_is_no_more_than_the_whole() {
    let rng = &mut Rng::with_seed(31);
    for case in &*SMALL {
        let stopped = cut_short(rng, |search, limit| {
            search.count(&case.puzzle, u64::MAX, limit)
        });
        let counted = stopped.map_or(0, |Stopped(counted)| counted);
        assert!(counted <= case.completions.len() as u64, "{}", case.puzzle);
    }
}

#[test]
fn a_stopped_listing_ends_with_one_error() {
    let rng = &mut Rng::with_seed(32);
    for case in &*SMALL {
        cut_short(rng, |search, limit| {
            let mut solutions = search.solutions(&case.puzzle, limit);
            let listed = solutions.by_ref().collect::<Result<Vec<_>, _>>();
            assert!(solutions.next().is_none(), "{}", case.puzzle);
            listed
        });
    }
}

#[test]
fn a_stopped_solve_or_explain_claims_nothing() {
    let rng = &mut Rng::with_seed(33);
    for case in &*SMALL {
        cut_short(rng, |search, limit| search.solve(&case.puzzle, limit));
        cut_short(rng, |search, limit| search.explain(&case.puzzle, limit));
    }
}

#[test]
fn one_limit_covers_all_the_searches_of_generate() {
    let (rng, weights) = (&mut Rng::with_seed(34), Weights::TARGET);
    for kind in super::generate::KINDS {
        let request = Request {
            clues: Some(23),
            kind,
            attempts: 1_000,
        };
        let error = cut_short(rng, |search, limit| {
            let mut random = Rng::with_seed(35);
            search.generate(&request, &weights, || random.u32(..), limit)
        });
        assert_eq!(error, Some(GenerateError::Stopped(Stopped(()))));
    }
}
