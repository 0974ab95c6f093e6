//! Moves that change a puzzle.

use bench_harness::dlx::units;
use bench_harness::fresh::marks::{Argument, Masks};
use bench_harness::fresh::{self, pick};
use fastrand::Rng;
use target_sudoku_core::Puzzle;

const ALL_DIGITS: u16 = 0x1ff;

/// Adds, drops or moves a clue, or exchanges two digits.
pub fn change_clue(masks: &mut Masks, random: &mut Rng) {
    let given: Vec<_> = (0..81)
        .filter(|&cell| masks[cell].is_power_of_two())
        .collect();
    match (random.u8(0..4), random.choice(given)) {
        (0, Some(cell)) => masks[cell] = ALL_DIGITS,
        (1, Some(cell)) => {
            masks[cell] = ALL_DIGITS;
            add_clue(masks, random);
        }
        (2, Some(_)) => exchange_digits(masks, random),
        _ => add_clue(masks, random),
    }
}

/// Changes one mark, a line of them, or a whole counting argument.
pub fn change_marks(masks: &mut Masks, random: &mut Rng) {
    let (cell, mark) = (random.usize(..81), 1 << random.u8(..9));
    let unit = pick(&units(cell), random);
    let line = (0..81).filter(|&other| units(other).contains(&unit));
    match random.u8(0..16) {
        0..3 => masks[cell] &= !mark,
        // Most marks stand, so a random one would seldom be a struck one.
        3..6 => {
            let struck = (0..729).filter(|at| masks[at / 9] >> (at % 9) & 1 == 0);
            if let Some(at) = random.choice(struck.collect::<Vec<_>>()) {
                masks[at / 9] |= 1 << (at % 9);
            }
        }
        6 => line.for_each(|other| masks[other] |= mark),
        7 => line
            .filter(|_| random.bool())
            .for_each(|other| masks[other] &= !mark),
        // One more row or column joins a fish, or one more cell a subset.
        8 | 9 => {
            let (stride, step) = pick(&[(9, 1), (1, 9)], random);
            let (from, to) = (random.usize(..9) * stride, random.usize(..9) * stride);
            for offset in (0..9).map(|place| place * step) {
                masks[to + offset] = masks[to + offset] & !mark | masks[from + offset] & mark;
            }
        }
        10 => masks[cell] = masks[pick(&line.collect::<Vec<_>>(), random)],
        11 => masks.iter_mut().for_each(|mask| *mask |= mark),
        12 => Argument::random(random).strike(masks, random),
        13 => Argument::hidden_fish(random).strike(masks, random),
        14 => exchange_digits(masks, random),
        _ => *masks = *fresh::shuffled(&puzzle(masks), random).candidates(),
    }
}

pub fn puzzle(masks: &Masks) -> Puzzle {
    Puzzle::from_candidates(masks).expect("masks have nine bits")
}

fn add_clue(masks: &mut Masks, random: &mut Rng) {
    let mut clues = puzzle(masks).clues();
    fresh::add_clue(&mut clues, random);
    for (mask, clue) in masks.iter_mut().zip(clues).filter(|&(_, clue)| clue != 0) {
        *mask = 1 << (clue - 1);
    }
}

/// This keeps the logic, and changes the scores and the order of search.
fn exchange_digits(masks: &mut Masks, random: &mut Rng) {
    let pair: u16 = 1 << random.u8(..9) | 1 << random.u8(..9);
    for mask in masks
        .iter_mut()
        .filter(|mask| ![0, pair].contains(&(**mask & pair)))
    {
        *mask ^= pair;
    }
}
