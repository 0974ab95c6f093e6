//! Limits on the work that a job may do.

use core::fmt;

/// Decides how long a job goes on. Closures from `u64` to `u64` are limits.
///
/// ```
/// use target_sudoku_core::{Puzzle, Search, Stopped};
///
/// let at_most_500 = |spent: u64| 500 - spent;
/// let counted = Search::new().count(&Puzzle::EMPTY, u64::MAX, at_most_500);
/// assert!(matches!(counted, Err(Stopped(so_far)) if so_far > 0));
/// ```
pub trait Limit {
    /// Given the nodes that the job has spent, how many more it may spend before it asks again.
    /// 0 stops it.
    fn grant(&mut self, spent: u64) -> u64;

    /// Tells it how many completions [`count`](crate::Search::count) has come to.
    fn counted(&mut self, _completions: u64) {}
}

impl<F: FnMut(u64) -> u64> Limit for F {
    fn grant(&mut self, spent: u64) -> u64 {
        self(spent)
    }
}

/// Lets a job run to its end.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Unlimited;

impl Limit for Unlimited {
    fn grant(&mut self, _spent: u64) -> u64 {
        u64::MAX
    }
}

/// How every job says that its [`Limit`] stopped it, with what it had by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stopped<T = ()>(pub T);

impl<T> fmt::Display for Stopped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search was stopped at its limit")
    }
}

impl<T: fmt::Debug> core::error::Error for Stopped<T> {}

/// A limit and what it has granted so far.
pub struct Meter<L> {
    pub limit: L,
    /// The node count at which to ask again.
    pub until: u64,
}

impl<L: Limit> Meter<L> {
    pub fn new(mut limit: L) -> Self {
        let until = limit.grant(0);
        Self { limit, until }
    }

    /// Asks for more once the grant is used up, and tells whether there is any.
    pub fn renew(&mut self, spent: u64) -> bool {
        // A first grant of nothing was already a refusal.
        if self.until != 0 {
            self.until = spent.saturating_add(self.limit.grant(spent));
        }
        self.until > spent
    }
}
