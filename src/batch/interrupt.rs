//! Ctrl-C: a flag for the searches, or an immediate exit when there is nothing to report.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::status::Status;

pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let (has_come, is_idle) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        // A blocked read would never look at the flag.
        flag::register_conditional_shutdown(
            SIGINT,
            Status::Interrupted.code(),
            Arc::clone(&is_idle),
        )?;
        flag::register(SIGINT, Arc::clone(&has_come))?;
        Ok(Self { has_come, is_idle })
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Ordering::SeqCst)
    }

    /// Says whether no puzzle is being worked on, so that every answer so far has been written.
    pub fn set_idle(&self, is_idle: bool) {
        self.is_idle.store(is_idle, Ordering::SeqCst);
        if is_idle && self.has_come() {
            Status::Interrupted.exit();
        }
    }
}
