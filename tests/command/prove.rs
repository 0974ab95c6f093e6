//! The files of `prove`. Whether a proof verifies is tested with the harness.

use std::fs;
use std::path::Path;

use crate::{CLASH, EMPTY, Run, SAMPLE, json, lines, run};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}

fn prove(stem: &Path, options: &[&str], input: &str) -> Run {
    run(
        &[&["prove", "--out", stem.to_str().unwrap()], options].concat(),
        input,
    )
}

#[test]
fn one_puzzle_has_plain_names_and_the_usual_answer() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["--grid", "--minimize"];
    let out = prove(&folder.path().join("v1.2"), &options, SAMPLE).ends(0);
    assert_eq!(out, run(&options, SAMPLE).ends(0));
    assert_eq!(names(folder.path()), ["v1.2.opb", "v1.2.pbp"]);
    let proof = fs::read_to_string(folder.path().join("v1.2.pbp")).unwrap();
    assert!(proof.contains(&format!("conclusion BOUNDS {}", &out[..4])));
}

#[test]
fn several_are_numbered_as_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p-2.pbp"), "of an earlier run").unwrap();
    let input = lines(&[SAMPLE, &SAMPLE[1..], CLASH]);
    assert_eq!(
        prove(&folder.path().join("p"), &[], &input).ends(2),
        "2829\nerror\n-1\n"
    );
    assert_eq!(
        names(folder.path()),
        ["p-1.opb", "p-1.pbp", "p-3.opb", "p-3.pbp"]
    );
    let proof = fs::read_to_string(folder.path().join("p-3.pbp")).unwrap();
    assert!(proof.contains("conclusion BOUNDS INF"));
}

#[test]
fn a_limit_leaves_no_file_not_even_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let stem = folder.path().join("p");
    let nodes = json(&prove(&stem, &["--json"], EMPTY).ends(0))[0]["nodes"].as_u64();
    let to_solve = json(&run(&["--json"], EMPTY).ends(0))[0]["nodes"].as_u64();
    assert!(nodes > to_solve);
    for limit in [0, to_solve.unwrap()] {
        let out = prove(&stem, &[&format!("--node-limit={limit}")], EMPTY).ends(3);
        assert!(out.starts_with("stopped") && names(folder.path()).is_empty());
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(r#"trap '' XFSZ; ulimit -f 8; echo {SAMPLE} | "$0" prove --out p"#);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_target-sudoku")]);
    let output = shell.current_dir(&folder).output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(2), &b""[..])
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write \"p.opb\""));
    assert_eq!(
        prove(&folder.path().join("missing/p"), &[], SAMPLE).ends(2),
        ""
    );
    assert!(names(folder.path()).is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_only_whole_proofs() {
    use rustix::process::{Pid, Signal, kill_process};

    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let noise = crate::file(&String::from_iter(
        (0..729).map(|_| format!("{} ", random.u16(..1000))),
    ));
    let puzzles = crate::file(&lines(&[EMPTY; 2000]));
    let (values, puzzles) = (crate::path(&noise), crate::path(&puzzles));
    let mut command = crate::command(&["prove", "--out=p", "--values", values, puzzles]);
    let child = command.current_dir(&folder).spawn().unwrap();
    while !names(folder.path()).iter().any(|it| it.ends_with(".part")) {
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), None);
    for name in names(folder.path()) {
        let proof = fs::read_to_string(folder.path().join(&name).with_extension("pbp")).unwrap();
        assert!(!name.ends_with(".part") && proof.contains("conclusion"));
    }
}
