//! A grid for the terminal: shaded by weight, which makes the target's rings, with `[clues]`.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use target_sudoku_core::Puzzle;

/// An archery target from the rim to the centre: white, grey, blue, red, gold. All are pale, so
/// black digits show on them whatever the terminal's theme.
const RINGS: [u8; 5] = [231, 250, 117, 210, 220];
const BLACK: u8 = 16;

pub struct Painter {
    /// Absent without colour.
    shades: Option<[Style; 81]>,
}

impl Painter {
    pub fn new(weights: &[i16; 81]) -> Self {
        let weights = weights.map(i32::from);
        let lowest = weights.into_iter().fold(i32::MAX, i32::min);
        let range = weights.into_iter().fold(lowest + 1, i32::max) - lowest;
        let shade = |weight: i32| {
            let ring = (weight - lowest) * (RINGS.len() as i32 - 1) / range;
            Ansi256Color(BLACK).on(Ansi256Color(RINGS[ring as usize]))
        };
        // Making the stream is what turns escape codes on in a Windows console.
        let has_colour = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self {
            shades: has_colour.then(|| weights.map(shade)),
        }
    }

    /// Draws digits, with 0 for a blank. The last line is left without its line end.
    pub fn draw(&self, out: &mut Vec<u8>, puzzle: &Puzzle, digits: &[u8; 81]) {
        let clues = puzzle.clues();
        let mut text = String::from("┌─────────┬─────────┬─────────┐\n│");
        for (cell, &digit) in digits.iter().enumerate() {
            let is_clue = clues[cell] != 0;
            let style = match self.shades {
                Some(shades) if is_clue => shades[cell].bold(),
                Some(shades) => shades[cell],
                None => Style::new(),
            };
            text += &match digit {
                0 => format!("{style} . {style:#}"),
                _ if is_clue => format!("{style}[{digit}]{style:#}"),
                _ => format!("{style} {digit} {style:#}"),
            };
            text += match cell + 1 {
                81 => "│\n└─────────┴─────────┴─────────┘",
                27 | 54 => "│\n├─────────┼─────────┼─────────┤\n│",
                drawn if drawn % 9 == 0 => "│\n│",
                drawn if drawn % 3 == 0 => "│",
                _ => "",
            };
        }
        out.extend(text.bytes());
    }
}
