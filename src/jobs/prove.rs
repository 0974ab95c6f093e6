//! The best score, with its proof in files.

use std::path::{Path, PathBuf};

use target_sudoku::{ProofFiles, Unproven};
use target_sudoku_core::Puzzle;

use super::{Ending, Jobs};
use crate::input;
use crate::report::Answer;
use crate::status::Status;

impl Jobs<'_> {
    pub fn prove(&self, files: &[PathBuf], stem: &Path) -> Ending {
        ProofFiles::vet(stem)?;
        // The first files have a number only if there is a second puzzle.
        let (mut source, mut first, mut goes_on) = (input::all::<Puzzle>(files), Vec::new(), true);
        while goes_on && first.len() < 2 {
            goes_on = source(&mut first);
        }
        let are_numbered = first.len() > 1;
        let source = Box::new(move |entries: &mut Vec<_>| match first.is_empty() {
            true => goes_on && source(entries),
            false => {
                entries.append(&mut first);
                goes_on
            }
        });
        self.batch.run(source, |entry, search, desk| {
            let files = ProofFiles::new(stem, are_numbered.then_some(desk.index() + 1));
            let answer = match entry {
                Err(fault) => files.remove().map(|()| Answer::Error(fault)),
                Ok(puzzle) => {
                    let proven = files.prove(search, puzzle, self.objective(), desk.limit());
                    proven.map(|proven| match proven {
                        Ok(best) => best.map_or(Answer::NoScore, Answer::Best),
                        Err(Unproven { best, bound }) => Answer::Stopped {
                            best,
                            bound,
                            counted: None,
                        },
                    })
                }
            };
            match (answer, entry) {
                (Ok(answer), Ok(puzzle)) => self.write(desk, puzzle, answer, search.nodes()),
                (Ok(_), Err(fault)) => self.write_fault(desk, fault),
                (Err(error), _) => {
                    desk.end_run(Status::Failed, error.to_string());
                    0
                }
            }
        })
    }
}
