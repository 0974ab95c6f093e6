//! The likeliest reading, against a list of all readings.

use target_sudoku::{Probabilities, Wanted};
use target_sudoku_core::{Puzzle, Unlimited, count};

const GRID: &[u8; 81] =
    b"754938261128645937639217485865429173972351648413876529547182396291763854386594712";

/// The 30 clues that this grid is the best completion of. They have several solutions.
const OPEN: &[u8; 81] =
    b"7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";

type Table = [[f64; 10]; 81];

/// A classifier that is sure of these cells.
fn sure(cells: &[u8; 81]) -> Table {
    cells.map(|cell| {
        std::array::from_fn(|class| f64::from(class == usize::from(cell.saturating_sub(b'0'))))
    })
}

fn prepared(table: &Table) -> Probabilities {
    Probabilities::new(table.as_flattened()).unwrap()
}

/// The score and the number of solutions, up to 2, of each reading that takes no zero.
fn all_readings(table: &Table) -> Vec<(i32, u64)> {
    let mut readings = vec![(0, [0; 81])];
    for (cell, row) in table.iter().enumerate() {
        let classes = || (0..10).filter(|&class| row[class] > 0.0);
        let extend = |(score, mut clues): (i32, [u8; 81])| {
            classes().map(move |class| {
                clues[cell] = class as u8;
                (score + (1000.0 * row[class].ln()).round() as i32, clues)
            })
        };
        readings = readings.into_iter().flat_map(extend).collect();
    }
    let solutions = |clues| count(&Puzzle::from_clues(&clues).unwrap(), 2);
    Vec::from_iter(
        readings
            .into_iter()
            .map(|(score, clues)| (score, solutions(clues))),
    )
}

#[test]
fn the_likeliest_reading_is_exact() {
    let (mut random, mut kinds) = (fastrand::Rng::with_seed(1), [0; 3]);
    for _ in 0..150 {
        let mut cells = *OPEN;
        for cell in random.choose_multiple(0..81, 5) {
            cells[cell] = GRID[cell];
        }
        let mut table = sure(&cells);
        for cell in random.choose_multiple(0..81, 7) {
            for class in [0, usize::from(GRID[cell] - b'0'), random.usize(1..10)] {
                table[cell][class] = f64::from(random.u8(1..6)) / 5.0;
            }
        }
        let (readings, table) = (all_readings(&table), prepared(&table));
        let scores = [(Wanted::Solvable, 1..=2), (Wanted::Unique, 1..=1)].map(|(wanted, fits)| {
            let fitting = readings.iter().filter(|it| fits.contains(&it.1));
            let expected = fitting.map(|it| it.0).max();
            let decoded = table.decode(wanted, None, Unlimited);
            assert_eq!(
                (decoded.best.map(|it| it.score), decoded.stopped),
                (expected, None)
            );
            assert!(
                decoded
                    .best
                    .is_none_or(|it| fits.contains(&count(&it.puzzle, 2)))
            );
            let cut = table.decode(wanted, None, |spent| {
                (decoded.nodes / 2).saturating_sub(spent)
            });
            assert!(cut.stopped >= expected && cut.best.map(|it| it.score) <= expected);
            expected
        });
        kinds[usize::from(scores[1].is_some()) + usize::from(scores[0] == scores[1])] += 1;
    }
    assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
}

#[test]
fn a_zero_is_taken_only_if_it_must_be() {
    // Swapping 1 and 2 takes 17 tiny probabilities, whose product is under e^-1000.
    let mut table = sure(GRID);
    for (row, digit) in table.iter_mut().zip(GRID).filter(|it| *it.1 <= b'2') {
        row[usize::from(b'3' - digit)] = 1e-40;
    }
    table[8][1..3].copy_from_slice(&[0.0, 1.0]);
    let best = |table: &Table| {
        prepared(table)
            .decode(Wanted::Solvable, None, Unlimited)
            .best
            .unwrap()
    };
    assert!(best(&table).grid.digits()[8] == 2 && best(&table).score > -17 * 92_104);

    let mut typo = *GRID;
    typo[0] = b'5';
    let reading = best(&sure(&typo));
    assert_eq!(reading.score, -1_000_000);
    let cells = Vec::from_iter(
        prepared(&sure(&typo))
            .overruled(&reading)
            .map(|it| (it.cell, it.seen)),
    );
    assert_eq!(cells, [(0, 5)]);
}

#[test]
fn without_a_blank_class_even_cells_are_blank() {
    let numbers = Vec::from_iter(sure(OPEN).iter().flat_map(|row| row[1..].to_vec()));
    let table = Probabilities::new(&numbers).unwrap();
    let reading = table
        .decode(Wanted::Solvable, None, Unlimited)
        .best
        .unwrap();
    assert_eq!(
        (Ok(reading.puzzle), reading.score),
        (Puzzle::from_ascii(OPEN), 0)
    );
    let unique = table.decode(Wanted::Unique, None, Unlimited);
    assert_eq!((unique.best, unique.stopped), (None, None));
}

#[test]
fn the_search_for_clues_in_an_empty_photo_ends() {
    let mut table = [[0.01; 10]; 81];
    table.iter_mut().for_each(|row| row[0] = 1.0);
    let decoded = prepared(&table).decode(Wanted::Unique, None, Unlimited);
    assert!(decoded.stopped >= Some(17 * -4605));
}
