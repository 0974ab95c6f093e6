//! Files as other programs write them.

use std::fs;

use crate::run;

#[test]
fn each_is_answered_rightly() {
    let paths = fs::read_dir("tests/data/forms/read").unwrap();
    let paths = paths.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let mut count = 0;
    for path in paths {
        if let Some(file) = path.strip_suffix(".expected") {
            let expected = fs::read_to_string(&path).unwrap();
            assert_eq!(run(&[file], "").ends(0), expected, "{file}");
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_others_are_refused_once_and_with_their_cause() {
    for (file, cause) in [
        ("excel-mangled.csv", "rounded this puzzle to 8.40303E+75"),
        ("gnome.save", "GNOME Sudoku"),
        ("html.html", "HTML table"),
        ("js-holes.js", "holes in an array"),
        ("ksudoku.xml", "KSudoku"),
        ("minus-one.txt", "`-1` is not a digit"),
        ("opensudoku-export.opensudoku", "OpenSudoku"),
        ("solo-id.txt", "Solo"),
        ("space-rows.txt", "spaces for blanks"),
        ("sudokuwiki-packed.txt", "SudokuWiki"),
        ("triples.txt", "27 triples or 81 cells?"),
        ("xlsx.xlsx", "Excel workbook"),
        ("yaml.yaml", "YAML"),
    ] {
        let run = run(&[&format!("tests/data/forms/refused/{file}")], "");
        assert!(
            run.err.contains(cause) && run.err.lines().count() == 1,
            "{}",
            run.err
        );
        let rest = if file.starts_with("excel") {
            "2878\n2867\n"
        } else {
            ""
        };
        assert_eq!(run.ends(2), format!("error\n{rest}"));
    }
}
