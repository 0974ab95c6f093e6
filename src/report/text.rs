//! Answers as plain lines. The common ones bypass `fmt`, which costs as much as an easy puzzle.

use core::fmt::NumBuffer;

use target_sudoku::Overruled;
use target_sudoku_core::{Grid, Puzzle, Scored, Verdict};

use super::{Answer, Report};
use crate::args::Format;

impl Report {
    pub(super) fn write_text(&self, out: &mut Vec<u8>, puzzle: &Puzzle, answer: &Answer) {
        match answer {
            Answer::Error(_) => out.extend(b"error"),
            Answer::Stopped {
                best,
                bound,
                counted,
            } => {
                out.extend(b"stopped");
                if let Some(bound) = bound {
                    let best = best.map_or("none".into(), |best| best.score.to_string());
                    out.extend(format!(" best={best} bound={bound}").bytes());
                }
                if let Some(counted) = counted {
                    out.extend(format!(" counted={counted}").bytes());
                }
                if let Some(best) = best.filter(|_| self.shows_grid) {
                    self.append_grid(out, puzzle, &best.grid);
                }
            }
            Answer::NoScore => out.extend(self.no_score.as_bytes()),
            Answer::NoGrid => out.extend(b"none"),
            Answer::Best(best) if !self.shows_grid => {
                out.extend(best.score.format_into(&mut NumBuffer::new()).as_bytes())
            }
            Answer::Best(Scored { score, grid })
            | Answer::Listed {
                entry: Scored { score, grid },
                ..
            } => {
                out.extend(score.format_into(&mut NumBuffer::new()).as_bytes());
                self.append_grid(out, puzzle, grid);
            }
            Answer::Read(Scored { score, grid }, overruled) => {
                out.extend(score.format_into(&mut NumBuffer::new()).as_bytes());
                self.append_grid(out, puzzle, grid);
                for Overruled { cell, seen, read } in *overruled {
                    let (row, column) = (cell / 9 + 1, cell % 9 + 1);
                    out.extend(format!(" r{row}c{column}:{seen}>{read}").bytes());
                }
            }
            Answer::Repaired(repair) => {
                out.extend(format!("{} {}", repair.dropped, repair.puzzle).bytes());
                if self.shows_grid {
                    self.append_grid(out, &repair.puzzle, &repair.grid);
                }
            }
            Answer::Solved(grid) => self.write_grid(out, puzzle, grid),
            Answer::Counted { count, is_all } => {
                out.extend(count.format_into(&mut NumBuffer::new()).as_bytes());
                out.extend((!is_all).then_some(b'+'));
            }
            Answer::Conflict(conflict) => match &self.painter {
                // Pencil marks have no drawing.
                Some(painter) if Puzzle::from_clues(&conflict.clues()) == Ok(*conflict) => {
                    painter.draw(out, conflict, &conflict.clues());
                }
                _ => out.extend(conflict.to_string().bytes()),
            },
            Answer::Solvable => out.extend(b"solvable"),
            Answer::Judged(verdict) => {
                let (word, detail) = judgement(puzzle, verdict);
                out.extend(format!("{word}: {detail}").bytes());
            }
            Answer::Misscored { claimed, score } => {
                out.extend(format!("invalid: {}", misscored(*claimed, *score)).bytes());
            }
            Answer::Claimed { claimed, best } => {
                let (word, detail) = judge_score(*claimed, *best);
                out.extend(format!("{word}: {detail}").bytes());
            }
            Answer::Disputed(None) => out.extend(b"correct: there is no completion"),
            Answer::Disputed(Some(grid)) => {
                out.extend(format!("invalid: there is a completion, {grid}").bytes())
            }
            Answer::Generated(Format::Line) => out.extend(puzzle.to_string().bytes()),
            Answer::Generated(Format::Judge) => {
                for (cell, clue) in puzzle.clues().into_iter().enumerate() {
                    out.extend([b'0' + clue, if cell % 9 == 8 { b'\n' } else { b' ' }]);
                }
                out.pop();
            }
        }
        out.push(b'\n');
    }

    fn append_grid(&self, out: &mut Vec<u8>, puzzle: &Puzzle, grid: &Grid) {
        out.push(if self.painter.is_some() { b'\n' } else { b' ' });
        self.write_grid(out, puzzle, grid);
    }

    fn write_grid(&self, out: &mut Vec<u8>, puzzle: &Puzzle, grid: &Grid) {
        match &self.painter {
            Some(painter) => painter.draw(out, puzzle, grid.digits()),
            None => out.extend(grid.digits().iter().map(|digit| b'0' + digit)),
        }
    }
}

pub(super) fn misscored(claimed: i32, score: i32) -> String {
    format!("claims {claimed}, but the grid scores {score}")
}

/// The verdict on a score alone. Nothing shows that a worse one can be reached, so it is invalid.
pub(super) fn judge_score(claimed: i32, best: Option<i32>) -> (&'static str, String) {
    match best {
        Some(best) if best == claimed => ("optimal", format!("scores {best}")),
        Some(best) => (
            "invalid",
            format!("claims {claimed}, but the best is {best}"),
        ),
        None => (
            "invalid",
            format!("claims {claimed}, but there is no completion"),
        ),
    }
}

/// A verdict in one word, and its grounds.
pub(super) fn judgement(puzzle: &Puzzle, verdict: &Verdict) -> (&'static str, String) {
    match *verdict {
        Verdict::Optimal { score } => ("optimal", format!("scores {score}")),
        Verdict::Suboptimal { score, best } => (
            "suboptimal",
            format!("scores {score}, but the best is {best}"),
        ),
        Verdict::Invalid(error) => ("invalid", error.to_string()),
        Verdict::BreaksClue { cell } => {
            let broken = match puzzle.clues()[cell] {
                0 => "the pencil marks".into(),
                clue => format!("the clue {clue}"),
            };
            (
                "invalid",
                format!(
                    "row {}, column {} does not keep {broken}",
                    cell / 9 + 1,
                    cell % 9 + 1
                ),
            )
        }
    }
}
