//! The likeliest reading whose clues have just one solution.
//!
//! Best-first branch and bound over sets of readings. The likeliest solvable reading of a set bounds
//! it. If that reading has two solutions, so has any whose clues are all digits on which those two
//! agree. What is left of the set is split by the first cell that has some other clue.

use std::array;
use std::collections::BinaryHeap;

use target_sudoku_core::{Grid, Limit, Puzzle, Search, Stopped};

use super::{BLANK, Classes, Decoder, Found, Reading};

/// With too few clues in sight, the sets never run out. This many take a few seconds and tens of MB.
const MOST_SEARCHES: usize = 20_000;

/// A set of readings without those that two grids both solve.
struct Split {
    classes: Classes,
    /// The classes that do not tell the two grids apart: blank, and a digit that they share.
    shared: Classes,
    /// The cells that have other classes, the costliest first. So the parts that are likely to be
    /// searched are those with the most cells settled.
    cells: Vec<u8>,
}

impl Split {
    /// The readings in which this one of the cells is the first with a class that is not shared.
    fn part(&self, index: usize) -> Classes {
        let mut classes = self.classes;
        for cell in self.cells[..index].iter().map(|&cell| usize::from(cell)) {
            classes[cell] &= self.shared[cell];
        }
        let cell = usize::from(self.cells[index]);
        classes[cell] &= !self.shared[cell];
        classes
    }
}

/// A part that waits to be searched. Of equal bounds the newest goes first, to reach a leaf.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    bound: i32,
    split: u32,
    index: u8,
}

impl<L: Limit> Decoder<'_, L> {
    /// `first` is the likeliest solvable reading within the classes.
    pub(super) fn likeliest_unique(&mut self, classes: &Classes, first: Reading) -> Found {
        let (mut splits, mut parts) = (Vec::new(), BinaryHeap::new());
        let (mut classes, mut found, mut best) = (*classes, Some(first), None::<Reading>);
        let mut bound = first.score;
        for _ in 0..MOST_SEARCHES {
            if let Some(reading) = found.filter(|it| beats(it.score, best)) {
                match self.two_solutions(&reading.puzzle) {
                    Err(Stopped(())) => break,
                    Ok(None) => best = found,
                    Ok(Some(grids)) => {
                        let (split, bounds) = self.split(&classes, grids);
                        parts.extend(bounds.into_iter().zip(0..).map(|(bound, index)| Part {
                            bound: bound.min(reading.score),
                            split: splits.len() as u32,
                            index,
                        }));
                        splits.push(split);
                    }
                }
            }
            let Some(part) = parts.pop().filter(|part| beats(part.bound, best)) else {
                return (best, None);
            };
            bound = part.bound;
            classes = splits[part.split as usize].part(part.index.into());
            found = match self.likeliest(&classes) {
                (found, None) => found,
                (_, Some(_)) => break,
            };
        }
        (best, Some(bound))
    }

    /// Two solutions that are listed in turn, and so differ in few cells.
    fn two_solutions(&mut self, puzzle: &Puzzle) -> Result<Option<[Grid; 2]>, Stopped> {
        let mut search = Search::new();
        self.set_backend(&mut search);
        let (before, limit) = (self.nodes, &mut self.limit);
        let limit = |spent| limit.grant(before + spent);
        let grids: Result<Vec<_>, _> = search.solutions(puzzle, limit).take(2).collect();
        self.nodes += search.nodes();
        Ok(grids?.try_into().ok())
    }

    /// Gives a bound for each part too.
    fn split(&self, classes: &Classes, [a, b]: [Grid; 2]) -> (Split, Vec<i32>) {
        let (table, a, b) = (self.table, a.digits(), b.digits());
        let shared: Classes = array::from_fn(|at| BLANK | u16::from(a[at] == b[at]) << a[at]);
        let loss = |cell: usize, kept: u16| {
            table.top(cell, classes[cell]) - table.top(cell, classes[cell] & kept)
        };
        let open = (0..81).filter(|&cell| classes[cell] & !shared[cell] != 0);
        let mut losses = Vec::from_iter(open.map(|cell| (loss(cell, !shared[cell]), cell)));
        losses.sort_unstable_by(|a, b| b.cmp(a));
        let mut ceiling = table.ceiling(classes);
        let bounds = Vec::from_iter(losses.iter().map(|&(own, cell)| {
            let bound = ceiling - own;
            ceiling -= loss(cell, shared[cell]);
            bound
        }));
        let split = Split {
            classes: *classes,
            shared,
            cells: losses.iter().map(|&(_, cell)| cell as u8).collect(),
        };
        (split, bounds)
    }
}

fn beats(score: i32, best: Option<Reading>) -> bool {
    best.is_none_or(|best| score > best.score)
}
