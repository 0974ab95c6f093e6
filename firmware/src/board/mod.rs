//! An emulated board: its entry point, and a count of its instructions.

#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv32.rs")]
mod cpu;

pub use cpu::entry;

use crate::stack::peak_stack;

/// Stands where a watchdog would, and measures the instructions between its feeds.
pub struct Watchdog {
    clock: cpu::Clock,
    total: u64,
    longest: u32,
}

impl Watchdog {
    /// Starts the board's clock.
    pub fn start() -> Self {
        Self {
            clock: cpu::Clock::start(),
            total: 0,
            longest: 0,
        }
    }

    /// Ends a slice and begins the next.
    pub fn feed(&mut self) {
        let ticks = self.clock.lap();
        self.total += u64::from(ticks);
        self.longest = self.longest.max(ticks);
    }

    /// Runs a job that feeds this watchdog, and measures it.
    pub fn measure<T>(&mut self, mut job: impl FnMut(&mut Self) -> T) -> (T, Cost) {
        (self.total, self.longest) = (0, 0);
        let mut result = None;
        let stack = peak_stack(&mut || {
            self.clock.lap();
            result = Some(job(self));
            self.feed();
        });
        let cost = Cost {
            jobs: 1,
            instructions: self.clock.instructions(self.total),
            longest_slice: self.clock.instructions(self.longest.into()),
            stack,
        };
        (result.expect("the job ran"), cost)
    }
}

/// What some jobs took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// How many jobs there were.
    pub jobs: u64,
    /// The most instructions between two feeds of the watchdog.
    pub longest_slice: u64,
    /// The most bytes of stack.
    pub stack: usize,
    instructions: u64,
}

impl Cost {
    /// Instructions for each job.
    pub fn mean(&self) -> u64 {
        self.instructions / self.jobs
    }

    /// These jobs and those together.
    pub fn and(self, other: Self) -> Self {
        Self {
            jobs: self.jobs + other.jobs,
            instructions: self.instructions + other.instructions,
            longest_slice: self.longest_slice.max(other.longest_slice),
            stack: self.stack.max(other.stack),
        }
    }
}
