//! Judging answers.

use fastrand::Rng;
use target_sudoku_core::{Grid, GridError, Puzzle, Unlimited, Verdict, Weights};

use super::support::Search;
use crate::cases::{self, SMALL};
use crate::naive::{self, Digits, mask};

fn verdict(puzzle: &Puzzle, weights: &Weights, answer: &Digits) -> Verdict {
    Search::default()
        .check(puzzle, weights, answer, Unlimited)
        .ok()
        .unwrap()
}

#[test]
fn any_optimal_completion_passes_and_no_other() {
    for (case, weights) in cases::small_problems() {
        let Some(best) = case.optimum(weights) else {
            continue;
        };
        for answer in case.completions.iter().take(8) {
            let expected = match naive::score(answer, weights.table()) {
                score if score == best => Verdict::Optimal { score },
                score => Verdict::Suboptimal { score, best },
            };
            assert_eq!(
                verdict(&case.puzzle, weights, answer),
                expected,
                "{}",
                case.puzzle
            );
        }
    }
}

#[test]
fn the_grid_of_another_puzzle_breaks_a_clue() {
    let answer = cases::grid(&mut Rng::with_seed(60));
    for case in &*SMALL {
        let is_broken = |&cell: &usize| case.puzzle.candidates()[cell] & mask(answer[cell]) == 0;
        let cell = (0..81).find(is_broken).unwrap();
        assert_eq!(
            verdict(&case.puzzle, &Weights::TARGET, &answer),
            Verdict::BreaksClue { cell }
        );
    }
}

#[test]
fn an_invalid_grid_names_its_fault() {
    let valid: Digits = std::array::from_fn(|c| ((c / 9 * 3 + c / 27 + c) % 9 + 1) as u8);
    assert_eq!(Grid::from_digits(&valid).unwrap().digits(), &valid);
    let fault = |spoil: fn(&mut Digits)| {
        let mut answer = valid;
        spoil(&mut answer);
        let error: GridError = Grid::from_digits(&answer).unwrap_err();
        assert_eq!(
            verdict(&Puzzle::EMPTY, &Weights::TARGET, &answer),
            Verdict::Invalid(error)
        );
        error.to_string()
    };
    assert_eq!(
        fault(|a| a[11] = 0),
        "row 2, column 3 holds no digit from 1 to 9"
    );
    assert_eq!(
        fault(|a| a[80] = 10),
        "row 9, column 9 holds no digit from 1 to 9"
    );
    assert_eq!(fault(|a| a[8] = 1), "row 1 holds 1 twice");
    assert_eq!(fault(|a| a.swap(73, 74)), "column 2 holds 2 twice");
    assert_eq!(fault(|a| a[18..36].rotate_left(9)), "box 1 holds 2 twice");
}
