//! What a job has at hand while it answers one item: a page to write on, and its limit.

use std::cell::{Cell, RefCell, RefMut};
use std::ops::Range;
use std::time::Instant;

use target_sudoku_core::Limit;

use super::output::{Output, PAGE_BYTES, Page};
use super::progress::Work;
use super::{Batch, interrupt};
use crate::status::Status;

/// Nodes between looks at Ctrl-C and the other threads: about half a millisecond,
/// which a hand-over of a few microseconds does not slow.
const SLICE: u64 = 2048;

/// Nodes between looks at the clock, where there is a time limit: a few tens of microseconds.
const TIMED_SLICE: u64 = 128;

pub struct Desk<'a> {
    batch: &'a Batch,
    output: &'a Output,
    /// Its items end at the one being answered.
    page: &'a RefCell<Page>,
    /// Where this thread's items end.
    end: Cell<u64>,
    give_back: &'a dyn Fn(Range<u64>),
}

impl<'a> Desk<'a> {
    /// Answers items until they have cost a slice of nodes, and gives back the rest.
    pub(super) fn work(
        batch: &'a Batch,
        output: &'a Output,
        page: &'a RefCell<Page>,
        items: Range<u64>,
        give_back: &'a dyn Fn(Range<u64>),
        mut answer: impl FnMut(&Desk) -> u64,
    ) {
        page.borrow_mut().items = items.start..items.start;
        let desk = Self {
            batch,
            output,
            page,
            end: Cell::new(items.end),
            give_back,
        };
        let mut nodes = 0;
        while desk.index() < desk.end.get() {
            nodes += answer(&desk);
            let mut page = desk.page();
            page.items.end += 1;
            if interrupt::has_come() {
                (page.status, page.is_last) = (Status::Interrupted, true);
            }
            if nodes >= SLICE || page.text.len() >= PAGE_BYTES || page.is_last {
                desk.keep_only(page.items.end);
            }
        }
        output.deliver(&mut desk.page(), None);
    }

    /// The place of this item in the whole batch, from 0.
    pub fn index(&self) -> u64 {
        self.page.borrow().items.end
    }

    pub fn page(&self) -> RefMut<'_, Page> {
        self.page.borrow_mut()
    }

    /// Ends the whole run after the answers to the items before this one.
    pub fn end_run(&self, status: Status, complaint: String) {
        let mut page = self.page();
        page.complaints.push(complaint);
        (page.status, page.is_last) = (status, true);
    }

    /// The limit for this item. Its time starts now.
    pub fn limit(&self) -> impl Limit {
        let time = self.batch.time_limit;
        Budget {
            desk: self,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            next_look: SLICE,
            counted: None,
        }
    }

    /// A slow item must hold up neither the answers before it nor the items after it.
    #[cold]
    fn hand_over(&self, work: Work) {
        self.keep_only(self.index() + 1);
        self.output.deliver(&mut self.page(), Some(work));
    }

    fn keep_only(&self, end: u64) {
        let rest = end..self.end.replace(end);
        if !rest.is_empty() {
            (self.give_back)(rest);
        }
    }
}

struct Budget<'a> {
    desk: &'a Desk<'a>,
    deadline: Option<Instant>,
    next_look: u64,
    counted: Option<u64>,
}

impl Limit for Budget<'_> {
    #[inline]
    fn grant(&mut self, spent: u64) -> u64 {
        if spent >= self.next_look {
            self.next_look = spent + SLICE;
            let work = self.counted.map_or(Work::Nodes(spent), Work::Completions);
            self.desk.hand_over(work);
            if interrupt::has_come() {
                return 0;
            }
        }
        let until = self.desk.batch.node_limit.min(self.next_look);
        let left = until.saturating_sub(spent);
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => 0,
            Some(_) => left.min(TIMED_SLICE),
            None => left,
        }
    }

    fn counted(&mut self, completions: u64) {
        self.counted = Some(completions);
    }
}
