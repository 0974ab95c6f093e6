//! The kinds of climb: where each starts, and how it moves.

use std::rc::Rc;

use bench_harness::cases::Case;
use bench_harness::fresh::marks::Masks;
use bench_harness::fresh::{self, pick};
use bench_harness::objective::{Direction, Objective};
use fastrand::Rng;
use target_sudoku_core::Puzzle;

use self::Move::{OfPuzzle, OfTable};
use super::puzzles::{change_clue, change_marks, puzzle};
use super::tables::{
    self, add_scale, change_class, change_entry, change_values, fold, move_line, tile,
};

/// Puzzles with more clues than this are easy for every job.
const MOST_STARTING_CLUES: usize = 26;
/// Clues break the symmetry of a pattern.
const MOST_PATTERN_CLUES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A few clues at a time
    Clues,
    /// Single pencil marks, lines of them, and whole counting arguments
    Marks,
    /// Clues and single weights
    Weights,
    /// Weights that repeat in tiles or along diagonals
    Tiles,
    /// Weights that are mirrored, or have equal rows and columns
    Folds,
    /// Patterns of huge and of tiny weights, one over the other
    Scales,
    /// Pencil marks under patterns of weights, with all the moves above
    Mixed,
    /// A value for each digit in each cell
    Values,
}

#[derive(Clone, Copy)]
enum Move {
    OfPuzzle(fn(&mut Masks, &mut Rng)),
    OfTable(fn(&mut [i32], &mut Rng)),
}

impl Kind {
    /// Whether it changes the objective, which only the best score depends on.
    pub fn varies_table(self) -> bool {
        !matches!(self, Self::Clues | Self::Marks)
    }

    pub fn start(self, least_clues: usize, direction: Direction, random: &mut Rng) -> Case {
        let most_clues = match self {
            Self::Clues | Self::Weights => MOST_STARTING_CLUES,
            _ => MOST_PATTERN_CLUES,
        };
        let clues = random.usize(least_clues..=most_clues.max(least_clues));
        let puzzle = match self {
            Self::Marks | Self::Mixed if least_clues == 0 => fresh::marks::puzzle(random),
            Self::Values if least_clues == 0 => Puzzle::EMPTY,
            // Scattered clues run out of places long before the grid is full.
            _ if clues <= MOST_STARTING_CLUES && random.bool() => fresh::scattered(clues, random),
            _ => fresh::solvable(clues, random),
        };
        let mut table = match self {
            Self::Clues | Self::Marks => Objective::target(direction).numbers(),
            Self::Values if random.bool() => {
                let cases = pick(&fresh::Kind::VALUES, random).cases(random.u64(..));
                cases
                    .take(1)
                    .flat_map(|case| case.objective.numbers())
                    .collect()
            }
            Self::Values => tables::random(729, random),
            Self::Scales => vec![0; 81],
            _ => tables::random(81, random),
        };
        let shapes: &[fn(&mut [i32], &mut Rng)] = match self {
            Self::Tiles | Self::Mixed => &[tile],
            Self::Folds => &[move_line, move_line, fold, fold],
            Self::Scales => &[add_scale, add_scale],
            Self::Values if random.u8(..3) == 0 => &[tile],
            _ => &[],
        };
        shapes.iter().for_each(|shape| shape(&mut table, random));
        Case::new(puzzle, objective(&table, direction))
    }

    /// One to three moves.
    pub fn step(self, case: &Case, random: &mut Rng) -> Case {
        let (mut masks, mut table) = (*case.puzzle.candidates(), case.objective.numbers());
        if self == Self::Values && table.len() == 81 {
            table = table
                .iter()
                .flat_map(|weight| (1..=9).map(move |digit| weight * digit))
                .collect();
        }
        for _ in 0..random.u8(1..=3) {
            match self.random_move(random) {
                OfPuzzle(change) => change(&mut masks, random),
                OfTable(change) => change(&mut table, random),
            }
        }
        let objective = match table == case.objective.numbers() {
            true => Rc::clone(&case.objective),
            false => objective(&table, case.objective.direction()),
        };
        Case::new(puzzle(&masks), objective)
    }

    /// The moves that undo a table's structure, or replace it, are the rare ones.
    fn random_move(self, random: &mut Rng) -> Move {
        match (self, random.u8(..16)) {
            (Self::Clues, _) | (Self::Weights, 0..8) => OfPuzzle(change_clue),
            (Self::Marks, _) | (Self::Mixed, 0..6) => OfPuzzle(change_marks),
            (Self::Mixed, _) => {
                pick(&[Self::Tiles, Self::Folds, Self::Scales], random).random_move(random)
            }
            (Self::Weights, _) | (Self::Values, 0..6) | (_, 0) => OfTable(change_entry),
            (Self::Values, 6..10) => OfTable(change_values),
            (Self::Values, 10) => OfTable(pick(&[tile, fold, add_scale, move_line], random)),
            (_, 1) => OfPuzzle(change_clue),
            (Self::Tiles, 2) => OfTable(tile),
            (Self::Folds, 2) => OfTable(fold),
            (Self::Scales, 2 | 3) => OfTable(add_scale),
            (Self::Folds, 3..7) | (_, 4) => OfTable(move_line),
            _ => OfTable(change_class),
        }
    }
}

fn objective(table: &[i32], direction: Direction) -> Rc<Objective> {
    Rc::new(Objective::new(table, direction).expect("moves keep a table in range"))
}
