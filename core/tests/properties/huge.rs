//! Values at both ends of their range.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::{Outcome, Puzzle, Values};

use super::support::{Search, nodes};

#[test]
fn the_largest_values_are_proven_like_small_ones() {
    let rng = &mut Rng::with_seed(90);
    let signs: [i32; 729] = from_fn(|_| if rng.bool() { 1 } else { -1 });
    let noise: [i32; 729] = from_fn(|_| rng.i32(0..=9));
    // The signs decide before the noise, so all sizes have the same best grids.
    let parts_of_best = |size: i32| {
        let values = Values::new(&from_fn(|index| signs[index] * size + noise[index])).unwrap();
        match Search::default().best(&Puzzle::EMPTY, &values, nodes(1_000_000)) {
            Outcome::Optimal(best) => (best.score / size, best.score % size),
            unproven => panic!("{unproven:?} with values of {size}"),
        }
    };
    assert_eq!(parts_of_best(Values::LIMIT - 9), parts_of_best(10_000));
}
