//! Random puzzles in every form: they read back exactly, and a slip is never answered.

use fastrand::Rng;

use crate::forms::{Case, FORMS, SAVERS};
use crate::read;

/// A shuffled copy of one solved grid, of which some cells are the clues.
fn case(random: &mut Rng) -> Case {
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    random.shuffle(&mut digits);
    let solution = std::array::from_fn(|cell| digits[(cell + cell / 9 * 3 + cell / 27) % 9]);
    let share = random.u8(15..70);
    let clues = solution.map(|digit| if random.u8(..100) < share { digit } else { 0 });
    Case {
        clues,
        solution: random.bool().then_some(solution),
    }
}

fn shown(case: &Case) -> String {
    let text = case.clues.map(|clue| (b'0' + clue) as char);
    String::from_iter(text).replace('0', ".")
}

#[test]
fn puzzles_read_back_without_their_solutions() {
    let random = &mut Rng::with_seed(1);
    for form in FORMS {
        for _ in 0..25 {
            let cases = Vec::from_iter((0..random.usize(1..5)).map(|_| case(random)));
            let text = form.write_cases(&cases, random.choice(form.blanks).unwrap());
            let bytes = random.choice(SAVERS).unwrap()(&text);
            let expected = Vec::from_iter(cases.iter().map(shown));
            assert_eq!(read(bytes), expected, "{}:\n{text}", form.name);
        }
    }
}

#[test]
fn a_dropped_or_added_cell_is_one_error_among_the_answers() {
    let random = &mut Rng::with_seed(2);
    for form in FORMS {
        for _ in 0..25 {
            let cases = [(); 3].map(|()| case(random));
            let blank = random.choice(form.blanks).unwrap();
            let mut rows = cases[1].rows(blank);
            let (row, column) = (&mut rows[random.usize(..9)], random.usize(..9));
            match random.bool() {
                true => drop(row.remove(column)),
                false => row.insert(column, "5"),
            }
            // Nine digits are a row, however many spaces stand between them.
            if blank == &" " && row.iter().filter(|cell| *cell != blank).count() == 9 {
                continue;
            }
            let text = form.write_cases(&cases[..1], blank)
                + &form.write_rows(&rows, cases[1].solution)
                + &form.write_rows(&cases[2].rows(blank), cases[2].solution);
            let found = read(&text);
            assert!(
                matches!(&found[..], [first, fault, last]
                    if [first, last] == [&shown(&cases[0]), &shown(&cases[2])] && fault.starts_with("f:")),
                "{}:\n{text}{found:#?}",
                form.name
            );
        }
    }
}
