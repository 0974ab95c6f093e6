//! The reader, cell for cell: what it must read, and what it must refuse.

mod forms;
mod generated;
mod records;

use std::io::{self, Read};

use forms::{Clues, FORMS, SAVERS};
use target_sudoku::{Entry, Reader, Record, WeightTable};
use target_sudoku_core::Puzzle;

const A: &str = "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";
const B: &str = "...7.24539....8...74...5.1.195.8.....7.....25.3.5791.8...6.1....6.9....1........6";

/// Its blank rows and columns look like rules, padding and margins.
const HOLLOW: &str =
    "...........3..2....1.....5...........9..4..2............7...1.....8..............";

/// Its first row looks like column labels, and its first column like row labels.
const COUNTING: &str =
    "1234567892........3........4........5...1....6........7........8........9.......1";

fn entries<T: Record>(source: impl Read, is_live: bool) -> Vec<Entry<T>> {
    let (mut reader, mut entries) = (Reader::new("f", source).live(is_live), Vec::new());
    while reader.read(&mut entries) {}
    entries
}

/// Each puzzle as 81 characters, or its message.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let shown =
        |entry: Entry<Puzzle>| entry.map_or_else(|message| message, |puzzle| puzzle.to_string());
    entries(text.as_ref(), false)
        .into_iter()
        .map(shown)
        .collect()
}

fn clues(puzzle: &str) -> Clues {
    puzzle.parse::<Puzzle>().unwrap().clues()
}

/// Nine lines, with these blanks and separators.
fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle
        .chars()
        .map(|cell| cell.to_string().replace('.', blank))
        .collect();
    cells
        .chunks(9)
        .map(|row| row.join(between) + "\n")
        .collect()
}

fn with_row(mut rows: Vec<String>, index: usize, row: &str) -> String {
    rows[index] = format!("{row}\n");
    rows.concat()
}

#[test]
fn every_form_reads_back() {
    let one_row = format!("{:.<81}", &COUNTING[..9]);
    let puzzles = [A, HOLLOW, COUNTING, B, &one_row, HOLLOW];
    for form in FORMS {
        for blank in form.blanks {
            let text = form.write(&puzzles.map(clues), blank);
            for save in SAVERS {
                assert_eq!(read(save(&text)), puzzles, "{}:\n{text}", form.name);
            }
        }
    }
}

#[test]
fn every_form_is_answered_before_more_is_read() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the writer waits for its answer"))
        }
    }
    // Markup is read to the end of its file.
    for (form, puzzle) in FORMS
        .iter()
        .filter(|form| form.name != "XML")
        .flat_map(|form| [(form, A), (form, HOLLOW), (form, COUNTING)])
    {
        let text = form.write(&[clues(puzzle)], form.blanks[0]);
        let mut entries = Vec::new();
        Reader::new("f", text.as_bytes().chain(Waiting))
            .live(true)
            .read(&mut entries);
        assert_eq!(
            entries,
            [Ok(puzzle.parse::<Puzzle>().unwrap())],
            "{}",
            form.name
        );
    }
}

#[test]
fn every_form_reads_back_from_a_trickle() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let puzzles = [A, HOLLOW, B].map(|puzzle| Ok(puzzle.parse::<Puzzle>().unwrap()));
    for form in FORMS {
        for save in SAVERS {
            let bytes = save(&form.write(&[A, HOLLOW, B].map(clues), form.blanks[0]));
            assert_eq!(entries(Trickle(&bytes), true), puzzles, "{}", form.name);
        }
    }
}

#[test]
fn batches_longer_than_the_reader_holds_stay_in_step() {
    let puzzles = [A, HOLLOW, B].repeat(200);
    let all: Vec<Clues> = puzzles.iter().map(|puzzle| clues(puzzle)).collect();
    for form in FORMS
        .iter()
        .filter(|form| ["judge", "bands apart", "numbered sheet"].contains(&form.name))
    {
        assert!(
            read(form.write(&all, form.blanks[0])) == puzzles,
            "{}",
            form.name
        );
    }
}

#[test]
fn a_grid_that_lost_a_line_spoils_no_other() {
    for form in FORMS {
        let write = |puzzle| form.write(&[clues(puzzle)], form.blanks[0]);
        let whole = write(B);
        let lines: Vec<&str> = whole.split_inclusive('\n').collect();
        for lost in (0..lines.len()).filter(|_| lines.len() >= 9) {
            let middle = [&lines[..lost], &lines[lost + 1..]].concat().concat();
            let found = read(write(A) + &middle + &write(A));
            let is_right = |entry: &String| entry == B || entry.starts_with("f:");
            assert!(
                found.len() == 3 && found[0] == A && is_right(&found[1]) && found[2] == A,
                "{}:\n{middle}{found:#?}",
                form.name
            );
        }
    }
}

#[test]
fn bad_rows_are_named_and_their_neighbours_answered() {
    let cases = [
        (
            " ",
            "0 0 5 0 2 0 0 0",
            "13:15: expected 9 cells in this row, found 8",
        ),
        (
            " ",
            "4 0 0 5 0 2 0 0 0 3",
            "13:19: expected 9 cells in this row, found 10",
        ),
        (
            " ",
            "0 0 10 0 2 0 0 0 3",
            "13:5: `10` is not a digit or a blank",
        ),
        (
            " ",
            "0 0 10 0 2 0 0 3",
            "13:16: expected 9 cells in this row, found 8",
        ),
        (
            " ",
            "0 0 -3 0 2 0 0 0 3",
            "13:5: `-3` is not a digit or a blank",
        ),
        (
            " ",
            "0 0 S 0 2 0 0 0 3",
            "13:5: `S` is not a digit or a blank",
        ),
        (
            " ",
            "│ 0 0 5.5 0 2 0 0 0 3",
            "13:7: `5.5` is not a digit or a blank",
        ),
        (
            " ",
            "0 0 \u{1b}c 0 2 0 0 0 3",
            "13:5: `\\u{1b}c` is not a digit or a blank",
        ),
        ("", "00502o003", "13:6: `o` is not a digit or a blank"),
        (
            "",
            "50502003",
            "13:8: expected 9 cells in this row, found 8",
        ),
        (
            ",",
            "0,0,5,0,2,0,0,0,#REF!",
            "13:17: `#REF!` is not a digit or a blank",
        ),
        (
            ",",
            "0,0,5,0,2,0,0,0,3,0",
            "13:19: expected 9 cells in this row, found 10",
        ),
        (
            ",",
            "#N/A,0,5,0,2,0,0,0,3",
            "13:1: `#N/A` is not a digit or a blank",
        ),
        (",", ",,,,a,,,,", "13:5: `a` is not a digit or a blank"),
    ];
    for (between, row, message) in cases {
        let good = rows(B, "0", between).concat();
        let text = format!("{good}{}{good}", with_row(rows(A, "0", between), 3, row));
        assert_eq!(read(text), [B, &format!("f:{message}"), B]);
    }
}

#[test]
fn a_long_field_must_be_a_whole_puzzle() {
    let solution = records::S;
    let length = |found| format!("f:2:4: expected 81 cells or 729 pencil marks, found {found}");
    let cases = [
        (A[1..].into(), length(80)),
        (format!("{A}1"), length(82)),
        (A[..30].into(), length(30)),
        (A[..5].into(), length(5)),
        (
            A.replace('.', "o"),
            "f:2:5: `o` is not a digit or a blank".into(),
        ),
        (
            A.replacen('5', "S", 1),
            "f:2:18: `S` is not a digit or a blank".into(),
        ),
        (
            A.replace('.', "~"),
            "f:2:5: `~` is not a digit or a blank".into(),
        ),
        (
            "1.3..6.89".repeat(80) + "2........",
            "f:2:724: this pencil mark must be 1 or a blank".into(),
        ),
    ];
    for (field, message) in cases {
        assert_eq!(
            read(format!("{B}\n17,{field},{solution}\n{B}")),
            [B, &message, B]
        );
    }
    let marks = "1.3..6.89".repeat(81);
    assert_eq!(
        read(format!("{} {marks}", "0123456789abcdef".repeat(4))),
        [marks]
    );
}

#[test]
fn grids_of_the_wrong_size_are_one_fault() {
    let (a, b) = (rows(A, ".", ""), rows(B, ".", "").concat());
    let short = |found: usize| {
        format!("f:1:1: expected 9 rows together, found {found} from here to line {found}")
    };
    assert_eq!(read(a[..8].concat()), [short(8)]);
    assert_eq!(read(a.concat() + &a[0]), [short(10)]);
    for between in ["", "\n", "Grid 02\n", "# next\n", "---------\n", "=====\n"] {
        assert_eq!(
            read(a[..6].concat() + between + &b),
            [&short(6), B],
            "{between}"
        );
    }
    assert_eq!(
        read(b + &a[..5].concat()),
        [
            B,
            "f:10:1: expected 9 rows together, found 5 from here to line 14"
        ]
    );
    assert_eq!(
        read(with_row(a, 4, "oops")),
        ["f:1:1: expected 9 rows together, found 8 from here to line 9"]
    );
    assert_eq!(
        read("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n".repeat(16)),
        ["f:1:19: expected 9 cells in this row, found 16"]
    );
    assert_eq!(
        read("0 ".repeat(82)),
        ["f:1:1: expected 81 cells in this list, found 82"]
    );
}

#[test]
fn what_resembles_a_puzzle_is_never_a_title() {
    let b = rows(B, ".", "").concat();
    for odd in [
        "1..4\n".repeat(4),
        "1.AB..G.9..FC.5.\n".repeat(16),
        "123456\n".into(),
        format!("{}\n", &A[..5]),
    ] {
        let found = read(format!("{b}{odd}{b}"));
        assert!(
            matches!(&found[..], [first, fault, last] if first == B && fault.starts_with("f:10:") && last == B),
            "{odd}{found:?}"
        );
    }
}

#[test]
fn margins_and_labels_are_dropped_where_that_is_certain() {
    let sheet = rows(A, "", ",").concat();
    let padding = ",,,,,,,,\n";
    for text in [
        format!("Puzzle,1,,,,,,,\n{padding}{sheet}{}", padding.repeat(12)),
        format!("0,1,2,3,4,5,6,7,8\n{sheet}"),
        format!("1 2 3 4 5 6 7 8 9\n\n{}", rows(A, "0", " ").concat()),
        format!(
            ",1,2,3,4,5,6,7,8,9\n \n{}",
            sheet
                .lines()
                .map(|row| format!("r,{row}\n"))
                .collect::<String>()
        ),
        sheet.replace('\n', ",,\n"),
        format!("2024-01-15\n{sheet}"),
        format!("- - - Easy - - -\n{}\n{sheet}", "-".repeat(80)),
        rows(A, "0", ",")
            .concat()
            .replacen('\n', &format!("\n{padding}"), 1),
    ] {
        assert_eq!(read(&text), [A], "{text}");
    }
}

#[test]
fn two_readings_are_refused() {
    let dashes = rows(A, "-", "");
    let hollow = rows(HOLLOW, "", ",").concat();
    for text in [
        dashes
            .chunks(3)
            .map(<[_]>::concat)
            .collect::<Vec<_>>()
            .join("---------\n"),
        "-".repeat(81),
        format!(",,,,,,,,\n{hollow}"),
        hollow.replace('\n', ",\n"),
    ] {
        let found = read(&text);
        assert!(
            found.len() == 1 && found[0].contains("ambiguous"),
            "{text}{found:?}"
        );
    }
}

#[test]
fn what_is_no_puzzle_file_is_refused_at_once() {
    for text in ["", "\n\n", "puzzle,solution\n", "20\n", "# only a comment"] {
        assert_eq!(read(text), ["f:1:1: found no puzzle"]);
    }
    let endless =
        |byte| entries::<Puzzle>(format!("{A}\n").as_bytes().chain(io::repeat(byte)), true);
    assert_eq!(
        endless(0)[1..],
        [Err("f:2:1: the line is longer than 1 MiB".into())]
    );
    assert_eq!(read(format!("{A} {}\n", "c".repeat((1 << 20) - 82))), [A]);
    assert!(read(b"\x1aE\xdf\xa3\0\n".repeat(99))[0].starts_with("f:1:1: a NUL byte"));
}

#[test]
fn weights_get_the_same_tolerance() {
    let read = |text: &str| {
        entries(text.as_bytes(), false)
            .into_iter()
            .map(|entry| entry.map(|WeightTable(table)| table))
    };
    let tables: [[i16; 81]; 2] = [
        std::array::from_fn(|cell| (i32::from(i16::MIN) + cell as i32 * 819) as i16),
        std::array::from_fn(|cell| cell as i16 % 9 + 1),
    ];
    for table in tables {
        let cells = table.map(|weight| weight.to_string());
        let lines = |between: &str, end: &str| {
            cells
                .chunks(9)
                .map(|row| row.join(between) + end)
                .collect::<String>()
        };
        for text in [
            lines(" ", "\n"),
            format!("\u{feff}My weights\r\n{}", lines(";", "\r\n")),
            format!("a,b,c,d,e,f,g,h,i\n{},,,,,,,,\n", lines(".0,", ".0\n")),
            format!("[[{}]]", lines(", ", "], [")),
            format!("[\n{}\n]", cells.join(",\n")),
            cells.join(" "),
        ] {
            assert_eq!(Vec::from_iter(read(&text)), [Ok(table)], "{text}");
        }
    }
    for (row, cause) in [
        (
            "1,1,32768,1,1,1,1,1,1",
            "f:1:5: `32768` is not a whole number from -32768 to 32767",
        ),
        (
            "1,1,,1,1,1,1,1,1",
            "f:1:5: a blank is not a whole number from -32768 to 32767",
        ),
    ] {
        assert_eq!(
            Vec::from_iter(read(&with_row(rows(A, "0", ","), 0, row))),
            [Err(cause.into())]
        );
    }
}
