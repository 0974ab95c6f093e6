//! Tables of values and of probabilities, and repairs.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{CLASH, SAMPLE, assert_completes, command, file, json, lines, path, run};

const PHOTO: &str = "examples/photo.csv";

/// The 81 rows of a table, and its best total as a line.
fn table() -> (Vec<String>, String) {
    let suite = fs::read_to_string("tests/data/suites/values/scans.txt").unwrap();
    let (table, best) = suite.lines().next().unwrap().split_once(' ').unwrap();
    let numbers = Vec::from_iter(table.split(','));
    (
        numbers.chunks(9).map(|row| row.join(",")).collect(),
        format!("{best}\n"),
    )
}

#[test]
fn suites() {
    for suite in fs::read_dir("tests/data/suites/values").unwrap() {
        let text = fs::read_to_string(suite.unwrap().path()).unwrap();
        let out = run(&["values", "--grid"], &text).ends(0);
        assert_eq!(out.lines().count(), text.lines().count());
        for (case, answer) in text.lines().zip(out.lines()) {
            let (table, best) = case.split_once(' ').unwrap();
            let (score, grid) = answer.split_once(' ').unwrap();
            assert_completes(crate::EMPTY, grid);
            let values = Vec::from_iter(table.split(',').map(|it| it.parse::<i32>().unwrap()));
            let digits = values.chunks(9).zip(grid.bytes());
            let total: i32 = digits
                .map(|(cell, digit)| cell[usize::from(digit - b'1')])
                .sum();
            assert_eq!((score, &*total.to_string()), (best, best));
        }
    }
}

#[test]
fn forms_of_a_table() {
    let (rows, best) = table();
    let each = |form: &dyn Fn(usize, &str) -> String| -> String {
        rows.iter()
            .enumerate()
            .map(|(at, row)| form(at, row))
            .collect()
    };
    let (line, stack) = (rows.join(","), rows.join("\n") + "\n");
    let nested = format!("[[{}]]", rows.join("],["));
    let blocks = Vec::from_iter(
        rows.chunks(9)
            .map(|rows| format!("[[{}]]", rows.join("],\n["))),
    );
    for form in [
        format!("{line},\r\n"),
        format!("scan one,{line}\n"),
        format!("{}\n", line.replace(',', "\t")),
        format!("[{}]\n", line.replace(',', ", ")),
        format!("[\n{}\n]\n", line.replace(',', ",\n")),
        format!("{nested}\n"),
        format!("[{}]\n", blocks.join(",\n\n")),
        format!("{{\"shape\": [81, 9], \"values\": {nested}}}\n"),
        stack.clone(),
        format!("{{'values': {nested}}}\n"),
        each(&|_, row| {
            let owed = |it: &str| {
                it.strip_prefix('-')
                    .map_or(it.into(), |it| format!("({it})"))
            };
            Vec::from_iter(row.split(',').map(owed)).join(",") + "\n"
        }),
        stack.replace('\n', "\n\n"),
        stack.replace(',', ",0;").replace('-', "−"),
        format!("A title\n1,2,3,4,5,6,7,8,9\n{stack}"),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            each(&|at, row| format!("{at},{row}\n"))
        ),
        each(&|at, row| format!("{},{},{row}\n", at / 9 + 1, at % 9 + 1)),
        each(&|at, row| format!("\"r{}c{}\",{row},,\n", at / 9, at % 9)),
        format!(
            "[{}]\n",
            each(&|_, row| format!(" [ {}.]\n", row.replace(',', ". "))).trim()
        ),
    ] {
        assert_eq!(run(&["values"], &form).ends(0), best, "{form}");
        assert_eq!(
            run(&["values"], &form.repeat(2)).ends(0),
            best.repeat(2),
            "{form}"
        );
    }
}

#[test]
fn a_bad_table_is_one_error_and_the_next_is_answered() {
    let (rows, best) = table();
    let stack = rows.join("\n");
    let with = |row: &str| format!("{}\n{row}", rows[..80].join("\n"));
    for (bad, cause) in [
        (rows[1..].join("\n"), "1:1: expected 81 rows of 9, found 80"),
        (format!("{stack}\n{}", rows[0]), "found 82"),
        (
            rows[1..].join(","),
            "expected 729 numbers in this row, found 720",
        ),
        (with("1,2,3,4,5,6,7,8"), "81:1: this row has 8 numbers"),
        (with("1,2,x,4,5,6,7,8,9"), "81:5: `x` is not a number"),
        (with("1,2,,4,5,6,7,8,9"), "empty"),
        (with("1;2;3;4;5;6;7;8;1,000"), "thousands"),
        (with("1,2,0.5,4,5,6,7,8,9"), "3 in row 9, column 9 is 0.5"),
        (with("1,2,1048577,4,5,6,7,8,9"), "to 1048576"),
        (
            format!("d9,d8,d7,d6,d5,d4,d3,d2,d1\n{stack}\nNext"),
            "in turn",
        ),
        ("{\"values\": null}".into(), "found no table"),
    ] {
        let run = run(&["values"], &format!("{bad}\n\n{stack}\n"));
        assert!(run.err.contains(cause), "{cause}: {}", run.err);
        assert_eq!(run.ends(2), format!("error\n{best}"), "{cause}");
    }
}

#[test]
fn a_long_run_of_rows_stays_in_step() {
    let table = "1,0,0,0,0,0,0,0,0\n".to_owned() + &"0,0,0,0,0,0,0,0,0\n".repeat(80);
    assert_eq!(
        run(&["values"], &table.repeat(400)).ends(0),
        "1\n".repeat(400)
    );
}

#[test]
fn a_table_from_a_pipe_is_answered_at_once() {
    let (rows, best) = table();
    let mut child = command(&["values"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for table in [rows.join("\n"), rows.join(","), rows.join("\n")] {
        input.write_all((table + "\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), best.trim());
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn values_take_the_place_of_weights() {
    let weight = |cell: i32| 10 - (cell / 9 - 4).abs().max((cell % 9 - 4).abs());
    let target = (0..729).map(|at| format!("{} ", weight(at / 9) * (at % 9 + 1)));
    let table = file(&String::from_iter(target));
    let scores = |arguments: &[&str]| {
        let out = run(arguments, &lines(&[SAMPLE, CLASH])).ends(0);
        Vec::from_iter(
            out.lines()
                .map(|line| line.split(' ').next().unwrap().to_owned()),
        )
    };
    let answers = file("2829\n-1\n");
    let jobs: [&[&str]; 5] = [
        &[],
        &["--minimize"],
        &["top", "-k3"],
        &["optima"],
        &["check", "-", path(&answers)],
    ];
    for job in jobs {
        assert_eq!(
            scores(&[job, &["--values", path(&table)]].concat()),
            scores(job)
        );
    }
    let lowest = run(&["--minimize"], crate::EMPTY).ends(0);
    assert_eq!(
        run(&["values", "--minimize", path(&table)], "").ends(0),
        lowest
    );
    for misuse in [
        "solve",
        "values",
        "--strategy=mrv",
        "--weights=examples/weights.csv",
    ] {
        assert_eq!(run(&[misuse, "--values", path(&table)], SAMPLE).ends(2), "");
    }
}

#[test]
fn probabilities() {
    let answer = &json(
        &run(
            &["values", "--probabilities", "--unique", "--json", PHOTO],
            "",
        )
        .ends(0),
    )[0];
    let (puzzle, grid) = (
        answer["puzzle"].as_str().unwrap(),
        answer["grid"].as_str().unwrap(),
    );
    assert_eq!(run(&["count"], puzzle).ends(0), "1\n");
    assert_completes(puzzle, grid);
    assert_eq!(answer["overruled"].as_array().unwrap().len(), 4);

    let photo = fs::read_to_string(PHOTO).unwrap();
    let decode = |text: &str| run(&["values", "--probabilities"], text);
    let european = photo.replace(',', ";").replace('.', ",");
    assert_eq!(decode(&european).ends(0), decode(&photo).ends(0));
    for (bad, cause) in [
        ("nan", "is NaN"),
        ("-0.5", "negative"),
        ("1,1", "found 811"),
    ] {
        let run = decode(&format!("{}{bad}", "0,".repeat(809)));
        assert!(run.err.contains(cause), "{}", run.err);
        assert_eq!(run.ends(2), "error\n");
    }
    let (header, rows) = photo.split_once('\n').unwrap();
    let nine = rows
        .lines()
        .map(|row| format!("\n,{}", row.split_once(',').unwrap().1));
    assert!(
        decode(&(header.to_owned() + &String::from_iter(nine)))
            .err
            .contains("10 classes")
    );
    let stopped = run(&["values", "--probabilities", "--node-limit=0", PHOTO], "");
    assert!(stopped.ends(3).starts_with("stopped best=none bound="));
}

#[test]
fn repair() {
    let grid = run(&["solve"], SAMPLE).ends(0);
    let typo = format!("1{}", &grid[1..81]);
    let out = run(&["repair"], &lines(&[SAMPLE, &typo])).ends(0);
    assert_eq!(out, format!("0 {SAMPLE}\n1 .{}", &grid[1..]));
    let answer = &json(&run(&["repair", "--json"], &typo).ends(0))[0];
    assert_eq!(
        answer["overruled"],
        json!([{"row": 1, "column": 1, "seen": 1, "read": 7}])
    );
    assert_eq!(
        run(&["repair", "--node-limit=0"], CLASH).ends(3),
        "stopped\n"
    );
}
