//! Threads and pipes.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout};

use crate::{CLASH, EMPTY, SAMPLE, command, file, finish, lines, path, run};

pub fn start(arguments: &[&str]) -> (Child, ChildStdin, Lines<BufReader<ChildStdout>>) {
    let mut child = command(arguments).spawn().unwrap();
    let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    (child, input, BufReader::new(output).lines())
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let quick = lines(&[SAMPLE, CLASH, &SAMPLE[1..]]).repeat(150);
    let batch = format!("{quick}{EMPTY}\n{EMPTY}\n").repeat(3);
    for job in [
        &["--json"][..],
        &["count", "--node-limit", "9000"],
        &["optima", "--limit", "4000"],
    ] {
        let with = |threads| run(&[job, &["--threads", threads]].concat(), &batch);
        let one = with("1");
        assert_eq!((one.code, one.err.lines().count()), (2, 450));
        for many in ["2", "7"].map(with) {
            assert!(
                (many.code, &many.out, &many.err) == (one.code, &one.out, &one.err),
                "{job:?}"
            );
        }
    }
}

#[test]
fn a_program_that_waits_gets_each_answer() {
    let judge = std::fs::read_to_string("examples/sample2.in").unwrap();
    for threads in ["1", "3"] {
        let (child, mut input, mut output) = start(&["--threads", threads]);
        for (puzzle, answer) in [
            (lines(&[SAMPLE]), "2829"),
            (judge.clone(), "2852"),
            (lines(&[&EMPTY[1..]]), "error"),
        ] {
            input.write_all(puzzle.as_bytes()).unwrap();
            assert_eq!(output.next().unwrap().unwrap(), answer);
        }
        drop(input);
        finish(child).ends(2);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let puzzles = file(&lines(&[EMPTY; 3]));
    let (child, _input, mut output) = start(&["optima", "--threads", "2", path(&puzzles)]);
    assert!(output.next().unwrap().unwrap().starts_with("2906 "));
    drop(output);
    finish(child).ends(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for arguments in [
        &["examples/sample1.in"][..],
        &["--help"],
        &["top", "-h"],
        &["--version"],
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = finish(command(arguments).stdout(full).spawn().unwrap());
        assert!(run.err.contains("cannot write the output"));
        run.ends(2);
    }
}
