//! What a call optimises, and its puzzles paired with that.

use std::cell::RefCell;
use std::rc::Rc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use target_sudoku::{ValueTable, WeightTable};
use target_sudoku_core::{Provable, Puzzle, Weights};

use crate::batch::Size;
use crate::input::Given;
use crate::results::Object;

static TARGET: [Weights; 2] = [Weights::TARGET, Weights::TARGET.minimizing()];

/// Preparing weights takes longer than most searches, so a thread keeps this many tables.
const WEIGHTS_KEPT: usize = 8;

enum Tables {
    Target,
    Weights(Given<WeightTable>),
    Values(Given<ValueTable>),
}

pub struct Objectives {
    tables: Tables,
    minimize: bool,
}

impl Objectives {
    pub fn new(
        weights: Option<&Object>,
        values: Option<&Object>,
        minimize: bool,
    ) -> PyResult<Self> {
        let tables = match (weights, values) {
            (None, None) => Tables::Target,
            (Some(weights), None) => Tables::Weights(Given::new(weights)?),
            (None, Some(values)) => Tables::Values(Given::new(values)?),
            _ => return Err(PyValueError::new_err("give weights or values, not both")),
        };
        Ok(Self { tables, minimize })
    }

    pub fn size(&self) -> Size {
        match &self.tables {
            Tables::Target => Size::One,
            Tables::Weights(given) => given.size(),
            Tables::Values(given) => given.size(),
        }
    }

    /// Prepares an objective on the thread that uses it.
    pub fn with<T>(&self, index: usize, job: impl FnOnce(&dyn Provable) -> T) -> T {
        match &self.tables {
            Tables::Target => job(&TARGET[usize::from(self.minimize)]),
            Tables::Weights(given) => job(&*prepared(&given.get(index).0, self.minimize)),
            Tables::Values(given) if self.minimize => job(&given.get(index).values().minimizing()),
            Tables::Values(given) => job(&given.get(index).values()),
        }
    }
}

fn prepared(table: &[i16; 81], minimize: bool) -> Rc<Weights> {
    thread_local!(static KEPT: RefCell<Vec<Rc<Weights>>> = const { RefCell::new(Vec::new()) });
    KEPT.with_borrow_mut(|kept| {
        let is_it = |it: &&Rc<Weights>| it.table() == table && it.is_minimizing() == minimize;
        kept.iter().find(is_it).cloned().unwrap_or_else(|| {
            let high = Weights::new(table);
            let weights = Rc::new(if minimize { high.minimizing() } else { high });
            kept.truncate(WEIGHTS_KEPT - 1);
            kept.insert(0, weights.clone());
            weights
        })
    })
}

pub struct Problems {
    pub size: Size,
    puzzles: Given<Puzzle>,
    objectives: Objectives,
}

impl Problems {
    pub fn new(
        puzzle: Option<&Object>,
        weights: Option<&Object>,
        values: Option<&Object>,
        minimize: bool,
    ) -> PyResult<Self> {
        let puzzles = match (puzzle, values) {
            (Some(puzzle), _) => Given::new(puzzle)?,
            (None, Some(_)) => Given::One(Puzzle::EMPTY),
            (None, None) => return Err(PyTypeError::new_err("give a puzzle, or values")),
        };
        let objectives = Objectives::new(weights, values, minimize)?;
        let size = match (puzzles.size(), objectives.size()) {
            (Size::Many(puzzles), Size::Many(tables)) if puzzles != tables => {
                let cause = format!("there are {puzzles} puzzles but {tables} tables");
                return Err(PyValueError::new_err(cause));
            }
            (Size::One, size) | (size, _) => size,
        };
        Ok(Self {
            size,
            puzzles,
            objectives,
        })
    }

    pub fn with<T>(&self, index: usize, job: impl FnOnce(&Puzzle, &dyn Provable) -> T) -> T {
        let puzzle = self.puzzles.get(index);
        (self.objectives).with(index, |objective| job(puzzle, objective))
    }
}
