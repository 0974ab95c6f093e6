//! Runs a job over a stream of items: on several threads, in input order, in bounded memory.
//!
//! There is no reader or writer thread. Each worker takes a whole read of the input, and writes
//! its answers with one call, so a quick puzzle costs no lock, clock or allocation. Items that
//! turn out slow are shared out again.

mod desk;
mod interrupt;
mod output;
mod progress;
mod queue;

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::Once;
use std::thread;
use std::time::Duration;

use target_sudoku_core::{Backend, Search};

use crate::status::Status;
pub use desk::Desk;
pub use interrupt::exit;
use output::Output;
use queue::Queue;

const POISONED: &str = "no thread panics while it holds a lock";

/// Appends items, waiting for input only while it has none. Returns false when there are no more.
pub type Source<'a, I> = Box<dyn FnMut(&mut Vec<I>) -> bool + Send + 'a>;

/// How a batch is run.
pub struct Batch {
    /// All cores if absent.
    pub threads: Option<usize>,
    /// The best if absent.
    pub backend: Option<Backend>,
    pub time_limit: Option<Duration>,
    pub node_limit: u64,
    pub reads_stdin: bool,
}

impl Batch {
    #[inline]
    pub fn set_backend(&self, search: &mut Search) {
        if let Some(backend) = self.backend {
            set_backend(search, backend);
        }
    }

    /// Calls `job` for each item. It writes its answer on the desk and returns the nodes it spent.
    pub fn run<'w, I: Send + Sync>(
        &self,
        source: Source<I>,
        job: impl Fn(&I, &mut Search<'w>, &Desk) -> u64 + Sync,
    ) -> Result<Status, String> {
        interrupt::catch().map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        let output = Output::new(self.reads_stdin);
        let queue = Queue::new(source);
        let work = |call_for_help: &dyn Fn()| {
            let (mut search, page) = (Search::new(), RefCell::default());
            self.set_backend(&mut search);
            while let Some(share) = queue.take() {
                if share.items.start > 0 {
                    call_for_help();
                }
                let give_back = |rest| {
                    queue.give_back(&share, rest);
                    call_for_help();
                };
                Desk::work(
                    self,
                    &output,
                    &page,
                    share.items.clone(),
                    &give_back,
                    |desk| job(share.item(desk.index()), &mut search, desk),
                );
                queue.finish_share();
            }
        };
        // Threads start only when there is work for them: they cost more than a whole judge case.
        thread::scope(|scope| {
            let helpers = Once::new();
            work(&|| {
                helpers.call_once(|| {
                    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
                    for _ in 1..self.threads.unwrap_or_else(cores) {
                        // A thread that the system refuses leaves more work for the others.
                        let _ = thread::Builder::new().spawn_scoped(scope, || work(&|| {}));
                    }
                });
            });
        });
        Ok(output.finish())
    }
}

/// Kept apart, or its temporaries would cost every run some pages of stack.
#[inline(never)]
fn set_backend(search: &mut Search, backend: Backend) {
    search
        .set_backend(backend)
        .expect("the back end was checked with the arguments");
}
