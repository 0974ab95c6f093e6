//! Writes puzzles in every form that the reader must read. The fuzz target shares it.

/// Digits in reading order, with 0 for a blank.
pub type Clues = [u8; 81];

pub struct Case {
    pub clues: Clues,
    /// Written beside the puzzle, where the form has a place for it.
    pub solution: Option<Clues>,
}

type Writer = fn(&[Vec<&str>]) -> String;

pub struct Form {
    pub name: &'static str,
    /// What may stand for a blank.
    pub blanks: &'static [&'static str],
    /// Comes once, before the first puzzle.
    pub header: &'static str,
    /// One puzzle from its rows of cells, ending in a line end.
    write: Writer,
    /// From a written puzzle and its solution, both without their last line end.
    beside: Option<fn(&str, &str) -> String>,
}

const MARKS: &[&str] = &[".", "0", "_", "*", "-", "x", "X", "?", "·"];
const IN_SHEETS: &[&str] = &["", "0", ".", "_"];

pub const FORMS: &[Form] = &[
    form("line", MARKS, "", |rows| flat(rows, "") + "\n"),
    form("line under a count", MARKS, "1000000\n", |rows| {
        flat(rows, "") + " easy 1.2\n"
    }),
    form(
        "line among fields",
        MARKS,
        "id,hash,puzzle,solution\n",
        |rows| {
            format!(
                "17,3f2a9c0187d4e6b5,\"{}\",{}\n",
                flat(rows, ""),
                "123456789".repeat(9)
            )
        },
    ),
    form("JSON lines", MARKS, "", |rows| {
        format!("{{\"id\":4,\"puzzle\":\"{}\"}}\n", flat(rows, ""))
    }),
    form("81 integers", &["0", "."], "2\n", |rows| {
        flat(rows, "  ") + "\n"
    }),
    form("81 fields", &["0", "."], "", |rows| flat(rows, ",") + "\n"),
    form("nine runs on a line", &["0", "."], "", |rows| {
        each(rows, |_, row| row.concat() + "/") + "\n"
    }),
    form("judge", &["0", ".", "x"], "3\n", |rows| {
        each(rows, |_, row| row.join(" ") + "\n")
    }),
    form("judge with tabs", &["0"], "", |rows| {
        each(rows, |_, row| format!("\t{} \n", row.join("\t\t")))
    }),
    form("double spaced", &["0", "."], "", |rows| {
        each(rows, |_, row| row.join(" ") + "\n\n") + "\n"
    }),
    form("compact", MARKS, "# by hand\n", |rows| {
        each(rows, |_, row| row.concat() + "\n") + "\n"
    }),
    form("titled", MARKS, "", |rows| {
        format!("Grid 01\n{}", each(rows, |_, row| row.concat() + "\n"))
    }),
    form("bands apart", &["0", "."], "", |rows| {
        banded(rows, "", " ", "\n") + "\n"
    }),
    form("ruled, back to back", &["0", "."], "", |rows| {
        banded(rows, "", "|", "-----------\n")
    }),
    form("ruled with statistics", MARKS, "", |rows| {
        banded(rows, " ", " | ", "------+-------+------\n")
            + "\nNumber of Givens: 27\nTime: 0.123456 s\n"
    }),
    form("rules of nine dashes", &["0", ".", "X"], "", |rows| {
        banded(rows, "", "|", "---|---|---\n") + "\n"
    }),
    form("framed", MARKS, "", |rows| {
        format!(
            " *-----------*\n{} *-----------*\n",
            banded(rows, "", "|", " |---+---+---|\n")
        )
    }),
    form("Unicode frame", MARKS, "数独 第1题\n", |rows| {
        format!(
            "╔═══╤═══╗\n{}╚═══╧═══╝\n",
            banded(rows, " ", " │ ", "╟───┼───╢\n")
        )
    }),
    form("commas", IN_SHEETS, "", |rows| {
        each(rows, |_, row| row.join(",") + "\n") + "\n"
    }),
    form("quoted semicolons", IN_SHEETS, "sep=;\n", |rows| {
        each(rows, |_, row| format!("\"{}\"\n", row.join("\";\""))) + "\n"
    }),
    form("tabs", IN_SHEETS, "", |rows| {
        each(rows, |_, row| row.join("\t") + "\n") + "\n"
    }),
    form("numbered sheet", IN_SHEETS, "", |rows| {
        format!(
            ",1,2,3,4,5,6,7,8,9\n{}",
            each(rows, |r, row| format!("{},{}\n", r + 1, row.join(",")))
        )
    }),
    form("lettered sheet", IN_SHEETS, "", |rows| {
        format!(
            ",A,B,C,D,E,F,G,H,I\n{}",
            each(rows, |r, row| format!("\"Row, {r}\",{}\n", row.join(",")))
        )
    }),
    form("data frame", &["", "0"], "", |rows| {
        let float = |cell: &&str| {
            if cell.is_empty() {
                String::new()
            } else {
                format!("{cell}.0")
            }
        };
        let fields = |row: &[&str]| row.iter().map(float).collect::<Vec<_>>().join(",");
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            each(rows, |r, row| format!("{r},{}\n", fields(row)))
        )
    }),
    form(
        "minified JSON",
        &["0", "null", "\".\"", "\"\""],
        "",
        |rows| {
            format!(
                "[{}]\n",
                each(rows, |_, row| format!("[{}],", row.join(","))).trim_end_matches(',')
            )
        },
    ),
    form("indented JSON", &["0", "null", "\"\""], "", |rows| {
        format!(
            "{{\n \"grid\": [\n{} ]\n}}\n",
            each(rows, |_, row| format!(
                "  [\n   {}\n  ],\n",
                row.join(",\n   ")
            ))
        )
    }),
    form("Python", &["0", "None", "'.'"], "", |rows| {
        format!(
            "board = [{}]\n",
            each(rows, |_, row| format!("({}),\n", row.join(", ")))
        )
    }),
    form("list of strings", &["0", "."], "", |rows| {
        format!(
            "[\n{}]\n",
            each(rows, |_, row| format!("  \"{}\",\n", row.concat()))
        )
    }),
    form("NumPy", &["0"], "", |rows| {
        format!(
            "[{}]\n",
            each(rows, |_, row| format!("[{}.]\n ", row.join(". ")))
        )
    }),
    form("C", &["0"], "", |rows| {
        format!(
            "int grid[9][9] = {{\n{}}};\n",
            each(rows, |r, row| format!(
                "\t{{{}}}, // row {r}\n",
                row.join(", ")
            ))
        )
    }),
    form("flat C", &["0"], "", |rows| {
        format!(
            "char grid[81] = {{\n{}}};\n",
            each(rows, |_, row| row.join(", ") + ",\n")
        )
    }),
    form("solution first", &[".", "0", " "], "", |rows| {
        flat(rows, "") + "\n"
    })
    .beside(|puzzle, solution| format!("{solution}\t{puzzle}\n")),
    form("solution last", &[".", "0"], "", |rows| {
        flat(rows, "") + "\n"
    })
    .beside(|puzzle, solution| format!("{puzzle},{solution},7.2\n")),
    form("full-width", &[".", "0"], "", |rows| {
        let wide = |c| char::from_u32(u32::from(c) + 0xfee0).unwrap();
        each(rows, |_, row| {
            String::from_iter(row.concat().chars().map(wide)) + "\n"
        })
    }),
    form("JSON strings", &[".", "0"], "", |rows| {
        format!("\"{}\"\n", flat(rows, ""))
    })
    .beside(|puzzle, solution| format!("[{{\"b\": {solution}, \"a\": {puzzle}}}]\n")),
    form("JSON lists", &["0", "null"], "", |rows| {
        format!(
            "[{}]\n",
            each(rows, |_, row| format!("[{}],", row.join(","))).trim_suffix(",")
        )
    })
    .beside(|puzzle, solution| format!("{{\n\"solution\":\n{solution},\n\"grid\": {puzzle}\n}}\n")),
    form("XML", &[".", "0"], "", |rows| {
        format!("<game data='{}'/>\n", flat(rows, ""))
    })
    .beside(|puzzle, solution| format!("<both>{puzzle}{solution}</both>\n")),
    form("HoDoKu", &["."], "", |rows| {
        format!(":0000:x:{}:::\n", flat(rows, ""))
    }),
    form("titled solution", &["0", "."], "", |rows| {
        format!("Puzzle\n{}", each(rows, |_, row| row.join(" ") + "\n"))
    })
    .beside(|puzzle, solution| format!("{puzzle}\n{}\n", solution.replace("Puzzle", "Solution:"))),
    form("spaces in a frame", &[" "], "", |rows| {
        let framed = each(rows, |_, row| {
            format!(
                "| {} |\n",
                banded(&[row.to_vec()], " ", " | ", "").trim_suffix("\n")
            )
        });
        format!("+---+\n{framed}+---+\n")
    }),
    form("Markdown", &[" ", "."], "", |rows| {
        let (header, rule) = ("|   ".repeat(9), "|---".repeat(9));
        format!(
            "{header}|\n{rule}|\n{}\n",
            each(rows, |_, row| format!("| {} |\n", row.join(" | ")))
        )
    }),
    form("MATLAB", &["0"], "", |rows| {
        format!(
            "A = [{}];\n",
            each(rows, |_, row| row.join(" ") + "; ").trim_suffix("; ")
        )
    }),
    form("MATLAB, continued", &["0"], "", |rows| {
        format!(
            "A = [{}]; % one\n",
            each(rows, |_, row| row.join(" ") + ";...\n").trim_suffix(";...\n")
        )
    }),
    form("YAML with lists", &["0"], "", |rows| {
        format!(
            "grid:\n{}",
            each(rows, |_, row| format!("- [{}]\n", row.join(", ")))
        )
    }),
    form("array2d", &["0"], "", |rows| {
        format!(
            "b = array2d(1..9, 1..9, [\n{}]);\n",
            each(rows, |_, row| row.join(", ") + ",\n")
        )
    }),
    form("MiniZinc", &["_", "0"], "n = 9;\n", |rows| {
        format!(
            "start = [{}|];\n",
            each(rows, |_, row| format!("| {}\n", row.join(", ")))
        )
    }),
];

impl Case {
    pub fn rows<'a>(&self, blank: &'a str) -> Vec<Vec<&'a str>> {
        let cell = |&clue: &u8| match usize::from(clue) {
            0 => blank,
            digit => &"0123456789"[digit..=digit],
        };
        let rows = self.clues.chunks(9);
        rows.map(|row| row.iter().map(cell).collect()).collect()
    }
}

impl Form {
    const fn beside(self, write: fn(&str, &str) -> String) -> Self {
        Self {
            beside: Some(write),
            ..self
        }
    }

    pub fn write(&self, puzzles: &[Clues], blank: &str) -> String {
        let cases = puzzles.iter().map(|&clues| Case {
            clues,
            solution: None,
        });
        self.write_cases(&Vec::from_iter(cases), blank)
    }

    pub fn write_cases(&self, cases: &[Case], blank: &str) -> String {
        let write = |case: &Case| self.write_rows(&case.rows(blank), case.solution);
        self.header.to_owned() + &String::from_iter(cases.iter().map(write))
    }

    pub fn write_rows(&self, rows: &[Vec<&str>], solution: Option<Clues>) -> String {
        let puzzle = (self.write)(rows);
        let Some((beside, clues)) = self.beside.zip(solution) else {
            return puzzle;
        };
        let solution = (self.write)(&Case { clues, solution }.rows(""));
        beside(puzzle.trim_suffix("\n"), solution.trim_suffix("\n"))
    }
}

/// The same text as different programs save it.
pub const SAVERS: [fn(&str) -> Vec<u8>; 7] = [
    |text| text.into(),
    |text| text.trim_end_matches('\n').into(),
    |text| text.replace('\n', "\r").into(),
    |text| (text.replace('\n', "\r\n") + "\u{1a}").into(),
    |text| format!("\u{feff}{text}").into(),
    |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    },
    // A title in GBK, whose second bytes include ASCII brackets.
    |text| [b"\xca\xfd\xb6\xc0 \x83[ 2\n", text.as_bytes()].concat(),
];

const fn form(
    name: &'static str,
    blanks: &'static [&str],
    header: &'static str,
    write: Writer,
) -> Form {
    Form {
        name,
        blanks,
        header,
        write,
        beside: None,
    }
}

fn flat(rows: &[Vec<&str>], between: &str) -> String {
    rows.concat().join(between)
}

fn each(rows: &[Vec<&str>], write: impl Fn(usize, &[&str]) -> String) -> String {
    rows.iter()
        .enumerate()
        .map(|(index, row)| write(index, row))
        .collect()
}

fn banded(
    rows: &[Vec<&str>],
    between_cells: &str,
    between_boxes: &str,
    between_bands: &str,
) -> String {
    each(rows, |index, row| {
        let boxes: Vec<String> = row
            .chunks(3)
            .map(|cells| cells.join(between_cells))
            .collect();
        format!(
            "{}\n{}",
            boxes.join(between_boxes),
            if matches!(index, 2 | 5) {
                between_bands
            } else {
                ""
            }
        )
    })
}
