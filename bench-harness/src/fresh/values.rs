//! A value for each digit in each cell, as classifiers and typists make them.

use std::array::from_fn;
use std::f64::consts::TAU;

use fastrand::Rng;

use super::clues::unique;
use super::permutation;

/// The digits 1 to 9 of each cell in turn.
pub type Table = [i32; 729];

/// A simulated classifier, whose logits are normal. The constants give the accuracy and the ranked
/// log-probabilities of the suite of the same name.
pub struct Classifier {
    /// The mean logit of the true digit; the others' is 0.
    margin: f64,
    true_deviation: f64,
    false_deviation: f64,
}

impl Classifier {
    /// Reads 93% of handwritten digits.
    pub const SCANS: Self = Self {
        margin: 11.4,
        true_deviation: 3.0,
        false_deviation: 4.0,
    };
    /// Reads 86% of them.
    pub const BLURRED: Self = Self {
        margin: 5.4,
        true_deviation: 1.4,
        false_deviation: 2.3,
    };

    /// A network that guesses at the solution, on some grids much better than on others.
    pub fn guessing(random: &mut Rng) -> Self {
        Self {
            margin: 1.0 + 2.0 * random.f64(),
            true_deviation: 1.0,
            false_deviation: 1.0,
        }
    }

    /// 1,000 x its log-probabilities for the clues of a printed puzzle, and 0 in the blanks.
    pub fn read(&self, clues: usize, random: &mut Rng) -> Table {
        let mut table = [0; 729];
        for (values, clue) in table.chunks_mut(9).zip(unique(clues, random).clues()) {
            if clue != 0 {
                values.copy_from_slice(&self.opinion(clue, random));
            }
        }
        table
    }

    fn opinion(&self, digit: u8, random: &mut Rng) -> [i32; 9] {
        let logits: [_; 9] = from_fn(|bit| match bit + 1 == usize::from(digit) {
            true => self.margin + self.true_deviation * normal(random),
            false => self.false_deviation * normal(random),
        });
        let total = logits.iter().map(|logit| logit.exp()).sum::<f64>().ln();
        logits.map(|logit| (1000.0 * (logit - total)).round() as i32)
    }
}

/// 1 for each clue, after one to four were mistyped.
pub fn typos(clues: usize, random: &mut Rng) -> Table {
    let (digits, mistyped) = (unique(clues, random).clues(), random.usize(1..=4));
    let mut table = [0; 729];
    let given = permutation::<81>(random)
        .into_iter()
        .filter(|&cell| digits[cell] != 0);
    for (index, cell) in given.enumerate() {
        let slip = if index < mistyped {
            random.usize(1..9)
        } else {
            0
        };
        table[cell * 9 + (usize::from(digits[cell]) - 1 + slip) % 9] = 1;
    }
    table
}

/// Uniform from 0 to 999.
pub fn noise(random: &mut Rng) -> Table {
    from_fn(|_| random.i32(0..1000))
}

/// By the Box-Muller transform.
fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
}

#[test]
fn the_classifiers_are_as_accurate_as_they_say() {
    let mut random = Rng::with_seed(1);
    for (classifier, percent) in [(Classifier::SCANS, 93), (Classifier::BLURRED, 86)] {
        let opinions = (0..10_000).map(|_| classifier.opinion(1, &mut random));
        let right = opinions.filter(|it| it.iter().all(|&other| other <= it[0]));
        assert!(right.count().abs_diff(percent * 100) < 200);
    }
}
