//! The searches that a problem asks for, whatever their profile.

use bench_harness::objective::{Direction, Objective as Table};
use target_sudoku_core::internals::Watch;
use target_sudoku_core::{Compact, Full, Objective, Outcome, Profile, Puzzle, Repair, Search};
use target_sudoku_core::{Small, Stopped, Values, Weights};

use crate::problem::{self, Problem};
use crate::{nodes, report};

/// What must hold for a problem, in any profile.
pub trait Check {
    fn check<P: Profile + Default>(self, rig: &Rig<P>);
}

/// A problem, with its objective made ready for one profile.
pub struct Rig<'a, P: Profile> {
    pub problem: &'a Problem,
    pub objective: &'a dyn Objective<P>,
    /// Repairs a puzzle within so many nodes, if the profile can.
    pub repair: Option<Repairer<P>>,
}

type Repairer<P> = fn(&mut Search<P>, &Puzzle, u64) -> Result<Repair, Stopped>;

impl Problem {
    /// Runs a check in the problem's profile.
    pub fn check(&self, check: impl Check) {
        match (self.profile, self.objective.weights()) {
            (problem::Profile::Full, _) => self.check_with(check, &*self.prepared::<Full>()),
            (problem::Profile::Trimmed, Some(weights)) => {
                self.check_with(check, &*trimmed(weights))
            }
            (problem::Profile::Small, Some(weights)) => check.check(&Rig::<Small> {
                problem: self,
                objective: weights,
                repair: None,
            }),
            _ => self.check_with(check, &*self.prepared::<Compact>()),
        }
    }

    fn check_with<P: Profile + Default>(&self, check: impl Check, objective: &dyn Objective<P>)
    where
        Values: Objective<P>,
    {
        check.check(&Rig {
            problem: self,
            objective,
            repair: Some(|search, puzzle, budget| search.repair(puzzle, nodes(budget))),
        });
    }

    /// Its weights or values.
    pub fn prepared<P: Profile>(&self) -> Box<dyn Objective<P>>
    where
        Weights: Objective<P>,
        Values: Objective<P>,
    {
        match &self.objective {
            Table::Weights(weights) => weights.clone(),
            Table::Values(table, direction) => {
                let values = Values::new(table).unwrap();
                Box::new(match direction {
                    Direction::Maximize => values,
                    Direction::Minimize => values.minimizing(),
                })
            }
        }
    }
}

fn trimmed(weights: &Weights) -> Box<dyn Objective<Compact>> {
    match weights.tier_count() {
        0 => Box::new(weights.trimmed::<0>().unwrap()),
        1 => Box::new(weights.trimmed::<1>().unwrap()),
        2 => Box::new(weights.trimmed::<2>().unwrap()),
        _ => Box::new(weights.trimmed::<3>().unwrap()),
    }
}

impl<'a, P: Profile + Default> Rig<'a, P> {
    /// A search with the problem's tuning.
    pub fn search(&self) -> Search<'a, P> {
        let mut search = Search::default();
        if let Some(tuning) = &self.problem.tuning {
            search.set_tuning(tuning.clone());
        }
        search
    }

    /// Seeks the best score a node at a time, and reports what the search went through.
    pub fn watch_best(&self, search: &mut Search<'a, P>, budget: u64) -> Outcome {
        search.start(&self.problem.puzzle, self.objective);
        watch(search, budget, |search| {
            !matches!(search.run(1), Outcome::Paused { .. })
        });
        search.run(0)
    }

    /// The same for the first few completions. Returns them, and whether the nodes were enough.
    pub fn watch_solutions(
        &self,
        search: &mut Search<'a, P>,
        most: usize,
        budget: u64,
    ) -> (Vec<[u8; 81]>, bool) {
        let mut found = Vec::new();
        search.start_solutions(&self.problem.puzzle);
        let is_done = watch(search, budget, |search| match search.next_solution(1) {
            Ok(Some(grid)) => {
                found.push(*grid.digits());
                found.len() == most
            }
            ended => ended.is_ok(),
        });
        (found, is_done)
    }
}

/// Takes steps until one ends the job, and tells whether that came within the budget.
fn watch<'a, P: Profile>(
    search: &mut Search<'a, P>,
    budget: u64,
    mut step: impl FnMut(&mut Search<'a, P>) -> bool,
) -> bool {
    let (mut watch, mut is_done) = (Watch::default(), false);
    while !is_done && search.nodes() < budget {
        watch.look(search);
        is_done = step(search);
    }
    report::search(&watch, is_done);
    is_done
}
