//! Random puzzles with all their completions, and random weights.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use target_sudoku_core::{Puzzle, Weights};

use crate::naive::{self, ANY, Digits, Masks, Table, mask};

pub struct Case {
    pub puzzle: Puzzle,
    /// All of them, sorted.
    pub completions: Vec<Digits>,
}

/// Puzzles of every shape with few completions, many with none.
pub static SMALL: LazyLock<Vec<Case>> = LazyLock::new(|| cases(1, 400, 0..1_000));

/// Puzzles with enough completions that the engine brings in its strongest bound.
pub static LARGE: LazyLock<Vec<Case>> = LazyLock::new(|| cases(2, 9, 10_000..50_000));

/// Weights of every shape, each maximised and minimised.
pub static WEIGHTS: LazyLock<Vec<Weights>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(3);
    let tables = (0..2 * TABLE_SHAPES).map(|index| table(index % TABLE_SHAPES, &mut rng));
    let weights = tables.map(|table| Weights::new(&table));
    let weights = weights.chain([Weights::TARGET]);
    weights.flat_map(|w| [w.minimizing(), w]).collect()
});

impl Case {
    /// The scores of all completions, best first.
    pub fn ranking(&self, weights: &Weights) -> Vec<i32> {
        let scores = self.completions.iter();
        let mut scores: Vec<_> = scores.map(|d| naive::score(d, weights.table())).collect();
        scores.sort_unstable();
        if !weights.is_minimizing() {
            scores.reverse();
        }
        scores
    }

    pub fn optimum(&self, weights: &Weights) -> Option<i32> {
        self.ranking(weights).first().copied()
    }
}

pub fn all() -> impl Iterator<Item = &'static Case> {
    SMALL.iter().chain(&*LARGE)
}

/// Each small case under a few of the weights, taken in turn.
pub fn small_problems() -> impl Iterator<Item = (&'static Case, &'static Weights)> {
    let cases = SMALL.iter().flat_map(|case| [case; 3]);
    cases.zip(WEIGHTS.iter().cycle())
}

/// The small problems, and each large case under all the weights.
pub fn problems() -> impl Iterator<Item = (&'static Case, &'static Weights)> {
    let with_weights = |case| WEIGHTS.iter().map(move |weights| (case, weights));
    small_problems().chain(LARGE.iter().flat_map(with_weights))
}

pub fn grid(rng: &mut Rng) -> Digits {
    // The boxes on a diagonal share no line, so any filling of them has a completion.
    let mut masks = [ANY; 81];
    for corner in [0, 30, 60] {
        for (place, bit) in shuffled::<9>(rng).into_iter().enumerate() {
            masks[corner + place / 3 * 9 + place % 3] = 1 << bit;
        }
    }
    naive::completions(&masks, 1).unwrap()[0]
}

pub fn shuffled<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let mut order = from_fn(|index| index);
    rng.shuffle(&mut order);
    order
}

/// A puzzle with that many clues of the grid.
pub fn clues_of(grid: &Digits, count: usize, rng: &mut Rng) -> Masks {
    let rank = shuffled::<81>(rng);
    from_fn(|cell| {
        if rank[cell] < count {
            mask(grid[cell])
        } else {
            ANY
        }
    })
}

pub fn puzzle(masks: &Masks) -> Puzzle {
    Puzzle::from_candidates(masks).unwrap()
}

fn cases(seed: u64, count: usize, sizes: Range<usize>) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let mut draw = |shape| loop {
        let masks = masks(shape, &mut rng);
        match naive::completions(&masks, sizes.end) {
            Some(completions) if sizes.contains(&completions.len()) => {
                let puzzle = puzzle(&masks);
                return Case {
                    puzzle,
                    completions,
                };
            }
            _ => {}
        }
    };
    let shapes = if sizes.contains(&0) {
        PUZZLE_SHAPES
    } else {
        ROOMY_SHAPES
    };
    (0..count).map(|index| draw(index % shapes)).collect()
}

const PUZZLE_SHAPES: usize = 8;
/// The first shapes are those that can have many completions.
const ROOMY_SHAPES: usize = 3;

fn masks(shape: usize, rng: &mut Rng) -> Masks {
    let grid = grid(rng);
    let marks = |rng: &mut Rng, percent| -> u16 {
        (0..9)
            .map(|bit| u16::from(rng.u8(..100) < percent) << bit)
            .sum()
    };
    match shape {
        // Clues.
        0 => clues_of(&grid, rng.usize(24..34), rng),
        // Clues and pencil marks.
        1 => {
            let masks = clues_of(&grid, rng.usize(20..28), rng);
            from_fn(|cell| mask(grid[cell]) | masks[cell] & marks(rng, 88))
        }
        // A few digits left out altogether, and a few more cells.
        2 => {
            let (digits, masks) = (shuffled::<9>(rng), clues_of(&grid, rng.usize(55..82), rng));
            let absent = rng.usize(2..6);
            from_fn(|cell| match digits[usize::from(grid[cell] - 1)] < absent {
                true => ANY,
                false => masks[cell],
            })
        }
        // Nearly full or full.
        3 => clues_of(&grid, rng.usize(70..90), rng),
        // Pencil marks alone, around a grid or around nothing.
        4 if rng.bool() => from_fn(|cell| marks(rng, 36) | mask(grid[cell])),
        4 => from_fn(|_| marks(rng, 36) | 1 << rng.u8(..9)),
        // One cell overwritten with a clue that may clash, or with any mask, the empty one too.
        5 | 6 => {
            let mut masks = clues_of(&grid, rng.usize(26..82), rng);
            masks[rng.usize(..81)] = if shape == 5 {
                1 << rng.u8(..9)
            } else {
                marks(rng, 20)
            };
            masks
        }
        // Clues of no grid, none of which clash.
        _ => {
            let mut digits = [0; 81];
            for &cell in &shuffled::<81>(rng)[..rng.usize(25..31)] {
                digits[cell] = rng.u8(1..=9);
                while naive::has_clash(&digits) {
                    digits[cell] = rng.u8(0..=9);
                }
            }
            digits.map(|digit| if digit == 0 { ANY } else { mask(digit) })
        }
    }
}

const TABLE_SHAPES: usize = 11;

fn table(shape: usize, rng: &mut Rng) -> Table {
    let extreme = |rng: &mut Rng| if rng.bool() { i16::MIN } else { i16::MAX };
    let (common, lone_cell) = (extreme(rng), rng.usize(..81));
    let shifts: [i16; 27] = from_fn(|_| rng.i16(-10_000..=10_000));
    from_fn(|cell| {
        let flat: i16 = naive::units(cell).iter().map(|&unit| shifts[unit]).sum();
        match shape {
            0 => rng.i16(0..=1),
            1 => rng.i16(-9..=9),
            2 => rng.i16(..),
            3 => extreme(rng),
            // Huge and tiny together: the tiny ones decide among the ties of the huge.
            4 if rng.u8(..12) == 0 => extreme(rng),
            4 => rng.i16(-1..=1),
            // Scores that lie a step apart.
            5 => 700 * rng.i16(-3..=3),
            // Mostly zero.
            6 => i16::from(rng.u8(..6) == 0) * rng.i16(-3..=3),
            // All grids alike, and nearly so.
            7 => flat,
            8 => flat + rng.i16(0..=2),
            // One cell at the other end of the range.
            9 if cell == lone_cell => !common,
            9 => common,
            _ => 1 << rng.u8(..15),
        }
    })
}
