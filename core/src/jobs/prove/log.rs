//! The lines of a proof, in version 3 of VeriPB's format.

use core::fmt;

use super::lemmas::Locked;
use super::multipliers::Multipliers;
use super::problem::Problem;
use super::text::Text;
use crate::model::{Cell, Digit, Puzzle};
use crate::objective::Gains;

/// A proof that is being written.
pub struct Log<'a> {
    problem: &'a Problem<'a>,
    text: Text<'a>,
    locked: Locked,
    /// Whether `@gain` is derived: that a better grid would reach the cutoff.
    has_gain: bool,
    /// No bound that the checker still holds is of a deeper node.
    deepest: usize,
}

impl<'a> Log<'a> {
    /// Shows the best grid. The checker then looks only at better ones, by `@better`.
    pub fn begin(problem: &'a Problem<'a>, out: &'a mut dyn fmt::Write) -> Self {
        let mut text = Text::new(out);
        text.put(b"pseudo-Boolean proof version 3.0\n");
        if let Some(best) = &problem.best {
            text.put(b"@better soli");
            for (cell, digit) in Cell::all().zip(best.grid.digits()) {
                text.put(b" ").variable(cell, Digit(digit - 1));
            }
            text.put(b";\n");
        }
        Self {
            problem,
            text,
            locked: Locked::NONE,
            has_gain: false,
            deepest: 0,
        }
    }

    /// Whether all has been written so far.
    pub fn result(&self) -> fmt::Result {
        self.text.result
    }

    /// Goes before a pass of propagation.
    pub fn pass(&mut self, board: &Puzzle) {
        self.locked.find(board, |from, to| {
            self.text
                .put(b"pol")
                .number(from.id(true))
                .number(to.id(false))
                .put(b" +;\n");
        });
    }

    /// The Lagrangian bound of a node. Long constraints slow the checker down, so each has the
    /// level of its depth, and goes when its node is left.
    pub fn bound(&mut self, bound: &Multipliers, depth: usize) {
        let (problem, text) = (self.problem, &mut self.text);
        if problem.best.is_some() && !core::mem::replace(&mut self.has_gain, true) {
            Multipliers::reduction(problem).write(text.put(b"@gain pol"), Some(b"@better"));
            // Division rounds "1 more than the best score" up to a whole step.
            text.number(problem.gains.scale().step.abs().into())
                .put(b" d;\n");
        }
        if depth > 0 {
            text.put(b"setlvl").number(depth as i64).put(b";\n");
        }
        let gain = problem.best.and(Some(b"@gain".as_slice()));
        bound.write(text.put(b"pol"), gain);
        text.put(if depth > 0 { b";\nsetlvl 0;\n" } else { b";\n" });
        self.deepest = depth;
    }

    /// That these digits are not all in these cells, as propagation now shows.
    pub fn refuted(&mut self, path: impl ExactSizeIterator<Item = (Cell, Digit)>) {
        let depth = path.len();
        self.text.put(b"rup");
        for (cell, digit) in path {
            self.text.put(b" 1 ~").variable(cell, digit);
        }
        self.text.put(b" >= 1;\n");
        if (1..=self.deepest).contains(&depth) {
            self.text.put(b"wiplvl").number(depth as i64).put(b";\n");
            self.deepest = depth - 1;
        }
    }

    /// Ends a proof that has refuted the root. Without these lines the checker accepts nothing.
    pub fn conclude(mut self) -> fmt::Result {
        self.text.put(b"output NONE;\nconclusion BOUNDS");
        match self
            .problem
            .best
            .map(|best| -self.problem.merit(best.score))
        {
            Some(least) => self.text.number(least).number(least),
            None => self.text.put(b" INF INF"),
        };
        self.text.put(b";\nend pseudo-Boolean proof;\n").flush()
    }
}
