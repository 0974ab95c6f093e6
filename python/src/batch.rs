//! Runs a job without the GIL, on one problem or on a batch, until Ctrl-C.
//!
//! The threads of a batch live for one call, as a pool would not survive `fork`.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use target_sudoku_core::{Limit, Stopped};

use crate::input::whole;
use crate::results::Object;

/// Nodes between two looks at the clock: about a tenth of a millisecond.
const SLICE: u64 = 256;

/// Between two looks for a signal. Each takes the GIL, for which it may wait 5 ms.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// How many problems a call has.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    One,
    Many(usize),
}

/// Why a problem has no result.
pub enum Failure {
    TimeLimit,
    Refused(String),
    Write(io::Error),
}

impl<T> From<Stopped<T>> for Failure {
    fn from(_: Stopped<T>) -> Self {
        Self::TimeLimit
    }
}

impl Failure {
    fn error(self, index: Option<usize>) -> PyErr {
        let place = index.map_or_default(|index| format!("at index {index}: "));
        match self {
            Self::TimeLimit => PyTimeoutError::new_err(place + "stopped at the time limit"),
            Self::Refused(cause) => PyValueError::new_err(place + &cause),
            Self::Write(error) => error.into(),
        }
    }
}

/// The limit of one problem.
pub struct Watch<'a> {
    deadline: Option<Instant>,
    is_cancelled: &'a mut dyn FnMut() -> bool,
}

impl Limit for Watch<'_> {
    fn grant(&mut self, _spent: u64) -> u64 {
        let is_late = self.deadline.is_some_and(|end| Instant::now() >= end);
        SLICE * u64::from(!is_late && !(self.is_cancelled)())
    }
}

pub struct Runner<'py> {
    py: Python<'py>,
    time_limit: Option<Duration>,
    threads: Option<usize>,
}

impl<'py> Runner<'py> {
    pub fn new(
        py: Python<'py>,
        seconds: Option<f64>,
        threads: Option<&Object<'py>>,
    ) -> PyResult<Self> {
        if let Some(seconds) = seconds.filter(|seconds| !(0.0..).contains(seconds)) {
            let cause = format!("time_limit is {seconds}, not 0 or more seconds");
            return Err(PyValueError::new_err(cause));
        }
        Ok(Self {
            py,
            time_limit: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            threads: whole("threads", threads, 1..=1024)?.map(|threads| threads as usize),
        })
    }

    /// The result of the one problem, or a list of all. The first failure in a batch is raised,
    /// with that list as its attribute `results`.
    pub fn run<T: Send + Sync>(
        &self,
        size: Size,
        job: impl Fn(usize, Watch) -> Result<T, Failure> + Sync,
        convert: impl Fn(Python<'py>, T) -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (py, time_limit) = (self.py, self.time_limit);
        let job = |index, is_cancelled: &mut dyn FnMut() -> bool| {
            let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
            let watch = Watch {
                deadline,
                is_cancelled,
            };
            job(index, watch)
        };
        let Size::Many(count) = size else {
            let result = py.detach(|| run_one(job))?;
            return convert(py, result.map_err(|failure| failure.error(None))?);
        };
        let (threads, list, mut first_error) = (self.threads, PyList::empty(py), None);
        let results = py.detach(|| run_many(count, threads, job))?;
        for (index, result) in results.enumerate() {
            py.check_signals()?;
            list.append(match result {
                Ok(result) => convert(py, result)?,
                Err(failure) => {
                    let error = failure.error(Some(index));
                    let copy = PyErr::from_type(error.get_type(py), error.value(py).to_string());
                    first_error.get_or_insert(copy);
                    error.value(py).clone().into_any()
                }
            })?;
        }
        match first_error {
            Some(error) => error.value(py).setattr("results", list).and(Err(error)),
            None => Ok(list.into_any()),
        }
    }
}

fn check_signals() -> PyResult<()> {
    // A daemon thread may outlive the interpreter.
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// Works on the caller's thread, and looks for signals between slices.
fn run_one<T>(job: impl Fn(usize, &mut dyn FnMut() -> bool) -> T) -> PyResult<T> {
    let (mut slices, mut last, mut signal) = (0_u64, None, Ok(()));
    let result = job(0, &mut || {
        slices += 1;
        if slices % 16 == 0 && last.get_or_insert_with(Instant::now).elapsed() > SIGNAL_PERIOD {
            signal = std::mem::replace(&mut signal, Ok(())).and_then(|()| check_signals());
            last = None;
        }
        signal.is_err()
    });
    signal.map(|()| result)
}

/// Works on other threads, while the caller's looks for signals.
fn run_many<T: Send + Sync>(
    count: usize,
    threads: Option<usize>,
    job: impl Fn(usize, &mut dyn FnMut() -> bool) -> T + Sync,
) -> PyResult<impl Iterator<Item = T>> {
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, Into::into));
    let results = Vec::from_iter((0..count).map(|_| OnceLock::new()));
    let (next, is_cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work = |_working: mpsc::Sender<()>| {
        while let index = next.fetch_add(1, Relaxed)
            && index < count
            && !is_cancelled.load(Relaxed)
        {
            results[index].get_or_init(|| job(index, &mut || is_cancelled.load(Relaxed)));
        }
    };
    thread::scope(|scope| {
        let supervise = || -> PyResult<()> {
            let (working, ended) = mpsc::channel();
            for working in std::iter::repeat_n(working, threads.min(count)) {
                thread::Builder::new().spawn_scoped(scope, || work(working))?;
            }
            while ended.recv_timeout(SIGNAL_PERIOD) == Err(RecvTimeoutError::Timeout) {
                check_signals()?;
            }
            Ok(())
        };
        supervise().inspect_err(|_| is_cancelled.store(true, Relaxed))
    })?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner))
}
