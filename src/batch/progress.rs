//! A line on standard error that shows a long run to be alive.
//!
//! It is drawn with `console` alone: indicatif links libm, and loading that takes longer than
//! solving a judge case.

use std::time::{Duration, Instant};

use console::Term;

const QUIET_TIME: Duration = Duration::from_secs(1);
const REDRAW_TIME: Duration = Duration::from_millis(100);

/// How far a slow puzzle has got.
pub enum Work {
    Nodes(u64),
    Completions(u64),
}

#[derive(Default)]
pub struct Progress {
    since: Option<Instant>,
    last_drawn: Duration,
    is_shown: bool,
}

// Progress that cannot be drawn is no reason to stop, so write errors are dropped.
impl Progress {
    /// `work` is that on the puzzle after the answered ones, if it is a slow one.
    pub fn show(&mut self, answered: u64, work: Option<Work>) {
        let elapsed = self.since.get_or_insert_with(Instant::now).elapsed();
        if elapsed < QUIET_TIME || elapsed < self.last_drawn + REDRAW_TIME {
            return;
        }
        self.last_drawn = elapsed;
        let terminal = Term::stderr();
        if terminal.is_term() && !console::is_dumb() {
            let mut line = format!("{} s: {answered} answered", elapsed.as_secs());
            line += &match work {
                Some(Work::Nodes(nodes)) => format!(", {nodes} nodes into the next"),
                Some(Work::Completions(count)) => format!(", {count} completions of the next"),
                None => String::new(),
            };
            self.hide();
            self.is_shown = terminal.write_str(&line).is_ok();
        }
    }

    /// Makes room for other output, until the next redraw.
    pub fn hide(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            let _ = Term::stderr().clear_line();
        }
    }

    /// Takes the line away until another second of work has passed.
    pub fn reset(&mut self) {
        self.hide();
        *self = Self::default();
    }
}
