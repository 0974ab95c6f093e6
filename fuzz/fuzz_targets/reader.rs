//! The command's reader: any bytes get a sound reply, and a puzzle in any form reads back the same.

#![no_main]

#[path = "../../tests/reader/forms.rs"]
mod forms;

use std::io::Read;

use forms::{Clues, FORMS, SAVERS};
use libfuzzer_sys::fuzz_target;
use target_sudoku::{Entry, Probabilities, Reader, Record, Submission, ValueTable, WeightTable};
use target_sudoku_core::Puzzle;

fuzz_target!(|bytes: &[u8]| {
    let (head, tail) = bytes.split_at(bytes.len() / 3);
    assert_eq!(read::<Puzzle>(bytes, false), read(head.chain(tail), false));
    read::<Submission>(head.chain(tail), true);
    read::<WeightTable>(bytes, false);
    read::<ValueTable>(bytes, false);
    read::<Probabilities>(bytes, false);
    if let [form, blank, saver, cells @ ..] = bytes {
        read_back([*form, *blank, *saver].map(usize::from), cells);
    }
});

fn read<T: Record>(source: impl Read, is_live: bool) -> Vec<Entry<T>> {
    let (mut reader, mut entries) = (Reader::new("f", source).live(is_live), Vec::new());
    while reader.read(&mut entries) {}
    assert!(!entries.is_empty());
    for message in entries.iter().filter_map(|entry| entry.as_ref().err()) {
        let mut place = message.split(':').skip(1).take(2);
        assert!(
            place.all(|number| number.parse::<u64>().is_ok_and(|number| number > 0)),
            "{message}"
        );
        assert!(
            message.len() < 400 && !message.contains(char::is_control),
            "{message}"
        );
    }
    entries
}

fn read_back([form, blank, saver]: [usize; 3], cells: &[u8]) {
    let clue = |byte: &u8| if byte % 16 <= 9 { byte % 16 } else { 0 };
    let pad = |cells: &[u8]| std::array::from_fn(|cell| cells.get(cell).map_or(0, clue));
    let all: Vec<Clues> = cells.chunks(81).take(3).map(pad).collect();
    let form = &FORMS[form % FORMS.len()];
    let blank = form.blanks[blank % form.blanks.len()];
    // Without a clue, some forms are only rules or padding.
    let is_only_frame = all.contains(&[0; 81]) && ["", " ", "\"\"", "-", "*", "_"].contains(&blank);
    if all.is_empty() || is_only_frame {
        return;
    }
    let text = form.write(&all, blank);
    let expected: Vec<_> = all
        .iter()
        .map(|clues| Ok(Puzzle::from_clues(clues).unwrap()))
        .collect();
    assert_eq!(
        read(&SAVERS[saver % SAVERS.len()](&text)[..], false),
        expected,
        "{}:\n{text}",
        form.name
    );
}
