//! All the memory of a search, and the steps that the jobs are made of.

use core::fmt;

use super::cursor::Cursor;
use super::dispatch::Dispatch;
use super::limit::{Limit, Meter, Stopped};
use super::profile::{Engine, Objective, Profile};
use super::window::{Goal, Window};
use crate::config::DefaultProfile;
use crate::model::Puzzle;
use crate::simd::backend::{Backend, Unavailable};

/// All the memory of a search. It allocates nothing, and can be used again and again.
///
/// [`start`](Self::start) and [`run`](Self::run) look for the best score in slices. Each other job
/// is one call, which abandons what the search was doing.
///
/// ```
/// use target_sudoku_core::{Compact, Outcome, Puzzle, Search, Weights};
///
/// let mut search = Search::with_profile(Compact); // Or `Search::new()`.
/// search.start(&Puzzle::EMPTY, &Weights::TARGET);
/// while let Outcome::Paused { bound, .. } = search.run(10) {
///     assert!(bound >= 2906); // Feed the watchdog here.
/// }
/// assert!(matches!(search.run(0), Outcome::Optimal(best) if best.score == 2906));
/// ```
#[repr(C)]
pub struct Search<'w, P: Profile = DefaultProfile> {
    /// Set while a job can be resumed.
    pub(crate) started: Option<&'w dyn Objective<P>>,
    pub(crate) engine: Engine<P>,
}

impl Search<'_> {
    /// A search of the [`DefaultProfile`] on the best back end. It is all zeros, so a `static` one
    /// costs no flash.
    #[inline]
    pub const fn new() -> Self {
        Self::with_profile(DefaultProfile {})
    }
}

impl<P: Profile> Search<'_, P> {
    /// The same for any profile.
    #[inline(always)]
    pub const fn with_profile(profile: P) -> Self {
        core::mem::forget(profile);
        Self {
            started: None,
            engine: Engine {
                at: Cursor::new(),
                tree: P::TREE,
            },
        }
    }

    /// Runs later jobs on this back end, and abandons the present one.
    ///
    /// # Errors
    /// The back end is not available, or not in this profile. The search is left as it was.
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Unavailable> {
        if !self.engine.tree.switch(backend) {
            return Err(Unavailable(backend));
        }
        self.started = None;
        Ok(())
    }

    /// Runs later jobs with other constants, and abandons the present one.
    #[cfg(feature = "tuning")]
    pub fn set_tuning(&mut self, tuning: crate::config::Tuning) {
        (self.engine.at.tuning.0, self.started) = (Some(tuning), None);
    }

    /// The work that the latest job has done. A node is one propagation with its branching, a
    /// third of a sweep of the Lagrangian bound, or one step of a large count. Looking ahead counts
    /// as the nodes that it is worth.
    pub fn nodes(&self) -> u64 {
        self.engine.at.nodes
    }

    pub(crate) fn window(&self) -> &Window {
        &self.engine.at.window
    }

    /// Abandons the present job, and sets out on another.
    #[inline(always)]
    pub(crate) fn begin(&mut self, puzzle: &Puzzle, objective: &dyn Objective<P>, goal: Goal) {
        self.started = None;
        objective.start(&mut self.engine, puzzle, goal);
    }

    /// Moves to the next completion that is wanted, and tells whether there is one. If the best is
    /// wanted, it goes on to the proof.
    #[inline]
    pub(crate) fn next(
        &mut self,
        objective: &dyn Objective<P>,
        meter: &mut Meter<impl Limit>,
    ) -> Result<bool, Stopped> {
        loop {
            let found = objective.advance(&mut self.engine, meter.until);
            if found.is_ok() || !meter.renew(self.engine.at.nodes) {
                return found;
            }
        }
    }
}

impl<P: Profile + Default> Default for Search<'_, P> {
    fn default() -> Self {
        Self::with_profile(P::default())
    }
}

impl<P: Profile> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search {{ nodes: {}, .. }}", self.nodes())
    }
}
