//! Puzzles, weights and values from a fuzzer's bytes.
//!
//! Raw bytes as masks would nearly always clash, and as numbers would never tie. So a few bytes
//! choose a shape and seed its details, and those after them each make a small edit.

use core::array::from_fn;

use arbitrary::{Arbitrary, Result, Unstructured};
use fastrand::Rng;

use crate::model::{ALL_DIGITS, CELLS};
use crate::{Puzzle, Values, Weights};

/// Some of a random grid as clues and pencil marks, and up to 15 edits. Those can lead to any
/// mask, so some puzzles have no completion.
///
/// ```
/// use arbitrary::Unstructured;
/// use target_sudoku_core::{Outcome, Puzzle, Search, Weights};
///
/// let (puzzle, weights): (Puzzle, Weights) = Unstructured::new(b"any bytes").arbitrary()?;
/// if let Outcome::Optimal(best) = Search::new().best(&puzzle, &weights, |spent| 9999 - spent) {
///     assert_eq!(weights.score(&best.grid), best.score);
/// }
/// # Ok::<(), arbitrary::Error>(())
/// ```
impl<'a> Arbitrary<'a> for Puzzle {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        /// Random candidates to rule out in place of a clue, which leave about as many completions.
        const MARKS_PER_CLUE: usize = 18;

        let (clues, marks, edits, seed): (u8, u8, u8, u32) = bytes.arbitrary()?;
        let random = &mut Rng::with_seed(seed.into());
        // Few puzzles with over 32 clues take any search.
        let clues = usize::from(if clues <= 81 { clues } else { clues % 33 });
        let traded = usize::from(marks % 2 * marks) * clues / usize::from(u8::MAX);
        let (grid, mut masks) = (grid(random), [ALL_DIGITS; CELLS]);
        for &cell in &order::<CELLS>(random)[traded..clues] {
            masks[cell] = grid[cell];
        }
        for _ in 0..traded * MARKS_PER_CLUE {
            let cell = usize::from(random.u8(..81));
            masks[cell] &= grid[cell] | !(1 << random.u8(..9));
        }
        for _ in 0..edits.saturating_sub(128) % 16 {
            let (edit, cell, digits): (u8, u8, u16) = bytes.arbitrary()?;
            let (mask, digit) = (&mut masks[usize::from(cell % 81)], 1 << (digits % 9));
            *mask = match edit % 8 {
                0..3 => *mask | digits & ALL_DIGITS,
                3..6 => (*mask & !digit).max(1),
                6 => digit,
                _ => digits & ALL_DIGITS,
            };
        }
        Ok(Self(masks))
    }
}

/// The target's weights, or a table as for [`Values`], over the whole range of an `i16`.
impl<'a> Arbitrary<'a> for Weights {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let (choice, is_minimizing): (u8, bool) = bytes.arbitrary()?;
        let table = match choice % 8 {
            0 => *Self::TARGET.table(),
            _ => table(bytes, 15)?.map(|weight| weight.min(i16::MAX.into()) as i16),
        };
        Ok(Self::directed(&table, if is_minimizing { -1 } else { 1 }))
    }
}

/// Numbers of any size up to the limit: even, sparse, extreme, of mixed sizes, with a common factor
/// or repeating, and up to 15 edits. The highest or the lowest total is wanted.
impl<'a> Arbitrary<'a> for Values {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let is_minimizing = bytes.arbitrary()?;
        let values = Self::new(&table(bytes, Self::LIMIT.ilog2())?);
        let values = values.map_err(|_| arbitrary::Error::IncorrectFormat)?;
        Ok(match is_minimizing {
            true => values.minimizing(),
            false => values,
        })
    }
}

/// Numbers from -2^`bits` to 2^`bits`.
fn table<const N: usize>(bytes: &mut Unstructured<'_>, bits: u32) -> Result<[i32; N]> {
    let (shape, size, period, edits, seed): (u8, u8, u8, u8, u32) = bytes.arbitrary()?;
    let (random, limit) = (&mut Rng::with_seed(seed.into()), 1 << bits);
    // The widest tables come oftenest, as they are where sums overflow.
    let most = 1 << (u32::from(size) % (bits + 5)).min(bits);
    let mut table: [_; N] = from_fn(|_| {
        let number = random.i32(-most..=most);
        match shape % 8 {
            0..3 => number,
            3 => number * i32::from(random.u8(..6) == 0),
            4 => number.signum() * most,
            5 if random.u8(..12) == 0 => number,
            5 => number % 2,
            6 => number >> random.u32(..bits),
            _ => number - number % (most / 3 + 1),
        }
    });
    if let period @ 1..=32 = usize::from(period) {
        table = from_fn(|index| table[index % period]);
    }
    for _ in 0..edits % 16 {
        let (index, shift, number): (u16, u8, i32) = bytes.arbitrary()?;
        let entry = &mut table[usize::from(index) % N];
        *entry = (entry.saturating_add(number >> (shift % 32))).clamp(-limit, limit);
    }
    Ok(table)
}

/// The masks of a random grid. No search has a part in it, so saved inputs keep their meaning.
fn grid(random: &mut Rng) -> [u16; CELLS] {
    let digits = order::<9>(random);
    let mut grid = from_fn(|cell| 1 << digits[(cell + cell / 9 * 3 + cell / 27) % 9]);
    for _ in 0..40 {
        // Two rows of a band swap their digits in one column, and then wherever that made a clash.
        let (band, [upper, lower, _]) = (27 * usize::from(random.u8(..3)), order(random));
        let [upper, lower] = [upper, lower].map(|row| band + 9 * row);
        let mut next = Some(usize::from(random.u8(..9)));
        while let Some(column) = next {
            grid.swap(upper + column, lower + column);
            next = (0..9).find(|&x| x != column && grid[upper + x] == grid[upper + column]);
        }
        grid = from_fn(|cell| grid[cell % 9 * 9 + cell / 9]);
    }
    grid
}

fn order<const N: usize>(random: &mut Rng) -> [usize; N] {
    let mut order = from_fn(|index| index);
    random.shuffle(&mut order);
    order
}
