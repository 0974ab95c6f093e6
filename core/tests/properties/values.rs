//! A value for each digit in each cell, and repair.

use std::array::from_fn;

use fastrand::Rng;
use target_sudoku_core::{Outcome, Puzzle, Unlimited, Values, Verdict, Weights};

use super::support::{Search, impatient_searches, searches};
use crate::cases;
use crate::naive::{self, ANY, Digits};

const LIMIT: i32 = Values::LIMIT;

fn total(table: &[i32; 729], digits: &Digits) -> i32 {
    (0..81)
        .map(|cell| table[9 * cell + usize::from(digits[cell]) - 1])
        .sum()
}

/// Tables of every shape, each maximised and minimised.
fn tables(rng: &mut Rng) -> Vec<([i32; 729], Values)> {
    let mut tables = Vec::new();
    for shape in 0..6 {
        let table = from_fn(|index| match shape {
            0 => rng.i32(0..=1),
            1 => rng.i32(-LIMIT..=LIMIT),
            2 => [-LIMIT, LIMIT][rng.usize(..2)],
            3 if rng.u8(..30) == 0 => -LIMIT,
            3 => rng.i32(0..3),
            4 => index as i32 / 9 + 700 * rng.i32(-3..=3),
            _ => LIMIT,
        });
        let values = Values::new(&table).unwrap();
        tables.extend([(table, values.minimizing()), (table, values)]);
    }
    tables
}

#[test]
fn every_job_agrees_with_the_list_of_completions() {
    let rng = &mut Rng::with_seed(80);
    let tables = tables(rng);
    let mut searches = searches();
    searches.extend(impatient_searches());
    let large = cases::LARGE.iter().flat_map(|case| [case; 4]);
    for (case, (table, values)) in cases::SMALL.iter().chain(large).zip(tables.iter().cycle()) {
        let (puzzle, search) = (&case.puzzle, rng.choice(&mut searches).unwrap());
        let sign = if values.is_minimizing() { 1 } else { -1 };
        let mut scores: Vec<_> = case
            .completions
            .iter()
            .map(|grid| total(table, grid))
            .collect();
        scores.sort_unstable_by_key(|score| sign * score);

        search.start(puzzle, values);
        let best = loop {
            match search.run(rng.u64(1..50)) {
                Outcome::Paused { bound, .. } => {
                    assert!(scores.iter().take(1).all(|s| sign * bound <= sign * s))
                }
                Outcome::Optimal(best) => break Some(best),
                Outcome::Infeasible => break None,
            }
        };
        assert_eq!(
            best.map(|best| best.score),
            scores.first().copied(),
            "{puzzle}"
        );
        let Some(best) = best else { continue };
        assert_eq!(total(table, best.grid.digits()), best.score);
        assert_eq!(values.score(&best.grid), best.score);
        let verdict = search.check(puzzle, values, best.grid.digits(), Unlimited);
        assert_eq!(verdict, Ok(Verdict::Optimal { score: best.score }));

        let mut top = [None; 9];
        search.top(puzzle, values, &mut top, Unlimited).unwrap();
        assert!(
            top.iter()
                .flatten()
                .map(|entry| &entry.score)
                .eq(scores.iter().take(9))
        );
        let optima = search.optima(puzzle, values, Unlimited).take(99).count();
        assert_eq!(
            optima,
            scores
                .iter()
                .take(99)
                .filter(|&&score| score == best.score)
                .count()
        );
    }
}

#[test]
fn values_made_of_weights_have_the_same_optimum_on_open_grids() {
    let rng = &mut Rng::with_seed(81);
    for clues in 0..20 {
        let table = from_fn(|_| rng.i16(-99..=99));
        let values = from_fn(|index| i32::from(table[index / 9]) * (index as i32 % 9 + 1));
        let (weights, values) = (Weights::new(&table), Values::new(&values).unwrap());
        let puzzle = cases::puzzle(&cases::clues_of(&cases::grid(rng), clues, rng));
        let mut search = Search::default();
        let outcomes = [
            search.best(&puzzle, &weights, Unlimited),
            search.best(&puzzle, &values, Unlimited),
        ];
        assert!(
            matches!(outcomes, [Outcome::Optimal(a), Outcome::Optimal(b)] if a.score == b.score)
        );
    }
}

#[test]
fn a_table_is_kept_and_one_beyond_the_limit_is_refused() {
    for (table, values) in tables(&mut Rng::with_seed(82)) {
        assert_eq!(values.table(), table);
        assert!(values.minimizing().minimizing().is_minimizing());
        let read: Values = serde_json::from_str(&serde_json::to_string(&values).unwrap()).unwrap();
        assert_eq!(
            (read.table(), read.is_minimizing()),
            (table, values.is_minimizing())
        );
    }
    for value in [LIMIT + 1, -LIMIT - 1, i32::MIN] {
        let error = Values::new(&from_fn(|index| value * i32::from(index == 100))).unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with("the value of 2 in row 2, column 3")
        );
    }
}

#[test]
fn repair_drops_the_fewest_clues() {
    let (rng, mut search) = (&mut Rng::with_seed(83), Search::default());
    let mut seen = [0; 3];
    for typos in (0..=2).cycle().take(45) {
        let mut masks = cases::clues_of(&cases::grid(rng), 40, rng);
        for _ in 0..typos {
            masks[rng.usize(..81)] = rng.choice([0, 1, 2, 0b110, 256]).unwrap();
        }
        let repair = search.repair(&cases::puzzle(&masks), Unlimited).unwrap();
        let left = repair.puzzle.candidates();
        assert!(naive::is_completion(repair.grid.digits(), left));
        assert!((0..81).all(|cell| [masks[cell], ANY].contains(&left[cell])));
        let dropped = (0..81).filter(|&cell| left[cell] != masks[cell]).count();
        assert_eq!(dropped, usize::from(repair.dropped));

        let is_solvable = |masks| !naive::completions(&masks, 1).unwrap().is_empty();
        let without = |cell| from_fn(|other| if other == cell { ANY } else { masks[other] });
        let fewest = match is_solvable(masks) {
            true => 0,
            false => 2 - usize::from((0..81).map(without).any(is_solvable)),
        };
        assert_eq!(dropped, fewest, "{}", cases::puzzle(&masks));
        seen[dropped] += 1;
    }
    assert!(seen.iter().all(|&count| count > 3), "{seen:?}");
    let nothing = Puzzle::from_candidates(&[0; 81]).unwrap();
    assert_eq!(search.repair(&nothing, Unlimited).unwrap().dropped, 81);
}
