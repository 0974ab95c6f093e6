//! The engine's own steps, one at a time, on the back end of a search.

use core::array::from_fn;

use super::multipliers::ByUnit;
use super::problem::Problem;
use crate::bound::Anneal;
use crate::branch::{Advice, Lookahead, Ratings, most_active};
use crate::config::Full;
use crate::model::{Cell, Digit, Puzzle};
use crate::node::{Board, Decision, Propagated, Rules, propagate};
use crate::search::{Cursor, Task, Tree};
use crate::simd::Lanes;

/// Trials longer than those of a search shorten a long proof by about a third.
const TRIAL_SWEEPS: u8 = 9;

/// A refuted node has this many more sweeps. The lower its bound, the coarser its prices can be.
const SPARE_SWEEPS: u8 = 32;

/// Declares a task, with its fields as the arguments of its body.
macro_rules! task {
    ($(#[$doc:meta])+ $name:ident($($field:ident: $type:ty),*) -> $output:ty,
     |$tree:pat_param, $at:pat_param| $body:block) => {
        $(#[$doc])+
        pub struct $name<'a>($(pub $type),*);

        impl<'a> Task<Full> for $name<'a> {
            type Output = $output;

            #[inline(always)]
            fn run<L: Lanes>(self, $tree: &mut Tree<L, Full>, $at: &mut Cursor<Full>) -> $output {
                let Self($($field),*) = self;
                $body
            }
        }
    };
}

task! {
    /// Up to so many passes of singles and locked candidates.
    Propagate(puzzle: &'a mut Puzzle, passes: u32) -> Propagated, |_, _| {
        let mut board = Board::new(puzzle);
        let propagated = propagate::<L>(&mut board, Rules::Locked, passes);
        *puzzle = board.puzzle();
        propagated
    }
}

task! {
    /// Sweeps a node. Gives what its bound leaves of the board, if anything, and the work in nodes.
    Sweep(puzzle: &'a Puzzle, problem: &'a Problem<'a>, anneal: &'a mut Anneal)
    -> (Option<Puzzle>, u32), |tree, at| {
        let (relaxation, _) = tree.lend();
        let (gains, cutoff, mut nodes) = (&problem.gains, problem.cutoff, 0);
        let (mut board, mut spare) = (Board::new(puzzle), SPARE_SWEEPS);
        anneal.begin(&at.tuning);
        relaxation.halt();
        loop {
            nodes += 1;
            match relaxation.step(&mut board, gains, cutoff, anneal, &at.tuning) {
                Some(swept) if swept.bound < cutoff && spare == 0 => return (None, nodes),
                Some(swept) if swept.bound < cutoff => spare -= 1,
                Some(swept) if swept.done => return (Some(board.puzzle()), nodes),
                _ => {}
            }
        }
    }
}

task! {
    /// Reads the prices of the latest sweep.
    Read(prices: &'a mut ByUnit) -> (), |tree, _| {
        let (relaxation, _) = tree.lend();
        *prices = from_fn(|unit| from_fn(|digit| relaxation.prices.of(unit, digit)));
    }
}

task! {
    /// The digit to try in a node that has no bound.
    Guess(puzzle: &'a Puzzle) -> (Cell, Digit), |_, at| {
        let cell = most_active::<L>(&Board::new(puzzle), &at.activity, None, &at.tuning);
        (cell, puzzle.get(cell).lowest())
    }
}

task! {
    /// The digit to try in a node that has had its sweeps, and the work in nodes. The prices are
    /// kept for this depth.
    Choose(
        puzzle: &'a Puzzle, cutoff: i32, anneal: &'a Anneal, ratings: &'a mut Ratings, depth: usize
    ) -> (Cell, Digit, u8), |tree, at| {
        let (relaxation, checkpoints) = tree.lend();
        let (board, tuning, softness) = (&Board::new(puzzle), &at.tuning, anneal.softness());
        let doubts = Some((relaxation.minima(), softness));
        let cell = most_active::<L>(board, &at.activity, doubts, tuning);
        let usual = Decision::in_cell(cell, relaxation.favourite(board, cell));
        checkpoints.save(depth, &relaxation.prices, anneal.slack());
        let lookahead: Lookahead<L, Full, TRIAL_SWEEPS> =
            Lookahead { board, relaxation, ratings, tuning, softness, cutoff };
        let mut nodes = 0;
        // A trial is no proof, so a question that it has answered is still asked.
        let (Advice::Ask(best) | Advice::Answer(best, _)) =
            lookahead.advise(usual, &[], &mut nodes);
        (Cell(best.subject.0), best.digit, nodes)
    }
}

task! {
    /// Goes back to the prices that were kept for this depth.
    Restore(anneal: &'a mut Anneal, depth: usize) -> (), |tree, _| {
        let (relaxation, checkpoints) = tree.lend();
        checkpoints.restore(depth, &mut relaxation.prices, anneal);
    }
}
