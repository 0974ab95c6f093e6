//! Assertions that several tests share.

use target_sudoku_core::{Objective, Outcome, Profile, Puzzle, Scored, Search, Weights};

use crate::naive;

/// A limit of that many nodes.
pub fn nodes(limit: u64) -> impl FnMut(u64) -> u64 {
    move |spent| limit.checked_sub(spent).expect("the limit was overrun")
}

/// A puzzle with its weights.
#[derive(Clone, Copy)]
pub struct Problem<'w>(pub Puzzle, pub &'w Weights);

impl std::fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let goal = if self.1.is_minimizing() {
            "lowest"
        } else {
            "highest"
        };
        write!(f, "{goal} of {} under {:?}", self.0, self.1.table())
    }
}

impl<'w> Problem<'w> {
    /// The score, once the grid is shown to be a completion that has it.
    pub fn validated(&self, scored: &Scored) -> i32 {
        let digits = scored.grid.digits();
        assert!(
            naive::is_completion(digits, self.0.candidates()),
            "{scored:?}: {self}"
        );
        assert_eq!(scored.score, naive::score(digits, self.1.table()), "{self}");
        scored.score
    }

    /// The validated score of a finished search.
    pub fn proven(&self, outcome: Outcome) -> Option<i32> {
        match outcome {
            Outcome::Optimal(best) => Some(self.validated(&best)),
            Outcome::Infeasible => None,
            Outcome::Paused { .. } => panic!("unfinished: {self}"),
        }
    }

    /// Asserts that an outcome, finished or not, tells the truth about the optimum.
    pub fn assert_true(&self, outcome: Outcome, optimum: Option<i32>) {
        let Outcome::Paused { best, bound } = outcome else {
            return assert_eq!(self.proven(outcome), optimum, "{self}");
        };
        let scores = [best.map(|best| self.validated(&best)), optimum, Some(bound)];
        let sign = if self.1.is_minimizing() { -1 } else { 1 };
        let gains = scores.map(|score| score.map(|score| sign * i64::from(score)));
        assert!(
            gains.is_sorted(),
            "best, optimum and bound are {scores:?}: {self}"
        );
    }

    /// The optimum, once all the searches agree on the grid and the nodes.
    pub fn optimum_on<P: Profile>(&self, searches: &mut [Search<'w, P>]) -> Option<i32>
    where
        Weights: Objective<P>,
    {
        let mut runs = searches.iter_mut().map(|search| {
            search.start(&self.0, self.1);
            (search.run(RUNAWAY), search.nodes())
        });
        let first = runs.next().unwrap();
        runs.for_each(|run| assert_eq!(run, first, "{self}"));
        self.proven(first.0)
    }

    /// Runs a search to its end in slices, with the truth of every pause asserted. `run` gives the
    /// outcome and the nodes so far; so does the result.
    pub fn run_sliced(
        &self,
        optimum: Option<i32>,
        mut slice: impl FnMut() -> u64,
        mut run: impl FnMut(u64) -> (Outcome, u64),
    ) -> (Outcome, u64) {
        let mut before = 0;
        loop {
            let budget = slice();
            let (outcome, nodes) = run(budget);
            self.assert_true(outcome, optimum);
            assert!(nodes - before <= budget && nodes < RUNAWAY, "{self}");
            if !matches!(outcome, Outcome::Paused { .. }) {
                assert_eq!(run(1), (outcome, nodes), "{self}");
                return (outcome, nodes);
            }
            assert!(budget == 0 || nodes > before, "no progress: {self}");
            before = nodes;
        }
    }
}

/// Far more nodes than any test needs: a search that has lost its way fails instead of hanging.
const RUNAWAY: u64 = 50_000_000;
