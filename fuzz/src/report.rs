//! What a run has reached and given up on, printed when it ends. `fuzz/check` reads it.

use std::sync::Mutex;

use target_sudoku_core::internals::{Landmark, Watch};

/// A line of the report: in how many of its chances something came about.
struct Line {
    name: String,
    wanted: Wanted,
    times: u64,
    chances: u64,
}

/// What a line must show for the run to have tested enough.
#[derive(Clone, Copy)]
pub enum Wanted {
    /// At least once.
    Ever,
    /// In at most this percentage of its chances.
    AtMost(u64),
}

static LINES: Mutex<Vec<Line>> = Mutex::new(Vec::new());

/// Has the report printed when libFuzzer exits.
pub fn at_exit() {
    // SAFETY: it only registers a function, which takes no arguments.
    assert_eq!(unsafe { libc::atexit(print) }, 0);
}

/// Counts a chance for something to come about, and returns whether it did.
pub fn note(name: &str, wanted: Wanted, came_about: bool) -> bool {
    let mut lines = LINES.lock().unwrap();
    let line = match lines.iter().position(|line| line.name == name) {
        Some(index) => &mut lines[index],
        None => lines.push_mut(Line {
            name: name.into(),
            wanted,
            times: 0,
            chances: 0,
        }),
    };
    line.times += u64::from(came_about);
    line.chances += 1;
    came_about
}

pub(crate) fn search(watch: &Watch, is_done: bool) {
    for &landmark in Landmark::ALL {
        let name = format!("reached {landmark:?}");
        note(&name, Wanted::Ever, watch.has_seen(landmark));
    }
    // The longer a fuzzer runs, the more it favours long searches, which cover more code.
    note("gave up a watched search", Wanted::AtMost(75), !is_done);
}

extern "C" fn print() {
    let mut lines = LINES.lock().unwrap();
    lines.sort_by_key(|line| matches!(line.wanted, Wanted::AtMost(_)));
    for line in lines.iter() {
        let (name, times, chances) = (&line.name, line.times, line.chances);
        let verdict = match line.wanted {
            Wanted::Ever if times == 0 => "  NEVER",
            // One run of bad luck among few chances is no sign.
            Wanted::AtMost(percent) if times > 3 + chances * percent / 100 => "  TOO OFTEN",
            _ => "",
        };
        println!("{name:32}{times:9} of {chances}{verdict}");
    }
}
