//! A job made of many searches, under one limit and with one node count.

use crate::model::{Grid, Puzzle, Scored};
use crate::search::{Limit, Meter, Objective, Profile, Search, Stopped};

pub struct Series<'s, 'w, P: Profile, L> {
    search: &'s mut Search<'w, P>,
    limit: L,
}

impl<'s, 'w, P: Profile, L: Limit> Series<'s, 'w, P, L> {
    pub fn new(search: &'s mut Search<'w, P>, limit: L) -> Self {
        (search.started, search.engine.at.nodes) = (None, 0);
        Self { search, limit }
    }

    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stopped> {
        self.add(|search, limit| search.solve(puzzle, limit))
    }

    pub fn best(
        &mut self,
        puzzle: &Puzzle,
        objective: &dyn Objective<P>,
    ) -> Result<Option<Scored>, Stopped> {
        let best =
            self.add(|search, limit| search.optimum(puzzle, objective, &mut Meter::new(limit)));
        best.map_err(|_| Stopped(()))
    }

    fn add<T>(
        &mut self,
        job: impl FnOnce(&mut Search<'w, P>, &mut dyn FnMut(u64) -> u64) -> T,
    ) -> T {
        let before = self.search.nodes();
        let result = job(self.search, &mut |spent| self.limit.grant(before + spent));
        self.search.engine.at.nodes += before;
        result
    }
}
