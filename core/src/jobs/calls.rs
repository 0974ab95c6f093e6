//! The common jobs in one call each, on the best back end and with no limit.

use crate::model::grid::{Grid, Scored};
use crate::model::puzzle::Puzzle;
use crate::objective::weights::Weights;
use crate::search::best::{Outcome, Search};
use crate::search::cursor::Keep;
use crate::search::limit::{Meter, Stopped, Unlimited};

/// The best completion, or `None` if there is no completion.
pub fn best(puzzle: &Puzzle, weights: &Weights) -> Option<Scored> {
    match Search::new().best(puzzle, weights, Unlimited) {
        Outcome::Optimal(best) => Some(best),
        _ => None,
    }
}

/// Any completion, or `None` if there is none.
pub fn solve(puzzle: &Puzzle) -> Option<Grid> {
    Search::new().solve(puzzle, Unlimited).unwrap_or(None)
}

/// The number of completions, but no more than `up_to`.
pub fn count(puzzle: &Puzzle, up_to: u64) -> u64 {
    let (Ok(count) | Err(Stopped(count))) = Search::new().count(puzzle, up_to, Unlimited);
    count
}

/// Every completion.
pub fn solutions(puzzle: &Puzzle) -> impl Iterator<Item = Grid> + use<> {
    let mut search = Search::new();
    search.start_listing(puzzle, Keep::All);
    core::iter::from_fn(move || {
        search
            .next_solution(&mut Meter::new(Unlimited))
            .unwrap_or(None)
    })
}
