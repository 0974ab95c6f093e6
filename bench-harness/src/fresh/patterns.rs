//! Weights that repeat. Their ties stall a bound, and their symmetry multiplies a search.

use std::array::from_fn;

use fastrand::Rng;

use super::pick;

/// A random pattern, with its weights from one range.
pub fn table(random: &mut Rng) -> [i16; 81] {
    let range = pick(&[0..=3, 1..=9, -9..=9, 0..=100, -1000..=1000], random);
    let weights: [_; 81] = from_fn(|_| random.i16(range.clone()));
    classes(random).map(|class| weights[class])
}

/// For each cell a class, under 81. The cells of a class share their weight.
pub fn classes(random: &mut Rng) -> [usize; 81] {
    let family = pick(&[thin_tiles, tiles, folds, diagonals, bricks], random);
    let classes = family(random);
    match random.bool() {
        true => from_fn(|cell| classes[cell % 9 * 9 + cell / 9]),
        false => classes,
    }
}

/// Tiles two cells wide, which are the hardest known.
fn thin_tiles(random: &mut Rng) -> [usize; 81] {
    let height = pick(&[3, 3, 4, 4, 5, 6, 9], random);
    by_place(|row, column| row % height * 9 + column % 2)
}

fn tiles(random: &mut Rng) -> [usize; 81] {
    let (height, width) = (random.usize(1..=9), random.usize(2..=7));
    by_place(|row, column| row % height * 9 + column % width)
}

/// Rows that are mirrored or come in runs, over columns that do so too or repeat.
fn folds(random: &mut Rng) -> [usize; 81] {
    let (period, run) = (random.usize(2..=9), pick(&[2, 2, 2, 4], random));
    let axes: [[usize; 9]; 3] = [
        from_fn(|line| line.min(8 - line)),
        from_fn(|line| line / run),
        from_fn(|line| line % period),
    ];
    let (rows, columns) = (pick(&axes[..2], random), pick(&axes, random));
    by_place(|row, column| rows[row] * 9 + columns[column])
}

/// Each row is the one above it, shifted.
fn diagonals(random: &mut Rng) -> [usize; 81] {
    let period = pick(&[3, 4, 5, 6, 7, 8, 9, 9, 9], random);
    let shift = random.usize(1..period);
    by_place(|row, column| (row * shift + column) % period)
}

/// Tiles, with each course one cell along from the one above it.
fn bricks(random: &mut Rng) -> [usize; 81] {
    let (height, width) = (random.usize(2..=4), random.usize(2..=4));
    by_place(|row, column| row % height * 9 + (column + row / height) % width)
}

fn by_place(class: impl Fn(usize, usize) -> usize) -> [usize; 81] {
    from_fn(|cell| class(cell / 9, cell % 9))
}
