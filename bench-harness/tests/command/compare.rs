//! `compare`, in a repository whose `bench-harness` is a stand-in that builds in a moment.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{HARNESS, column};

const MANIFEST: &str = "[package]\nname = 'bench-harness'\nedition = '2024'\n[workspace]\n";

/// A peer that gives every puzzle this reply.
fn write_peer(repository: &Path, reply: &str) {
    let program = format!(
        r#"fn main() {{
            for line in std::io::stdin().lines().map(Result::unwrap) {{
                if !line.is_empty() && !line.contains(' ') {{ println!("{reply}"); }}
            }}
        }}"#
    );
    fs::write(repository.join("src/main.rs"), program).unwrap();
}

#[test]
fn the_working_tree_is_built_and_judged_against_a_commit() {
    let folder = tempfile::tempdir().unwrap();
    let repository = folder.path();
    let run = |program, arguments: &str| {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(repository)
            .env_remove("CARGO_TARGET_DIR");
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        if output.status.success() {
            Ok(out)
        } else {
            Err(err)
        }
    };
    fs::create_dir(repository.join("src")).unwrap();
    fs::write(repository.join("Cargo.toml"), MANIFEST).unwrap();
    fs::write(repository.join(".gitignore"), "target").unwrap();
    write_peer(repository, "2 100000 10");
    let commit = "-c user.name=test -c user.email= -c commit.gpgsign=false commit -m first";
    for arguments in ["init", "add .", commit] {
        run("git", arguments).unwrap();
    }
    let compare = |reply| {
        write_peer(repository, reply);
        run(HARNESS, "compare HEAD scattered --job=count-2 --seconds=0")
    };
    let verdict = |reply| compare(reply).unwrap().lines().last().unwrap().to_owned();
    assert_eq!(verdict("2 100000 10"), "unchanged");
    assert_eq!(verdict("2 102000 10"), "slower");
    let report = compare("2 50000 8").unwrap();
    let table = report.split("\n\n").next().unwrap();
    assert_eq!(
        (column(table, "Ratio"), column(table, "Nodes")),
        (vec!["0.500"], vec!["-20.00%"])
    );
    assert!(report.ends_with("faster\n"));
    let error = compare("1 100000 10").unwrap_err();
    assert!(error.contains("but HEAD has 2"), "{error}");
    assert_eq!(
        run("git", "status --porcelain").unwrap(),
        " M src/main.rs\n"
    );
    assert!(
        run(HARNESS, "compare nowhere")
            .unwrap_err()
            .contains("no commit is named nowhere")
    );
}
