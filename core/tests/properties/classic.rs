//! The textbook searches.

use fastrand::Rng;
use target_sudoku_core::{Classic, Outcome, Puzzle, Strategy, Weights};

use crate::cases;
use crate::naive::{ANY, Digits};
use crate::problem::Problem;

fn step(search: &mut Classic, budget: u64) -> (Outcome, u64) {
    (search.run(budget), search.nodes())
}

#[test]
fn every_strategy_is_right_at_every_pause_however_it_is_sliced() {
    /// A fixed order of cells can take very long on pencil marks; those runs end paused.
    const BUDGET: u64 = 20_000;
    let mut rng = Rng::with_seed(50);
    for strategy in Strategy::ALL {
        let mut finished = 0;
        for (case, weights) in cases::small_problems() {
            let (problem, optimum) = (Problem(case.puzzle, weights), case.optimum(weights));
            let mut search = Classic::new(strategy, &case.puzzle, weights);
            let whole = step(&mut search.clone(), BUDGET);
            problem.assert_true(whole.0, optimum);
            if whole.1 < BUDGET {
                let slice = || rng.u64(..=1 + whole.1 / 20);
                let sliced = problem.run_sliced(optimum, slice, |n| step(&mut search, n));
                assert_eq!(sliced, whole, "{problem}");
                finished += 1;
            }
        }
        assert!(finished > 600, "{strategy:?} finished only {finished}");
    }
}

#[test]
fn naive_meets_the_first_grid_in_reading_order_and_reverse_the_last_backwards() {
    let flat = Weights::new(&[1; 81]);
    let backwards = |digits: &&Digits| digits.iter().rev().copied().collect::<Vec<_>>();
    let clued = cases::SMALL
        .iter()
        .filter(|case| case.puzzle.to_string().len() == 81);
    for case in clued.filter(|case| case.completions.len() > 1).take(20) {
        let first_met = |strategy| match Classic::new(strategy, &case.puzzle, &flat).run(u64::MAX) {
            Outcome::Optimal(best) => Some(*best.grid.digits()),
            _ => None,
        };
        let grids = || case.completions.iter();
        assert_eq!(first_met(Strategy::Naive).as_ref(), grids().min());
        assert_eq!(
            first_met(Strategy::Reverse).as_ref(),
            grids().max_by_key(backwards)
        );
    }
}

/// The counts are the recursive calls that contest programs make with the same orders.
#[test]
fn node_counts_match_the_contest_programs() {
    let sample = include_str!("../../../examples/sample1.in").replace(char::is_whitespace, "");
    let (puzzle, weights) = (sample.parse().unwrap(), Weights::TARGET);
    for (strategy, nodes) in [
        (Strategy::Naive, 74315),
        (Strategy::Rows, 988),
        (Strategy::Mrv, 125),
    ] {
        let (outcome, spent) = step(&mut Classic::new(strategy, &puzzle, &weights), u64::MAX);
        assert_eq!(
            (Problem(puzzle, &weights).proven(outcome), spent),
            (Some(2829), nodes)
        );
    }
}

#[test]
fn a_clash_or_an_empty_cell_ends_the_search_at_once() {
    let (mut clash, mut empty_cell) = ([ANY; 81], [ANY; 81]);
    (clash[40], clash[41], empty_cell[40]) = (1, 1, 0);
    let weights = Weights::TARGET;
    for puzzle in [clash, empty_cell].map(|masks| Puzzle::from_candidates(&masks).unwrap()) {
        for strategy in Strategy::ALL {
            let mut search = Classic::new(strategy, &puzzle, &weights);
            assert_eq!(step(&mut search, 1_000), (Outcome::Infeasible, 0));
        }
    }
}

#[test]
fn a_search_can_be_a_constant() {
    let mut search = const { Classic::new(Strategy::Mrv, &Puzzle::EMPTY, &Weights::TARGET) };
    assert!(matches!(
        search.run(99),
        Outcome::Paused { best: Some(_), .. }
    ));
}
