//! Explaining why there is no completion.

use target_sudoku_core::{Puzzle, Unlimited, solve};

use super::suites;
use super::support::Search;
use crate::cases::{self, Case, SMALL};
use crate::naive::{self, ANY, Masks};

fn explain(puzzle: &Puzzle) -> Option<Puzzle> {
    Search::default().explain(puzzle, Unlimited).ok().unwrap()
}

fn clue_cells(masks: &Masks) -> Vec<usize> {
    (0..81).filter(|&cell| masks[cell] != ANY).collect()
}

/// Asserts that the explanation is part of the puzzle and that each of its clues is needed.
fn minimal_explanation(puzzle: &Puzzle) -> Puzzle {
    let explanation = explain(puzzle).unwrap();
    for cell in clue_cells(explanation.candidates()) {
        let mut masks = *explanation.candidates();
        assert_eq!(masks[cell], puzzle.candidates()[cell], "{puzzle}");
        masks[cell] = ANY;
        let witness = solve(&cases::puzzle(&masks));
        assert!(
            witness.is_some_and(|grid| naive::is_completion(grid.digits(), &masks)),
            "{puzzle}"
        );
    }
    assert_eq!(solve(&explanation), None, "{puzzle}");
    explanation
}

/// The puzzle with its most open cell held to the digits that no completion has there, which takes
/// many clues to refute.
fn spoiled(case: &Case) -> Puzzle {
    let mut masks = *case.puzzle.candidates();
    let cell = (0..81).max_by_key(|&cell| masks[cell]).unwrap();
    for completion in &case.completions {
        masks[cell] &= !naive::mask(completion[cell]);
    }
    cases::puzzle(&masks)
}

#[test]
fn only_a_puzzle_without_a_completion_is_explained() {
    for case in &*SMALL {
        assert_eq!(
            explain(&case.puzzle).is_some(),
            case.completions.is_empty(),
            "{}",
            case.puzzle
        );
    }
}

#[test]
fn an_explanation_has_no_completion_and_no_spare_clue() {
    let mut confirmed = 0;
    for puzzle in SMALL.iter().map(spoiled) {
        let masks = *minimal_explanation(&puzzle).candidates();
        // With fewer clues the enumerator would rarely finish.
        if clue_cells(&masks).len() >= 22
            && let Some(completions) = naive::completions(&masks, 1)
        {
            assert!(completions.is_empty(), "{puzzle}");
            confirmed += 1;
        }
    }
    assert!(confirmed >= 10, "the enumerator confirmed only {confirmed}");
}

#[test]
fn the_suites_unsolvable_grids_are_explained() {
    let entries = ["traps.txt", "scattered.txt"]
        .into_iter()
        .flat_map(suites::read);
    for (puzzle, _) in entries.filter(|(_, [highest, _])| highest.is_none()) {
        minimal_explanation(&puzzle);
    }
}

#[test]
fn an_empty_cell_or_a_clash_is_the_whole_explanation() {
    let mut met = [false; 3];
    for case in &*SMALL {
        let expected = match case.puzzle {
            puzzle if puzzle.candidates().contains(&0) => 1,
            puzzle if naive::has_clash(&puzzle.clues()) => 2,
            _ => continue,
        };
        let explanation = explain(&case.puzzle).unwrap();
        assert_eq!(
            clue_cells(explanation.candidates()).len(),
            expected,
            "{}",
            case.puzzle
        );
        met[expected] = true;
    }
    assert!(met[1] && met[2]);
}
