//! Runs every `console` example of the manual in a shell, and compares what it prints.
//!
//! The commands of a page share a scratch folder that has `examples` and `tests` in it. In their
//! output, `[..]` stands for any part of a line and a line of `...` for any lines.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};

/// `cargo run` stands for the program that was built for this test.
const PRELUDE: &str = r#"
exec 2>&1
cargo() {
    [ "$1" = run ] || { echo "only cargo run can be tested: fence this example as sh"; return 1; }
    while case ${1-} in run | -q | --quiet | --release) true ;; *) false ;; esac; do shift; done
    [ "${1-}" != -- ] || shift
    target-sudoku "$@"
}
"#;

#[test]
fn console_examples_print_what_they_show() {
    let pages = [".", "docs"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|end| end == "md"));
    let examples: usize = pages.map(|page| run_page(&page)).sum();
    assert!(examples > 0);
}

fn run_page(page: &Path) -> usize {
    let scratch = tempfile::tempdir().unwrap();
    for folder in ["examples", "tests"] {
        symlink(
            fs::canonicalize(folder).unwrap(),
            scratch.path().join(folder),
        )
        .unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_target-sudoku"))
        .parent()
        .unwrap();
    let search_path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let text = fs::read_to_string(page).unwrap();
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.trim_end().split("\n$ ").skip(1))
        .collect();
    let mut last_code = 0;
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        println!("{}: {command}", page.display());
        let output = Command::new("sh")
            .args(["-c", &format!("{PRELUDE}(exit {last_code})\n{command}")])
            .current_dir(&scratch)
            .env("PATH", &search_path)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        last_code = output.status.code().unwrap();
        snapbox::assert_data_eq!(
            String::from_utf8(output.stdout).unwrap().trim_end(),
            expected.trim_end()
        );
    }
    examples.len()
}
