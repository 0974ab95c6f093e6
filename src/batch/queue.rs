//! The items that wait for a thread: what another gave back, or else the next read of the input.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex};

use super::{POISONED, Source, interrupt};

/// Consecutive items of one read.
pub struct Share<I> {
    read: Arc<Vec<I>>,
    /// The index, in the whole batch, of the first item of `read`.
    offset: u64,
    pub items: Range<u64>,
}

impl<I> Share<I> {
    pub fn item(&self, index: u64) -> &I {
        &self.read[(index - self.offset) as usize]
    }
}

pub struct Queue<'a, I> {
    state: Mutex<State<'a, I>>,
    has_changed: Condvar,
}

struct State<'a, I> {
    /// Absent while a thread reads from it, and once it has ended.
    source: Option<Source<'a, I>>,
    has_ended: bool,
    items_read: u64,
    last_read: usize,
    waiting: BTreeMap<u64, Share<I>>,
    busy_threads: usize,
}

impl<'a, I> Queue<'a, I> {
    pub fn new(source: Source<'a, I>) -> Self {
        let state = State {
            source: Some(source),
            has_ended: false,
            items_read: 0,
            last_read: 0,
            waiting: BTreeMap::new(),
            busy_threads: 0,
        };
        Self {
            state: Mutex::new(state),
            has_changed: Condvar::new(),
        }
    }

    /// The earliest items that nobody works on, or `None` once all are answered.
    pub fn take(&self) -> Option<Share<I>> {
        let mut state = self.state.lock().expect(POISONED);
        loop {
            if let Some((_, share)) = state.waiting.pop_first() {
                state.busy_threads += 1;
                interrupt::set_idle(false);
                return Some(share);
            } else if let Some(mut source) = state.source.take() {
                let mut read = Vec::with_capacity(state.last_read);
                // The read may block, and the others must be able to give back and take meanwhile.
                drop(state);
                let goes_on = source(&mut read);
                state = self.state.lock().expect(POISONED);
                (state.source, state.has_ended) = (goes_on.then_some(source), !goes_on);
                state.add(read);
                self.has_changed.notify_all();
            } else if state.has_ended && state.busy_threads == 0 {
                return None;
            } else {
                state = self.has_changed.wait(state).expect(POISONED);
            }
        }
    }

    /// Returns the end of a share in two halves, so that slow items soon spread over all threads.
    pub fn give_back(&self, share: &Share<I>, rest: Range<u64>) {
        let middle = rest.start.midpoint(rest.end);
        let mut state = self.state.lock().expect(POISONED);
        for items in [rest.start..middle, middle..rest.end]
            .into_iter()
            .filter(|half| !half.is_empty())
        {
            let half = Share {
                read: Arc::clone(&share.read),
                offset: share.offset,
                items,
            };
            state.waiting.insert(half.items.start, half);
        }
        self.has_changed.notify_all();
    }

    /// Follows each `take`, once the answers are delivered.
    pub fn finish_share(&self) {
        let mut state = self.state.lock().expect(POISONED);
        state.busy_threads -= 1;
        if state.busy_threads == 0 && state.waiting.is_empty() {
            interrupt::set_idle(true);
            self.has_changed.notify_all();
        }
    }
}

impl<I> State<'_, I> {
    fn add(&mut self, read: Vec<I>) {
        let offset = self.items_read;
        self.items_read += read.len() as u64;
        self.last_read = read.capacity().min(2 * read.len());
        if !read.is_empty() {
            self.waiting.insert(
                offset,
                Share {
                    read: Arc::new(read),
                    offset,
                    items: offset..self.items_read,
                },
            );
        }
    }
}
