//! What the `arbitrary` feature makes of random bytes.

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;
use target_sudoku_core::{Grid, Puzzle, Values, Weights, count};

fn samples<T: for<'a> Arbitrary<'a>>() -> Vec<T> {
    let mut rng = Rng::with_seed(1);
    let sample = |index| {
        let bytes: Vec<_> = (0..index % 100).map(|_| rng.u8(..)).collect();
        Unstructured::new(&bytes).arbitrary().unwrap()
    };
    (0..400).map(sample).collect()
}

#[test]
fn puzzles_have_no_completion_or_one_or_many() {
    let mut counts = [0; 3];
    for puzzle in samples::<Puzzle>() {
        assert_eq!(Puzzle::from_candidates(puzzle.candidates()), Ok(puzzle));
        counts[count(&puzzle, 2) as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn all_81_clues_make_a_grid() {
    let grid = |seed| {
        let puzzle: Puzzle = Unstructured::new(&[81, 0, 0, seed]).arbitrary().unwrap();
        Grid::from_digits(&puzzle.clues()).unwrap()
    };
    let mut grids: Vec<_> = (0..=u8::MAX).map(grid).collect();
    grids.sort();
    assert!(grids.is_sorted_by(|a, b| a < b));
}

#[test]
fn tables_reach_both_ends_of_their_range_in_both_directions() {
    let (weights, values) = (samples::<Weights>(), samples::<Values>());
    for (lowest, weight, value) in [(false, i16::MIN, 1), (true, i16::MAX, -1)] {
        let mut weights = weights.iter().filter(|it| it.is_minimizing() == lowest);
        assert!(weights.any(|it| it.table().contains(&weight)));
        let mut values = values.iter().filter(|it| it.is_minimizing() == lowest);
        assert!(values.any(|it| it.table().contains(&(value * Values::LIMIT))));
    }
}
