//! The engine on an ATmega328P. `run-uno.c` hands it puzzles and times it, through three registers
//! that the chip has for general use.

#![no_std]
#![no_main]

#[path = "../no_panic.rs"]
mod no_panic;
#[path = "../profile.rs"]
mod profile;

use profile::{Chosen, Search, TARGET};
use target_sudoku_core::{Grid, Outcome, Puzzle, PuzzleError};

/// Gives the clues of one puzzle after another.
const CLUE: *const u8 = 0x3e as _;
/// Is told of the end of each slice.
const SLICE: *mut u8 = 0x4a as _;
/// Takes the 81 digits of each answer, or zeros, and then the score in two bytes.
const ANSWER: *mut u8 = 0x4b as _;

static mut SEARCH: Search = Search::with_profile(Chosen);

fn write(register: *mut u8, byte: u8) {
    // SAFETY: it is `SLICE` or `ANSWER`, which hold no memory of the program's.
    unsafe { register.write_volatile(byte) }
}

fn read() -> Result<Puzzle, PuzzleError> {
    // SAFETY: as for `write`.
    Puzzle::from_clues(&core::array::from_fn(|_| unsafe { CLUE.read_volatile() }))
}

fn answer(grid: Option<&Grid>, score: i32) {
    write(SLICE, 0);
    for cell in 0..81 {
        write(ANSWER, grid.map_or(0, |grid| grid.digits()[cell]));
    }
    write(ANSWER, score as u8);
    write(ANSWER, (score >> 8) as u8);
}

/// Not inlined, so that the puzzle is off the stack while the search runs.
#[inline(never)]
fn start(search: &mut Search) {
    if let Ok(puzzle) = &read() {
        search.start(puzzle, TARGET);
    }
}

fn best(search: &mut Search) {
    start(search);
    loop {
        write(SLICE, 0);
        match &search.run(1) {
            Outcome::Paused { .. } => {}
            Outcome::Optimal(best) => return answer(Some(&best.grid), best.score),
            Outcome::Infeasible => return answer(None, 0),
        }
    }
}

fn solve(search: &mut Search) {
    let one_node = |_| {
        write(SLICE, 0);
        1
    };
    if let Ok(puzzle) = &read()
        && let Ok(grid) = &search.solve(puzzle, one_node)
    {
        answer(grid.as_ref(), 0);
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let search = &raw mut SEARCH;
    // SAFETY: `main` runs once, and nothing else names `SEARCH`.
    let search = unsafe { &mut *search };
    loop {
        match cfg!(feature = "solve") {
            true => solve(search),
            false => best(search),
        }
    }
}
