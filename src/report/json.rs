//! Answers as one JSON object a line.

use serde::Serialize;
use target_sudoku_core::{Puzzle, Scored, Verdict};

use super::Answer;
use super::text::{judge_score, judgement, misscored};

/// The first five keys are always there.
#[derive(Serialize)]
struct Line {
    status: &'static str,
    score: Option<i32>,
    bound: Option<i32>,
    grid: Option<String>,
    nodes: Option<u64>,
    #[serde(flatten)]
    detail: Option<Detail>,
}

/// The further keys of some answers.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Detail {
    Message(String),
    Count(u64),
    /// Which puzzle of the batch a listed grid belongs to, from 1.
    Index(u64),
    Puzzle(String),
    #[serde(untagged)]
    Reading {
        puzzle: String,
        overruled: Vec<Change>,
    },
    #[serde(untagged)]
    Repair {
        dropped: u8,
        puzzle: String,
        overruled: Vec<Change>,
    },
}

/// A cell, counted from 1, with what it was taken for and what it becomes. Blank is 0.
#[derive(Serialize)]
struct Change {
    row: usize,
    column: usize,
    seen: u8,
    read: u8,
}

impl Change {
    fn new(cell: usize, seen: u8, read: u8) -> Self {
        let (row, column) = (cell / 9 + 1, cell % 9 + 1);
        Self {
            row,
            column,
            seen,
            read,
        }
    }
}

pub fn write(out: &mut Vec<u8>, index: u64, puzzle: &Puzzle, answer: &Answer, nodes: Option<u64>) {
    let bare = |status| Line {
        status,
        score: None,
        bound: None,
        grid: None,
        nodes,
        detail: None,
    };
    let with = |status, detail| Line {
        detail: Some(detail),
        ..bare(status)
    };
    let scored = |status, found: Option<Scored>, bound| Line {
        score: found.map(|found| found.score),
        grid: found.map(|found| found.grid.to_string()),
        bound,
        ..bare(status)
    };
    let line = match *answer {
        Answer::Error(message) => with("error", Detail::Message(message.into())),
        Answer::Stopped {
            best,
            bound,
            counted,
        } => Line {
            detail: counted.map(Detail::Count),
            ..scored("stopped", best, bound)
        },
        Answer::NoScore | Answer::NoGrid | Answer::Disputed(None) => bare("infeasible"),
        Answer::Best(best) => scored("optimal", Some(best), Some(best.score)),
        Answer::Listed { entry, best } => {
            let status = if entry.score == best {
                "optimal"
            } else {
                "suboptimal"
            };
            Line {
                detail: Some(Detail::Index(index + 1)),
                ..scored(status, Some(entry), Some(best))
            }
        }
        Answer::Read(best, overruled) => Line {
            detail: Some(Detail::Reading {
                puzzle: puzzle.to_string(),
                overruled: Vec::from_iter(
                    overruled
                        .iter()
                        .map(|it| Change::new(it.cell, it.seen, it.read)),
                ),
            }),
            ..scored("optimal", Some(best), Some(best.score))
        },
        Answer::Repaired(repair) => {
            let (clues, digits) = (puzzle.clues(), repair.grid.digits());
            let is_dropped =
                |&at: &usize| puzzle.candidates()[at] != repair.puzzle.candidates()[at];
            let cells = (0..81).filter(is_dropped);
            let detail = Detail::Repair {
                dropped: repair.dropped,
                puzzle: repair.puzzle.to_string(),
                overruled: Vec::from_iter(cells.map(|at| Change::new(at, clues[at], digits[at]))),
            };
            Line {
                grid: Some(repair.grid.to_string()),
                ..with("repaired", detail)
            }
        }
        Answer::Solved(grid) => Line {
            grid: Some(grid.to_string()),
            ..bare("feasible")
        },
        Answer::Solvable => bare("feasible"),
        Answer::Counted { count, is_all } => with(
            if is_all { "counted" } else { "capped" },
            Detail::Count(count),
        ),
        Answer::Conflict(conflict) => with("infeasible", Detail::Puzzle(conflict.to_string())),
        Answer::Judged(verdict) => {
            let (status, message) = judgement(puzzle, &verdict);
            let (score, bound) = match verdict {
                Verdict::Optimal { score } => (Some(score), Some(score)),
                Verdict::Suboptimal { score, best } => (Some(score), Some(best)),
                Verdict::Invalid(_) | Verdict::BreaksClue { .. } => (None, None),
            };
            Line {
                score,
                bound,
                ..with(status, Detail::Message(message))
            }
        }
        Answer::Misscored { claimed, score } => Line {
            score: Some(score),
            ..with("invalid", Detail::Message(misscored(claimed, score)))
        },
        Answer::Claimed { claimed, best } => {
            let (status, message) = judge_score(claimed, best);
            Line {
                score: best.filter(|&best| best == claimed),
                bound: best,
                ..with(status, Detail::Message(message))
            }
        }
        Answer::Disputed(Some(grid)) => Line {
            grid: Some(grid.to_string()),
            ..with("invalid", Detail::Message("there is a completion".into()))
        },
        Answer::Generated(_) => with("generated", Detail::Puzzle(puzzle.to_string())),
    };
    serde_json::to_writer(&mut *out, &line)
        .expect("a line has only text for keys, and a vector takes any bytes");
    out.push(b'\n');
}
