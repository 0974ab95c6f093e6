//! The Python module `target_sudoku._native`. `docs/python.md` is its manual.

mod batch;
mod input;
mod numbers;
mod objective;
mod results;

use pyo3::prelude::*;

// Lists are read through borrowed references, which only the GIL keeps alive.
#[pymodule(gil_used = true)]
mod _native {
    use std::path::PathBuf;

    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};
    use target_sudoku::{Probabilities, ProofFiles, Wanted};
    use target_sudoku_core::{GenerateError, Kind, Puzzle, Request, Search};

    use crate::batch::{Failure, Runner, Size};
    use crate::input::{Given, whole};
    use crate::objective::{Objectives, Problems};
    use crate::results::{self, Object};

    type Argument<'a, 'py> = Option<&'a Object<'py>>;

    /// These bound the memory of a result.
    const MOST_GRIDS: u64 = 100_000;
    const MOST_PUZZLES: u64 = 10_000_000;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// The completion with the highest score, or the lowest, and whether that is proven.
    ///
    /// The score is the sum of digit x weight, by default with the target's weights, or the sum of
    /// `values`, which has a whole number for each digit in each cell.
    #[pyfunction]
    #[pyo3(signature = (puzzle=None, *, weights=None, values=None, minimize=false, time_limit=None, threads=None))]
    fn best<'py>(
        py: Python<'py>,
        puzzle: Argument<'_, 'py>,
        weights: Argument<'_, 'py>,
        values: Argument<'_, 'py>,
        minimize: bool,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let problems = Problems::new(puzzle, weights, values, minimize)?;
        Runner::new(py, time_limit, threads)?.run(
            problems.size,
            |index, limit| {
                Ok(problems.with(index, |puzzle, objective| {
                    Search::new().best(puzzle, objective, limit)
                }))
            },
            results::best,
        )
    }

    /// As `best`, and writes a proof that `veripb OUT.opb OUT.pbp` verifies.
    ///
    /// The files of a batch are `OUT-1.opb` and so on. A search that is stopped leaves none.
    #[pyfunction]
    #[pyo3(signature = (puzzle=None, *, out, weights=None, values=None, minimize=false, time_limit=None, threads=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn prove<'py>(
        py: Python<'py>,
        puzzle: Argument<'_, 'py>,
        out: PathBuf,
        weights: Argument<'_, 'py>,
        values: Argument<'_, 'py>,
        minimize: bool,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        ProofFiles::vet(&out).map_err(PyValueError::new_err)?;
        let problems = Problems::new(puzzle, weights, values, minimize)?;
        Runner::new(py, time_limit, threads)?.run(
            problems.size,
            |index, limit| {
                let number = (problems.size != Size::One).then_some(index as u64 + 1);
                let proven = problems.with(index, |puzzle, objective| {
                    ProofFiles::new(&out, number).prove(
                        &mut Search::new(),
                        puzzle,
                        objective,
                        limit,
                    )
                });
                proven.map_err(Failure::Write)
            },
            results::proven,
        )
    }

    /// The `k` best distinct completions, best first; fewer if there are no more.
    #[pyfunction]
    #[pyo3(signature = (puzzle=None, k=None, *, weights=None, values=None, minimize=false, time_limit=None, threads=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn top<'py>(
        py: Python<'py>,
        puzzle: Argument<'_, 'py>,
        k: Argument<'_, 'py>,
        weights: Argument<'_, 'py>,
        values: Argument<'_, 'py>,
        minimize: bool,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let k = whole("k", k, 1..=MOST_GRIDS)?.unwrap_or(10);
        let problems = Problems::new(puzzle, weights, values, minimize)?;
        Runner::new(py, time_limit, threads)?.run(
            problems.size,
            |index, limit| {
                let mut grids = vec![None; k as usize];
                let found = problems.with(index, |puzzle, objective| {
                    Search::new().top(puzzle, objective, &mut grids, limit)
                })?;
                Ok(grids[..found].iter().flatten().copied().collect())
            },
            results::top,
        )
    }

    /// Any completion, or None if there is none.
    #[pyfunction]
    #[pyo3(signature = (puzzle, *, time_limit=None, threads=None))]
    fn solve<'py>(
        puzzle: &Object<'py>,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let puzzles = Given::<Puzzle>::new(puzzle)?;
        Runner::new(puzzle.py(), time_limit, threads)?.run(
            puzzles.size(),
            |index, limit| Ok(Search::new().solve(puzzles.get(index), limit)?),
            results::solution,
        )
    }

    /// The number of completions, but no more than `limit`.
    #[pyfunction]
    #[pyo3(signature = (puzzle, limit=None, *, time_limit=None, threads=None))]
    fn count<'py>(
        puzzle: &Object<'py>,
        limit: Argument<'_, 'py>,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let up_to = whole("limit", limit, 0..=u64::MAX)?.unwrap_or(u64::MAX);
        let puzzles = Given::<Puzzle>::new(puzzle)?;
        Runner::new(puzzle.py(), time_limit, threads)?.run(
            puzzles.size(),
            |index, limit| Ok(Search::new().count(puzzles.get(index), up_to, limit)?),
            |py, count| Ok(count.into_pyobject(py)?.into_any()),
        )
    }

    /// Drops the fewest clues that leave the puzzle with a completion.
    #[pyfunction]
    #[pyo3(signature = (puzzle, *, time_limit=None, threads=None))]
    fn repair<'py>(
        puzzle: &Object<'py>,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let puzzles = Given::<Puzzle>::new(puzzle)?;
        Runner::new(puzzle.py(), time_limit, threads)?.run(
            puzzles.size(),
            |index, limit| {
                let puzzle = puzzles.get(index);
                Ok((puzzle, Search::new().repair(puzzle, limit)?))
            },
            results::repair,
        )
    }

    /// The likeliest clues that have a solution, or with `unique` just one solution.
    ///
    /// Each cell has nine probabilities, or ten with "blank" first.
    #[pyfunction]
    #[pyo3(signature = (probabilities, unique=false, *, time_limit=None, threads=None))]
    fn decode<'py>(
        probabilities: &Object<'py>,
        unique: bool,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let wanted = [Wanted::Solvable, Wanted::Unique][usize::from(unique)];
        let tables = Given::<Probabilities>::new(probabilities)?;
        Runner::new(probabilities.py(), time_limit, threads)?.run(
            tables.size(),
            |index, limit| {
                let table = tables.get(index);
                Ok((table, table.decode(wanted, None, limit)))
            },
            results::reading,
        )
    }

    /// A new puzzle with this many clues, or a list of `count` puzzles.
    ///
    /// `kind` is "solvable", "unique", "minimal", "unique_optimum" or "unsolvable". A seed gives
    /// the same puzzles as in the command.
    #[pyfunction]
    #[pyo3(signature = (clues=None, *, kind="solvable", seed=None, count=None, weights=None, values=None, minimize=false, attempts=None, time_limit=None, threads=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn generate<'py>(
        py: Python<'py>,
        clues: Argument<'_, 'py>,
        kind: &str,
        seed: Argument<'_, 'py>,
        count: Argument<'_, 'py>,
        weights: Argument<'_, 'py>,
        values: Argument<'_, 'py>,
        minimize: bool,
        attempts: Argument<'_, 'py>,
        time_limit: Option<f64>,
        threads: Argument<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let request = Request {
            clues: whole("clues", clues, 0..=81)?.map(|clues| clues as u8),
            kind: kind_named(kind)?,
            attempts: whole("attempts", attempts, 1..=u32::MAX.into())?.unwrap_or(10_000) as u32,
        };
        let seed = whole("seed", seed, 0..=u64::MAX)?.unwrap_or(0);
        let count = whole("count", count, 0..=MOST_PUZZLES)?;
        let objectives = Objectives::new(weights, values, minimize)?;
        if objectives.size() != Size::One {
            return Err(PyValueError::new_err("expected one table, found a batch"));
        }
        Runner::new(py, time_limit, threads)?.run(
            count.map_or(Size::One, |count| Size::Many(count as usize)),
            |index, limit| {
                let mut random = ChaCha8Rng::seed_from_u64(seed);
                random.set_stream(index as u64);
                let made = objectives.with(0, |objective| {
                    Search::new().generate(&request, objective, || random.next_u32(), limit)
                });
                made.map_err(|error| match error {
                    GenerateError::Stopped(_) => Failure::TimeLimit,
                    GenerateError::Impossible(reason) => Failure::Refused(reason.into()),
                    _ => Failure::Refused(format!("not found in {} attempts", request.attempts)),
                })
            },
            |py, puzzle| results::puzzle(py, &puzzle),
        )
    }

    fn kind_named(name: &str) -> PyResult<Kind> {
        Ok(match name {
            "solvable" => Kind::Solvable,
            "unique" => Kind::Unique,
            "minimal" => Kind::Minimal,
            "unique_optimum" => Kind::UniqueOptimum,
            "unsolvable" => Kind::Unsolvable,
            _ => Err(PyValueError::new_err(format!(
                "kind is {name:?}, not solvable, unique, minimal, unique_optimum or unsolvable"
            )))?,
        })
    }
}
