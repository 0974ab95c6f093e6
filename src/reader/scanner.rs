//! Lines to records: comments, names, lists in brackets, and rows on their way to a grid.

use super::cell::{Cell, Csv, MOST_CELLS, is_cell, is_spacing, is_word, tokens};
use super::item::{Item, Kind};
use super::record::{Found, Records, Role};
use super::row::{Shape, is_frame, shape};
use super::stack::{BLANK_GAP, MOST_ROWS, RULE_GAP, Stack, TITLE_GAP};
use super::table;
use super::text::{Fault, Place, Text, normalize};

/// A line with more cells is nearer to a whole grid than to a row.
pub const WIDEST_ROW: usize = 40;

#[derive(Default)]
pub struct Scanner {
    pub records: Records,
    pub stack: Stack,
    pub csv: Csv,
    /// What the last title or key says of the grids under it, and the last header of each column.
    pub role: Role,
    pub columns: Vec<Role>,
    /// Inside a bracket: the values that have come one to a line.
    pub list: Option<Vec<Cell>>,
    /// Lines in a run that had too few values for a row.
    strays: usize,
}

impl Scanner {
    /// Whether a puzzle on the next line would be the next to be taken.
    pub fn is_idle(&self) -> bool {
        let holds = !self.stack.rows.is_empty() || self.records.held.is_some();
        !holds && self.strays == 0 && self.list.is_none() && self.role >= Role::Unnamed
    }

    /// Reads a line. If it holds whole grids, it opens a record for them.
    pub fn line(&mut self, text: &str, place: Place) {
        let text = normalize(text);
        let all = without_comment(&text);
        let line = Text::new(all, place);
        if self.records.kind != Kind::Weights && !is_frame(all) && self.fields(&line).is_some() {
            return;
        }
        let (count, has_word) = (tokens(all).count(), tokens(all).any(is_word));
        if has_word && !all.contains(char::is_numeric) {
            let names = self.csv.fields(all, 1).map_or_default(|split| split.1);
            self.columns = names.iter().map(|name| Role::Unnamed.named(name)).collect();
        } else if count > WIDEST_ROW {
            self.open();
        }
        // On one line, rows end at `;` in MATLAB and at `|` in MiniZinc.
        let ends_rows = |&c: &char| (8..=10).contains(&all.matches(c).count());
        let row_end = [';', '|'].into_iter().find(ends_rows);
        let is_end = |c| "[]{}()".contains(c) || (count > WIDEST_ROW && Some(c) == row_end);
        // R's `[1,] 0 0 ...` and a drawing with `[clues]` are one row.
        let is_cut = all.split(is_end).all(|part| tokens(part).count() < count);
        let is_one_row =
            matches!(count, 9 | 10) && is_cut && !has_word && !all.contains(['=', '(', '-']);
        if is_one_row || !all.contains(is_end) {
            return self.part(&line, all, has_word);
        }
        for part in all.split_inclusive(is_end) {
            let inner = part.strip_suffix(is_end).unwrap_or(part);
            if tokens(inner).next().is_some() || inner.matches(',').count() > 1 {
                self.part(&line, inner, has_word);
            }
            if inner.len() < part.len() {
                self.end_list();
                self.list = part.ends_with(['[', '{', '(']).then(Vec::new);
                self.stack.widen_gap(u8::from(self.list.is_none()));
            }
        }
    }

    /// Reads text without brackets. A lone value in a list is put aside for the rest.
    fn part(&mut self, line: &Text, part: &str, is_among_words: bool) {
        let (value, kind) = (part.trim_matches(is_spacing), self.records.kind);
        let is_run = kind != Kind::Weights && value.len() > 5 && value.chars().all(is_cell);
        let bare = part.trim().trim_suffix(",");
        let is_lone = !bare.is_empty() && !bare.trim_matches(['"', '\'']).contains(is_spacing);
        if let (Some(list), true) = (&mut self.list, is_lone && !is_among_words && !is_run) {
            let cell = || Cell::new(value, line.place(part));
            return list.extend((list.len() < MOST_CELLS).then(cell));
        }
        let shape = shape(line, part, self);
        self.strays = match shape {
            Ok(Shape::Stray(_)) if !is_among_words => self.strays + 1,
            Ok(Shape::Nothing) => self.strays,
            _ => 0,
        };
        match shape {
            Ok(Shape::Nothing) if self.list.is_some() => {}
            Ok(Shape::Nothing) => self.stack.widen_gap(BLANK_GAP),
            Ok(Shape::Rule) => self.stack.widen_gap(RULE_GAP),
            Ok(Shape::Title) => self.title(part, line.all.contains(['=', '['])),
            Ok(Shape::Stray(_)) if is_among_words => self.list = None,
            // A count, a size and a date are fine; more are a grid in a form that is not read.
            Ok(Shape::Stray(_)) if self.strays <= 3 => self.stack.widen_gap(TITLE_GAP),
            Ok(Shape::Stray(cells) | Shape::Cells(cells)) => self.cells(cells),
            Err(fault) => self.add(Err(fault)),
        }
    }

    /// `[State]`, `Solution 3:` and `const solution =` name what follows, but a sentence does not.
    fn title(&mut self, title: &str, is_code: bool) {
        self.end_list();
        self.stack.widen_gap(TITLE_GAP);
        let name = title.rsplit_once('=').map_or(title, |sides| sides.0);
        let words = || tokens(name).filter(|token| is_word(token));
        let name = words().last().filter(|_| is_code || words().count() == 1);
        self.role = name.map_or_default(|name| Role::Unnamed.named(name));
    }

    /// Takes a row, or all the cells of a grid.
    pub fn cells(&mut self, cells: Vec<Cell>) {
        self.end_list();
        let kind = self.records.kind;
        match (cells.len(), cells.iter().all(Cell::is_empty)) {
            (..=WIDEST_ROW, _) => self.stack.push(cells, self.role),
            (count, true) if count != 81 => {}
            _ => self.add(table::of_list(&cells).and_then(|all| Item::of_cells(&all, kind))),
        }
        if self.stack.rows.len() >= MOST_ROWS {
            self.release(true);
        }
    }

    pub fn add(&mut self, item: Result<Item, Fault>) {
        self.end_rows();
        self.records.add(Found(item, self.role));
    }

    fn end_list(&mut self) {
        if let Some(cells) = self.list.take().filter(|cells| cells.len() > 3) {
            self.cells(cells);
        }
    }

    /// No later row belongs with the earlier ones.
    pub fn end_rows(&mut self) {
        self.end_list();
        self.release(false);
    }

    pub fn release(&mut self, may_go_on: bool) {
        self.stack.release(may_go_on, |cells, role| {
            let item = cells.and_then(|cells| Item::of_cells(&cells, self.records.kind));
            self.records.add(Found(item, role));
        });
    }

    /// Starts a record, unless one is open.
    pub fn open(&mut self) -> &mut Vec<Found> {
        self.end_rows();
        self.strays = 0;
        self.records.open.get_or_insert_default()
    }

    pub fn close(&mut self, place: Place) {
        self.records.open.is_some().then(|| self.end_rows());
        self.records.close(place);
    }
}

/// A line up to a comment, or MATLAB's continuation. A failed formula, as `#REF!`, is neither.
pub fn without_comment(line: &str) -> &str {
    const FORMULAS: [&str; 7] = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    let starts = |text: &str, heads: &[&str]| heads.iter().any(|head| text.starts_with(head));
    let is_hash = |at| line[..at].trim_end().is_empty() && line[at..].starts_with('#');
    let is_apart = |at: usize| at == 0 || line[..at].ends_with([' ', '\t', ',']);
    let is_marked = |at| is_apart(at) && starts(&line[at..], &["# ", "//", "/* ", "% "]);
    let is_comment = |&at: &_| is_marked(at) || is_hash(at) && !starts(&line[at + 1..], &FORMULAS);
    let start = memchr::memchr3_iter(b'#', b'/', b'%', line.as_bytes()).find(is_comment);
    let code = &line[..start.unwrap_or(line.len())];
    code.trim_suffix(";...").trim_suffix("; ...")
}
