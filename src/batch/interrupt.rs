//! Ctrl-C: a flag for the searches, or death at once when nothing is due or it comes again.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use target_sudoku::ProofFiles;

use crate::status::Status;

static HAS_COME: AtomicBool = AtomicBool::new(false);
static IS_IDLE: AtomicBool = AtomicBool::new(true);

/// Catches Ctrl-C, unless the parent has asked for it to be ignored.
pub fn catch() -> io::Result<()> {
    if is_ignored() {
        return Ok(());
    }
    // A blocked read or write would never look at the flag.
    for condition in [&IS_IDLE, &HAS_COME] {
        match cfg!(unix) {
            true => flag::register_conditional_default(SIGINT, condition),
            false => {
                flag::register_conditional_shutdown(SIGINT, Status::Interrupted.code(), condition)
            }
        }?;
    }
    flag::register(SIGINT, &HAS_COME).map(drop)
}

#[cfg(unix)]
fn is_ignored() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGINT, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored() -> bool {
    false
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}

/// Says whether no puzzle is being worked on, so that every answer so far has been written.
pub fn set_idle(is_idle: bool) {
    IS_IDLE.store(is_idle, Ordering::SeqCst);
    if is_idle && has_come() {
        exit(Status::Interrupted);
    }
}

/// Ends the process. After Ctrl-C it dies by the signal, as only that stops a loop in a shell.
pub fn exit(status: Status) -> ! {
    ProofFiles::abandon_all();
    if !has_come() {
        std::process::exit(status.code());
    }
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    std::process::exit(Status::Interrupted.code())
}
