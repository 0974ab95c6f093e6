//! The resumable search for the best score.

use crate::model::{Puzzle, Scored};
use crate::objective::Scale;
use crate::search::{Goal, Limit, Meter, Objective, Outcome, Profile, Search, Stopped};

impl<'w, P: Profile> Search<'w, P> {
    /// Sets out to find the best completion of a puzzle. [`run`](Self::run) does the work.
    pub fn start(&mut self, puzzle: &Puzzle, objective: &'w dyn Objective<P>) {
        self.begin(puzzle, objective, Goal::Best);
        self.started = Some(objective);
    }

    /// Goes on for at most `budget` nodes. How a run is sliced changes nothing in its result, and
    /// a finished search repeats its outcome.
    ///
    /// A search that [is not started](Self::is_started) does nothing and claims nothing: it is
    /// paused with no grid and a bound of `i32::MAX`.
    pub fn run(&mut self, budget: u64) -> Outcome {
        let Some(objective) = self.started.filter(|_| self.is_started()) else {
            let (best, bound) = (None, i32::MAX);
            return Outcome::Paused { best, bound };
        };
        let until = self.nodes().saturating_add(budget);
        let _ = objective.advance(&mut self.engine, until);
        self.outcome(objective)
    }

    /// Whether [`run`](Self::run) has a puzzle: that of the latest [`start`](Self::start) or
    /// [`best`](Self::best), with no other job or change of back end since.
    pub fn is_started(&self) -> bool {
        self.started.is_some() && self.window().goal == Goal::Best
    }

    /// Finds the best completion, unless the limit stops it. [`run`](Self::run) can then go on.
    pub fn best(
        &mut self,
        puzzle: &Puzzle,
        objective: &'w dyn Objective<P>,
        limit: impl Limit,
    ) -> Outcome {
        self.start(puzzle, objective);
        let _ = self.next(objective, &mut Meter::new(limit));
        self.outcome(objective)
    }

    /// The proven best completion, as a step of another job.
    pub(crate) fn optimum(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Objective<P>,
        meter: &mut Meter<impl Limit>,
    ) -> Result<Option<Scored>, Stopped<Outcome>> {
        self.begin(puzzle, objective, Goal::Best);
        match self.next(objective, meter) {
            Ok(_) => Ok(self.incumbent(&objective.scale())),
            Err(_) => Err(Stopped(self.outcome(objective))),
        }
    }

    /// The latest completion that was kept.
    pub(crate) fn incumbent(&self, scale: &Scale) -> Option<Scored> {
        let (&grid, gain) = self.window().incumbent()?;
        let score = scale.score(gain);
        Some(Scored { score, grid })
    }

    /// Not inlined, to keep its copies of the grid out of the frame that the search runs under.
    #[inline(never)]
    fn outcome(&self, objective: &dyn Objective<P>) -> Outcome {
        let scale = objective.scale();
        let best = self.incumbent(&scale);
        let bound = scale.score(self.window().ceiling());
        match self.window().is_closed() {
            true => best.map_or(Outcome::Infeasible, Outcome::Optimal),
            false => Outcome::Paused { best, bound },
        }
    }
}
