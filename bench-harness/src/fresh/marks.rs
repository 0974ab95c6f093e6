//! Pencil marks that hold a counting argument: some places need more than is left for them.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::Puzzle;

use super::{permutation, pick};
use crate::dlx::units;

/// The candidates of each cell, in which bit `d - 1` allows digit `d`.
pub type Masks = [u16; 81];

/// The empty grid with one to four arguments, and up to a hundred other marks struck out. Half of
/// these puzzles are of the hardest kind: a hidden fish, beside arguments that draw the guesses.
pub fn puzzle(random: &mut Rng) -> Puzzle {
    let mut masks = [0x1ff; 81];
    let mut arguments: Vec<_> = (0..random.u8(1..=3))
        .map(|_| Argument::random(random))
        .collect();
    if random.bool() {
        arguments
            .iter_mut()
            .for_each(|argument| argument.shortage = 0);
        arguments.push(Argument::hidden_fish(random));
    }
    for argument in arguments {
        argument.strike(&mut masks, random);
    }
    for _ in 0..pick(&[0, 0, 30, 100], random) {
        masks[random.usize(..81)] &= !(1 << random.u8(..9));
    }
    Puzzle::from_candidates(&masks).expect("masks have nine bits")
}

/// Confines some of nine things to as many of their nine partners, or to fewer.
pub struct Argument {
    pairing: Pairing,
    /// The things and the partners of the lowest ranks take part.
    ranks: [[usize; 9]; 2],
    things: usize,
    /// With any shortage of partners there is no completion, unless a mark is spared.
    shortage: usize,
    /// Marks that are left standing, so that the argument holds only after a guess.
    spared: usize,
}

impl Argument {
    /// A fish or a subset of any size.
    pub fn random(random: &mut Rng) -> Self {
        Self {
            pairing: Pairing::random(random),
            ranks: [permutation(random), permutation(random)],
            things: random.usize(3..=7),
            shortage: pick(&[1, 1, 1, 0], random),
            spared: pick(&[0, 0, 1, 2], random),
        }
    }

    /// A fish that is spread evenly over the bands and stacks, so that no one of them shows it.
    pub fn hidden_fish(random: &mut Rng) -> Self {
        let mut spread = || {
            let bands = permutation::<3>(random);
            let within: [_; 3] = from_fn(|_| permutation::<3>(random));
            from_fn(|line| within[line / 3][line % 3] * 3 + bands[line / 3])
        };
        Self {
            ranks: [spread(), spread()],
            pairing: Pairing::Fish {
                bit: random.usize(..9),
                kinds: pick(&[(0, 1), (1, 0)], random),
            },
            things: random.usize(4..=6),
            shortage: 1,
            spared: pick(&[0, 0, 0, 1], random),
        }
    }

    /// Strikes out the marks that would pair one of the things with another partner.
    pub fn strike(&self, masks: &mut Masks, random: &mut Rng) {
        let partners = self.things - self.shortage;
        let mut struck: Vec<_> = (0..81)
            .flat_map(|cell| (0..9).map(move |bit| (cell, bit)))
            .filter(|&(cell, bit)| {
                self.pairing
                    .pair(cell, bit)
                    .is_some_and(|(thing, partner)| {
                        self.ranks[0][thing] < self.things && self.ranks[1][partner] >= partners
                    })
            })
            .collect();
        random.shuffle(&mut struck);
        for (cell, bit) in struck.into_iter().skip(self.spared) {
            masks[cell] &= !(1 << bit);
        }
    }
}

/// Two sets of nine that every completion pairs off one to one.
#[derive(Clone, Copy)]
enum Pairing {
    /// The places of one digit pair two kinds of unit: a fish. A kind indexes [`units`].
    Fish { bit: usize, kinds: (usize, usize) },
    /// A unit pairs its cells with the digits: a subset.
    Subset { unit: usize },
}

impl Pairing {
    fn random(random: &mut Rng) -> Self {
        let kinds = match random.u8(..10) {
            0..3 => (0, 1),
            3..6 => (1, 0),
            6 => (2, random.usize(..2)),
            _ => {
                let unit = random.usize(..27);
                return Self::Subset { unit };
            }
        };
        let bit = random.usize(..9);
        Self::Fish { bit, kinds }
    }

    /// The two that a mark would pair, if it takes part.
    fn pair(self, cell: usize, mark: usize) -> Option<(usize, usize)> {
        let units = units(cell);
        match self {
            Self::Fish { bit, kinds } => {
                (bit == mark).then(|| (units[kinds.0] % 9, units[kinds.1] % 9))
            }
            Self::Subset { unit } => {
                let (row, column) = (cell / 9, cell % 9);
                let place = [column, row, row % 3 * 3 + column % 3][unit / 9];
                units.contains(&unit).then_some((place, mark))
            }
        }
    }
}
