//! The hot loops one at a time, for this project's benchmarks. Not part of the API.

use crate::node::{Board, Propagated, Rules, propagate};
use crate::search::{Cursor, Dispatch, Next, Task, Tree};
use crate::simd::Lanes;
use crate::{Backend, Full, Outcome, Puzzle, Search, Weights};

/// A puzzle, set up for single passes and sweeps.
pub struct Probe(Puzzle, Search<'static, Full>);

impl Probe {
    /// # Panics
    /// The back end is not available, or the puzzle needs no sweeps.
    pub fn new(backend: Backend, puzzle: &Puzzle, weights: &'static Weights) -> Self {
        let mut search = Search::with_profile(Full);
        search.set_backend(backend).expect("an available back end");
        search.start(puzzle, weights);
        while search.engine.at.node.next != Next::Sweep {
            assert!(matches!(search.run(1), Outcome::Paused { .. }));
        }
        // A load and a sweep are three nodes each; first comes a load of the costs.
        let _ = search.run(3);
        Self(*puzzle, search)
    }

    /// Loads the puzzle and makes one propagation pass. False on a contradiction.
    pub fn pass(&mut self) -> bool {
        let engine = &mut self.1.engine;
        engine.tree.dispatch(&mut engine.at, Pass(&self.0))
    }

    /// One sweep, and the bound on the score after it.
    pub fn sweep(&mut self) -> i32 {
        match self.1.run(3) {
            Outcome::Paused { bound, .. } => bound,
            _ => i32::MIN,
        }
    }
}

struct Pass<'a>(&'a Puzzle);

impl Task<Full> for Pass<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, _: &mut Tree<L, Full>, _: &mut Cursor<Full>) -> bool {
        let mut board = Board::new(self.0);
        let propagated = propagate::<L>(&mut board, Rules::Locked, 1);
        core::hint::black_box(&board);
        propagated != Propagated::Contradiction
    }
}
