//! `duel` and `climb`, on a contest program with planted faults.

use std::process::Command;
use std::sync::LazyLock;

use crate::{HARNESS, file, words};

/// `contestant.rs`, built.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/contestant", env!("CARGO_TARGET_TMPDIR"));
    let rustc = [
        "--edition=2024",
        "-O",
        "tests/command/contestant.rs",
        "-o",
        &program,
    ];
    assert!(
        Command::new("rustc")
            .args(rustc)
            .status()
            .unwrap()
            .success()
    );
    program
});

/// The case that it prints and its last words, unless the program passes.
fn duel(options: &[&str], fault: &str) -> Option<(Vec<u8>, String)> {
    let mut duel = Command::new(HARNESS);
    let output = duel
        .arg("duel")
        .args(options)
        .args(["--", &CONTESTANT, fault])
        .output()
        .unwrap();
    let [case, notes] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (!output.status.success()).then(|| {
        assert_eq!(case.lines().count(), 9, "{notes}");
        let clues = case.split_whitespace().map(|clue| clue.parse().unwrap());
        (clues.collect(), notes.lines().last().unwrap().to_owned())
    })
}

fn blanks(clues: &[u8]) -> usize {
    clues.iter().filter(|&&clue| clue == 0).count()
}

#[test]
fn a_right_program_passes() {
    assert_eq!(duel(&["--cases=20", "--time-limit=60"], "none"), None);
}

#[test]
fn a_wrong_answer_comes_with_a_small_case() {
    let (clues, message) = duel(&["--time-limit=60"], "first-completion").unwrap();
    assert!(message.contains("wrong answer"), "{message}");
    // Two completions differ in four cells at the least.
    assert!((4..=12).contains(&blanks(&clues)), "{clues:?}");
}

#[test]
fn a_crash_on_a_full_grid_is_found() {
    let (clues, message) = duel(&[], "needs-a-blank").unwrap();
    assert!(
        message.contains("crash") && message.contains("no blank"),
        "{message}"
    );
    assert_eq!(blanks(&clues), 0);
}

#[test]
fn clashing_clues_are_tried() {
    let (_, message) = duel(&[], "trusts-clues").unwrap();
    assert!(message.ends_with("the answer is -1"), "{message}");
}

#[test]
fn a_hang_is_ended_and_simplified() {
    let start = file(
        "hang.txt",
        "..4938261..8645937..9217485..5429173..2351648..3876529547182396291763854386594712",
    );
    let (clues, message) = duel(&["--time-limit=0.5", "--from", &start], "hang-after-ten").unwrap();
    assert!(message.contains("time-out"), "{message}");
    assert_eq!(blanks(&clues), 11);
}

#[test]
fn a_climb_breaks_a_program_that_its_start_does_not() {
    let climb = |patience| {
        let options = "--against mrv --climbs 1 --seed 2 --node-limit 400000 --format judge";
        file(
            &format!("climbed-{patience}.txt"),
            &words(&format!("climb {options} --patience {patience}")),
        )
    };
    assert_eq!(
        duel(&["--time-limit=60", "--from", &climb(0)], "give-up"),
        None
    );
    let (clues, message) = duel(&["--time-limit=60", "--from", &climb(200)], "give-up").unwrap();
    assert!(
        message.contains("crash") && message.contains('7'),
        "{message}"
    );
    assert!(blanks(&clues) <= 81 - 24);
}
