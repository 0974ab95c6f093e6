//! Puzzles with too many completions to list, checked by how their optima must relate.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::Weights;

use super::support::{Problem, Search, nodes, searches};
use crate::cases::{self, shuffled};
use crate::naive::{self, Masks, Table};

fn optimum(masks: &Masks, weights: &Weights) -> i32 {
    Problem(cases::puzzle(masks), weights)
        .optimum_on(&mut searches())
        .unwrap()
}

fn highest(masks: &Masks, table: &Table) -> i32 {
    optimum(masks, &Weights::new(table))
}

/// Puzzles with 0 to 22 clues, under the target weights and random ones in turn.
fn for_sparse_problems(seed: u64, test: impl Fn(&Masks, &Table, &mut Rng)) {
    let rng = &mut Rng::with_seed(seed);
    for clues in 0..=22 {
        let table = match clues % 3 {
            _ if !super::HAS_PRICES => {
                from_fn(|cell| if cell % 10 == 0 { rng.i16(-3..=3) } else { 0 })
            }
            0 => *Weights::TARGET.table(),
            1 => from_fn(|_| rng.i16(-9..=9)),
            _ => from_fn(|_| rng.i16(-3_000..=3_000)),
        };
        test(&cases::clues_of(&cases::grid(rng), clues, rng), &table, rng);
    }
}

#[test]
fn a_symmetry_of_the_board_keeps_the_optimum() {
    for_sparse_problems(40, |masks, table, rng| {
        let [rows, columns]: [[usize; 9]; 2] = from_fn(|_| {
            let (bands, lines) = (shuffled::<3>(rng), [(); 3].map(|()| shuffled::<3>(rng)));
            from_fn(|line| bands[line / 3] * 3 + lines[line / 3][line % 3])
        });
        let [down, across] = if rng.bool() { [9, 1] } else { [1, 9] };
        let source = |cell: usize| rows[cell / 9] * down + columns[cell % 9] * across;
        let moved = highest(
            &from_fn(|c| masks[source(c)]),
            &from_fn(|c| table[source(c)]),
        );
        assert_eq!(moved, highest(masks, table));
    });
}

#[test]
fn constants_added_to_units_shift_the_optimum() {
    for_sparse_problems(41, |masks, table, rng| {
        // Not every shift is taken out again, and what is left is irregular.
        let shifted_units = if super::HAS_PRICES { 0..27 } else { 18..27 };
        let shifts: [i16; 27] =
            from_fn(|unit| rng.i16(-9_000..=9_000) * i16::from(shifted_units.contains(&unit)));
        let shifted = from_fn(|c| naive::units(c).iter().fold(table[c], |w, &u| w + shifts[u]));
        let gain: i32 = shifts.iter().map(|&shift| 45 * i32::from(shift)).sum();
        assert_eq!(highest(masks, &shifted), highest(masks, table) + gain);
    });
}

#[test]
fn negated_weights_or_mirrored_digits_turn_highest_into_lowest() {
    for_sparse_problems(42, |masks, table, _| {
        let lowest = optimum(masks, &Weights::new(table).minimizing());
        assert_eq!(highest(masks, &table.map(|weight| -weight)), -lowest);
        let mirrored = masks.map(|mask| mask.reverse_bits() >> 7);
        assert_eq!(
            highest(&mirrored, table),
            naive::score(&[10; 81], table) - lowest
        );
    });
}

#[test]
fn splitting_a_cell_keeps_the_optimum_in_one_half() {
    for_sparse_problems(43, |masks, table, rng| {
        let weights = Weights::new(table);
        let cell = rng.usize(..81);
        let halves = [0b1_0101_0101, 0b0_1010_1010].map(|digits| {
            let mut half = *masks;
            half[cell] &= digits;
            Problem(cases::puzzle(&half), &weights).optimum_on(&mut searches())
        });
        assert_eq!(halves[0].max(halves[1]), Some(optimum(masks, &weights)));
    });
}

/// With one weighted cell, the first completion is often optimal by luck, before any bound is used.
#[test]
fn listing_turns_to_a_bound_if_the_best_was_found_without() {
    let rng = &mut Rng::with_seed(45);
    for _ in 0..3_000 {
        let puzzle = cases::puzzle(&cases::clues_of(&cases::grid(rng), rng.usize(17..26), rng));
        let heavy = rng.usize(..81);
        let weights = Weights::new(&from_fn(|cell| (cell == heavy).into()));
        let mut search = Search::default();
        let mut optima = search
            .optima(
                &puzzle,
                &weights,
                nodes(if super::HAS_PRICES { 500 } else { 5_000 }),
            )
            .take(50);
        assert!(optima.all(|optimum| optimum.is_ok()), "{puzzle}, {heavy}");
    }
}
