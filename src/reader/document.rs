//! JSON and XML: their parsers find the values and their names, and the scanner reads those.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_with::{As, Map, Same};

use super::cell::{Cell, MOST_CELLS, is_cell, is_letter, tokens};
use super::field::{LONG_RUN, in_words, is_long, score};
use super::item::Kind;
use super::record::Role;
use super::scanner::Scanner;
use super::text::{Place, Text, normalize};

/// Each level of JSON is parsed anew, so this bounds time as well as the stack.
pub const DEEPEST: usize = 16;

/// The cause and the way out for a form that would take a parser of its own.
fn foreign(document: &str) -> Option<&'static str> {
    let has = |sign| document.contains(sign);
    Some(match () {
        () if has("<td") || has("<TD") => "an HTML table: paste it into a sheet, and save as CSV",
        () if has("<ksudoku") => "a saved game of KSudoku: write its clues as nine rows",
        () if has("\"earmarks\"") => "a saved game of GNOME Sudoku: write its clues as nine rows",
        () if has("=\"version:") => "OpenSudoku's saved games: write their clues as nine rows",
        () => return None,
    })
}

impl Scanner {
    /// Reads a JSON value, or XML. Markup that is not well-formed is left to be read as lines.
    pub fn document(&mut self, text: &Text) -> bool {
        let (start, body) = (text.place(text.all), text.all.trim_start());
        self.open();
        let before = self.records.items.len();
        let is_json = !body.starts_with('<');
        if is_json {
            self.json(text, body, self.role, 0);
        }
        let is_read = is_json || self.xml(text, body).is_ok();
        self.close(start);
        self.role = Role::Unnamed;
        let is_bad = self.records.items[before..].iter().all(Result::is_err);
        let cause = foreign(body).filter(|_| is_bad && (is_read || !tokens(body).any(is_long)));
        if let Some(cause) = cause {
            self.records.items.truncate(before);
            self.add(start.fail(cause));
        }
        is_read || cause.is_some()
    }

    fn xml(&mut self, text: &Text, xml: &str) -> Result<(), roxmltree::Error> {
        for node in roxmltree::Document::parse(xml)?.descendants() {
            let names = Vec::from_iter(node.ancestors().take(DEEPEST));
            let inherit = |role: Role, node: &roxmltree::Node| role.named(node.tag_name().name());
            let role = names.iter().rfold(Role::Unnamed, inherit);
            let place = text.place(&xml[node.range().start..]);
            for pair in node.attributes() {
                self.value(pair.value(), role.named(pair.name()), place);
            }
            if let (true, Some(value)) = (node.is_text(), node.text()) {
                self.value(value, role, place);
            }
        }
        Ok(())
    }

    /// Reads a named value, if it has room for a grid or is part of an answer.
    fn value(&mut self, value: &str, role: Role, place: Place) {
        let value = normalize(value);
        let cells = value.matches(|c| is_cell(c) || c == ' ').count();
        let is_grid = cells > LONG_RUN + 9 * value.matches(is_letter).count();
        self.role = role;
        if is_grid || tokens(&value).any(is_long) {
            self.lines(&value, place);
            self.end_rows();
        } else if self.records.kind == Kind::Answers {
            let number = (role == Role::Score && value != "null").then_some(&*value);
            let claim = in_words(&value, place).or(score(number.as_slice(), place));
            claim.into_iter().for_each(|claim| self.add(claim));
        } else if role == Role::Puzzle {
            self.records.no_puzzle = Some(place);
        }
    }

    fn lines(&mut self, text: &str, place: Place) {
        text.lines().for_each(|line| self.line(line, place));
    }

    fn json(&mut self, text: &Text, json: &str, role: Role, depth: usize) {
        let place = text.place(json);
        if !json.starts_with(['[', '{']) {
            return self.value(&unquote(json), role, place);
        }
        let (Ok(members), ..DEEPEST) = (members(json), depth) else {
            return self.add(place.fail("JSON that is nested more than 16 deep, or has a bad key"));
        };
        let found = |scanner: &Self| scanner.records.open.as_ref().map_or(0, Vec::len);
        let (mut cells, before) = (Vec::new(), found(self));
        for (key, member) in members.iter().map(|(key, raw)| (key, raw.get())) {
            let (before, place) = (found(self), text.place(member));
            self.role = role;
            match (key.as_deref(), member.as_bytes()[0]) {
                // The row numbers of a data frame.
                (Some("index"), _) => {}
                (Some(key), _) => {
                    self.json(text, member, role.named(key), depth + 1);
                    self.end_rows();
                }
                (_, b'"') if member.chars().nth(7).is_some() => self.lines(&unquote(member), place),
                (_, b'[' | b'{') => self.json(text, member, role, depth + 1),
                _ if is_long(member) => self.line(member, place),
                _ if cells.len() == MOST_CELLS => {}
                _ => cells.push(Cell::new(normalize(&unquote(member)).trim(), place)),
            }
            // In a list, each object with a grid is a record of its own.
            if key.is_none() && member.starts_with('{') && found(self) > before {
                self.close(place);
                self.open();
            }
        }
        let values = cells.iter().filter(|cell| !cell.is_text()).count();
        if values > 3 && found(self) == before {
            self.cells(cells);
        } else if cells.is_empty() {
            self.end_rows();
        }
    }
}

/// The members of an array or an object in order, each with its key, be that a repeated one.
pub fn members(json: &str) -> serde_json::Result<Vec<(Option<String>, &RawValue)>> {
    let parser = &mut serde_json::Deserializer::from_str(json);
    match json.starts_with('{') {
        true => As::<Map<Same, Same>>::deserialize(parser),
        false => Vec::deserialize(parser).map(|all| all.into_iter().map(|it| (None, it)).collect()),
    }
}

pub fn unquote(json: &str) -> Cow<'_, str> {
    let escaped = json.contains('\\').then(|| serde_json::from_str(json).ok());
    escaped.flatten().unwrap_or(json.trim_matches('"').into())
}
