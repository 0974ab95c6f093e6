//! Results as the lists and named tuples of `_results.py`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};
use pyo3::{IntoPyObjectExt, intern};
use target_sudoku::{Decoded, Probabilities, Unproven};
use target_sudoku_core::{Grid, Outcome, Puzzle, Repair, Scored};

pub type Object<'py> = Bound<'py, PyAny>;

/// An instance of a class in `_results.py`.
macro_rules! named {
    ($py:ident, $class:ident $fields:tt) => {{
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        (CLASS.import($py, "target_sudoku._results", stringify!($class))?).call1($fields)
    }};
}

fn rows<'py>(py: Python<'py>, digits: &[u8; 81]) -> PyResult<Object<'py>> {
    // Not `u8`, whose arrays become `bytes`.
    let row = |row: usize| -> [i32; 9] { std::array::from_fn(|at| digits[9 * row + at].into()) };
    PyList::new(py, (0..9).map(row)).map(Bound::into_any)
}

pub fn solution(py: Python<'_>, grid: Option<Grid>) -> PyResult<Object<'_>> {
    grid.map_or_else(
        || py.None().into_bound_py_any(py),
        |it| rows(py, it.digits()),
    )
}

pub fn puzzle<'py>(py: Python<'py>, puzzle: &Puzzle) -> PyResult<Object<'py>> {
    match puzzle.clues() {
        clues if Puzzle::from_clues(&clues) == Ok(*puzzle) => rows(py, &clues),
        _ => puzzle.to_string().into_bound_py_any(py),
    }
}

fn status(py: Python<'_>, is_stopped: bool, has_grid: bool) -> &Bound<'_, PyString> {
    match (is_stopped, has_grid) {
        (true, _) => intern!(py, "stopped"),
        (false, true) => intern!(py, "optimal"),
        (false, false) => intern!(py, "infeasible"),
    }
}

pub fn best(py: Python<'_>, outcome: Outcome) -> PyResult<Object<'_>> {
    let result = match outcome {
        Outcome::Optimal(best) => Ok(Some(best)),
        Outcome::Infeasible => Ok(None),
        Outcome::Paused { best, bound } => Err(Unproven {
            best,
            bound: Some(bound),
        }),
    };
    proven(py, result)
}

pub fn proven(py: Python<'_>, result: Result<Option<Scored>, Unproven>) -> PyResult<Object<'_>> {
    let best = result.unwrap_or_else(|stopped| stopped.best);
    let (score, grid) = best.map(|best| (best.score, best.grid)).unzip();
    let bound = result.err().map_or(score, |stopped| stopped.bound);
    let status = status(py, result.is_err(), grid.is_some());
    named!(py, Best(status, score, bound, solution(py, grid)?))
}

pub fn top(py: Python<'_>, grids: Vec<Scored>) -> PyResult<Object<'_>> {
    let scored = |it: &Scored| named!(py, Scored(it.score, rows(py, it.grid.digits())?));
    let all: PyResult<Vec<_>> = grids.iter().map(scored).collect();
    all?.into_bound_py_any(py)
}

pub fn repair<'py>(py: Python<'py>, (given, it): (&Puzzle, Repair)) -> PyResult<Object<'py>> {
    let is_dropped = |&cell: &usize| given.candidates()[cell] != it.puzzle.candidates()[cell];
    let cells = Vec::from_iter((0..81).filter(is_dropped).map(|cell| (cell / 9, cell % 9)));
    let (puzzle, grid) = (puzzle(py, &it.puzzle)?, rows(py, it.grid.digits())?);
    named!(py, Repair(it.dropped, cells, puzzle, grid))
}

pub fn reading<'py>(
    py: Python<'py>,
    (table, Decoded { best, stopped, .. }): (&Probabilities, Decoded),
) -> PyResult<Object<'py>> {
    let (score, grid) = best.map(|best| (best.score, best.grid)).unzip();
    let (status, bound) = (
        status(py, stopped.is_some(), grid.is_some()),
        stopped.or(score),
    );
    let clues = best.map(|it| rows(py, &it.puzzle.clues())).transpose()?;
    let cells = best.iter().flat_map(|best| table.overruled(best));
    let cells = cells.map(|it| named!(py, Overruled(it.cell / 9, it.cell % 9, it.seen, it.read)));
    let (cells, grid) = (cells.collect::<PyResult<Vec<_>>>()?, solution(py, grid)?);
    named!(py, Reading(status, score, bound, grid, clues, cells))
}
