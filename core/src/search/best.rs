//! The resumable search for the best score.

use core::fmt;

use crate::model::grid::Scored;
use crate::model::puzzle::Puzzle;
use crate::objective::weights::Weights;
use crate::search::backend::{Backend, Unavailable};
use crate::search::engine::Engine;
use crate::search::limit::{Limit, Meter};
use crate::search::tree::Event;

/// Where a search for the best score stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// Proven: no completion is better than this one.
    Optimal(Scored),
    /// Proven: the puzzle has no completion.
    Infeasible,
    /// The budget ran out.
    Paused {
        /// The best completion found so far.
        best: Option<Scored>,
        /// No completion has a better score than this.
        bound: i32,
    },
}

/// All the memory of a search. It allocates nothing, and can be used again and again.
///
/// [`start`](Self::start) and [`run`](Self::run) look for the best score in slices. Each other job
/// is one call, which abandons what the search was doing.
///
/// ```
/// use target_sudoku_core::{Outcome, Puzzle, Search, Weights};
///
/// let mut search = Search::new();
/// search.start(&Puzzle::EMPTY, &Weights::TARGET);
/// let best = loop {
///     match search.run(10) {
///         Outcome::Paused { bound, .. } => assert!(bound >= 2906), // Feed the watchdog here.
///         Outcome::Optimal(best) => break best,
///         Outcome::Infeasible => unreachable!("the empty grid has completions"),
///     }
/// };
/// assert_eq!(best.score, 2906);
/// ```
pub struct Search<'w> {
    pub(crate) engine: Engine,
    /// Set while the engine is looking for the best score, or has found it.
    pub(crate) weights: Option<&'w Weights>,
    /// The gain of the best completion so far, which the engine keeps.
    pub(crate) incumbent: Option<i32>,
    /// The first Lagrangian bound. It is nearly exact, so the search first asks for all of it and
    /// lowers its aim by growing steps: a high aim removes most candidates at once.
    hoped: i32,
}

impl<'w> Search<'w> {
    /// A search on the best back end. It is all zeros, so a `static` one costs no flash.
    #[inline]
    pub const fn new() -> Self {
        Self {
            engine: Engine::new(),
            weights: None,
            incumbent: None,
            hoped: 0,
        }
    }

    /// Runs later jobs on this back end, and abandons the present one.
    ///
    /// # Errors
    /// The back end is not available. The search is left as it was.
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Unavailable> {
        self.engine.set_backend(backend)?;
        self.weights = None;
        Ok(())
    }

    /// Sets out to find the best completion of a puzzle. [`run`](Self::run) does the work.
    pub fn start(&mut self, puzzle: &Puzzle, weights: &'w Weights) {
        (self.weights, self.incumbent) = (Some(weights), None);
        self.engine.start_weighted(puzzle, &weights.residual);
    }

    /// Goes on for at most `budget` nodes. How a run is sliced changes nothing in its result, and
    /// a finished search repeats its outcome.
    ///
    /// A search that [is not started](Self::is_started) does nothing and claims nothing: it is
    /// paused with no grid and a bound of `i32::MAX`.
    pub fn run(&mut self, budget: u64) -> Outcome {
        let Some(weights) = self.weights else {
            let (best, bound) = (None, i32::MAX);
            return Outcome::Paused { best, bound };
        };
        self.optimize(weights, self.nodes().saturating_add(budget));
        self.outcome(weights)
    }

    /// Whether [`run`](Self::run) has a puzzle: that of the latest [`start`](Self::start) or
    /// [`best`](Self::best), with no other job or change of back end since.
    pub fn is_started(&self) -> bool {
        self.weights.is_some()
    }

    /// The work that the latest job has done. A node is one propagation with its branching, a
    /// third of a sweep of the Lagrangian bound, or one step of a large count. Looking ahead counts
    /// as the nodes that it is worth.
    pub fn nodes(&self) -> u64 {
        self.engine.at.nodes
    }

    /// Finds the best completion, unless the limit stops it. [`run`](Self::run) can then go on.
    pub fn best(&mut self, puzzle: &Puzzle, weights: &'w Weights, limit: impl Limit) -> Outcome {
        self.best_metered(puzzle, weights, &mut Meter::new(limit))
    }

    pub(crate) fn best_metered(
        &mut self,
        puzzle: &Puzzle,
        weights: &'w Weights,
        meter: &mut Meter<impl Limit>,
    ) -> Outcome {
        self.start(puzzle, weights);
        while !self.optimize(weights, meter.until) && meter.renew(self.nodes()) {}
        self.outcome(weights)
    }

    /// Makes [`nodes`](Self::nodes) the total of a job of several searches, which is now over.
    pub(crate) fn set_nodes(&mut self, total: u64) {
        (self.engine.at.nodes, self.weights) = (total, None);
    }

    /// The least gain that would be news.
    fn wanted(&self, weights: &Weights) -> i32 {
        self.incumbent
            .map_or(-weights.residual.reach, |gain| gain + 1)
    }

    /// Searches until the nodes reach `until`, and tells whether the proof is complete.
    fn optimize(&mut self, weights: &Weights, until: u64) -> bool {
        let residual = &weights.residual;
        while self.engine.at.ceiling >= self.wanted(weights) {
            let event = self.engine.advance(residual, until);
            let wanted = self.wanted(weights);
            let at = &mut self.engine.at;
            match event {
                Event::Paused => return at.ceiling < wanted,
                Event::Found | Event::Missed => {
                    if event == Event::Found {
                        let gain = at.gain;
                        self.incumbent = Some(gain);
                        self.engine.want(gain + 1);
                    }
                    self.engine.found(residual);
                }
                Event::Bounded => {
                    self.hoped = at.ceiling;
                    at.cutoff = wanted.max(at.ceiling - at.anneal.tolerance());
                }
                Event::Exhausted => {
                    at.ceiling = at.ceiling.min(at.cutoff - 1);
                    let lowered = at.ceiling - (self.hoped - at.cutoff).max(0);
                    self.engine.rewind(wanted.max(lowered));
                }
            }
        }
        true
    }

    /// Not inlined, to keep its copies of the grid out of the frame that the search runs under.
    #[inline(never)]
    fn outcome(&self, weights: &Weights) -> Outcome {
        let best = self.incumbent.map(|gain| Scored {
            score: weights.score_of_gain(gain),
            grid: self.engine.at.grid,
        });
        let ceiling = self.engine.at.ceiling;
        if ceiling >= self.wanted(weights) {
            return Outcome::Paused {
                best,
                bound: weights.score_of_gain(ceiling),
            };
        }
        best.map_or(Outcome::Infeasible, Outcome::Optimal)
    }
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
