//! `generate`: each kind, both formats, and what it refuses.

use crate::run;

fn generate(options: &[&str]) -> String {
    run(&[&["generate", "--count", "4"], options].concat(), "").ends(0)
}

#[test]
fn each_kind_is_what_it_claims() {
    let kinds: [(&[&str], &[&str], &str); 4] = [
        (&[], &["count", "--limit", "1"], "1+\n"),
        (&["--unique"], &["count"], "1\n"),
        (&["--unique", "--minimal"], &["count"], "1\n"),
        (&["--unsolvable"], &[], "-1\n"),
    ];
    for (kind, job, answer) in kinds {
        let puzzles = generate(&[&["--clues", "25"], kind].concat());
        assert!(
            puzzles
                .lines()
                .all(|puzzle| puzzle.matches('.').count() == 81 - 25)
        );
        assert_eq!(run(job, &puzzles).ends(0), answer.repeat(4));
    }
    let puzzles = generate(&["--clues", "22", "--unique-optimum", "--minimize"]);
    assert_eq!(
        run(&["optima", "--minimize", "--json"], &puzzles)
            .ends(0)
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_minimal_puzzle_has_no_clue_to_spare() {
    for puzzle in generate(&["--minimal"]).lines() {
        let clues = puzzle.match_indices(char::is_numeric);
        let thinner: String = clues
            .map(|(at, _)| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..]))
            .collect();
        assert_eq!(
            run(&["count", "--limit", "2"], &thinner).ends(0),
            "2+\n".repeat(thinner.lines().count())
        );
    }
}

#[test]
fn the_seed_alone_chooses_the_puzzles() {
    let many = |options: &[&str]| {
        run(
            &[&["generate", "--minimal", "--count", "60"], options].concat(),
            "",
        )
        .ends(0)
    };
    let puzzles = many(&["--seed", "5", "--threads", "1"]);
    assert_eq!(
        many(&["--seed", "5", "--threads", "3", "--backend", "portable"]),
        puzzles
    );
    assert!(puzzles.starts_with(&generate(&["--minimal", "--seed", "5"])));
    assert!(
        many(&["--seed", "6"])
            .lines()
            .all(|puzzle| !puzzles.contains(puzzle))
    );
}

#[test]
fn the_judge_format_holds_the_same_puzzles() {
    let judge = generate(&["--clues", "30", "--format", "judge"]);
    assert!(
        judge
            .split("\n\n")
            .all(|grid| grid.lines().map(str::len).eq([17; 9]))
    );
    let flat: String = judge
        .split("\n\n")
        .map(|grid| grid.replace([' ', '\n'], "").replace('0', ".") + "\n")
        .collect();
    assert_eq!(flat, generate(&["--clues", "30"]));
}

#[test]
fn the_impossible_is_refused_and_the_unreachable_given_up() {
    for (options, code, cause) in [
        (&["--clues", "16", "--unique"][..], 2, "at least 17 clues"),
        (
            &["--clues", "17", "--unique", "--attempts", "3"],
            3,
            "puzzle 1: not found in 3 attempts",
        ),
        (
            &["--clues", "17", "--unique", "--node-limit", "99"],
            3,
            "puzzle 1: stopped",
        ),
    ] {
        let run = run(&[&["generate", "--count", "50"], options].concat(), "");
        assert!(
            run.err.contains(cause) && run.err.lines().count() == 1,
            "{}",
            run.err
        );
        assert_eq!(run.ends(code), "");
    }
}
