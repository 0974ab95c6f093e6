//! Which rows of a block make which grid, where some could be rules, labels or padding.

use super::cell::{Cell, EMPTY, Marks};
use super::row::{Doubt, Notation, Row};
use super::span::Fault;
use super::table;

/// The gap that text leaves between two rows. No grid spans it.
pub const TEXT_GAP: u8 = 16;

/// The 81 cells of a grid, or why there are none.
pub type Found<'a> = Result<Vec<&'a Cell>, Fault>;

/// Neighbouring rows, less those that their neighbours show to be rules or labels.
pub struct Block<'a> {
    rows: Vec<&'a Row>,
}

/// The fewest grids that hold all rows from some point on.
#[derive(Clone, Copy)]
struct Cover {
    grids: usize,
    /// Whether the first row is in a grid.
    starts_grid: bool,
    is_ambiguous: bool,
}

/// The ways in which these rows write their blanks, leaving out the rows that are in doubt.
pub fn style<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Marks {
    let sure = rows.into_iter().filter(|row| row.doubt == Doubt::None);
    sure.fold(0, |marks, row| marks | row.marks())
}

fn is_bare(row: &Row) -> bool {
    matches!(row.doubt, Doubt::Bare(_))
}

impl<'a> Block<'a> {
    pub fn new(rows: &'a [Row], notation: Notation) -> Self {
        let style = style(rows);
        let is_short = rows.iter().filter(|row| !is_bare(row)).count() < 9;
        let first = rows.iter().position(|row| !is_bare(row)).unwrap_or(0);
        let last = rows.iter().rposition(|row| !is_bare(row)).unwrap_or(0);
        let stays = |&(index, row): &(usize, &Row)| match row.doubt {
            Doubt::Bare(_) if notation == Notation::Integers => false,
            Doubt::Bare(marks) => {
                let is_inside = marks == EMPTY && (first..last).contains(&index);
                marks & !style == 0 || (is_short && (style == 0 || is_inside))
            }
            Doubt::None | Doubt::Labels | Doubt::Heading => true,
        };
        Self {
            rows: rows
                .iter()
                .enumerate()
                .filter(stays)
                .map(|(_, row)| row)
                .collect(),
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// How many rows must be part of a grid.
    pub fn size(&self) -> usize {
        (0..self.rows.len())
            .filter(|&index| !self.may_skip(index))
            .count()
    }

    /// Whether the rows make one or more grids, in one way only.
    pub fn is_whole(&self) -> bool {
        self.starts().is_ok_and(|starts| !starts.is_empty())
    }

    /// Whether the last grid can be answered without a look at what follows it.
    pub fn is_finished(&self) -> bool {
        let gaps_at = |rows: &[usize]| {
            let last_grid = self.rows.iter().rev().take(9).rev();
            last_grid
                .enumerate()
                .all(|(index, row)| index == 0 || rows.contains(&index) == (row.gap > 0))
        };
        let no_gaps_but_bands = [&[][..], &[3], &[6], &[3, 6]].into_iter().any(gaps_at);
        self.is_whole() && (no_gaps_but_bands || gaps_at(&[1, 2, 3, 4, 5, 6, 7, 8]))
    }

    /// Whether the first row is a spreadsheet's, and would be dropped if one more row followed.
    pub fn may_grow(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|row| row.delimiter.is_some() && self.may_skip(0))
    }

    pub fn grids(&self) -> Vec<Found<'a>> {
        match self.starts() {
            Ok(starts) => starts
                .into_iter()
                .map(|start| self.grid_at(start))
                .collect(),
            Err(Some(fault)) => vec![Err(fault)],
            Err(None) => self.salvage(),
        }
    }

    fn grid_at(&self, start: usize) -> Found<'a> {
        table::of_rows(&self.rows[start..start + 9])
    }

    fn may_skip(&self, index: usize) -> bool {
        match self.rows[index].doubt {
            Doubt::None => false,
            Doubt::Bare(marks) => marks == EMPTY,
            Doubt::Labels => self
                .rows
                .get(index + 1)
                .is_some_and(|next| next.doubt != Doubt::Labels),
            Doubt::Heading => true,
        }
    }

    /// The first row of each grid. Fails with a fault if the rows make grids in several ways, and
    /// without one if they do in none.
    fn starts(&self) -> Result<Vec<usize>, Option<Fault>> {
        let rows = &self.rows;
        let fits = |start: usize| {
            rows.get(start + 1..start + 9)
                .is_some_and(|rest| rest.iter().all(|row| row.gap < TEXT_GAP))
        };
        if rows.iter().all(|row| is_bare(row)) {
            return Ok(Vec::from_iter((rows.len() == 9 && fits(0)).then_some(0)));
        }
        let nothing = Cover {
            grids: 0,
            starts_grid: false,
            is_ambiguous: false,
        };
        let mut covers = vec![Some(nothing); rows.len() + 1];
        for index in (0..rows.len()).rev() {
            let labels_nothing =
                |rest: &Cover| rows[index].doubt == Doubt::Labels && rest.grids == 0;
            let skipped =
                covers[index + 1].filter(|rest| self.may_skip(index) && !labels_nothing(rest));
            let skipped = skipped.map(|rest| Cover {
                starts_grid: false,
                ..rest
            });
            let started = fits(index).then(|| covers[index + 9]).flatten();
            let started = started.map(|rest| Cover {
                grids: rest.grids + 1,
                starts_grid: true,
                ..rest
            });
            covers[index] = match (skipped, started) {
                (Some(a), Some(b)) if a.grids == b.grids => Some(Cover {
                    is_ambiguous: true,
                    ..a
                }),
                _ => skipped
                    .into_iter()
                    .chain(started)
                    .min_by_key(|cover| cover.grids),
            };
        }
        if covers[0].ok_or(None)?.is_ambiguous {
            let cause = "ambiguous: this row could be part of the grid or stand outside it; \
                         write blanks as 0, or remove the rows around the grid";
            return Err(Some(rows[0].cells[0].place.fault(cause)));
        }
        let (mut starts, mut index) = (Vec::new(), 0);
        while let Some(cover) = covers[index].filter(|cover| cover.grids > 0) {
            starts.extend(cover.starts_grid.then_some(index));
            index += if cover.starts_grid { 9 } else { 1 };
        }
        Ok(starts)
    }

    /// With rows missing or left over, only the grids at either end whose clues show them to be
    /// in step are safe. All between is one fault.
    fn salvage(&self) -> Vec<Found<'a>> {
        let count = self.rows.len();
        let rule = self
            .rows
            .iter()
            .find(|row| is_bare(row) && row.doubt != Doubt::Bare(EMPTY));
        if let Some(rule) = rule.filter(|_| count > 9) {
            let cause =
                "ambiguous: this line could be a rule or a row of blanks; write blanks as `.`";
            return vec![Err(rule.cells[0].place.fault(cause))];
        }
        // A single row left over, unless it has the wrong width, is the tenth of a grid.
        let is_ragged = table::check_widths(&self.rows).is_err();
        let most = count.saturating_sub(if is_ragged { 1 } else { 2 }) / 9;
        let is_in_step = |start: &usize| {
            !self.may_skip(*start) && self.grid_at(*start).is_ok_and(|cells| !has_clash(&cells))
        };
        let from_front = (0..most)
            .map(|grid| grid * 9)
            .take_while(is_in_step)
            .count();
        let from_back = (1..=most)
            .map(|grid| count - grid * 9)
            .take_while(is_in_step)
            .count();
        let start = 9 * from_front.min(most - from_back);
        let end = count - 9 * from_back.min(most - from_front);
        let grids = |rows: std::ops::Range<usize>| rows.step_by(9).map(|start| self.grid_at(start));
        grids(0..start)
            .chain([Err(misfit(&self.rows[start..end]))])
            .chain(grids(end..count))
            .collect()
    }
}

/// Why rows that should be one grid are not.
fn misfit(rows: &[&Row]) -> Fault {
    if let Err(fault) = table::check_widths(rows) {
        return fault;
    }
    let (first, last) = (rows[0].cells[0].place, rows[rows.len() - 1].cells[0].place);
    match rows.iter().skip(1).position(|row| row.gap >= TEXT_GAP) {
        Some(index) => {
            let mut place = rows[index].cells[0].place;
            (place.line, place.column) = (place.line + 1, 1);
            place.fault(format!(
                "expected row {} of the grid that starts on line {}",
                index + 2,
                first.line
            ))
        }
        None => first.fault(format!(
            "expected 9 rows, found {} from here to line {}",
            rows.len(),
            last.line
        )),
    }
}

/// Whether a digit stands twice in a column or a box, as when rows of two grids are put together.
fn has_clash(cells: &[&Cell]) -> bool {
    let meet = |a: usize, b: usize| a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let mut clues = cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.marks() == 0);
    clues.any(|(a, clue)| (0..a).any(|b| meet(a, b) && cells[b].value == clue.value))
}
