//! `climb` and `fresh`.

use std::collections::HashSet;

use target_sudoku_core::Search;

use crate::{column, file, harness, table, words};

fn nodes(finds: &str) -> Vec<u64> {
    let finds = finds.lines().skip(1);
    finds
        .map(|find| find.rsplit(' ').nth(1).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn every_kind_climbs_and_repeats_and_the_table_reads_its_finds() {
    let for_best = [
        "clues", "marks", "weights", "tiles", "folds", "scales", "mixed", "values",
    ];
    let climbs = for_best.map(|kind| ("best", kind)).into_iter();
    for (job, kind) in climbs.chain([("solve", "marks"), ("count-2", "marks")]) {
        let options = format!("--job {job} --kind {kind} --minimize --climbs 3 --node-limit 5000");
        let climb = |patience| words(&format!("climb {options} --patience {patience}"));
        let finds = climb(30);
        assert_eq!(finds, climb(30));
        assert!(
            nodes(&finds).iter().sum::<u64>() > nodes(&climb(0)).iter().sum(),
            "{kind}"
        );
        let table = table(
            &file("finds.txt", &finds),
            &["--node-limit=5000", "--job", job],
        )
        .unwrap();
        assert_eq!(column(&table, "Most nodes"), [nodes(&finds)[0].to_string()]);
    }
}

#[test]
fn a_climb_that_reaches_the_limit_is_kept_and_the_next_begins() {
    let finds = words("climb --vary-weights --climbs 4 --node-limit 20");
    assert_eq!(finds.matches("weights=").count(), 4);
    assert_eq!(finds.matches("# stopped at 20 nodes").count(), 4);
}

#[test]
fn climbs_against_a_classic_search_keep_24_clues() {
    let finds = words("climb --against rows --climbs 5 --patience 30 --node-limit 300000");
    let clues = finds
        .lines()
        .skip(1)
        .map(|find| find[..81].replace('.', "").len());
    assert_eq!(clues.min(), Some(24));
}

#[test]
fn fresh_puzzles_follow_their_seed_and_kind() {
    let puzzles = words("fresh contest --count 5 --seed 2");
    assert_eq!(puzzles, words("fresh contest --count 5 --seed 2"));
    assert_ne!(puzzles, words("fresh contest --count 5 --seed 3"));
    let clues = puzzles.lines().map(|line| line.replace('.', "").len());
    assert_eq!(clues.collect::<Vec<_>>(), [24, 26, 26, 30, 30]);
    let count = |line: &str| target_sudoku_core::count(&line.parse().unwrap(), u64::MAX);
    let shuffled = harness(&["shuffle", &file("fresh.txt", &puzzles)]).unwrap();
    assert_eq!(shuffled.lines().count(), 5);
    for (puzzle, twin) in puzzles.lines().zip(shuffled.lines()) {
        assert!(puzzle != twin && count(puzzle) > 0);
        assert_eq!(count(puzzle), count(twin));
    }
}

#[test]
fn fresh_marks_are_of_both_outcomes_and_fresh_patterns_repeat() {
    let marks = words("fresh marks --count 40");
    assert!(marks.lines().all(|line| line.len() == 729));
    let solve = |line: &str| {
        Search::new()
            .solve(&line.parse().unwrap(), |spent| 10_000 - spent)
            .ok()
    };
    let solvable: Vec<_> = marks
        .lines()
        .filter_map(solve)
        .map(|grid| grid.is_some())
        .collect();
    assert!(solvable.contains(&true) && solvable.contains(&false));
    for line in words("fresh patterns --count 40").lines() {
        let weights: HashSet<_> = line.split_once("weights=").unwrap().1.split(',').collect();
        assert!(weights.len() <= 63, "{line}");
    }
}
