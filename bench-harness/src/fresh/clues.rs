//! Puzzles of clues.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::Puzzle;

use super::permutation;
use crate::dlx::{Dlx, units};

/// Enough scattered clues to decide most of a grid, and few enough that most sets have one.
const SEED_CLUES: usize = 17;
/// Ten times what a grid takes without backtracking: past that, other clues are cheaper.
const SEED_NODE_LIMIT: u64 = 810;

/// Some cells of a random grid, so it has a completion.
pub fn solvable(clues: usize, random: &mut Rng) -> Puzzle {
    let mut digits = loop {
        let seed = scattered(SEED_CLUES, random);
        if let Ok(&[digits]) = Dlx::new(seed.candidates(), SEED_NODE_LIMIT)
            .list(1)
            .as_deref()
        {
            break digits;
        }
    };
    for cell in &permutation::<81>(random)[clues..] {
        digits[*cell] = 0;
    }
    // The search prefers low digits in early cells.
    shuffled(&from_clues(&digits), random)
}

/// A puzzle as papers print them: it has one completion, and this many clues or none to spare.
pub fn unique(clues: usize, random: &mut Rng) -> Puzzle {
    let (mut digits, mut left) = (solvable(81, random).clues(), 81);
    for cell in permutation::<81>(random) {
        let mut fewer = digits;
        fewer[cell] = 0;
        if left > clues && Dlx::new(from_clues(&fewer).candidates(), u64::MAX).count(2) == Ok(1) {
            (digits, left) = (fewer, left - 1);
        }
    }
    from_clues(&digits)
}

/// Random clues that do not clash. From about 23 clues on, most such puzzles have no completion.
pub fn scattered(clues: usize, random: &mut Rng) -> Puzzle {
    let mut digits = [0; 81];
    for _ in 0..clues {
        add_clue(&mut digits, random);
    }
    from_clues(&digits)
}

/// Puts a random digit into a random blank where it does not clash, if there is such a place.
pub fn add_clue(clues: &mut [u8; 81], random: &mut Rng) {
    let mut taken = [0_u16; 27];
    for (cell, clue) in clues.iter().enumerate() {
        units(cell)
            .into_iter()
            .for_each(|unit| taken[unit] |= 1 << clue);
    }
    let places: Vec<_> = (0..81)
        .filter(|&cell| clues[cell] == 0)
        .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)))
        .filter(|&(cell, digit)| {
            units(cell)
                .iter()
                .all(|&unit| taken[unit] >> digit & 1 == 0)
        })
        .collect();
    if let Some((cell, digit)) = random.choice(places) {
        clues[cell] = digit;
    }
}

/// A random equivalent puzzle: as many completions and as hard, but with other scores.
pub fn shuffled(puzzle: &Puzzle, random: &mut Rng) -> Puzzle {
    let [rows, columns]: [[usize; 9]; 2] = from_fn(|_| {
        let bands = permutation::<3>(random);
        let within: [_; 3] = from_fn(|_| permutation::<3>(random));
        from_fn(|line| bands[line / 3] * 3 + within[line / 3][line % 3])
    });
    let (digits, transpose) = (permutation::<9>(random), random.bool());
    let masks = from_fn(|cell| {
        let (row, column) = (rows[cell / 9], columns[cell % 9]);
        let mask = puzzle.candidates()[if transpose {
            column * 9 + row
        } else {
            row * 9 + column
        }];
        (0..9).map(|bit| (mask >> bit & 1) << digits[bit]).sum()
    });
    Puzzle::from_candidates(&masks).expect("masks have nine bits")
}

fn from_clues(clues: &[u8; 81]) -> Puzzle {
    Puzzle::from_clues(clues).expect("clues are digits")
}

#[test]
fn a_printed_puzzle_has_one_completion() {
    let puzzle = unique(32, &mut Rng::with_seed(1));
    assert_eq!(puzzle.clues().iter().filter(|&&clue| clue != 0).count(), 32);
    assert_eq!(target_sudoku_core::count(&puzzle, 2), 1);
}
