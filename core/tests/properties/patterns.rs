//! Weights that repeat, under which many grids tie.

use target_sudoku_core::Outcome;

use super::marks::read;
use super::support::{Problem, Search, nodes};

const PATTERNS: &str = include_str!("../../../tests/data/suites/structured/patterns.txt");

#[test]
fn weights_that_repeat_soon_have_a_good_grid_and_mostly_a_proof() {
    let mut unproven = 0;
    for (puzzle, optimum, weights) in read(PATTERNS) {
        let (problem, mut search) = (Problem(puzzle, &weights), Search::default());
        let early = search.best(&puzzle, &weights, nodes(5_000));
        let (Outcome::Optimal(best)
        | Outcome::Paused {
            best: Some(best), ..
        }) = early
        else {
            panic!("no grid: {problem}");
        };
        let average: i32 = weights.table().iter().map(|&w| 5 * i32::from(w)).sum();
        let [got, possible] = [problem.validated(&best), optimum.unwrap()].map(|s| s - average);
        assert!(10 * got >= 9 * possible, "{got} of {possible}: {problem}");
        let late = search.run(45_000);
        problem.assert_true(late, optimum);
        unproven += usize::from(matches!(late, Outcome::Paused { .. }));
    }
    assert!(unproven <= 10, "{unproven} are not proven");
}
