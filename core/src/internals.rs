//! The hot loops one at a time, for this project's benchmarks. Not part of the API.

use crate::bound::anneal::Anneal;
use crate::model::puzzle::Puzzle;
use crate::node::board::Board;
use crate::node::propagate::{Propagated, Rules, propagate};
use crate::objective::weights::Weights;
use crate::search::backend::Backend;
use crate::search::cursor::{Bound, Cursor, Next};
use crate::search::dispatch::{AnyTree, Task};
use crate::search::stack::Stack;
use crate::search::tree::Tree;
use crate::simd::Lanes;

/// A puzzle, set up for single passes and sweeps.
pub struct Probe {
    puzzle: Puzzle,
    tree: AnyTree,
    at: Cursor,
    weights: &'static Weights,
}

impl Probe {
    /// # Panics
    /// The back end is not available, or the puzzle needs no sweeps.
    pub fn new(backend: Backend, puzzle: &Puzzle, weights: &'static Weights) -> Self {
        let mut probe = Self {
            puzzle: *puzzle,
            tree: AnyTree::new(),
            at: Cursor::new(),
            weights,
        };
        let Self { tree, at, .. } = &mut probe;
        tree.switch(backend).expect("an available back end");
        tree.load(at, puzzle);
        at.cutoff = -weights.residual.reach;
        (at.bound, at.anneal) = (Bound::Lagrange, Anneal::new(&weights.residual));
        while at.next != Next::Sweep {
            let before = at.nodes;
            tree.advance(at, &weights.residual, before + 1);
            assert!(
                at.nodes > before && at.depth() == 0,
                "the puzzle needs no sweeps"
            );
        }
        // A load and a sweep are three nodes each; first comes a load of the costs.
        tree.advance(at, &weights.residual, at.nodes + 3);
        probe
    }

    /// Loads the puzzle and makes one propagation pass. False on a contradiction.
    pub fn pass(&mut self) -> bool {
        self.tree.dispatch(Pass(&self.puzzle))
    }

    /// One sweep, and the bound on the score after it.
    pub fn sweep(&mut self) -> i32 {
        let Self { tree, at, .. } = self;
        (at.next, at.ceiling) = (Next::Sweep, self.weights.residual.reach);
        at.anneal.begin();
        tree.advance(at, &self.weights.residual, at.nodes + 3);
        self.weights.score_of_gain(at.ceiling)
    }
}

struct Pass<'a>(&'a Puzzle);

impl Task for Pass<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes, S: Stack<L::Masks>>(self, _tree: &mut Tree<L, S>) -> bool {
        let mut board = Board::<L::Masks>::new(self.0);
        let propagated = propagate(&mut board, Rules::Locked, 1);
        core::hint::black_box(&board);
        propagated != Propagated::Contradiction
    }
}
