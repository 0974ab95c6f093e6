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

    pub fn exit(self) -> ! {
        std::process::exit(self.code())
    }
}

pub fn complain(message: &str) {
    // If even this fails, the exit code is all that is left to tell.
    let _ = io::stderr().write_all(format!("target-sudoku: {message}\n").as_bytes());
}

/// Writes to standard output. If that fails, gives the status to end with: `so_far` for a closed
/// pipe, since a reader such as `head` has all it wants.
pub fn print(text: &[u8], so_far: Status) -> Result<(), Status> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(text)
        .and_then(|()| stdout.flush())
        .map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                return so_far;
            }
            complain(&format!("cannot write the output: {error}"));
            Status::Failed
        })
}
