//! Ctrl-C, and what a terminal is shown.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::batches::start;
use crate::{CLASH, EMPTY, SAMPLE, command, file, lines, path};

fn press_ctrl_c(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

fn assert_dies_by_ctrl_c(mut child: Child) {
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

/// All that the command writes to a terminal of this type.
fn on_terminal(arguments: &[&str], term: &str) -> String {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&master).and(unlockpt(&master)).unwrap();
    let name = ptsname(&master, []).unwrap().into_string().unwrap();
    let screen = || File::options().write(true).open(&name).unwrap();
    let mut child = command(arguments)
        .env_clear()
        .env("TERM", term)
        .stdout(screen())
        .stderr(screen())
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux ends a terminal with an error.
    let _ = File::from(master).read_to_end(&mut shown);
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

#[test]
fn ctrl_c_writes_what_is_due_and_dies_by_the_signal() {
    for threads in ["1", "3"] {
        for (puzzles, stopped) in [(&[CLASH][..], 0), (&[CLASH, EMPTY, CLASH], 1)] {
            let (child, mut input, mut output) = start(&["count", "--threads", threads]);
            input.write_all(lines(puzzles).as_bytes()).unwrap();
            assert_eq!(output.next().unwrap().unwrap(), "0");
            press_ctrl_c(&child);
            let rest: Vec<String> = output.map(Result::unwrap).collect();
            let is_stopped = |line: &String| line.starts_with("stopped counted=");
            assert!(
                rest.len() == stopped && rest.iter().all(is_stopped),
                "{rest:?}"
            );
            assert_dies_by_ctrl_c(child);
        }
    }
}

#[test]
fn a_second_ctrl_c_ends_a_blocked_write() {
    let empty = file(EMPTY);
    let (mut child, _input, mut output) = start(&["top", "-k", "5000", path(&empty)]);
    // The list is written at once, and is more than a pipe holds.
    output.next().unwrap().unwrap();
    for _ in 0..500 {
        press_ctrl_c(&child);
        std::thread::sleep(Duration::from_millis(20));
        if child.try_wait().unwrap().is_some() {
            return assert_dies_by_ctrl_c(child);
        }
    }
    child.kill().unwrap();
    panic!("Ctrl-C did not end it");
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let mut child = Command::new("sh")
        .args([
            "-c",
            "trap '' INT; exec \"$0\"",
            env!("CARGO_BIN_EXE_target-sudoku"),
        ])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_ref().unwrap(), "{SAMPLE}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "2829");
        press_ctrl_c(&child);
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_dumb_terminal_gets_no_colour() {
    let draw = |term| on_terminal(&["--grid", "examples/sample1.in"], term);
    assert!(draw("xterm").contains("\x1b["));
    assert!(draw("dumb").contains("[7]") && !draw("dumb").contains('\x1b'));
}

#[test]
fn count_shows_its_completions_unless_the_terminal_is_dumb() {
    let empty = file(EMPTY);
    let count = |term| on_terminal(&["count", "--time-limit", "2", path(&empty)], term);
    let (shown, dumb) = std::thread::scope(|scope| {
        let dumb = scope.spawn(|| count("dumb"));
        (count("xterm"), dumb.join().unwrap())
    });
    assert!(
        shown.contains(" completions ") && !shown.contains("nodes"),
        "{shown}"
    );
    assert!(
        dumb.starts_with("stopped") && !dumb.contains('\x1b'),
        "{dumb}"
    );
}
