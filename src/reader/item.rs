//! What a file holds: puzzles, answers to them, or weights.

use target_sudoku_core::Puzzle;

use super::Record;
use super::cell::{Cell, Value};
use super::grids::Grids;
use super::text::Fault;

/// What a file of grids has, by its kind.
pub trait FromItem {
    const KIND: Kind;
    fn of(item: Item) -> Self;
}

impl<T: FromItem> Record for T {
    type Parser = Grids;
}

/// What somebody submits for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Submission {
    /// Digits in reading order, with 0 for an open cell, and the score that is claimed for them.
    Grid([u8; 81], Option<i32>),
    /// A score alone. It may be the judge's `-1`.
    Score(i32),
    /// The claim, in words, that the puzzle has no completion.
    NoCompletion,
}

/// A weight for each cell, in reading order.
pub struct WeightTable(pub [i16; 81]);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Puzzles,
    Answers,
    Weights,
}

#[derive(Clone, Copy)]
pub enum Item {
    Grid(Puzzle),
    Claim(Submission),
    Weights([i16; 81]),
}

impl FromItem for Puzzle {
    const KIND: Kind = Kind::Puzzles;
    fn of(item: Item) -> Self {
        match item {
            Item::Grid(puzzle) => puzzle,
            _ => unreachable!("a file of puzzles has only grids"),
        }
    }
}

impl FromItem for Submission {
    const KIND: Kind = Kind::Answers;
    fn of(item: Item) -> Self {
        match item {
            Item::Claim(claim) => claim,
            grid => Self::Grid(Puzzle::of(grid).clues(), None),
        }
    }
}

impl FromItem for WeightTable {
    const KIND: Kind = Kind::Weights;
    fn of(item: Item) -> Self {
        match item {
            Item::Weights(table) => Self(table),
            _ => unreachable!("a file of weights has only tables"),
        }
    }
}

impl Item {
    /// From 81 cells. Where none is blank, a cell of several digits lists its candidates.
    pub fn of_cells(cells: &[&Cell], kind: Kind) -> Result<Self, Fault> {
        let has_lists = cells.iter().all(|cell| cell.marks() == 0);
        match kind {
            Kind::Weights => each(cells, weight).map(Self::Weights),
            _ => each(cells, |cell| mask(cell, has_lists)).map(|masks| Self::of_masks(&masks)),
        }
    }

    pub fn of_masks(masks: &[u16; 81]) -> Self {
        Self::Grid(Puzzle::from_candidates(masks).expect("a mask has nine bits"))
    }
}

fn each<T: Copy>(all: &[&Cell], of: impl Fn(&Cell) -> Result<T, Fault>) -> Result<[T; 81], Fault> {
    let values: Result<Vec<T>, Fault> = all.iter().map(|cell| of(cell)).collect();
    values.map(|values| std::array::from_fn(|at| values[at]))
}

fn weight(cell: &Cell) -> Result<i16, Fault> {
    match cell.value {
        Value::Number(number) if f64::from(number as i16) == number => Ok(number as i16),
        _ => cell.refuse("a whole number from -32768 to 32767"),
    }
}

fn mask(cell: &Cell, may_list: bool) -> Result<u16, Fault> {
    let number = match cell.value {
        Value::Blank(_) | Value::Number(0.0) => return Ok(0x1ff),
        Value::Number(-1.0) => return cell.refuse("a digit: write blanks as 0"),
        Value::Number(n) if f64::from(n as u32) == n && (n < 10.0 || may_list) => n as u32,
        _ => 0,
    };
    let length = number.max(1).ilog10() + 1;
    let bits = (0..length).fold(0_u16, |bits, at| bits | 1 << (number / 10_u32.pow(at) % 10));
    let mask = Some(bits >> 1).filter(|mask| mask.count_ones() == length);
    mask.map_or_else(|| cell.refuse("a digit or a blank"), Ok)
}
