//! Making puzzles.

use std::collections::HashSet;

use fastrand::Rng;
use target_sudoku_core::Kind::{self, Minimal, Solvable, Unique, UniqueOptimum, Unsolvable};
use target_sudoku_core::{GenerateError, Puzzle, Request, Unlimited, Weights, solve};

use super::support::Search;
use super::support::{impatient_searches, searches};
use crate::cases;
use crate::naive::{self, ANY, Masks};

pub const KINDS: [Kind; 5] = [Solvable, Unique, Minimal, UniqueOptimum, Unsolvable];

/// Enough for every clue count that these tests ask for.
const ATTEMPTS: u32 = 5_000;

fn generate(request: Request, weights: &Weights, seed: u64) -> Result<Puzzle, GenerateError> {
    let mut rng = Rng::with_seed(seed);
    Search::default().generate(&request, weights, || rng.u32(..), Unlimited)
}

fn request(kind: Kind, clues: u8) -> Request {
    Request {
        clues: Some(clues),
        kind,
        attempts: ATTEMPTS,
    }
}

/// The masks of a generated puzzle that has the clues asked for, none of which clash.
fn masks(kind: Kind, clues: u8, weights: &Weights) -> Masks {
    let puzzle = generate(request(kind, clues), weights, clues.into());
    let puzzle = puzzle.unwrap_or_else(|error| panic!("{kind:?} with {clues} clues: {error}"));
    assert_eq!(Puzzle::from_clues(&puzzle.clues()), Ok(puzzle));
    assert_eq!(
        puzzle.clues().iter().filter(|&&clue| clue != 0).count(),
        usize::from(clues)
    );
    assert!(!naive::has_clash(&puzzle.clues()), "{puzzle}");
    *puzzle.candidates()
}

fn count_to_two(masks: &Masks) -> usize {
    naive::completions(masks, 2).unwrap().len()
}

#[test]
fn solvable_puzzles_of_every_size() {
    for clues in 0..=81 {
        let masks = masks(Solvable, clues, &Weights::TARGET);
        assert!(naive::is_completion(
            solve(&cases::puzzle(&masks)).unwrap().digits(),
            &masks
        ));
    }
}

#[test]
fn unique_puzzles() {
    for clues in 20..=81 {
        assert_eq!(count_to_two(&masks(Unique, clues, &Weights::TARGET)), 1);
    }
}

#[test]
fn minimal_puzzles() {
    let any_size = Request {
        clues: None,
        kind: Minimal,
        attempts: 1,
    };
    let any_size = (0..20).map(|seed| {
        *generate(any_size, &Weights::TARGET, seed)
            .unwrap()
            .candidates()
    });
    for masks in any_size.chain((21..=29).map(|clues| masks(Minimal, clues, &Weights::TARGET))) {
        assert_eq!(count_to_two(&masks), 1);
        for cell in (0..81).filter(|&cell| masks[cell] != ANY) {
            let mut fewer = masks;
            fewer[cell] = ANY;
            assert_eq!(count_to_two(&fewer), 2, "{}", cases::puzzle(&masks));
        }
    }
}

#[test]
fn puzzles_with_one_optimum() {
    let mut rng = Rng::with_seed(70);
    let wide = Weights::new(&std::array::from_fn(|_| rng.i16(..)));
    let (highest, lowest) = (Weights::TARGET, Weights::TARGET.minimizing());
    for (weights, sizes) in [
        (&highest, [13, 24, 81]),
        (&lowest, [16, 30, 50]),
        (
            &wide,
            if super::HAS_PRICES {
                [0, 9, 24]
            } else {
                [26, 28, 30]
            },
        ),
    ] {
        for clues in sizes {
            let puzzle = cases::puzzle(&masks(UniqueOptimum, clues, weights));
            let mut search = Search::default();
            assert_eq!(
                search.optima(&puzzle, weights, Unlimited).take(2).count(),
                1,
                "{puzzle}"
            );
        }
    }
}

#[test]
fn unsolvable_puzzles_of_every_size() {
    for clues in 5..=79 {
        let masks = masks(Unsolvable, clues, &Weights::TARGET);
        assert_eq!(solve(&cases::puzzle(&masks)), None);
        if clues >= 28 {
            assert_eq!(count_to_two(&masks), 0);
        }
    }
}

/// The proof behind refusing unsolvable puzzles under five clues. Up to the symmetries of sudoku,
/// the first clue is a 1 in the corner, the second lies in one of five cells, and no digit skips
/// one that is still unused.
#[test]
fn any_four_clues_that_do_not_clash_have_a_completion() {
    let digits = (1..=2).flat_map(|b| (1..=b + 1).map(move |c| (b, c)));
    let digits = digits.flat_map(|(b, c)| (1..=b.max(c) + 1).map(move |d| [1, b, c, d]));
    let pairs = (1..81).flat_map(|third| (1..third).map(move |fourth| (third, fourth)));
    for (third, fourth) in pairs {
        for (second, digits) in digits
            .clone()
            .flat_map(|d| [1, 3, 10, 12, 30].map(|c| (c, d)))
        {
            let mut clues = [0; 81];
            [clues[0], clues[second], clues[third], clues[fourth]] = digits;
            let puzzle = Puzzle::from_clues(&clues).unwrap();
            assert_eq!(
                solve(&puzzle).is_none(),
                naive::has_clash(&clues),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn the_impossible_is_refused_and_the_unreached_is_not_called_impossible() {
    let target = Weights::TARGET;
    let flat = Weights::new(&std::array::from_fn(|cell| {
        naive::units(cell).iter().sum::<usize>() as i16
    }));
    let impossible = [
        (Unique, 16),
        (Minimal, 16),
        (Minimal, 64),
        (UniqueOptimum, 0),
        (Unsolvable, 4),
        (Unsolvable, 80),
    ];
    let impossible = impossible.into_iter().chain(KINDS.map(|kind| (kind, 82)));
    let impossible = impossible
        .map(|(kind, clues)| (request(kind, clues), &target))
        .chain([
            (request(UniqueOptimum, 16), &flat),
            (
                Request {
                    clues: None,
                    ..request(Unique, 0)
                },
                &target,
            ),
        ]);
    for (request, weights) in impossible {
        let result = generate(request, weights, 0);
        assert!(
            matches!(result, Err(GenerateError::Impossible(_))),
            "{request:?}: {result:?}"
        );
    }
    for (kind, clues) in [(Unique, 17), (Minimal, 63), (UniqueOptimum, 3)] {
        let request = Request {
            attempts: 3,
            ..request(kind, clues)
        };
        assert_eq!(
            generate(request, &target, 0),
            Err(GenerateError::OutOfAttempts)
        );
    }
}

#[test]
fn the_random_numbers_alone_decide_the_puzzle() {
    let weights = Weights::TARGET;
    let mut puzzles = HashSet::new();
    for (kind, seed) in KINDS
        .into_iter()
        .flat_map(|kind| (0..4).map(move |seed| (kind, seed)))
    {
        // The default profile stands for all.
        let (mut usual, mut rng) = (target_sudoku_core::Search::new(), Rng::with_seed(seed));
        let puzzle = usual
            .generate(&request(kind, 23), &weights, || rng.u32(..), Unlimited)
            .unwrap();
        for mut search in searches().into_iter().chain(impatient_searches()) {
            let mut rng = Rng::with_seed(seed);
            let again = search.generate(&request(kind, 23), &weights, || rng.u32(..), Unlimited);
            assert_eq!(again, Ok(puzzle));
        }
        assert!(puzzles.insert((kind as u8, puzzle)));
    }
}

#[test]
fn numbers_that_are_not_random_do_no_harm() {
    let weights = Weights::TARGET;
    for (kind, constant) in KINDS
        .into_iter()
        .flat_map(|kind| [(kind, 0), (kind, u32::MAX)])
    {
        let request = Request {
            attempts: 3,
            ..request(kind, 25)
        };
        let result = Search::default().generate(&request, &weights, || constant, Unlimited);
        let is_solvable = result.map(|puzzle| solve(&puzzle).is_some());
        assert!([Ok(kind != Unsolvable), Err(GenerateError::OutOfAttempts)].contains(&is_solvable));
    }
}
