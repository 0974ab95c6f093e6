//! Proves a best score in slices, feeding the watchdog between them, and prints it at 115200 baud.

#![no_std]
#![no_main]

mod board;

use core::fmt::Write;

use panic_halt as _;
use target_sudoku_core::{Outcome, Puzzle, Search, Weights};

// Prepared by the compiler and kept in flash. `Weights::TARGET` is the contest's table, and
// `.minimizing()` asks for the lowest score.
#[rustfmt::skip]
static CROSS: Weights = Weights::new(&[
    5, 1, 1, 1, 1, 1, 1, 1, 5,
    1, 4, 1, 1, 1, 1, 1, 4, 1,
    1, 1, 3, 1, 1, 1, 3, 1, 1,
    1, 1, 1, 2, 1, 2, 1, 1, 1,
    1, 1, 1, 1, 9, 1, 1, 1, 1,
    1, 1, 1, 2, 1, 2, 1, 1, 1,
    1, 1, 3, 1, 1, 1, 3, 1, 1,
    1, 4, 1, 1, 1, 1, 1, 4, 1,
    5, 1, 1, 1, 1, 1, 1, 1, 5,
]);

const CLUES: &[u8] =
    b"3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571.";

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut Search`.
    static mut SEARCH: Search<'static> = Search::new();
    let mut board = board::Board::start();

    SEARCH.start(&Puzzle::from_ascii(CLUES).unwrap(), &CROSS);
    _ = loop {
        board.feed_watchdog();
        match SEARCH.run(1) {
            // Or stop here, and settle for `best`.
            Outcome::Paused { .. } => {}
            Outcome::Optimal(best) => break writeln!(board, "{} {}", best.score, best.grid),
            Outcome::Infeasible => break writeln!(board, "no completion"),
        }
    };
    loop {
        board.feed_watchdog();
    }
}
