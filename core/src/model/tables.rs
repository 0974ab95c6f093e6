//! Tables built at compile time. Cells are numbered 0 to 80 in reading order.

/// Cells in a grid.
pub const CELLS: usize = 81;

/// The mask with all nine digits. Bit `d - 1` stands for digit `d`.
pub const ALL_DIGITS: u16 = 0x1ff;

/// Builds an array in a `const` context, where `array::from_fn` is not available.
macro_rules! tabulate {
    ($zero:expr; $len:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// A `for` loop over `0..len` in a `const` context.
macro_rules! repeat {
    ($len:expr, |$index:ident| $body:expr) => {{
        let mut $index = 0;
        while $index < $len {
            $body;
            $index += 1;
        }
    }};
}
pub(crate) use {repeat, tabulate};

/// What each cell scores for each point of its digit: 6 at the rim to 10 at the centre.
pub const TARGET_SCORES: [i16; CELLS] = target_scores();

/// The box of each cell, 0 to 8 in reading order.
pub const BOX_OF: [u8; CELLS] = box_indices();

/// The cells of each box, in reading order.
pub const BOX_CELLS: [[u8; 9]; 9] = box_cells();

/// The digits in each mask, for processors without a population count.
pub static POPCOUNT: [u8; 512] = popcounts();

/// The sum of the digits in each mask.
pub static DIGIT_SUM: [u8; 512] = digit_sums();

/// For each mask of the lowest five digits: how many they are, their sum, and the highest.
pub static HALF_MASKS: [[u8; 32]; 3] = [
    tabulate!(0; 32, |mask| POPCOUNT[mask]),
    tabulate!(0; 32, |mask| DIGIT_SUM[mask]),
    tabulate!(0; 32, |mask| (2 * mask + 1).ilog2() as u8),
];

const fn target_scores() -> [i16; CELLS] {
    tabulate!(0; CELLS, |cell| {
        let (down, across) = ((cell / 9).abs_diff(4), (cell % 9).abs_diff(4));
        10 - if down > across { down } else { across } as i16
    })
}

const fn box_indices() -> [u8; CELLS] {
    tabulate!(0; CELLS, |cell| (cell / 27 * 3 + cell % 9 / 3) as u8)
}

const fn box_cells() -> [[u8; 9]; 9] {
    tabulate!([0; 9]; 9, |index| tabulate!(0; 9, |place| {
        (index / 3 * 27 + index % 3 * 3 + place / 3 * 9 + place % 3) as u8
    }))
}

const fn popcounts() -> [u8; 512] {
    tabulate!(0; 512, |mask| mask.count_ones() as u8)
}

const fn digit_sums() -> [u8; 512] {
    let mut sums = [0; 512];
    let mut mask: usize = 1;
    while mask < 512 {
        sums[mask] = sums[mask & (mask - 1)] + mask.trailing_zeros() as u8 + 1;
        mask += 1;
    }
    sums
}
