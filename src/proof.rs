//! Proofs as files, which are whole or absent.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, MutexGuard, PoisonError};

use target_sudoku_core::{Full, Limit, Outcome, Provable, ProveError, Puzzle};
use target_sudoku_core::{Scored, Search, Stopped};

/// The unfinished files of all threads.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a model and its proof go.
pub struct ProofFiles {
    model: PathBuf,
    proof: PathBuf,
}

/// What was known when a limit stopped a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unproven {
    /// The best completion so far.
    pub best: Option<Scored>,
    /// A score that no completion beats, unless it was found that there is none.
    pub bound: Option<i32>,
}

impl ProofFiles {
    /// `STEM.opb` and `STEM.pbp`, or with a number `STEM-N.opb` and `STEM-N.pbp`.
    pub fn new(stem: &Path, number: Option<u64>) -> Self {
        let number = number.map_or_default(|number| format!("-{number}"));
        let [model, proof] = ["opb", "pbp"].map(|end| appended(stem, &format!("{number}.{end}")));
        Self { model, proof }
    }

    /// Refuses a stem that would make hidden files.
    ///
    /// # Errors
    /// It names only a folder.
    pub fn vet(stem: &Path) -> Result<(), &'static str> {
        match stem.to_string_lossy().rsplit(is_separator).next() {
            Some("" | "." | "..") => Err("`out` names the files, not their folder: add a name"),
            _ => Ok(()),
        }
    }

    /// Removes the files of an earlier run, which could be taken for those of this one.
    ///
    /// # Errors
    /// One is there and cannot be removed.
    pub fn remove(&self) -> io::Result<()> {
        [&self.proof, &self.model]
            .into_iter()
            .try_for_each(|path| remove(path))
    }

    /// For a process that is about to end: removes the unfinished files of all threads, and holds
    /// those threads for ever.
    pub fn abandon_all() {
        let drafts = drafts();
        drafts.iter().for_each(|part| drop(fs::remove_file(part)));
        std::mem::forget(drafts);
    }

    /// Runs [`Search::prove`]. The files get their names only once both are whole.
    ///
    /// # Errors
    /// A file cannot be written. The message names it.
    pub fn prove(
        &self,
        search: &mut Search<Full>,
        puzzle: &Puzzle,
        objective: &dyn Provable,
        limit: impl Limit,
    ) -> io::Result<Result<Option<Scored>, Unproven>> {
        self.remove()?;
        let (mut model, mut proof) = (Draft::new(&self.model)?, Draft::new(&self.proof)?);
        let proven = search.prove(puzzle, objective, &mut model, &mut proof, limit);
        let (best, bound) = match proven {
            Ok(best) => {
                model.flush().and_then(|()| proof.flush())?;
                let _both_or_neither = drafts();
                model.publish().and_then(|()| proof.publish())?;
                return Ok(Ok(best));
            }
            Err(ProveError::Stopped(Stopped(outcome))) => match outcome {
                Outcome::Optimal(best) => (Some(best), Some(best.score)),
                Outcome::Infeasible => (None, None),
                Outcome::Paused { best, bound } => (best, Some(bound)),
            },
            Err(error) => {
                let cause = model.error.take().or(proof.error.take());
                return Err(cause.unwrap_or_else(|| io::Error::other(error)));
            }
        };
        Ok(Err(Unproven { best, bound }))
    }
}

/// A file under the name `PATH.part`, which goes when this is dropped.
struct Draft<'a> {
    path: &'a Path,
    part: PathBuf,
    file: BufWriter<File>,
    error: Option<io::Error>,
}

impl<'a> Draft<'a> {
    fn new(path: &'a Path) -> io::Result<Self> {
        let part = appended(path, ".part");
        let mut drafts = drafts();
        let file = File::create(&part).map_err(about(path))?;
        drafts.push(part.clone());
        Ok(Self {
            path,
            part,
            file: BufWriter::with_capacity(1 << 16, file),
            error: None,
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(about(self.path))
    }

    fn publish(&self) -> io::Result<()> {
        fs::rename(&self.part, self.path).map_err(about(self.path))
    }
}

impl fmt::Write for Draft<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.file.write_all(text.as_bytes()).map_err(|error| {
            self.error = Some(about(self.path)(error));
            fmt::Error
        })
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.part);
        drafts().retain(|part| *part != self.part);
    }
}

/// Not as an extension, which would replace what follows a dot in the stem.
fn appended(path: &Path, end: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(end);
    name.into()
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(about(path)),
    }
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot write {path:?}: {error}"))
}
