//! Tries a few questions out before one is asked.
//!
//! A proof is short if both answers to each question take much of the slack away. Trials cost
//! several nodes' work, so they are for the top of a tree that has stalled.

use crate::bound::Relaxation;
use crate::config::{Parts, Tuned};
use crate::model::{CELLS, Cell};
use crate::node::{Board, Decision, Propagated, Rules, propagate};
use crate::objective::Tier;
use crate::simd::{Lanes, Values, locate};

/// A *drop* is the part of the slack that an answer takes away, out of this whole.
const WHOLE: i32 = 1024;

/// The cells tried beside the usual question. More shorten the proof by less than they cost.
const RIVALS: usize = 3;

/// A key holds a cell's promise above these many values, which name the cell.
const TAGS: i32 = 128;

/// What the trials of a node came to.
pub enum Advice {
    Ask(Decision),
    /// The other answer has no completion that gains enough.
    Answer(Decision, bool),
}

/// The mean of some drops, and their number. It starts high enough to get a cell tried.
type Mean = (i16, i16);

/// For each cell, the mean drops of "no" and of "yes".
#[derive(Clone)]
pub struct Ratings([[Mean; 2]; CELLS]);

/// A node that has had its sweeps. Each trial of it is a propagation and `SWEEPS` more.
pub struct Lookahead<'a, L: Lanes, P: Parts, const SWEEPS: u8> {
    pub board: &'a Board<L::Masks>,
    pub relaxation: &'a mut Relaxation<L, P>,
    pub ratings: &'a mut Ratings,
    pub tuning: &'a Tuned,
    pub softness: i16,
    pub cutoff: i32,
}

impl Ratings {
    pub const UNTRIED: Self = Self([[(WHOLE as i16 / 2, 0); 2]; _]);
}

impl<L: Lanes, P: Parts, const SWEEPS: u8> Lookahead<'_, L, P, SWEEPS> {
    /// Two fair drops are worth more than a large one and none.
    #[inline(always)]
    fn merit(&self, no: i32, yes: i32) -> i32 {
        (no + self.tuning.drop_noise) * (yes + self.tuning.drop_noise)
    }

    /// The usual question, and those about the most promising cells whose best digits tie.
    #[inline(always)]
    fn shortlist(&self, usual: Decision) -> heapless::Vec<Decision, { RIVALS + 1 }> {
        let (mut keys, minima) = ([0; CELLS], self.relaxation.minima());
        let doubts = three!(|row| vector!(L::Values, |at| minima.doubt(row, at)));
        for (cell, &[(no, _), (yes, _)]) in Cell::all().zip(&self.ratings.0) {
            let (row, lane) = locate(cell.0.into());
            let rival = (doubts[row % 3].lane(lane) > self.softness / 3)
                & self.board.get(cell).is_open()
                & (cell.0 != usual.subject.0);
            let promise = self.merit(no.into(), yes.into());
            keys[cell.index()] = (promise * TAGS + i32::from(cell.0)) * i32::from(rival);
        }
        let (mut questions, mut question, mut taken) = (heapless::Vec::new(), usual, i32::MAX);
        while questions.push(question).is_ok() && !questions.is_full() {
            let untaken = keys.iter().map(|&key| if key < taken { key } else { 0 });
            taken = untaken.fold(0, i32::max);
            if taken == 0 {
                break;
            }
            let cell = Cell((taken % TAGS) as u8);
            question = Decision::in_cell(cell, self.relaxation.favourite(self.board, cell));
        }
        questions
    }

    /// The slack that a board has left after a short trial. It is negative only if no completion
    /// gains enough.
    fn trial(&mut self, mut board: Board<L::Masks>, nodes: &mut u8) -> i64 {
        *nodes += 1 + 3 * SWEEPS;
        let vigour = (self.softness, 2048 * self.tuning.momentum);
        apart!(
            L,
            match propagate::<L>(&mut board, Rules::Counted, u32::MAX) {
                Propagated::Contradiction => -1,
                _ => self
                    .relaxation
                    .try_out::<SWEEPS>(&board, vigour, self.cutoff),
            }
        )
    }

    /// Tries the `usual` question and a few others, and adds the work to `nodes`.
    #[inline(always)]
    pub fn advise(mut self, usual: Decision, tiers: &[Tier], nodes: &mut u8) -> Advice {
        const { assert!((1 + 3 * SWEEPS as usize) * (2 * RIVALS + 3) <= u8::MAX as usize) };
        let (questions, mut best) = (self.shortlist(usual), (0, usual));
        // More sweeps alone move the bound, so drops are from a trial that answers nothing.
        let slack = self.trial(*self.board, nodes).max(1);
        'questions: for &question in &questions {
            let mut drops = [0; 2];
            for yes in [false, true] {
                if yes && self.merit(drops[0], self.tuning.best_hope) < best.0 {
                    continue 'questions;
                }
                let mut answered = *self.board;
                question.apply::<L>(&mut answered, tiers, yes);
                let left = self.trial(answered, nodes);
                let drop = ((slack - left.clamp(0, slack)) * i64::from(WHOLE) / slack) as i16;
                drops[usize::from(yes)] = drop.into();
                if let Ok(cell) = question.subject.cell() {
                    let (mean, trials) = &mut self.ratings.0[cell.index()][usize::from(yes)];
                    *trials = (*trials + 1).min(self.tuning.trial_memory);
                    *mean += (drop - *mean) / (*trials).max(1);
                }
                if left < 0 {
                    return Advice::Answer(question, !yes);
                }
            }
            let merit = self.merit(drops[0], drops[1]);
            if merit > best.0 {
                best = (merit, question);
            }
        }
        Advice::Ask(best.1)
    }
}
