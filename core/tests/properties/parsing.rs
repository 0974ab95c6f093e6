//! Puzzles from numbers and text, and back.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::{Puzzle, PuzzleError};

use crate::cases::SMALL;
use crate::naive::ANY;

#[test]
fn a_printed_puzzle_reads_back_the_same() {
    for case in &*SMALL {
        assert_eq!(case.puzzle.to_string().parse(), Ok(case.puzzle));
    }
}

#[test]
fn clues_read_alike_as_numbers_and_as_text_with_either_blank() {
    let mut rng = Rng::with_seed(80);
    for _ in 0..100 {
        let clues: [u8; 81] = from_fn(|_| rng.u8(0..=9));
        let puzzle = Puzzle::from_clues(&clues).unwrap();
        assert_eq!(puzzle.clues(), clues);
        let zeros: String = clues.iter().map(u8::to_string).collect();
        let dots = zeros.replace('0', ".");
        assert_eq!(puzzle.to_string(), dots);
        assert_eq!(zeros.parse(), Ok(puzzle));
        assert_eq!(format!(" {dots}\r\n").parse(), Ok(puzzle));
    }
}

#[test]
fn every_wrong_byte_is_refused_with_its_position() {
    for (length, index) in [81, 729]
        .into_iter()
        .flat_map(|n| (0..n).map(move |i| (n, i)))
    {
        for byte in 0..=u8::MAX {
            let mut text = vec![b'.'; length];
            text[index] = byte;
            let is_allowed = match byte {
                b'.' | b'0' => true,
                b'1'..=b'9' => length == 81 || usize::from(byte - b'1') == index % 9,
                _ => false,
            };
            let expected = (!is_allowed).then_some(PuzzleError::Value(index));
            assert_eq!(Puzzle::from_ascii(&text).err(), expected);
        }
    }
}

#[test]
fn wrong_lengths_and_numbers_are_refused() {
    for length in [0, 80, 82, 728, 730] {
        assert_eq!(
            Puzzle::from_ascii(&vec![b'.'; length]),
            Err(PuzzleError::Length(length))
        );
    }
    let (mut clues, mut masks) = ([0; 81], [ANY; 81]);
    (clues[80], masks[7]) = (10, ANY + 1);
    assert_eq!(Puzzle::from_clues(&clues), Err(PuzzleError::Value(80)));
    assert_eq!(Puzzle::from_candidates(&masks), Err(PuzzleError::Value(7)));
}

#[test]
fn serde_reads_back_what_it_writes_and_refuses_what_is_invalid() {
    use serde_json::{from_str, to_string};
    use target_sudoku_core::{Grid, Outcome, Search, Unlimited, Weights};

    for (case, weights) in crate::cases::small_problems().step_by(20) {
        let outcome = Search::new().best(&case.puzzle, weights, Unlimited);
        let text = to_string(&(case.puzzle, weights, outcome)).unwrap();
        let read: (Puzzle, Weights, Outcome) = from_str(&text).unwrap();
        assert_eq!((read.0, read.2), (case.puzzle, outcome));
        assert_eq!(Search::new().best(&read.0, &read.1, Unlimited), outcome);
    }
    let error = from_str::<Grid>(&format!("\"{}\"", "1".repeat(81))).unwrap_err();
    assert!(error.to_string().starts_with("row 1 holds 1 twice"));
}
