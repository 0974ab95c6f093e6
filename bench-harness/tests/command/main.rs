//! The `bench-harness` command, end to end.

#![cfg(unix)]

mod climb;
mod compare;
mod duel;

use std::fs;
use std::process::Command;

const HARNESS: &str = env!("CARGO_BIN_EXE_bench-harness");
/// Two lines of the contest suite, with 30 clues each.
const PROVEN: &str = "\
..7..3..2.91.46.5.8...5...41..56......61...8...439.1.6...2...3..........3..6.9471 2837 2831
3.......5...42..83...5..294......8.1...2...4..83.6...9.3.6...5...5.72.36..6..571. 2859 2832";

/// Standard output on success, and standard error on failure.
fn harness(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(HARNESS).args(arguments).output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

fn words(line: &str) -> String {
    harness(&line.split(' ').collect::<Vec<_>>()).unwrap()
}

fn file(name: &str, text: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, text).unwrap();
    path
}

fn table(path: &str, options: &[&str]) -> Result<String, String> {
    harness(&[&["table", path, "--seconds=0"], options].concat())
}

/// One column of a table's rows.
fn column<'t>(table: &'t str, title: &str) -> Vec<&'t str> {
    let mut rows = table.lines().map(|row| row.split('|').map(str::trim));
    let index = rows.next().unwrap().position(|cell| cell == title).unwrap();
    rows.skip(1)
        .map(|mut row| row.nth(index).unwrap())
        .collect()
}

#[test]
fn peers_agree_on_every_job_and_the_protocol_carries_their_nodes() {
    let path = file("agree.txt", PROVEN);
    let served = format!("--peer=served='{HARNESS}' serve dlx");
    for direction in ["--backend=auto", "--minimize"] {
        let options = [
            "--job=best,solve,count-2,count",
            "--peer=dlx",
            &served,
            direction,
        ];
        let table = table(&path, &options).unwrap();
        let nodes = column(&table, "Most nodes");
        assert_eq!(nodes.len(), 12);
        assert!(nodes.chunks(3).all(|job| job[1] == job[2]), "{table}");
    }
}

#[test]
fn a_disagreement_or_a_broken_peer_is_an_error() {
    let path = file("disagree.txt", PROVEN);
    let ones = format!("{} 1", "1".repeat(81));
    for (job, reply, complaint) in [
        ("best", "1 1", "line 1: liar answers 1 to best"),
        ("count-2", "1 1", "has 2"),
        ("solve", "none 1", "has a completion"),
        ("solve", &ones, "its grid is no completion"),
        ("solve", "7 1", "answers another job"),
        ("best", "1", "no time"),
    ] {
        let liar = format!("liar=read job; while read p && [ \"$p\" ]; do echo {reply}; done");
        let error = table(&path, &["--job", job, "--peer", &liar]).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
    assert!(
        table(&path, &["--peer=mute=true"])
            .unwrap_err()
            .contains("ended without answering")
    );
    let wrong = file("wrong.txt", &format!("{} 1 1", &PROVEN[..81]));
    assert!(
        table(&wrong, &[])
            .unwrap_err()
            .contains("but the file has 1")
    );
}

#[test]
fn weights_come_from_beside_the_file_and_bad_lines_are_named() {
    file("flat.weights", &"2 ".repeat(81));
    let path = file("flat.txt", &format!("{} 810 810", &PROVEN[..81]));
    table(&path, &[]).unwrap();
    let bad = file(
        "bad.txt",
        &format!("# a comment\n{} weights=1,2", &PROVEN[..81]),
    );
    assert!(
        table(&bad, &[])
            .unwrap_err()
            .contains("bad.txt:2: expected 81 weights or 729 values, found 2")
    );
}

#[test]
fn the_chart_leaves_out_what_was_stopped() {
    let (path, svg) = (file("chart.txt", PROVEN), file("chart.svg", ""));
    let points = |peer| {
        table(&path, &["--peer", peer, "--chart", &svg]).unwrap();
        fs::read_to_string(&svg).unwrap().matches("<circle").count()
    };
    assert_eq!(points("dlx"), 2);
    assert_eq!(
        points(&format!("stopped='{HARNESS}' serve dlx --node-limit 1")),
        1
    );
}

#[test]
fn a_line_may_have_one_score_and_bare_weights() {
    let line = |score| format!("{} {score} {}", &PROVEN[..81], ["2"; 81].join(","));
    table(&file("bare.txt", &line(810)), &[]).unwrap();
    let error = table(&file("bare.txt", &line(811)), &[]).unwrap_err();
    assert!(error.contains("but the file has 811"), "{error}");
}

#[test]
fn the_judges_format_is_read_and_its_faults_are_named() {
    let sample = include_str!("../../../examples/sample1.in");
    let both = table(
        &file("judge.txt", &format!("2\r\n{sample}\n{sample}")),
        &["--peer=dlx", "--first=1"],
    );
    assert_eq!(column(&both.unwrap(), "Solver")[1], "dlx (first 1)");
    let error = table(&file("typo.txt", &sample.replacen('7', "77", 1)), &[]).unwrap_err();
    assert!(error.contains("typo.txt:1:"), "{error}");
}

#[test]
fn the_command_is_timed_whole_and_its_answers_are_checked() {
    let path = file("command.txt", PROVEN);
    let command = |name, script: &str| {
        // By another process: a file that a thread here has open for writing cannot be run.
        let source = file(name, &format!("#!/bin/sh\n{script}"));
        let program = format!("{source}.sh");
        assert!(
            Command::new("install")
                .args([&source, &program])
                .status()
                .unwrap()
                .success()
        );
        table(&path, &["--command", &program])
    };
    let table = command("right", "sleep 0.1; echo 2837; echo 2859").unwrap();
    assert!(column(&table, "Mean µs")[0].parse::<u32>().unwrap() >= 50_000);
    assert_eq!(column(&table, "Median")[0], "");
    assert!(
        command("wrong", "echo 2837; echo -1")
            .unwrap_err()
            .contains("but the file has 2859")
    );
    assert!(
        command("short", "echo 2837")
            .unwrap_err()
            .contains("1 lines for 2 cases")
    );
}

#[test]
fn values_are_scored_as_dancing_links_scores_them_and_cross_the_protocol() {
    let tables = words("fresh noise --count 2");
    let lines = PROVEN.lines().zip(tables.lines());
    let lines = lines.map(|(line, table)| format!("{} values={table}\n", &line[..81]));
    let path = file("values.txt", &lines.collect::<String>());
    let served = format!("--peer=served='{HARNESS}' serve");
    for direction in ["--backend=auto", "--minimize"] {
        table(&path, &["--peer=dlx", &served, direction]).unwrap();
    }
}

#[test]
fn a_line_of_values_alone_is_for_the_empty_grid() {
    let line = |first, score| file("alone.txt", &format!("{first}{} {score}", ",1".repeat(728)));
    table(&line(5, 85), &[]).unwrap();
    assert!(
        table(&line(5, 84), &[])
            .unwrap_err()
            .contains("but the file has 84")
    );
    assert!(
        table(&line(i32::MAX, 0), &[])
            .unwrap_err()
            .contains("alone.txt:1: ")
    );
}
