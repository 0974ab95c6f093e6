//! The subcommands that read puzzles.

use std::collections::BTreeSet;

use crate::{CLASH, EMPTY, assert_completes, file, json, lines, path, run, target_score};

/// Has many completions, the best of which scores 2859.
const OPEN: &str =
    "3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571.";

/// The `score grid` lines of one puzzle, each checked, and all distinct.
fn scores(puzzle: &str, list: &str) -> Vec<i32> {
    assert_eq!(
        list.lines().collect::<BTreeSet<_>>().len(),
        list.lines().count()
    );
    let checked = |line: &str| {
        let (score, grid) = line.split_once(' ').unwrap();
        assert_eq!(score, target_score(puzzle, grid).to_string());
        score.parse().unwrap()
    };
    list.lines().map(checked).collect()
}

#[test]
fn solve_prints_a_completion_or_none() {
    let out = run(&["solve"], &lines(&[CLASH, OPEN])).ends(0);
    assert_completes(OPEN, out.strip_prefix("none\n").unwrap().trim_end());
}

#[test]
fn count_top_and_optima_agree() {
    let all = scores(OPEN, &run(&["top", "-k", "1000"], OPEN).ends(0));
    assert!(all[0] == 2859 && all.is_sorted_by(|a, b| a >= b) && all.len() > 3);
    assert_eq!(
        scores(OPEN, &run(&["top", "-k", "3"], OPEN).ends(0)),
        all[..3]
    );
    let optima = scores(OPEN, &run(&["optima"], OPEN).ends(0));
    assert_eq!(optima, all[..all.partition_point(|&score| score == 2859)]);
    let counts = run(&["count", "--limit", "1000"], &lines(&[OPEN, CLASH, EMPTY])).ends(0);
    assert_eq!(counts, format!("{}\n0\n1000+\n", all.len()));
    assert_eq!(run(&["count"], OPEN).ends(0), format!("{}\n", all.len()));
}

#[test]
fn lists_are_set_apart_and_take_shared_options_on_either_side() {
    for arguments in [
        ["--minimize", "optima", "--limit", "4"],
        ["top", "-k", "4", "--minimize"],
    ] {
        let out = run(&arguments, &lines(&[EMPTY, CLASH])).ends(0);
        assert_eq!(
            scores(EMPTY, out.strip_suffix("\n-1\n").unwrap()),
            [2794; 4]
        );
    }
    let found = json(&run(&["top", "-k", "2", "--json"], &lines(&[EMPTY, EMPTY])).ends(0));
    assert_eq!(
        found
            .iter()
            .map(|line| line["index"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [1, 1, 2, 2]
    );
}

#[test]
fn optima_report_the_nodes_that_it_took_to_find_them() {
    let list = |limit: &[&str]| {
        run(
            &[&["optima", "--json", "--limit", "3"], limit].concat(),
            EMPTY,
        )
    };
    let found = json(&list(&[]).ends(0));
    let nodes = Vec::from_iter(found.iter().map(|line| line["nodes"].as_u64().unwrap()));
    assert!(
        nodes.len() == 3 && nodes[0] > 0 && nodes.is_sorted(),
        "{nodes:?}"
    );
    list(&["--node-limit", &(nodes[2] + 1).to_string()]).ends(0);
    list(&["--node-limit", &(nodes[2] - 1).to_string()]).ends(3);
}

#[test]
fn a_stopped_list_says_so_at_its_end() {
    let out = run(&["optima", "--node-limit", "50000"], EMPTY).ends(3);
    assert!(
        !scores(
            EMPTY,
            out.strip_suffix("stopped best=2906 bound=2906\n").unwrap()
        )
        .is_empty()
    );
}

#[test]
fn explain_keeps_only_the_clues_at_fault() {
    let conflict = format!("{:.<81}", "123456...........9");
    let padded = format!("{}1{}", &conflict[..40], &conflict[41..]);
    assert_eq!(
        run(&["explain"], &lines(&[&padded, OPEN])).ends(0),
        lines(&[&conflict, "solvable"])
    );
}

#[test]
fn check_tells_what_is_wrong() {
    let grid = |options: &[&str], puzzle| run(options, puzzle).ends(0).trim_end()[5..].to_owned();
    let (best, worst) = (
        grid(&["--grid"], OPEN),
        grid(&["--grid", "--minimize"], OPEN),
    );
    let suboptimal = format!(
        "suboptimal: scores {}, but the best is 2859",
        target_score(OPEN, &worst)
    );
    let swapped = best.replace('3', "x").replace('9', "3").replace('x', "9");
    let cases = [
        (OPEN, &*best, 0, "optimal: scores 2859"),
        (CLASH, "-1", 0, "correct: there is no completion"),
        (OPEN, &worst, 1, &suboptimal),
        (
            OPEN,
            &swapped,
            1,
            "invalid: row 1, column 1 does not keep the clue 3",
        ),
        (OPEN, OPEN, 1, "invalid: "),
        (OPEN, &"1".repeat(81), 1, "invalid: "),
        (OPEN, "none", 1, "invalid: there is a completion"),
        (OPEN, &best[1..], 2, "error"),
    ];
    for (puzzle, answer, code, verdict) in cases {
        let out = run(&["check", path(&file(puzzle)), "-"], answer).ends(code);
        assert!(
            out.starts_with(verdict) && out.lines().count() == 1,
            "{out}"
        );
    }
    for (puzzles, answers) in [(1, 2), (2, 1)] {
        let out = run(
            &["check", path(&file(&lines(&[OPEN]).repeat(puzzles))), "-"],
            &lines(&[&best]).repeat(answers),
        );
        assert_eq!(out.ends(2), "optimal: scores 2859\nerror\n");
    }
}

#[test]
fn check_judges_scores_alone() {
    let puzzles = file(&lines(&[OPEN, CLASH, OPEN]));
    let check = |scores| run(&["check", path(&puzzles), "-"], scores);
    assert_eq!(
        check("2859\n-1\n2859\n").ends(0),
        "optimal: scores 2859\ncorrect: there is no completion\noptimal: scores 2859\n"
    );
    let wrong = check("2858\n2859\n-1\n").ends(1);
    let verdicts = "invalid: claims 2858, but the best is 2859\n\
                    invalid: claims 2859, but there is no completion\n\
                    invalid: there is a completion, ";
    assert!(wrong.starts_with(verdicts), "{wrong}");
    let weights = file(&format!("-1{}", " 0".repeat(80)));
    let puzzles = file(&lines(&[EMPTY, CLASH]));
    assert_eq!(
        run(
            &["check", "--weights", path(&weights), path(&puzzles), "-"],
            "-1\nnone\n"
        )
        .ends(0),
        "optimal: scores -1\ncorrect: there is no completion\n"
    );
}

#[test]
fn check_holds_a_grid_to_its_score() {
    let puzzles = file(&lines(&[OPEN, CLASH]));
    let check = |answers: &str| run(&["check", path(&puzzles), "-"], answers);
    let grids = run(&["--grid", path(&puzzles)], "").ends(0);
    let objects = run(&["--json", path(&puzzles)], "").ends(0);
    for answers in [grids.replace(' ', "\n"), grids, objects] {
        let rest = "correct: there is no completion\n";
        assert_eq!(
            check(&answers).ends(0),
            format!("optimal: scores 2859\n{rest}")
        );
        assert_eq!(
            check(&answers.replacen("2859", "2860", 1)).ends(1),
            format!("invalid: claims 2860, but the grid scores 2859\n{rest}")
        );
    }
}

#[test]
fn check_passes_any_optimal_grid() {
    let optima = run(&["optima", "--limit", "5"], EMPTY).ends(0);
    let out = run(&["check", path(&file(&lines(&[EMPTY; 5]))), "-"], &optima).ends(0);
    assert_eq!(out, "optimal: scores 2906\n".repeat(5));
}
