//! The two forms of a puzzle: clues and pencil marks.

use target_sudoku_core::Puzzle;

use crate::status::*;

/// The marks of a blank cell. Bit 0 allows a 1, and so on to bit 8 for a 9.
pub const SUDOKU_ANY_DIGIT: u16 = 0x1ff;

/// The type of a cell in one of the forms.
pub trait Form: Sized {
    fn parse(cells: &[Self; 81]) -> Option<Puzzle>;
}

impl Form for u8 {
    fn parse(clues: &[u8; 81]) -> Option<Puzzle> {
        Puzzle::from_clues(clues).ok()
    }
}

impl Form for u16 {
    fn parse(marks: &[u16; 81]) -> Option<Puzzle> {
        Puzzle::from_candidates(marks).ok()
    }
}

const _: () = assert!(Puzzle::EMPTY.candidates()[0] == SUDOKU_ANY_DIGIT);

pub unsafe fn puzzle(cells: *const impl Form) -> Result<Puzzle, SudokuStatus> {
    Form::parse(unsafe { array(cells) }?).ok_or(SudokuErrorCell)
}

pub unsafe fn array<'a, T>(cells: *const T) -> Result<&'a [T; 81], SudokuStatus> {
    Ok(unsafe { checked(cells)?.cast().as_ref() })
}

/// Writes clues as marks.
/// cbindgen:ptrs-as-arrays=[[marks; 81], [clues; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_marks_from_clues(
    marks: *mut u16,
    clues: *const u8,
) -> SudokuStatus {
    status(|| unsafe {
        checked(marks)?.cast().write(*puzzle(clues)?.candidates());
        Ok(SudokuOk)
    })
}

/// Writes the digit of each cell that has just one mark, and 0 for the others.
/// cbindgen:ptrs-as-arrays=[[clues; 81], [marks; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_clues_from_marks(
    clues: *mut u8,
    marks: *const u16,
) -> SudokuStatus {
    status(|| unsafe {
        checked(clues)?.cast().write(puzzle(marks)?.clues());
        Ok(SudokuOk)
    })
}
