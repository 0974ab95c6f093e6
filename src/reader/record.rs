//! The one rule for a record with several grids, and the pairing of a grid with its score.

use super::item::{Item, Kind, Submission, Submission::Score};
use super::text::{Fault, Place};

pub const NO_PUZZLE: &str = "expected a puzzle here";

/// What a key, a column name or a title says of its value. A grid yields to one of a later role.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solution,
    /// A player's entries.
    State,
    #[default]
    Unnamed,
    Score,
    Puzzle,
}

impl Role {
    /// The role that a name gives, or else this one.
    pub fn named(self, name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let has = |words: &str| words.split(' ').any(|word| name.contains(word));
        match () {
            () if has("score best total") => Self::Score,
            () if has("solution solved answer") && !has("unsolved") => Self::Solution,
            () if has("puzzle quiz clue given question problem initial original") => Self::Puzzle,
            () if has("state progress current entries player") => Self::State,
            () => self,
        }
    }
}

#[derive(Clone)]
pub struct Found(pub Result<Item, Fault>, pub Role);

impl Found {
    fn is_full(&self) -> bool {
        matches!(self.0, Ok(Item::Grid(grid)) if !grid.clues().contains(&0))
    }

    fn is_solution(&self) -> bool {
        self.1 == Role::Solution && self.is_full()
    }

    /// Whether this is the solution of the other grid, or a game of it. A faulty one may be.
    fn accompanies(&self, other: &Self) -> bool {
        let keeps_clues = match (&self.0, &other.0) {
            (Ok(Item::Grid(a)), Ok(Item::Grid(b))) => {
                std::iter::zip(a.candidates(), b.candidates()).all(|(a, b)| a & !b == 0)
            }
            (Ok(Item::Grid(_)) | Err(_), Ok(Item::Grid(_)) | Err(_)) => true,
            _ => return false,
        };
        let is_aside = self.is_full() || self.1 == Role::State;
        match self.1 < other.1 {
            true => keeps_clues || (is_aside && other.1 == Role::Puzzle),
            false => keeps_clues && self.is_full() && self.1 == other.1,
        }
    }

    /// The two as one, if they belong together. Across lines that takes a title, or a score.
    fn join(&self, other: &Self, kind: Kind, is_one_record: bool) -> Option<Self> {
        [(self, other), (other, self)].iter().find_map(|&(a, b)| {
            if let (Ok(Item::Grid(grid)), Ok(Item::Claim(Score(score)))) = (&a.0, &b.0) {
                let both = Item::Claim(Submission::Grid(grid.clues(), Some(*score)));
                return (is_one_record || *score != -1).then_some(Self(Ok(both), a.1));
            }
            let is_titled = a.1 == Role::State || a.is_solution();
            let are_one = (is_one_record || is_titled && a.1 < b.1) && a.accompanies(b);
            are_one.then(|| if kind == Kind::Answers { a } else { b }.clone())
        })
    }
}

/// Turns what is found into one item for each puzzle.
#[derive(Default)]
pub struct Records {
    pub kind: Kind,
    /// Present in a line or a document, whose grids are one record.
    pub open: Option<Vec<Found>>,
    /// Where that record names a puzzle and holds something else.
    pub no_puzzle: Option<Place>,
    /// The last puzzle, for a title to say that the next grid is its solution.
    pub last: Option<Found>,
    /// What may belong with the next line: a score, a grid without one, or a titled solution.
    pub held: Option<Found>,
    pub items: Vec<Result<Item, Fault>>,
}

impl Records {
    pub fn add(&mut self, mut found: Found) {
        if let Some(record) = &mut self.open {
            return record.push(found);
        } else if let Some(held) = self.held.take() {
            match held.join(&found, self.kind, false) {
                Some(both) => found = both,
                None => self.items.push(held.0),
            }
        }
        let last = self.last.as_ref().filter(|last| found.1 < last.1);
        let is_after = last.is_some_and(|last| last.join(&found, self.kind, false).is_some());
        let is_half = matches!(found.0, Ok(Item::Grid(_) | Item::Claim(Score(_))));
        match self.kind {
            Kind::Answers if is_half => self.held = Some(found),
            Kind::Puzzles if is_after => {}
            Kind::Puzzles if found.is_solution() => self.held = Some(found),
            _ => {
                self.last = Some(Found(found.0.clone(), found.1.max(Role::Unnamed)));
                self.items.push(found.0);
            }
        }
    }

    /// Ends the record, and keeps its puzzles or its answers without the grids that go with them.
    pub fn close(&mut self, place: Place) {
        let (mut record, kind) = (self.open.take().unwrap_or_default(), self.kind);
        let is_bad = |found: &Found| found.0.is_err();
        let gap = self.no_puzzle.take().filter(|_| kind == Kind::Puzzles);
        if let (Some(gap), [Found(_, Role::Solution)]) = (gap, &record[..]) {
            record = vec![Found(gap.fail(NO_PUZZLE), Role::Puzzle)];
        } else if kind == Kind::Puzzles && !record.iter().all(Found::is_solution) {
            record.retain(|found| !found.is_solution());
        } else if kind == Kind::Answers && record.len() <= 3 && record.iter().any(is_bad) {
            record = Vec::from_iter(record.into_iter().find(is_bad));
        } else if record.iter().any(Found::is_solution) {
            record.retain(|found| found.1 != Role::Puzzle);
        }
        let merge = |a: &mut Found, b: &Found| a.join(b, kind, true).map(|both| *a = both);
        record.dedup_by(|next, kept| merge(kept, next).is_some());
        if let (Kind::Puzzles, [a, b]) = (kind, &record[..])
            && (a.is_full() != b.is_full() || a.1 != Role::Puzzle && (is_bad(a) || is_bad(b)))
        {
            let cause = "ambiguous: the full grid does not complete the puzzle beside it; \
                         correct it, name it `solution`, or give it a line of its own";
            let fault = a.0.clone().and(b.0.clone()).and(place.fail(cause));
            record = vec![Found(fault, Role::Unnamed)];
        }
        record.into_iter().for_each(|found| self.add(found));
    }
}
