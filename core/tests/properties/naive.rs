//! The rules of sudoku in the plainest form. Nothing here comes from the library.

pub type Digits = [u8; 81];
pub type Masks = [u16; 81];
pub type Table = [i16; 81];

pub const ANY: u16 = 0x1ff;

/// Steps after which `completions` gives up, so that no random case can hang the tests.
const PATIENCE: u32 = 3_000_000;

pub fn units(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

pub fn mask(digit: u8) -> u16 {
    1 << (digit - 1)
}

pub fn score(digits: &Digits, table: &Table) -> i32 {
    let products = digits.iter().zip(table);
    products.map(|(&d, &w)| i32::from(d) * i32::from(w)).sum()
}

/// Whether two equal digits share a unit. Blanks are 0.
pub fn has_clash(digits: &Digits) -> bool {
    let mut seen = [[false; 10]; 27];
    (0..81).filter(|&cell| digits[cell] != 0).any(|cell| {
        let mut mark =
            |unit: usize| std::mem::replace(&mut seen[unit][digits[cell] as usize], true);
        units(cell).into_iter().any(&mut mark)
    })
}

pub fn is_completion(digits: &Digits, masks: &Masks) -> bool {
    let fits =
        |(&digit, allowed): (&u8, &u16)| (1..=9).contains(&digit) && mask(digit) & allowed != 0;
    digits.iter().zip(masks).all(fits) && !has_clash(digits)
}

/// The completions, or the first `up_to` of them, sorted. `None` if that takes too long.
pub fn completions(masks: &Masks, up_to: usize) -> Option<Vec<Digits>> {
    let mut enumerator = Enumerator {
        masks,
        up_to,
        digits: [0; 81],
        used: [0; 27],
        steps: 0,
        found: Vec::new(),
    };
    enumerator.fill();
    enumerator.found.sort_unstable();
    (enumerator.steps < PATIENCE).then_some(enumerator.found)
}

struct Enumerator<'a> {
    masks: &'a Masks,
    up_to: usize,
    digits: Digits,
    used: [u16; 27],
    steps: u32,
    found: Vec<Digits>,
}

impl Enumerator<'_> {
    fn fill(&mut self) {
        if self.found.len() == self.up_to || self.steps == PATIENCE {
            return;
        }
        self.steps += 1;
        let open = (0..81).filter(|&cell| self.digits[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| self.candidates(cell).count_ones()) else {
            return self.found.push(self.digits);
        };
        let candidates = self.candidates(cell);
        for digit in (1..=9).filter(|&digit| candidates & mask(digit) != 0) {
            self.digits[cell] = digit;
            self.toggle(cell, digit);
            self.fill();
            self.toggle(cell, digit);
        }
        self.digits[cell] = 0;
    }

    fn candidates(&self, cell: usize) -> u16 {
        let [row, column, block] = units(cell).map(|unit| self.used[unit]);
        self.masks[cell] & !(row | column | block)
    }

    fn toggle(&mut self, cell: usize, digit: u8) {
        for unit in units(cell) {
            self.used[unit] ^= mask(digit);
        }
    }
}
