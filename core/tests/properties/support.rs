//! The searches of the profile under test.

use target_sudoku_core::{Backend, Tuning, Weights};

use super::Profile;
use crate::cases::{self, Case};
pub use crate::problem::{Problem, nodes};

pub type Search<'w> = target_sudoku_core::Search<'w, Profile>;

/// A search on each back end that this machine and the profile have.
pub fn searches<'w>() -> Vec<Search<'w>> {
    let on = |backend| {
        let mut search = Search::default();
        search.set_backend(backend).ok().map(|()| search)
    };
    let searches: Vec<_> = Backend::ALL.into_iter().filter_map(on).collect();
    assert!(!searches.is_empty());
    searches
}

/// The same with so little patience that small puzzles go through every stage.
pub fn impatient_searches<'w>() -> Vec<Search<'w>> {
    let mut searches = searches();
    for search in &mut searches {
        search.set_tuning(Tuning {
            passes_per_node: 3,
            free_guesses: 2,
            probation: 3,
            plain_patience: 3,
            shallow_patience: 2,
            layer_work: 20,
            listing_patience: 1,
            lagrange_patience: 8,
            dive_patience: 20,
            coarse_patience: 3,
            slow_cooling: 3,
            matching_gap: 2,
            learning_patience: 4,
            ..Tuning::DEFAULT
        });
    }
    searches
}

/// The problems that the profile finishes quickly.
pub fn problems() -> impl Iterator<Item = (&'static Case, &'static Weights)> {
    let is_quick =
        |index: usize, case: &Case| case.completions.len() < 1_000 || index.is_multiple_of(23);
    let all = cases::problems().enumerate();
    all.filter(move |&(index, (case, _))| super::HAS_PRICES || is_quick(index, case))
        .map(|(_, problem)| problem)
}
