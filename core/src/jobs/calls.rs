//! The common jobs in one call each: on the default profile and the best back end, with no limit.

use crate::config::DefaultProfile;
use crate::model::{Grid, Puzzle, Scored};
use crate::search::{Goal, Meter, Objective, Profile, Search, Stopped, Unlimited};

/// The best completion, or `None` if there is no completion.
#[must_use]
pub fn best(puzzle: &Puzzle, objective: &dyn Objective) -> Option<Scored> {
    let mut meter = Meter::new(Unlimited);
    Search::new().optimum(puzzle, objective, &mut meter).ok()?
}

/// Any completion, or `None` if there is none.
#[must_use]
pub fn solve(puzzle: &Puzzle) -> Option<Grid> {
    Search::new().solve(puzzle, Unlimited).ok()?
}

/// The number of completions, but no more than `up_to`.
#[must_use]
pub fn count(puzzle: &Puzzle, up_to: u64) -> u64 {
    let (Ok(count) | Err(Stopped(count))) = Search::new().count(puzzle, up_to, Unlimited);
    count
}

/// Every completion.
pub fn solutions(puzzle: &Puzzle) -> impl Iterator<Item = Grid> + use<> {
    // Started only once it is in its place, so that no second search is on the stack.
    let (mut search, mut puzzle) = (Search::new(), Some(*puzzle));
    core::iter::from_fn(move || {
        if let Some(puzzle) = puzzle.take() {
            search.begin(&puzzle, DefaultProfile::UNSCORED, Goal::List);
        }
        search.next_grid(&mut Meter::new(Unlimited)).ok()?
    })
}
