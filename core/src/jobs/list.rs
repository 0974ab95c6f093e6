//! Jobs that go through completions one by one.

use crate::model::{Grid, Puzzle, Scored};
use crate::search::{Goal, Limit, Meter, Objective, Outcome, Profile, Search, Stopped};

/// Completions, found as they are asked for. If the limit stops the job, the last item says so.
#[must_use = "nothing is searched until the items are taken"]
pub struct Listing<'s, 'w, P: Profile, F> {
    search: &'s mut Search<'w, P>,
    /// None once the job has been stopped.
    step: Option<F>,
}

impl<P: Profile, F> Listing<'_, '_, P, F> {
    /// The work of the job so far: see [`Search::nodes`].
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }
}

impl<'w, P: Profile, T, E, F> Iterator for Listing<'_, 'w, P, F>
where
    F: FnMut(&mut Search<'w, P>) -> Result<Option<T>, E>,
{
    type Item = Result<T, E>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.step.as_mut()?(self.search);
        item.inspect_err(|_| self.step = None).transpose()
    }
}

type Step<T, E = ()> = Result<Option<T>, Stopped<E>>;

impl<'w, P: Profile> Search<'w, P> {
    /// Finds any completion, or proves that there is none.
    ///
    /// # Errors
    /// The limit stopped it.
    pub fn solve(&mut self, puzzle: &Puzzle, limit: impl Limit) -> Result<Option<Grid>, Stopped> {
        self.begin(puzzle, P::UNSCORED, Goal::List);
        self.next_grid(&mut Meter::new(limit))
    }

    /// Goes through every completion. An item is a `Result<Grid, Stopped>`.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        limit: impl Limit,
    ) -> Listing<'_, 'w, P, impl FnMut(&mut Self) -> Step<Grid>> {
        self.begin(puzzle, P::UNSCORED, Goal::List);
        let mut meter = Meter::new(limit);
        let step = Some(move |search: &mut Self| search.next_grid(&mut meter));
        Listing { search: self, step }
    }

    /// Sets out to list completions with [`next_solution`](Self::next_solution), for callers that
    /// cannot hold an iterator, or that solve in slices.
    pub fn start_solutions(&mut self, puzzle: &Puzzle) {
        self.begin(puzzle, P::UNSCORED, Goal::List);
        self.started = Some(P::UNSCORED);
    }

    /// Whether [`next_solution`](Self::next_solution) has a puzzle: that of the latest
    /// [`start_solutions`](Self::start_solutions), with no other job or change of back end since.
    pub fn is_listing(&self) -> bool {
        self.started.is_some() && self.window().goal == Goal::List
    }

    /// Goes on to the next completion for at most `budget` nodes. `None` proves that none is left.
    ///
    /// # Errors
    /// The budget ran out, and another call goes on from there. Or it [has no puzzle](Self::is_listing).
    pub fn next_solution(&mut self, budget: u64) -> Result<Option<Grid>, Stopped> {
        if !self.is_listing() {
            return Err(Stopped(()));
        }
        let until = self.nodes().saturating_add(budget);
        let found = P::UNSCORED.advance(&mut self.engine, until)?;
        Ok(self.latest(found))
    }

    /// Goes through every completion that has the best score. An item is a
    /// `Result<Scored, Stopped<Outcome>>`, whose outcome tells whether that score had been proven.
    pub fn optima(
        &mut self,
        puzzle: &Puzzle,
        objective: &'w dyn Objective<P>,
        limit: impl Limit,
    ) -> Listing<'_, 'w, P, impl FnMut(&mut Self) -> Step<Scored, Outcome>> {
        let mut meter = Meter::new(limit);
        let optimum = self.optimum(puzzle, objective, &mut meter);
        self.relist(self.window().incumbent().map_or(0, |(_, gain)| gain));
        let step = Some(move |search: &mut Self| {
            let Some(best) = optimum? else {
                return Ok(None);
            };
            let found = search.next(objective, &mut meter);
            let found = found.map_err(|_| Stopped(Outcome::Optimal(best)))?;
            Ok(search.incumbent(&objective.scale()).filter(|_| found))
        });
        Listing { search: self, step }
    }

    /// Starts to list the completions that gain at least this, with the means reached so far.
    pub(crate) fn relist(&mut self, gain: i32) {
        self.engine.at.window.list_from(gain);
        self.engine.at.rewind();
    }

    pub(crate) fn next_grid(&mut self, meter: &mut Meter<impl Limit>) -> Step<Grid> {
        let found = self.next(P::UNSCORED, meter)?;
        Ok(self.latest(found))
    }

    fn latest(&self, found: bool) -> Option<Grid> {
        Some(*self.window().incumbent().filter(|_| found)?.0)
    }
}
