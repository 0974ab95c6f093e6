//! The main job with each option, and bad input and usage.

use serde_json::json;
use target_sudoku_core::Backend;

use crate::{CLASH, EMPTY, SAMPLE, command, file, finish, json, lines, path, run, target_score};

#[test]
fn answers_files_and_standard_input_in_order() {
    let out = run(
        &["examples/sample2.in", "-", "examples/sample1.in"],
        &lines(&[CLASH, EMPTY]),
    )
    .ends(0);
    assert_eq!(out, "2852\n-1\n2906\n2829\n");
}

#[test]
fn bad_input_is_named_and_the_rest_answered() {
    let run = run(
        &["-", "missing.txt", "examples/sample2.in"],
        &lines(&[SAMPLE, &SAMPLE[1..], SAMPLE]),
    );
    let complaints: Vec<&str> = run.err.lines().collect();
    assert_eq!(
        complaints[0],
        "target-sudoku: <stdin>:2:1: expected 81 cells or 729 pencil marks, found 80"
    );
    assert!(complaints[1].starts_with("target-sudoku: missing.txt: "));
    assert_eq!(run.ends(2), "2829\nerror\n2829\nerror\n2852\n");
}

#[test]
fn bad_usage_prints_no_answer() {
    let two_tables = file(&format!("{}\n", "7 ".repeat(81)).repeat(2));
    for arguments in [
        &["--threads", "0"][..],
        &["--time-limit", "-1"],
        &["--time-limit", "nan"],
        &["--backend", "mmx"],
        &["--weights", "missing.txt"],
        &["--weights", "examples/batch.txt"],
        &["--weights", path(&two_tables)],
        &["--strategy", "mrv", "count"],
        &["count", "--minimize"],
        &["count", "--grid"],
        &["count", "--limit", "0"],
        &["top"],
        &["top", "-k", "100001"],
        &["check", "-", "-"],
        &["generate"],
    ] {
        let run = run(arguments, SAMPLE);
        assert!(!run.err.is_empty());
        assert_eq!(run.ends(2), "", "{arguments:?}");
    }
}

#[test]
fn every_back_end_answers_alike_or_is_refused() {
    let expected = run(&["--grid", "--backend", "auto"], EMPTY).ends(0);
    for backend in Backend::ALL {
        let run = run(&["--grid", "--backend", backend.name()], EMPTY);
        match backend.is_available() {
            true => assert_eq!(run.ends(0), expected),
            false => assert_eq!(run.ends(2), ""),
        }
    }
}

#[test]
fn every_strategy_finds_the_best_and_stops_at_a_limit() {
    for strategy in ["bound", "naive", "reverse", "rows", "mrv"] {
        assert_eq!(
            run(&["--strategy", strategy], &lines(&[SAMPLE, CLASH])).ends(0),
            "2829\n-1\n"
        );
        let stopped = &json(
            &run(
                &["--strategy", strategy, "--node-limit", "3", "--json"],
                EMPTY,
            )
            .ends(3),
        )[0];
        assert_eq!(
            (&stopped["status"], &stopped["nodes"]),
            (&json!("stopped"), &json!(3))
        );
    }
}

#[test]
fn minus_one_is_only_a_score_where_a_weight_is_negative() {
    let weights = file(&format!("-1{}", " 0".repeat(80)));
    assert_eq!(
        run(&["--weights", path(&weights)], &lines(&[EMPTY, CLASH])).ends(0),
        "-1\nnone\n"
    );
    assert_eq!(
        run(&["--weights", path(&weights), "--minimize"], EMPTY).ends(0),
        "-9\n"
    );
}

#[test]
fn json_has_every_key_for_every_status() {
    let found = json(&run(&["--json"], &lines(&[SAMPLE, CLASH, &SAMPLE[1..]])).ends(2));
    assert_eq!(
        target_score(SAMPLE, found[0]["grid"].as_str().unwrap()),
        2829
    );
    let nodes = |line: usize| found[line]["nodes"].as_u64().unwrap();
    let message = "<stdin>:3:1: expected 81 cells or 729 pencil marks, found 80";
    let expected = [
        json!({"status": "optimal", "score": 2829, "bound": 2829, "grid": found[0]["grid"], "nodes": nodes(0)}),
        json!({"status": "infeasible", "score": null, "bound": null, "grid": null, "nodes": nodes(1)}),
        json!({"status": "error", "score": null, "bound": null, "grid": null, "nodes": null, "message": message}),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_stopped_search_gives_its_best_and_a_true_bound() {
    for limit in [["--node-limit", "100000"], ["--time-limit", "0.01"]] {
        let out = run(
            &[&["--strategy", "mrv", "--grid"], &limit[..]].concat(),
            &lines(&[CLASH, EMPTY, CLASH]),
        )
        .ends(3);
        let ["-1", "stopped", best, bound, grid, "-1"] =
            out.split_whitespace().collect::<Vec<_>>()[..]
        else {
            panic!("{out}");
        };
        assert_eq!(best, format!("best={}", target_score(EMPTY, grid)));
        assert!(
            bound
                .strip_prefix("bound=")
                .unwrap()
                .parse::<i32>()
                .unwrap()
                >= 2906
        );
    }
}

#[test]
fn every_job_obeys_the_node_limit() {
    for job in [
        &["solve"][..],
        &["count"],
        &["top", "-k", "3"],
        &["optima"],
        &["explain"],
    ] {
        let out = run(&[job, &["--node-limit", "0"]].concat(), EMPTY).ends(3);
        assert!(
            out.starts_with("stopped") && out.lines().count() == 1,
            "{job:?}: {out}"
        );
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    assert!(run(&["--help"], "").ends(0).contains("Examples:"));
    assert!(
        run(&["completions", "bash"], "")
            .ends(0)
            .contains("--unique-optimum")
    );
}

#[test]
fn help_is_wrapped_and_lists_what_a_subcommand_takes() {
    for (subcommand, scores, shows_grids) in [
        ("solve", false, true),
        ("count", false, false),
        ("top", true, true),
        ("optima", true, true),
        ("explain", false, true),
        ("check", true, false),
        ("generate", true, false),
        ("completions", false, false),
    ] {
        let narrow = command(&[subcommand, "--help"])
            .env("COLUMNS", "60")
            .spawn();
        let help = finish(narrow.unwrap()).ends(0);
        let listed = [
            "--weights",
            "--minimize",
            "--grid",
            "--threads",
            "--strategy",
        ]
        .map(|option| help.lines().any(|line| line.trim().starts_with(option)));
        let runs = subcommand != "completions";
        assert_eq!(listed, [scores, scores, shows_grids, runs, false], "{help}");
        let mut lines = help.lines().filter(|line| !line.starts_with("Usage"));
        assert!(lines.all(|line| line.len() <= 60), "{help}");
    }
}
