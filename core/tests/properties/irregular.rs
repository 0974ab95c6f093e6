//! Irregular weights on open grids, which take the Lagrangian bound.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::Weights;

use super::support::{Problem, Search};
use crate::{cases, naive};

#[test]
fn the_suites_of_other_weights() {
    super::suites::assert_suites("weights");
}

/// Weights that rise with a grid's digits within each unit make that grid optimal, by the
/// rearrangement inequality. No true bound can then be lower than its score.
#[test]
fn a_planted_optimum_is_found_and_never_bounded_out() {
    let rng = &mut Rng::with_seed(44);
    for (clues, span) in (0..=22).flat_map(|clues| [1, 4, 10_000].map(|span| (clues, span))) {
        let grid = cases::grid(rng);
        let mut rising: [[i16; 9]; 27] = from_fn(|_| from_fn(|_| rng.i16(-span..=span)));
        rising.iter_mut().for_each(|unit| unit.sort_unstable());
        let table = from_fn(|cell| {
            let digit = usize::from(grid[cell] - 1);
            naive::units(cell)
                .iter()
                .map(|&unit| rising[unit][digit])
                .sum()
        });
        let weights = Weights::new(&table);
        let problem = Problem(cases::puzzle(&cases::clues_of(&grid, clues, rng)), &weights);
        let mut search = Search::default();
        search.start(&problem.0, &weights);
        let run = |budget| (search.run(budget), search.nodes());
        let _ = problem.run_sliced(Some(naive::score(&grid, &table)), || 1, run);
    }
}
