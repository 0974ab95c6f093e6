//! Counting and listing: all completions, the best few, and the optima.

use std::collections::HashSet;

use fastrand::Rng;
use target_sudoku_core::{Puzzle, Unlimited, Weights, count, solutions, solve};

use super::support::{Problem, Search, impatient_searches, problems, searches};
use crate::cases;
use crate::naive;

#[test]
fn every_back_end_lists_each_completion_once_in_the_same_order() {
    for mut searches in [searches(), impatient_searches()] {
        for case in cases::all() {
            let list = |search: &mut Search| -> Vec<_> {
                search
                    .solutions(&case.puzzle, Unlimited)
                    .map(Result::unwrap)
                    .collect()
            };
            let mut lists: Vec<_> = searches.iter_mut().map(list).collect();
            lists.dedup();
            assert_eq!(lists.len(), 1, "{}", case.puzzle);
            lists[0].sort_unstable();
            let listed = lists[0].iter().map(|grid| grid.digits());
            assert!(listed.eq(&case.completions), "{}", case.puzzle);
        }
    }
}

#[test]
fn count_is_exact_up_to_its_limit() {
    for case in cases::all() {
        let all = case.completions.len() as u64;
        assert_eq!(count(&case.puzzle, u64::MAX), all, "{}", case.puzzle);
        for up_to in [0, 1, 2, all.saturating_sub(1), all, all + 1, u64::MAX] {
            assert_eq!(
                Search::default().count(&case.puzzle, up_to, Unlimited),
                Ok(all.min(up_to)),
                "{}",
                case.puzzle
            );
        }
    }
}

/// These have too many completions for the naive enumerator, and some too many for one tally.
#[test]
fn every_back_end_counts_what_is_listed_by_the_same_nodes() {
    const UP_TO: u64 = 100_000;
    let rng = &mut Rng::with_seed(21);
    let mut searches = searches();
    for clues in (20..26).cycle().take(24) {
        let puzzle = cases::puzzle(&cases::clues_of(&cases::grid(rng), clues, rng));
        let listed = solutions(&puzzle).take(UP_TO as usize).count() as u64;
        let mut nodes = HashSet::new();
        for search in &mut searches {
            let counted = search.count(&puzzle, UP_TO, Unlimited);
            assert_eq!(counted, Ok(listed), "{puzzle}");
            nodes.insert(search.nodes());
        }
        assert_eq!(nodes.len(), 1, "{puzzle}");
    }
}

#[test]
fn solve_finds_a_completion_if_there_is_one() {
    for case in cases::all() {
        let is_right = match solve(&case.puzzle) {
            Some(grid) => case.completions.contains(grid.digits()),
            None => case.completions.is_empty(),
        };
        assert!(is_right, "{}", case.puzzle);
    }
}

#[test]
fn top_gives_the_best_distinct_grids_in_order() {
    let mut rng = Rng::with_seed(20);
    let mut searches = [searches().remove(0), impatient_searches().remove(0)];
    // Not cleared between calls: what a buffer held must not matter.
    let mut buffer = [None; 200];
    for (case, weights) in problems() {
        let problem = Problem(case.puzzle, weights);
        let search = rng.choice(&mut searches).unwrap();
        let wanted = rng.choice([0, 1, 2, 3, 10, 40, 200]).unwrap();
        let found = search.top(&case.puzzle, weights, &mut buffer[..wanted], Unlimited);
        let top: Vec<_> = buffer[..found.ok().unwrap()]
            .iter()
            .map(|s| s.unwrap())
            .collect();

        let scores: Vec<_> = top.iter().map(|scored| problem.validated(scored)).collect();
        let ranking = case.ranking(weights);
        assert_eq!(scores, ranking[..wanted.min(ranking.len())], "{problem}");
        let distinct: HashSet<_> = top.iter().map(|scored| scored.grid).collect();
        assert_eq!(distinct.len(), top.len(), "{problem}");
    }
}

#[test]
fn optima_are_exactly_the_grids_with_the_best_score() {
    let mut search = Search::default();
    for (case, weights) in problems() {
        let (problem, optimum) = (Problem(case.puzzle, weights), case.optimum(weights));
        let mut optima = Vec::new();
        for scored in search.optima(&case.puzzle, weights, Unlimited) {
            let scored = scored.ok().unwrap();
            problem.validated(&scored);
            optima.push(*scored.grid.digits());
        }
        optima.sort_unstable();
        let is_optimal = |digits: &&_| Some(naive::score(digits, weights.table())) == optimum;
        assert!(
            optima.iter().eq(case.completions.iter().filter(is_optimal)),
            "{problem}"
        );
    }
}

#[test]
fn top_and_optima_prune_where_listing_would_never_end() {
    let weights = Weights::TARGET;
    let problem = Problem(Puzzle::EMPTY, &weights);
    let limit = || super::support::nodes(1_000_000);
    let mut search = Search::default();
    let mut top = [None; 100];
    assert_eq!(
        search.top(&Puzzle::EMPTY, &weights, &mut top, limit()).ok(),
        Some(100)
    );
    let optima = search.optima(&Puzzle::EMPTY, &weights, limit()).take(100);
    let scores = optima
        .map(Result::ok)
        .chain(top)
        .map(|s| problem.validated(&s.unwrap()));
    assert_eq!(scores.collect::<Vec<_>>(), [2906; 200]);
}

#[test]
fn listing_in_slices_goes_on_where_it_stopped_and_only_if_started() {
    let (mut rng, mut search) = (Rng::with_seed(22), Search::default());
    for case in &*cases::SMALL {
        let whole: Vec<_> = search
            .solutions(&case.puzzle, Unlimited)
            .flatten()
            .collect();
        assert!(!search.is_listing() && search.next_solution(u64::MAX).is_err());
        search.start_solutions(&case.puzzle);
        assert!(search.is_listing() && !search.is_started());
        let steps = std::iter::repeat_with(|| search.next_solution(rng.u64(..4)));
        let sliced: Vec<_> = steps.flatten().map_while(|grid| grid).collect();
        assert_eq!(sliced, whole, "{}", case.puzzle);
        assert_eq!(search.next_solution(9), Ok(None));
    }
}
