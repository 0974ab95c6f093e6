//! Cases within the contest's rule, with the edges that programs forget.

use bench_harness::dlx::units;
use bench_harness::fresh::{self, CONTEST_CLUES, permutation};
use fastrand::Rng;

/// The clues in reading order, with 0 for a blank.
pub type Clues = [u8; 81];

/// Each kind in turn, the quickest to solve first.
const KINDS: [fn(&mut Rng) -> Clues; 10] = [
    |random| solvable(81, random),
    |random| solvable(random.usize(70..81), random),
    |random| clashing(solvable(81, random), random),
    |random| solvable(random.usize(36..70), random),
    |random| clashing(solvable(random.usize(28..60), random), random),
    |random| solvable(random.usize(28..36), random),
    // One more clue, which is most often wrong though it clashes with none.
    |random| {
        let mut clues = solvable(random.usize(28..45), random);
        fresh::add_clue(&mut clues, random);
        clues
    },
    |random| fresh::scattered(random.usize(CONTEST_CLUES..=30), random).clues(),
    |random| solvable(random.usize(CONTEST_CLUES..28), random),
    |random| solvable(CONTEST_CLUES, random),
];

/// Cases without end.
pub fn all(seed: u64) -> impl Iterator<Item = Clues> {
    let mut random = Rng::with_seed(seed);
    KINDS.into_iter().cycle().map(move |kind| kind(&mut random))
}

/// Which of the cell's row, column and box have this digit in another cell.
pub fn clashes(clues: &Clues, cell: usize, digit: u8) -> [bool; 3] {
    units(cell).map(|unit| {
        (0..81).any(|other| other != cell && clues[other] == digit && units(other).contains(&unit))
    })
}

fn solvable(clues: usize, random: &mut Rng) -> Clues {
    fresh::solvable(clues, random).clues()
}

/// Writes a digit that clashes, if it can in just one kind of unit.
fn clashing(mut clues: Clues, random: &mut Rng) -> Clues {
    let (cells, kind) = (permutation::<81>(random), random.usize(..3));
    let places = cells
        .into_iter()
        .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    let (cell, digit) = places
        .filter(|&(cell, digit)| clashes(&clues, cell, digit)[kind])
        .min_by_key(|&(cell, digit)| {
            clashes(&clues, cell, digit)
                .map(u8::from)
                .iter()
                .sum::<u8>()
        })
        .expect("a clue has neighbours");
    clues[cell] = digit;
    clues
}
