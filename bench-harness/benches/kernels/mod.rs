//! The kernels' inputs, for their times and their instruction counts alike.

use std::hint::black_box;

use bench_harness::cases::suite;
use target_sudoku_core::internals::{Kernel, Probe};
use target_sudoku_core::{Backend, Objective, Profile, Search, Weights};

/// The nodes that a kernel runs on, each from another search.
pub const NODES: usize = 100;

/// A kernel with its nodes, and the sum of its results.
pub struct Round {
    run: Box<dyn FnMut() -> i64>,
    expected: i64,
}

impl Round {
    /// # Panics
    /// The profile or this processor lacks the back end, or the profile lacks the kernel.
    pub fn new<P: Profile + Copy>(kernel: Kernel, profile: P, backend: Backend) -> Self
    where
        Weights: Objective<P>,
    {
        // Few contest grids come to a sweep.
        let cases = suite(match kernel {
            Kernel::Sweep => "weights/random",
            _ => "contest",
        });
        let tries = cases.leak().iter().cycle().take(20 * NODES).zip(0..);
        let probes = tries.filter_map(|(case, index)| {
            let mut search = Search::with_profile(profile);
            search.set_backend(backend).unwrap();
            let problem = (&case.puzzle, case.objective.weights()?);
            Probe::new(kernel, search, problem, index % 97)
        });
        let mut probes: Vec<_> = probes.take(NODES).collect();
        assert_eq!(probes.len(), NODES);
        let mut run = move || black_box(&mut probes).iter_mut().map(Probe::run).sum();
        let (expected, run) = (run(), Box::new(run));
        Self { run, expected }
    }

    /// Runs the kernel once on each node, none of which it may change.
    pub fn run(&mut self) {
        assert_eq!((self.run)(), self.expected);
    }
}
