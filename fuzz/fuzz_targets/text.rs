//! Text to puzzle and back, against a plain reading of the two formats.

#![no_main]

use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Puzzle, PuzzleError};
use target_sudoku_fuzz::ANY;

fuzz_target!(|text: &[u8]| {
    let parsed = Puzzle::from_ascii(text);
    assert_eq!(parsed.map(|puzzle| *puzzle.candidates()), masks(text));
    if let Ok(puzzle) = parsed {
        assert_eq!(puzzle.to_string().parse(), parsed);
    }

    // Few byte strings are puzzles, but any can be read as masks.
    let mut masks = [ANY; 81];
    for (mask, &pair) in masks.iter_mut().zip(text.as_chunks().0) {
        *mask = u16::from_le_bytes(pair) & ANY;
    }
    let puzzle = Puzzle::from_candidates(&masks).unwrap();
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
});

fn masks(text: &[u8]) -> Result<[u16; 81], PuzzleError> {
    let (marks_per_cell, blank) = match text.len() {
        81 => (1, ANY),
        729 => (9, 0),
        length => return Err(PuzzleError::Length(length)),
    };
    let mut masks = [0; 81];
    for (index, &byte) in text.iter().enumerate() {
        let bit = usize::from(byte.wrapping_sub(b'1'));
        masks[index / marks_per_cell] |= match byte {
            b'.' | b'0' => blank,
            b'1'..=b'9' if marks_per_cell == 1 || bit == index % 9 => 1 << bit,
            _ => return Err(PuzzleError::Value(index)),
        };
    }
    Ok(masks)
}
