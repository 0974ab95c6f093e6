//! Pencil marks that hold a counting argument, which defeats plain search.

use target_sudoku_core::{Puzzle, Weights};

use super::support::{Problem, Search, nodes};

const MARKS: &str = include_str!("../../../tests/data/suites/structured/marks.txt");

/// The puzzle, highest score and any weights of each line.
pub fn read(suite: &str) -> impl Iterator<Item = (Puzzle, Option<i32>, Weights)> {
    suite.lines().map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        let weights = words.get(2).map_or(Weights::TARGET, |text| {
            let table: Vec<_> = text.split(',').map(|w| w.parse().unwrap()).collect();
            Weights::new(&table.try_into().unwrap())
        });
        (words[0].parse().unwrap(), words[1].parse().ok(), weights)
    })
}

#[test]
fn no_job_hangs_on_a_counting_argument() {
    for (puzzle, optimum, weights) in read(MARKS) {
        let mut search = Search::default();
        let outcome = search.best(
            &puzzle,
            &weights,
            nodes(if super::HAS_PRICES { 10_000 } else { 200_000 }),
        );
        assert_eq!(Problem(puzzle, &weights).proven(outcome), optimum);
        let solved = search.solve(&puzzle, nodes(3_000));
        assert_eq!(
            solved.map(|grid| grid.is_some()),
            Ok(optimum.is_some()),
            "{puzzle}"
        );
        let counted = search.count(&puzzle, 2, nodes(3_000));
        assert_eq!(counted, Ok(2 * u64::from(optimum.is_some())), "{puzzle}");
    }
}
