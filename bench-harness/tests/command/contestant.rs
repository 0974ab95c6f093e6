//! A contest program that shares nothing with the project. Its argument names a fault to have.

use std::{env, io, process, thread};

struct Search {
    fault: String,
    cells: Vec<usize>,
    /// The digits of each row, column and box.
    taken: [u16; 27],
    best: i32,
    guesses: u64,
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

impl Search {
    fn free(&self, cell: usize) -> u16 {
        units(cell)
            .iter()
            .fold(0x3fe, |free, &unit| free & !self.taken[unit])
    }

    fn toggle(&mut self, cell: usize, digit: usize) {
        units(cell)
            .iter()
            .for_each(|&unit| self.taken[unit] ^= 1 << digit);
    }

    fn fill(&mut self) {
        let blanks = (0..81).filter(|&cell| self.cells[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.free(cell).count_ones()) else {
            let weight = |cell: usize| 10 - (cell / 9).abs_diff(4).max((cell % 9).abs_diff(4));
            let score: usize = (0..81).map(|cell| weight(cell) * self.cells[cell]).sum();
            self.best = self.best.max(score as i32);
            return;
        };
        let free = self.free(cell);
        for digit in (1..=9).filter(|digit| free >> digit & 1 == 1) {
            self.guesses += 1;
            match self.fault.as_str() {
                "first-completion" if self.best > 0 => return,
                "hang-after-ten" if self.guesses > 10 => loop {
                    thread::park()
                },
                "give-up" if self.guesses > 200_000 => process::exit(7),
                _ => {}
            }
            self.cells[cell] = digit;
            self.toggle(cell, digit);
            self.fill();
            self.toggle(cell, digit);
            self.cells[cell] = 0;
        }
    }
}

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut search = Search {
        fault: env::args().nth(1).unwrap(),
        cells: text
            .split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect(),
        taken: [0; 27],
        best: -1,
        guesses: 0,
    };
    assert!(
        search.fault != "needs-a-blank" || search.cells.contains(&0),
        "no blank"
    );
    for cell in 0..81 {
        let digit = search.cells[cell];
        if digit != 0 && search.free(cell) >> digit & 1 == 0 && search.fault != "trusts-clues" {
            return println!("-1");
        }
        units(cell)
            .iter()
            .for_each(|&unit| search.taken[unit] |= 1 << digit);
    }
    search.fill();
    println!("{}", search.best);
}
