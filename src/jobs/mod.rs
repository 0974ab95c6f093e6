//! Each command as a call of the library for every item of a batch.

mod prove;
mod values;

use std::path::{Path, PathBuf};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use target_sudoku::Submission;
use target_sudoku_core::{
    Classic, GenerateError, Grid, Limit, Outcome, Provable, Puzzle, Search, Stopped, Strategy,
    Verdict,
};

use crate::args::{Format, Generate};
use crate::batch::{Batch, Desk};
use crate::input;
use crate::report::{Answer, Report};
use crate::scoring::Scoring;
use crate::status::Status;

/// Puzzles to generate that count as one read of the input.
const GENERATED_AT_ONCE: u64 = 1024;

type Ending = Result<Status, String>;

pub struct Jobs<'w> {
    pub batch: Batch,
    pub report: Report,
    pub scoring: &'w Scoring,
}

impl<'w> Jobs<'w> {
    pub fn best(&self, files: &[PathBuf]) -> Ending {
        self.answer_each(files, |puzzle, search, desk| {
            search.best(puzzle, self.objective(), desk.limit()).into()
        })
    }

    pub fn classic(&self, files: &[PathBuf], strategy: Strategy) -> Ending {
        let Scoring::Weights(weights) = self.scoring else {
            return Err("the classic strategies take weights, not --values".into());
        };
        self.for_each(files, false, |puzzle, _, desk| {
            let (mut search, mut limit) = (Classic::new(strategy, puzzle, weights), desk.limit());
            let outcome = loop {
                let budget = limit.grant(search.nodes());
                match search.run(budget) {
                    Outcome::Paused { .. } if budget > 0 => {}
                    outcome => break outcome,
                }
            };
            self.write(desk, puzzle, outcome.into(), search.nodes())
        })
    }

    pub fn solve(&self, files: &[PathBuf]) -> Ending {
        self.answer_each(files, |puzzle, search, desk| {
            let solved = search.solve(puzzle, desk.limit());
            solved.map_or(Answer::STOPPED, |grid| {
                grid.map_or(Answer::NoGrid, Answer::Solved)
            })
        })
    }

    pub fn count(&self, files: &[PathBuf], up_to: u64) -> Ending {
        self.answer_each(files, |puzzle, search, desk| {
            match search.count(puzzle, up_to, desk.limit()) {
                Ok(count) => Answer::Counted {
                    count,
                    is_all: count < up_to,
                },
                Err(Stopped(count)) => Answer::Stopped {
                    best: None,
                    bound: None,
                    counted: Some(count),
                },
            }
        })
    }

    pub fn explain(&self, files: &[PathBuf]) -> Ending {
        self.answer_each(files, |puzzle, search, desk| {
            let explained = search.explain(puzzle, desk.limit());
            explained.map_or(Answer::STOPPED, |conflict| {
                conflict.map_or(Answer::Solvable, Answer::Conflict)
            })
        })
    }

    pub fn repair(&self, files: &[PathBuf]) -> Ending {
        self.for_each(files, false, |puzzle, search, desk| {
            let repair = search.repair(puzzle, desk.limit());
            let answer = repair.as_ref().map_or(Answer::STOPPED, Answer::Repaired);
            self.write(desk, puzzle, answer, search.nodes())
        })
    }

    pub fn top(&self, files: &[PathBuf], k: usize) -> Ending {
        self.for_each(files, true, |puzzle, search, desk| {
            let mut grids = vec![None; k];
            let found = search.top(puzzle, self.objective(), &mut grids, desk.limit());
            let write = |answer| self.write(desk, puzzle, answer, search.nodes());
            match (found, grids[0]) {
                (Err(Stopped(outcome)), _) => write(Answer::stopped(outcome)),
                (Ok(count @ 1..), Some(best)) => {
                    for &entry in grids[..count].iter().flatten() {
                        write(Answer::Listed {
                            entry,
                            best: best.score,
                        });
                    }
                    search.nodes()
                }
                (Ok(_), _) => write(Answer::NoScore),
            }
        })
    }

    pub fn optima(&self, files: &[PathBuf], up_to: u64) -> Ending {
        self.for_each(files, true, |puzzle, search, desk| {
            let mut ending = Some(Answer::NoScore);
            let mut optima = search.optima(puzzle, self.objective(), desk.limit());
            for _ in 0..up_to {
                let Some(found) = optima.next() else { break };
                ending = None;
                match found {
                    Ok(entry) => {
                        let best = entry.score;
                        self.write(desk, puzzle, Answer::Listed { entry, best }, optima.nodes());
                    }
                    Err(Stopped(outcome)) => ending = Some(Answer::stopped(outcome)),
                }
            }
            drop(optima);
            ending.map_or(search.nodes(), |answer| {
                self.write(desk, puzzle, answer, search.nodes())
            })
        })
    }

    pub fn check(&self, puzzles: &Path, answers: &Path) -> Ending {
        self.batch.run(
            input::submissions(puzzles, answers),
            |pair, search, desk| {
                let (puzzle, submission) = match pair {
                    Ok(pair) => pair,
                    Err(fault) => return self.write_fault(desk, fault),
                };
                let answer = self.judge(puzzle, *submission, search, desk.limit());
                self.write(desk, puzzle, answer, search.nodes())
            },
        )
    }

    fn judge(
        &self,
        puzzle: &Puzzle,
        submission: Submission,
        search: &mut Search<'w>,
        limit: impl Limit,
    ) -> Answer<'static> {
        let claimed = match submission {
            Submission::Grid(digits, claimed) => {
                let verdict = search.check(puzzle, self.objective(), &digits, limit);
                let score = Grid::from_digits(&digits).map(|grid| self.scoring.score(&grid));
                return match (verdict, claimed.zip(score.ok())) {
                    (Ok(verdict @ Verdict::BreaksClue { .. }), _) => Answer::Judged(verdict),
                    (_, Some((claimed, score))) if claimed != score => {
                        Answer::Misscored { claimed, score }
                    }
                    (Ok(verdict), _) => Answer::Judged(verdict),
                    (Err(Stopped(outcome)), _) => Answer::stopped(outcome),
                };
            }
            Submission::Score(claimed) if claimed != -1 || self.scoring.has_negative() => claimed,
            Submission::Score(_) | Submission::NoCompletion => {
                return search
                    .solve(puzzle, limit)
                    .map_or(Answer::STOPPED, Answer::Disputed);
            }
        };
        match search.best(puzzle, self.objective(), limit) {
            Outcome::Optimal(best) => Answer::Claimed {
                claimed,
                best: Some(best.score),
            },
            Outcome::Infeasible if claimed == -1 => Answer::Disputed(None),
            Outcome::Infeasible => Answer::Claimed {
                claimed,
                best: None,
            },
            paused => paused.into(),
        }
    }

    pub fn generate(&self, wanted: &Generate) -> Ending {
        let (request, mut left) = (wanted.request(), wanted.count);
        let numbers = move |items: &mut Vec<()>| {
            let now = left.min(GENERATED_AT_ONCE);
            items.resize(now as usize, ());
            left -= now;
            left > 0
        };
        self.batch.run(Box::new(numbers), |(), search, desk| {
            // A stream for each puzzle makes it independent of the thread that gets it.
            let mut random = ChaCha8Rng::seed_from_u64(wanted.seed);
            random.set_stream(desk.index());
            match search.generate(
                &request,
                self.objective(),
                || random.next_u32(),
                desk.limit(),
            ) {
                Ok(puzzle) => {
                    if wanted.format == Format::Judge {
                        self.report.separate(desk);
                    }
                    return self.write(
                        desk,
                        &puzzle,
                        Answer::Generated(wanted.format),
                        search.nodes(),
                    );
                }
                Err(error @ GenerateError::Impossible(_)) => {
                    desk.end_run(Status::Failed, error.to_string())
                }
                Err(error) => {
                    let cause = match error {
                        GenerateError::OutOfAttempts => {
                            format!("not found in {} attempts; see --attempts", request.attempts)
                        }
                        _ => "stopped".into(),
                    };
                    desk.end_run(
                        Status::Stopped,
                        format!("puzzle {}: {cause}", desk.index() + 1),
                    );
                }
            }
            search.nodes()
        })
    }

    fn objective(&self) -> &'w dyn Provable {
        self.scoring.objective()
    }

    /// Runs a job that has one answer for each puzzle.
    fn answer_each(
        &self,
        files: &[PathBuf],
        job: impl Fn(&Puzzle, &mut Search<'w>, &Desk) -> Answer<'static> + Sync,
    ) -> Ending {
        self.for_each(files, false, |puzzle, search, desk| {
            let answer = job(puzzle, search, desk);
            self.write(desk, puzzle, answer, search.nodes())
        })
    }

    /// Runs a job that writes its own answers and returns its nodes.
    fn for_each(
        &self,
        files: &[PathBuf],
        writes_lists: bool,
        job: impl Fn(&Puzzle, &mut Search<'w>, &Desk) -> u64 + Sync,
    ) -> Ending {
        self.batch.run(input::all(files), |entry, search, desk| {
            if writes_lists {
                self.report.separate(desk);
            }
            match entry {
                Ok(puzzle) => job(puzzle, search, desk),
                Err(fault) => self.write_fault(desk, fault),
            }
        })
    }

    /// Returns `nodes`, as a job must.
    fn write(&self, desk: &Desk, puzzle: &Puzzle, answer: Answer, nodes: u64) -> u64 {
        self.report.write(desk, puzzle, answer, Some(nodes));
        nodes
    }

    fn write_fault(&self, desk: &Desk, fault: &str) -> u64 {
        self.report
            .write(desk, &Puzzle::EMPTY, Answer::Error(fault), None);
        0
    }
}
