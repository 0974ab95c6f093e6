//! How the process ends.

use std::io::{self, Write};

/// The worst of these that any answer has decides the exit code.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    Rejected,
    Stopped,
    Failed,
    Interrupted,
}

impl Status {
    pub const fn code(self) -> i32 {
        match self {
            Self::Answered => 0,
            Self::Rejected => 1,
            Self::Failed => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}

pub fn complain(message: &str) {
    // If even this fails, the exit code is all that is left to tell.
    let _ = io::stderr().write_all(format!("target-sudoku: {message}\n").as_bytes());
}

/// Writes to standard output. If that fails, gives the status to end with.
pub fn print(text: &[u8], so_far: Status) -> Result<(), Status> {
    flush(io::stdout().write_all(text), so_far)
}

/// Follows a write. A closed pipe ends with `so_far`, as a reader such as `head` has all it wants.
pub fn flush(written: io::Result<()>, so_far: Status) -> Result<(), Status> {
    let flushed = written.and_then(|()| io::stdout().flush());
    flushed.map_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return so_far;
        }
        complain(&format!("cannot write the output: {error}"));
        Status::Failed
    })
}
