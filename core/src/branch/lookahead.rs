//! Tries a few questions out before one is asked.
//!
//! A proof is short if both answers to each question take much of the slack away. Trials cost
//! several nodes' work, so they are for the top of a tree that has stalled.

use crate::bound::lagrange::{FRACTION_BITS, Relaxation};
use crate::model::tables::{CELLS, popcount};
use crate::node::board::Board;
use crate::node::decision::Decision;
use crate::node::propagate::{Propagated, Rules, propagate};
use crate::objective::residual::Residual;
use crate::room::if_roomy;
use crate::search::cursor::Cursor;
use crate::simd::{CELL_AT, LANES, Lanes, Values, Vector, each, stage};

/// A *drop* is the part of the slack that an answer takes away, out of this whole.
const WHOLE: i32 = 1024;

/// A drop this small is noise, so it counts about as much as none.
const NOISE: i32 = 12;

/// The drop expected of a cell that has not been tried: high enough to get it tried.
const UNTRIED: i32 = WHOLE / 2;

/// A question is given up after its "no" if it would lose even with this drop for its "yes".
const BEST_HOPE: i32 = 800;

/// A mean follows about this many of the latest trials.
const MEMORY: i16 = 6;

/// The cells tried beside the usual question. More shorten the proof by less than they cost.
const RIVALS: usize = 3;

/// With less than this part of the top node's slack, a subtree is too small to repay trials.
const SMALL_SUBTREE: i32 = 4;

/// The work of a trial in nodes: a propagation and two sweeps.
const TRIAL_NODES: u8 = 7;

/// A key holds a cell's promise above these many values, which name the cell.
const TAGS: i32 = 128;

/// What the trials of a node came to.
pub enum Advice {
    Ask(Decision),
    /// The other answer has no completion that gains enough.
    Answer(Decision, bool),
}

#[derive(Clone, Copy)]
struct Mean {
    drop: i16,
    trials: i16,
}

/// For each cell, the mean drops of "no" and of "yes".
pub struct Ratings([[Mean; 2]; if_roomy(CELLS)]);

impl Ratings {
    pub const NONE: Self = Self([[Mean { drop: 0, trials: 0 }; 2]; _]);

    #[inline(always)]
    fn note(&mut self, cell: u8, yes: bool, drop: i32) {
        if let Some(means) = self.0.get_mut(usize::from(cell)) {
            let mean = &mut means[usize::from(yes)];
            mean.trials = (mean.trials + 1).clamp(1, MEMORY);
            mean.drop += (drop as i16 - mean.drop) / mean.trials;
        }
    }

    /// The merit to expect of a question about this cell.
    #[inline(always)]
    fn promise(&self, cell: u8) -> i32 {
        let expected = |mean: Mean| {
            if mean.trials == 0 {
                UNTRIED
            } else {
                mean.drop.into()
            }
        };
        let means = self.0.get(usize::from(cell));
        means.map_or(0, |means| merit(means.map(expected)))
    }
}

/// Two fair drops are worth more than a large one and none.
#[inline(always)]
fn merit([no, yes]: [i32; 2]) -> i32 {
    (no + NOISE) * (yes + NOISE)
}

/// Whether to look ahead from a node that has had its sweeps.
#[inline(always)]
pub fn pays(at: &Cursor, top_slack: i32) -> bool {
    !at.asks_layers && at.anneal.slack() >= top_slack / SMALL_SUBTREE
}

/// The usual question, and those about the most promising cells whose best digits tie.
#[inline(always)]
fn shortlist<L: Lanes>(
    board: &Board<L::Masks>,
    relaxation: &Relaxation<L>,
    at: &Cursor,
    usual: Decision,
) -> heapless::Vec<Decision, { RIVALS + 1 }> {
    let mut keys = [0; CELLS];
    for (row, cells) in CELL_AT.iter().enumerate() {
        let mut doubts = L::Values::ZERO;
        each!(L::Values, |part| doubts
            .set(part, relaxation.doubt(row, part)));
        for (lane, &cell) in cells.iter().enumerate() {
            let rival = (doubts.lane(lane) > at.anneal.softness() / 3)
                & (popcount(board.get(cell)) > 1)
                & (cell != usual.subject());
            keys[row * LANES + lane] =
                (at.ratings.promise(cell) * TAGS + i32::from(cell)) * i32::from(rival);
        }
    }
    let (mut questions, mut taken) = (heapless::Vec::new(), i32::MAX);
    let mut question = usual;
    while questions.push(question).is_ok() && !questions.is_full() {
        taken = keys
            .iter()
            .fold(0, |most, &key| most.max(if key < taken { key } else { 0 }));
        if taken == 0 {
            break;
        }
        let cell = (taken % TAGS) as u8;
        question = Decision::in_cell(cell, relaxation.favourite(board, cell));
    }
    questions
}

/// The slack that a board has left after a short trial, which is added to what the cursor owes.
/// It is negative only if no completion gains enough.
#[inline(always)]
fn trial<L: Lanes>(
    mut board: Board<L::Masks>,
    relaxation: &mut Relaxation<L>,
    at: &mut Cursor,
) -> i64 {
    at.owed += TRIAL_NODES;
    if stage!(L, propagate(&mut board, Rules::Counted, u32::MAX)) == Propagated::Contradiction {
        return -1;
    }
    let (softness, cutoff) = (at.anneal.softness(), i64::from(at.cutoff) << FRACTION_BITS);
    let bound = relaxation.try_out(&board, &[2 * softness, softness], cutoff);
    bound.saturating_sub(cutoff).min(i32::MAX.into())
}

/// Tries the `usual` question and a few others on a node that has had its sweeps.
#[inline(always)]
pub fn advise<L: Lanes>(
    board: &Board<L::Masks>,
    relaxation: &mut Relaxation<L>,
    at: &mut Cursor,
    residual: &Residual,
    usual: Decision,
) -> Advice {
    let questions = shortlist(board, relaxation, at, usual);
    let (mut slack, mut drops, mut best) = (1, [0; 2], (0, usual));
    // More sweeps alone move the bound, so drops are from a first trial that answers nothing. It
    // shares this loop because each further inlined copy of a sweep slows the build a lot.
    for step in 0..=2 * questions.len() {
        let question = step
            .checked_sub(1)
            .and_then(|index| questions.get(index / 2));
        let yes = step % 2 == 0;
        let mut answered = *board;
        if let Some(question) = question {
            if yes && merit([drops[0], BEST_HOPE]) < best.0 {
                continue;
            }
            question.apply(&mut answered, residual, yes);
        }
        let left = trial(answered, relaxation, at);
        let Some(&question) = question else {
            slack = left.max(1);
            continue;
        };
        let drop = (slack - left.clamp(0, slack)) * i64::from(WHOLE) / slack.max(1);
        drops[usize::from(yes)] = drop as i32;
        at.ratings.note(question.subject(), yes, drop as i32);
        if left < 0 {
            return Advice::Answer(question, !yes);
        }
        if yes && merit(drops) > best.0 {
            best = (merit(drops), question);
        }
    }
    Advice::Ask(best.1)
}
