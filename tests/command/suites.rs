//! Every suite, highest and lowest. A line of a suite is `puzzle highest lowest`.

use std::fs;
use std::path::PathBuf;

use crate::{assert_completes, run};

fn suites(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let suites: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "txt"))
        .collect();
    assert!(!suites.is_empty());
    suites
}

fn assert_answers(suite: &str, options: &[&str], no_score: &str) {
    let text = fs::read_to_string(suite).unwrap();
    for (column, direction) in [(1, &[][..]), (2, &["--minimize"])] {
        let out = run(&[options, direction, &["--grid", suite]].concat(), "").ends(0);
        assert_eq!(out.lines().count(), text.lines().count());
        for (case, answer) in text.lines().zip(out.lines()) {
            let case: Vec<&str> = case.split(' ').collect();
            match answer.split_once(' ') {
                Some((score, grid)) => {
                    assert_eq!(score, case[column], "{suite}: {}", case[0]);
                    assert_completes(case[0], grid);
                }
                None => assert_eq!(
                    (answer, case[column]),
                    (no_score, "none"),
                    "{suite}: {}",
                    case[0]
                ),
            }
        }
    }
}

#[test]
fn target_weights() {
    for suite in suites("tests/data/suites") {
        assert_answers(suite.to_str().unwrap(), &[], "-1");
    }
}

#[test]
fn other_weights() {
    for suite in suites("tests/data/suites/weights") {
        let weights = suite.with_extension("weights");
        let no_score = if fs::read_to_string(&weights).unwrap().contains('-') {
            "none"
        } else {
            "-1"
        };
        assert_answers(
            suite.to_str().unwrap(),
            &["--weights", weights.to_str().unwrap()],
            no_score,
        );
    }
}
