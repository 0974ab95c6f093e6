//! A line on standard error that shows a long run to be alive.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

const QUIET_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Progress {
    since: Option<Instant>,
    spinner: Option<ProgressBar>,
}

impl Progress {
    /// `nodes` are those of the puzzle after the answered ones, or 0 if it is not a slow one.
    pub fn show(&mut self, answered: u64, nodes: u64) {
        let elapsed = self.since.get_or_insert_with(Instant::now).elapsed();
        if elapsed < QUIET_TIME || (self.spinner.is_none() && !io::stderr().is_terminal()) {
            return;
        }
        let mut message = format!("{} s: {} answered", elapsed.as_secs(), HumanCount(answered));
        if nodes > 0 {
            message += &format!(", {} nodes into the next", HumanCount(nodes));
        }
        let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
        spinner.set_message(message);
        spinner.tick();
    }

    /// Runs something that writes to the terminal.
    pub fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.spinner {
            Some(spinner) => spinner.suspend(write),
            None => write(),
        }
    }

    /// Takes the line away until another second has passed.
    pub fn clear(&mut self) {
        self.since = None;
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}
