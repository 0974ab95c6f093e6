//! Moves that change a table: 81 weights, or 81 cells of nine values.
//!
//! Entries that are equal form a class. A move that changes a whole class keeps a pattern whole.

use std::array::from_fn;

use bench_harness::fresh::{patterns, pick};
use fastrand::Rng;
use target_sudoku_core::Values;

/// Ways to draw an entry of at most this size. Huge beside tiny ones strain the bound's precision.
const PALETTES: [fn(i32, &mut Rng) -> i32; 8] = [
    |_, random| random.i32(0..=1),
    |_, random| random.i32(-10..=10),
    |_, random| random.i32(-1000..=1000),
    |most, random| random.i32(-most..=most),
    |most, random| random.i32(-1..=1) << random.u32(0..=most.ilog2()),
    |most, random| match random.u8(0..8) {
        0 => random.i32(-most..=most),
        _ => random.i32(-3..=3),
    },
    |_, random| match random.u8(0..8) {
        0 => random.i32(1..=10),
        _ => 0,
    },
    |most, random| random.i32(-1..=1) * (most - 3) + random.i32(0..=3),
];

/// Entries from one palette.
pub fn random(length: usize, random: &mut Rng) -> Vec<i32> {
    let mut table = vec![0; length];
    let (palette, most) = (pick(&PALETTES, random), most(&table));
    table.fill_with(|| palette(most, random));
    table
}

/// Changes one entry, or exchanges two.
pub fn change_entry(table: &mut [i32], random: &mut Rng) {
    let (one, other) = (random.usize(..table.len()), random.usize(..table.len()));
    match random.u8(0..4) {
        0 => table.swap(one, other),
        _ => table[one] = successor(table, table[one], random),
    }
}

/// Changes all the entries that are equal to a random one.
pub fn change_class(table: &mut [i32], random: &mut Rng) {
    let old = pick(table, random);
    let new = successor(table, old, random);
    table
        .iter_mut()
        .filter(|entry| **entry == old)
        .for_each(|entry| *entry = new);
}

/// Repeats a part of the table in one of the patterns of the fresh cases.
pub fn tile(table: &mut [i32], random: &mut Rng) {
    let classes = patterns::classes(random);
    let first = |class| {
        classes
            .iter()
            .position(|&it| it == class)
            .expect("it is there")
    };
    rearrange(table, classes.map(first));
}

/// Makes the table symmetric under a mirror or a half turn.
pub fn fold(table: &mut [i32], random: &mut Rng) {
    let images: [fn(usize, usize) -> usize; 5] = [
        |row, column| (8 - row) * 9 + column,
        |row, column| row * 9 + 8 - column,
        |row, column| column * 9 + row,
        |row, column| (8 - column) * 9 + 8 - row,
        |row, column| (8 - row) * 9 + 8 - column,
    ];
    let image = pick(&images, random);
    rearrange(table, from_fn(|cell| cell.min(image(cell / 9, cell % 9))));
}

/// Copies a row or a column onto another, or exchanges the two.
pub fn move_line(table: &mut [i32], random: &mut Rng) {
    let (mut lines, one, other) = (
        from_fn::<_, 9, _>(|line| line),
        random.usize(..9),
        random.usize(..9),
    );
    match random.bool() {
        true => lines.swap(one, other),
        false => lines[one] = other,
    }
    match random.bool() {
        true => rearrange(table, from_fn(|cell| lines[cell / 9] * 9 + cell % 9)),
        false => rearrange(table, from_fn(|cell| cell / 9 * 9 + lines[cell % 9])),
    }
}

/// Adds a pattern of a few levels, at any scale from the least to the greatest.
pub fn add_scale(table: &mut [i32], random: &mut Rng) {
    let (most, width) = (most(table), table.len() / 81);
    let scale = 1 << random.u32(0..most.ilog2());
    let levels: Vec<_> = table.iter().map(|_| random.i32(-2..=2)).collect();
    for (entries, class) in table.chunks_mut(width).zip(patterns::classes(random)) {
        for (entry, level) in entries.iter_mut().zip(&levels[class * width..]) {
            *entry = (*entry + scale * level).clamp(-most, most);
        }
    }
}

/// Draws the nine values of one cell anew, or gives one digit another's values everywhere.
pub fn change_values(table: &mut [i32], random: &mut Rng) {
    let (cell, from, to) = (random.usize(..81), random.usize(..9), random.usize(..9));
    match random.u8(0..8) {
        0 => table
            .chunks_mut(9)
            .for_each(|values| values[to] = values[from]),
        1 => table[cell * 9..][..9].fill(0),
        _ => (0..9).for_each(|bit| table[cell * 9 + bit] = pick(table, random)),
    }
}

fn successor(table: &[i32], entry: i32, random: &mut Rng) -> i32 {
    let most = most(table);
    let next = match random.u8(0..6) {
        0 | 1 => entry + random.i32(-2..=2),
        2 => entry + entry * random.i32(-4..=4) / 8,
        3 => pick(table, random) + random.i32(-1..=1),
        4 => pick(table, random),
        _ => pick(&PALETTES, random)(most, random),
    };
    next.clamp(-most, most)
}

/// Gives each cell the entries of its source.
fn rearrange(table: &mut [i32], sources: [usize; 81]) {
    let (old, width) = (table.to_vec(), table.len() / 81);
    for (entries, source) in table.chunks_mut(width).zip(sources) {
        entries.copy_from_slice(&old[source * width..][..width]);
    }
}

fn most(table: &[i32]) -> i32 {
    match table.len() {
        81 => i16::MAX.into(),
        _ => Values::LIMIT,
    }
}
