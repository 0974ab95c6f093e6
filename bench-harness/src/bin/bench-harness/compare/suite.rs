//! The cases of a comparison.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use bench_harness::cases::{self, Case};
use bench_harness::fresh::Kind;
use bench_harness::objective::Direction;
use clap::ValueEnum;

use super::estimate::SLICES;

/// The suites that every commit can run.
pub const DEFAULT: [&str; 13] = [
    "contest",
    "sparse",
    "scattered",
    "traps",
    "marks",
    "patterns",
    "weights/binary",
    "weights/checkerboard",
    "weights/diagonals",
    "weights/diamond",
    "weights/doubling",
    "weights/random",
    "weights/wide",
];

/// Cases without end: fresh ones, or those of a file over and over.
pub struct Suite {
    made: Vec<Case>,
    rest: Box<dyn Iterator<Item = Case>>,
    /// The cases of a slice, if they are given: the slices of a file cover it.
    pub slice_length: Option<usize>,
}

impl Suite {
    /// From the name of a kind of fresh case, of a bundled table of weights, or of a file.
    pub fn open(name: &str, seed: u64) -> Result<Self> {
        let mut slice_length = None;
        let rest: Box<dyn Iterator<Item = Case>> = if let Ok(kind) = Kind::from_str(name, false) {
            Box::new(kind.cases(seed))
        } else if DEFAULT.contains(&name) {
            let objective = cases::suite(name).swap_remove(0).objective;
            let weighted = move |case| Case {
                objective: Rc::clone(&objective),
                ..case
            };
            Box::new(Kind::Weights.cases(seed).map(weighted))
        } else {
            let cases = cases::read(Path::new(name), None, Direction::Maximize)?;
            slice_length = Some(cases.len().div_ceil(SLICES));
            Box::new(cases.into_iter().cycle())
        };
        Ok(Self {
            made: Vec::new(),
            rest,
            slice_length,
        })
    }

    pub fn first(&mut self, count: usize) -> &[Case] {
        let missing = count.saturating_sub(self.made.len());
        self.made.extend(self.rest.by_ref().take(missing));
        &self.made[..count]
    }
}
