//! The files that the arguments name, as sources for a batch.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use target_sudoku::{Entry, Reader, Record, Submission};
use target_sudoku_core::Puzzle;

use crate::batch::Source;

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

/// The records of each file in turn, or of standard input if there are no files.
pub fn all<T: Record + Send + 'static>(paths: &[PathBuf]) -> Source<'_, Entry<T>> {
    let mut paths = paths.iter();
    let mut file = records(paths.next().map_or(Path::new("-"), |path| path));
    Box::new(move |entries| {
        file(entries) || paths.next().map(|path| file = records(path)).is_some()
    })
}

/// Each puzzle with the answer that has the same place in its file.
pub fn submissions<'a>(
    puzzles: &'a Path,
    answers: &'a Path,
) -> Source<'a, Entry<(Puzzle, Submission)>> {
    let (mut questions, mut replies) = (Pending::new(puzzles), Pending::new(answers));
    let (puzzles, answers, mut count) = (name(puzzles), name(answers), 0_u64);
    Box::new(move |pairs| {
        loop {
            count += 1;
            let (pair, goes_on) = match (questions.next(), replies.next()) {
                (None, None) => return false,
                (Some(Err(fault)), reply) => (Err(fault), reply.is_some()),
                (question, Some(Err(fault))) => (Err(fault), question.is_some()),
                (Some(Ok(puzzle)), Some(Ok(answer))) => (Ok((puzzle, answer)), true),
                (Some(_), None) => (
                    Err(format!(
                        "{answers}: no answer to puzzle {count} of {puzzles}"
                    )),
                    false,
                ),
                (None, Some(_)) => (
                    Err(format!(
                        "{puzzles}: no puzzle for answer {count} of {answers}"
                    )),
                    false,
                ),
            };
            pairs.push(pair);
            if !goes_on || questions.at_hand.len() == 0 || replies.at_hand.len() == 0 {
                return goes_on;
            }
        }
    })
}

/// The one table of a file.
pub fn only<T: Record + Send>(path: &Path, noun: &str) -> Result<T, String> {
    let mut tables = Pending::new(path);
    let table = tables.next().expect("a file without a table has a fault")?;
    match tables.next().transpose()? {
        None => Ok(table),
        Some(_) => Err(format!(
            "{}: found more than one table of {noun}",
            name(path)
        )),
    }
}

/// The records of one file, one at a time.
struct Pending<'a, T> {
    source: Option<Source<'a, Entry<T>>>,
    at_hand: std::vec::IntoIter<Entry<T>>,
}

impl<'a, T: Record + Send + 'a> Pending<'a, T> {
    fn new(path: &'a Path) -> Self {
        Self {
            source: Some(records(path)),
            at_hand: Vec::new().into_iter(),
        }
    }

    fn next(&mut self) -> Option<Entry<T>> {
        self.at_hand.next().or_else(|| {
            let mut entries = Vec::new();
            if !self.source.as_mut()?(&mut entries) {
                self.source = None;
            }
            self.at_hand = entries.into_iter();
            self.at_hand.next()
        })
    }
}

/// The file is opened by the first read, as even that may block.
fn records<'a, T: Record + Send + 'a>(path: &'a Path) -> Source<'a, Entry<T>> {
    let mut reader = None;
    Box::new(
        move |entries| match reader.get_or_insert_with(|| open(path)) {
            Ok(reader) => reader.read(entries),
            Err(error) => {
                entries.push(Err(format!("{}: {error}", name(path))));
                false
            }
        },
    )
}

fn open<T: Record>(path: &Path) -> io::Result<Reader<T, Box<dyn Read + Send>>> {
    if is_stdin(path) {
        return Ok(Reader::new(name(path), Box::new(io::stdin()) as _).live(true));
    }
    let file = File::open(path)?;
    let is_live = !file.metadata()?.is_file();
    Ok(Reader::new(name(path), Box::new(file) as _).live(is_live))
}

fn name(path: &Path) -> String {
    match is_stdin(path) {
        true => "<stdin>".into(),
        false => path.to_string_lossy().replace(char::is_control, "?"),
    }
}
