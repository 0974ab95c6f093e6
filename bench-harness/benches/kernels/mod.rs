//! The kernels' inputs, for their times and their instruction counts alike.

use std::hint::black_box;

use bench_harness::cases::suite;
use target_sudoku_core::internals::{Kernel, Probe};
use target_sudoku_core::{Backend, Objective, Profile, Search, Weights};

/// The runs of a kernel in a round.
pub const RUNS: usize = 100;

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
        let (name, nodes) = match kernel {
            // Few contest grids come to a sweep. It is slow to come to, and hardly varies.
            Kernel::Sweep => ("weights/random", 5),
            _ => ("contest", RUNS),
        };
        let tries = suite(name).leak().iter().cycle().take(20 * RUNS).zip(0..);
        let probes = tries.filter_map(|(case, index)| {
            let mut search = Search::with_profile(profile);
            search.set_backend(backend).unwrap();
            let problem = (&case.puzzle, case.objective.weights()?);
            Probe::new(kernel, search, problem, index % 97)
        });
        let mut probes: Vec<_> = probes.take(nodes).collect();
        assert_eq!(probes.len(), nodes);
        let mut run = move || {
            let mut each = || -> i64 { black_box(&mut probes).iter_mut().map(Probe::run).sum() };
            (0..RUNS / nodes).map(|_| each()).sum()
        };
        let (expected, run) = (run(), Box::new(run));
        Self { run, expected }
    }

    /// Runs the kernel on its nodes, none of which it may change.
    pub fn run(&mut self) {
        assert_eq!((self.run)(), self.expected);
    }
}
