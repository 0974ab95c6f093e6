//! The jobs whose items are tables, not puzzles.

use std::path::PathBuf;

use target_sudoku::{Entry, Probabilities, Record, ValueTable, Wanted};
use target_sudoku_core::{Puzzle, Search};

use super::{Ending, Jobs};
use crate::batch::Desk;
use crate::input;
use crate::report::Answer;

impl Jobs<'_> {
    pub fn values(&self, files: &[PathBuf], minimize: bool) -> Ending {
        self.for_each_table(files, |table: &ValueTable, desk| {
            let mut values = table.values();
            if minimize {
                values = values.minimizing();
            }
            // The thread's own search cannot borrow values that live for one item.
            let mut search = Search::new();
            self.batch.set_backend(&mut search);
            let outcome = search.best(&Puzzle::EMPTY, &values, desk.limit());
            self.write(desk, &Puzzle::EMPTY, outcome.into(), search.nodes())
        })
    }

    pub fn decode(&self, files: &[PathBuf], wanted: Wanted) -> Ending {
        self.for_each_table(files, |table: &Probabilities, desk| {
            let decoded = table.decode(wanted, self.batch.backend, desk.limit());
            let clues = decoded.best.map_or(Puzzle::EMPTY, |best| best.puzzle);
            let overruled = Vec::from_iter(decoded.best.iter().flat_map(|it| table.overruled(it)));
            let answer = match (&decoded.best, decoded.stopped) {
                (best, bound @ Some(_)) => Answer::Stopped {
                    best: best.map(Into::into),
                    bound,
                    counted: None,
                },
                (Some(best), None) => Answer::Read((*best).into(), &overruled),
                (None, None) => Answer::NoGrid,
            };
            self.write(desk, &clues, answer, decoded.nodes)
        })
    }

    fn for_each_table<T: Record + Send + Sync + 'static>(
        &self,
        files: &[PathBuf],
        job: impl Fn(&T, &Desk) -> u64 + Sync,
    ) -> Ending {
        let each = |entry: &Entry<T>, _: &mut Search, desk: &Desk| match entry {
            Ok(table) => job(table, desk),
            Err(fault) => self.write_fault(desk, fault),
        };
        self.batch.run(input::all(files), each)
    }
}
