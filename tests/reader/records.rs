//! Records with several grids, documents, and what an answer claims.

use std::io::{self, Read};

use target_sudoku::{Submission, WeightTable};
use target_sudoku_core::Puzzle;

use crate::{A, B, clues, entries, read, rows};

/// Completes `A`.
pub const S: &str =
    "754938261128645937639217485865429173972351648413876529547182396291763854386594712";

/// `$A` stands for that grid as a field and `@A` as rows. `G` is a game of `A`.
fn expand(text: &str) -> String {
    let game = format!("75{}", &A[2..]);
    let grids = [("A", A), ("B", B), ("S", S), ("G", &game)];
    grids
        .iter()
        .fold(text.into(), |text: String, (name, grid)| {
            text.replace(&format!("@{name}"), &rows(grid, "0", " ").concat())
                .replace(&format!("${name}"), grid)
        })
}

#[test]
fn names_or_completion_tell_the_puzzle() {
    for (text, expected) in [
        ("$S,$A\n$A;$S;7.2", &[A, A][..]),
        ("$A $B\n$B\t$S\t$A", &[A, B, B, A]),
        ("$A\n$S\n@A\n@S", &[A, S, A, S]),
        ("$S,$S", &[S]),
        ("answer,quiz\n$S,$B", &[B]),
        ("current,puzzle,solution\n$G,$A,7.54939E+80", &[A]),
        ("$A\nSolution:\n@S\nsolution = $S\n$B", &[A, B]),
        ("Solution\n@S\nPuzzle\n@A", &[A]),
        ("Solution:\n@S", &[S]),
        ("puzzle,solution\n$A,$S.0,", &[A]),
        ("@ASolution:\n@S@ASolution:\n@S", &[A, A]),
        ("$A\nSolutions: 1\n$G", &[A, &expand("$G")]),
        ("[Puzzle]\n@A[State]\n@G[Puzzle]\n@B", &[A, B]),
        (r#"{"board":"$G","initial":"$A","times":[1,2,3,4,5]}"#, &[A]),
        (
            r#"{"puzzles":["$A","$B"],"solutions":["$S","$S"]}"#,
            &[A, B],
        ),
        (r#"[{"grid":"$A"},{"grid":"$S"}]"#, &[A, S]),
        (
            r#"{"index":[0,1,2,3,4],"data":[[1,"$A","$S"],[2,"$B",null]]}"#,
            &[A, B],
        ),
        (r#"{"a":"$A","a":"$B"}{"b":"$A"}"#, &[A, B, A]),
        (
            "[{'solution': '$S', 'puzzle': '$A'}, {'puzzle': '$B'},]",
            &[A, B],
        ),
        (
            "<all>\n<game solution='$S'\n data='$A'/><game>\n@B</game></all>",
            &[A, B],
        ),
        ("<table><tr><td>$A<td>$S<tr><td>$B</table>", &[A, B]),
    ] {
        assert_eq!(read(expand(text)), expected, "{text}");
    }
}

#[test]
fn a_doubtful_record_is_one_error() {
    for (text, message) in [
        ("$B,$S", "f:1:1: ambiguous: the full grid does not complete"),
        ("puzzle,solution\n,$S", "f:2:1: expected a puzzle here"),
        ("id,puzzle\n1,#REF!", "f:2:3: expected a puzzle here"),
        (&format!("$A,{}", &S[1..]), "f:1:83: expected 81 cells"),
        ("7.00900E+80,$S", "f:1:1: a spreadsheet has rounded"),
        (
            "{\"puzzle\": null, \"solution\": \"$S\"}",
            "f:1:12: expected a puzzle here",
        ),
        (
            "{\n \"id\": 1,\n \"grid\": \"$A.\"\n}",
            "f:3:10: expected 81 cells",
        ),
        ("[\"$A\",\n", "f:1:1: this JSON is cut short"),
        (":0000:x:$A:10::", "f:1:91: `10` is not a struck digit"),
        (
            &("[".repeat(99) + &"]".repeat(99)),
            "f:1:17: JSON that is nested",
        ),
        (
            &"1 6 9\n".repeat(27),
            "f:4:5: expected 9 cells in this row, found 3",
        ),
    ] {
        let found = read(expand(text));
        assert!(
            matches!(&found[..], [only] if only.starts_with(message)),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_document_may_be_longer_than_a_line_but_not_endless() {
    let long = format!("[{}\"{B}\"]", format!("\"{A}\",").repeat(13_000));
    assert!(read(long) == [vec![A; 13_000], vec![B]].concat());
    let endless = entries::<Puzzle>(b"<".chain(io::repeat(b'a')), true);
    assert!(matches!(&endless[..], [Err(why)] if why.contains("over 64 MiB")));
}

#[test]
fn weights_may_be_typeset() {
    let text = format!(
        "{{\"weights\": [\"−３\"{}]}}\n−３{}",
        ",1".repeat(80),
        "　１".repeat(80)
    );
    let tables = entries(text.as_bytes(), false).into_iter();
    let firsts = tables.map(|entry| entry.map(|WeightTable(table)| [table[0], table[80]]));
    assert_eq!(Vec::from_iter(firsts), [Ok([-3, 1]), Ok([-3, 1])]);
}

#[test]
fn a_weight_in_brackets_is_not_taken_as_positive() {
    let text = rows(A, "0", ",").concat().replacen('9', "(9)", 1);
    let tables = entries::<WeightTable>(text.as_bytes(), false);
    assert!(tables.iter().all(Result::is_err));
}

#[test]
fn a_score_stays_with_its_grid() {
    use Submission::{NoCompletion, Score};
    let grid = |score| Submission::Grid(clues(S), score);
    for (text, expected) in [
        (
            "2829\n-1\n2852.0\nnone\n1234567",
            &[
                Score(2829),
                Score(-1),
                Score(2852),
                NoCompletion,
                Score(1_234_567),
            ][..],
        ),
        (
            "7\n8 $S\n$S 9\n-1 $S",
            &[Score(7), grid(Some(8)), grid(Some(9)), grid(Some(-1))],
        ),
        ("7\n@S-1\n8\n@S", &[grid(Some(7)), Score(-1), grid(Some(8))]),
        (
            "@S7\n@S8\n-1\n$S",
            &[grid(Some(7)), grid(Some(8)), Score(-1), grid(None)],
        ),
        (
            "Case #1: 7\nCase 2: -1\nGrid 3\nScore: 9",
            &[Score(7), Score(-1), Score(9)],
        ),
        ("id,puzzle,solution,score\n1,$A,$S,7", &[grid(Some(7))]),
        ("id,grid\n1,$S", &[grid(None)]),
        ("stopped best=7 bound=9 $S", &[grid(Some(7))]),
        (
            r#"{"status":"optimal","score":7,"bound":8,"grid":"$S","nodes":5}"#,
            &[grid(Some(7))],
        ),
        (
            r#"{"status":"infeasible","score":null,"grid":null}"#,
            &[NoCompletion],
        ),
    ] {
        let found = Result::from_iter(entries::<Submission>(expand(text).as_bytes(), false));
        assert_eq!(found, Ok(expected.to_vec()), "{text}");
    }
    for bad in [
        "error",
        "stopped best=7 bound=9",
        "28.5",
        "1 7 $S",
        r#"{"status":"stopped","score":7,"grid":"$S"}"#,
        "28z9",
        "7 $S.0",
        "score,grid\n#DIV/0!,$S",
    ] {
        let found = entries::<Submission>(expand(&format!("-1\n{bad}\n-1")).as_bytes(), false);
        assert!(
            matches!(found[..], [Ok(_), Err(_), Ok(_)]),
            "{bad}: {found:?}"
        );
    }
}
