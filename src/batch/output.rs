//! Answers from any thread, written in the order of the input.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::sync::{Condvar, Mutex};

use super::progress::{Progress, Work};
use super::{POISONED, exit};
use crate::status::{Status, complain, print};

/// Text that a thread may gather before it has to hand it over, or wait for its turn.
pub const PAGE_BYTES: usize = 1 << 18;

/// Text that may queue behind a slow puzzle before the other threads wait for it.
const QUEUED_BYTES: usize = 1 << 22;

/// The answers to consecutive items, and perhaps the start of the answer to the next.
#[derive(Clone, Default)]
pub struct Page {
    pub items: Range<u64>,
    pub text: Vec<u8>,
    /// For standard error.
    pub complaints: Vec<String>,
    pub status: Status,
    /// Whether the run ends with this page.
    pub is_last: bool,
}

impl Page {
    /// Makes this the blank page that follows. Its memory is kept, as fresh pages are slow.
    fn turn(&mut self) {
        self.items.start = self.items.end;
        self.text.clear();
        self.complaints.clear();
        (self.status, self.is_last) = Default::default();
    }

    fn size(&self) -> usize {
        size_of::<Self>() + self.text.len() + self.complaints.iter().map(String::len).sum::<usize>()
    }
}

pub struct Output {
    state: Mutex<State>,
    has_advanced: Condvar,
    reads_stdin: bool,
}

#[derive(Default)]
struct State {
    /// The first item whose answer is not yet written in full.
    next: u64,
    queued: BTreeMap<u64, Page>,
    queued_bytes: usize,
    status: Status,
    progress: Progress,
}

impl Output {
    pub fn new(reads_stdin: bool) -> Self {
        Self {
            state: Mutex::default(),
            has_advanced: Condvar::new(),
            reads_stdin,
        }
    }

    /// Writes or queues a page, which leaves it blank. A short page that completes no item stays
    /// with the caller until its turn. `work` is that done on the item after the page.
    pub fn deliver(&self, page: &mut Page, work: Option<Work>) {
        let mut state = self.state.lock().expect(POISONED);
        while page.items.start != state.next {
            if page.items.is_empty() && page.text.len() < PAGE_BYTES {
                return;
            }
            if !page.items.is_empty() && state.queued_bytes + page.size() <= QUEUED_BYTES {
                state.queued_bytes += page.size();
                state.queued.insert(page.items.start, page.clone());
                return page.turn();
            }
            state = self.has_advanced.wait(state).expect(POISONED);
        }
        let state = &mut *state;
        let has_answers = !page.items.is_empty();
        state.write(page);
        page.turn();
        while let Some(page) = state.queued.remove(&state.next) {
            state.queued_bytes -= page.size();
            state.write(&page);
        }
        // Time spent waiting for somebody to type is not work.
        if has_answers && self.reads_stdin && io::stdin().is_terminal() {
            state.progress.reset();
        } else {
            state.progress.show(state.next, work);
        }
        self.has_advanced.notify_all();
    }

    pub fn finish(self) -> Status {
        let mut state = self.state.into_inner().expect(POISONED);
        state.progress.hide();
        state.status
    }
}

impl State {
    /// Ends the process if nothing more is to be written: other threads may be deep in a search
    /// or blocked on input, and have nothing to save.
    fn write(&mut self, page: &Page) {
        self.next = page.items.end;
        self.status = self.status.max(page.status);
        if !page.complaints.is_empty() || (!page.text.is_empty() && io::stdout().is_terminal()) {
            self.progress.hide();
        }
        page.complaints.iter().for_each(|message| complain(message));
        let written = print(&page.text, self.status);
        if let Some(status) = written.err().or(page.is_last.then_some(self.status)) {
            self.progress.hide();
            exit(status);
        }
    }
}
