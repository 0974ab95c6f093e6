//! Arguments as puzzles and tables: one, or a batch.

use std::ops::RangeInclusive;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use target_sudoku::{Probabilities, Reader, Record, Table, ValueTable, WeightTable};
use target_sudoku_core::Puzzle;

use crate::batch::Size;
use crate::numbers::{Form, describe};
use crate::results::Object;

/// What an argument can be made into.
pub trait Input: Record {
    const NAME: &str;
    /// The shapes of one. A batch has one more axis in front.
    const SHAPES: &[&[usize]];

    fn of_numbers(numbers: &[f64]) -> Result<Self, String>;

    fn of_text(text: &str) -> Result<Self, String> {
        read(text)
    }

    /// The number that something else stands for.
    fn other(_: &Object) -> Option<f64> {
        None
    }
}

pub enum Given<T> {
    One(T),
    Many(Vec<T>),
}

impl<T: Input> Given<T> {
    pub fn new(argument: &Object) -> PyResult<Self> {
        let form = Form::of(argument)?;
        let shape = form.shape()?;
        match (&form, &shape[..]) {
            (Form::Other, _) => Err(PyTypeError::new_err(format!(
                "{}: expected a string, a list or an array, found {}",
                T::NAME,
                argument.get_type().name()?
            ))),
            (Form::List(list), _) if !is_one::<T>(list, &shape)? => {
                let each = list.iter().enumerate().map(|(index, entry)| {
                    entry.py().check_signals()?;
                    let form = Form::of(&entry)?;
                    one(&form, &form.shape()?).map_err(|error| at::<T>(list.py(), index, error))
                });
                each.collect::<PyResult<_>>().map(Self::Many)
            }
            (&Form::Array(py, _), [_, inner @ ..]) if T::SHAPES.contains(&inner) => {
                let mut all = Vec::new();
                form.flatten(&shape, T::other, &mut all)?;
                let each = all.chunks(inner.iter().product()).enumerate();
                let each = each.map(|(index, numbers)| {
                    py.check_signals()?;
                    T::of_numbers(numbers).map_err(|cause| at::<T>(py, index, refusal(cause)))
                });
                each.collect::<PyResult<_>>().map(Self::Many)
            }
            _ => (one(&form, &shape).map(Self::One))
                .map_err(|error| placed(argument.py(), T::NAME, error)),
        }
    }
}

impl<T> Given<T> {
    pub fn size(&self) -> Size {
        match self {
            Self::One(_) => Size::One,
            Self::Many(all) => Size::Many(all.len()),
        }
    }

    /// A single one serves every problem of a batch.
    pub fn get(&self, index: usize) -> &T {
        match self {
            Self::One(one) => one,
            Self::Many(all) => &all[index],
        }
    }
}

/// Whether a list is meant as one, rightly written or not: its entries are too small for a batch.
fn is_one<T: Input>(list: &Bound<PyList>, shape: &[usize]) -> PyResult<bool> {
    let text_length = |entry: PyResult<Object>| entry.ok()?.cast::<PyString>().ok()?.len().ok();
    Ok(match shape {
        [0] => false,
        [_] => !matches!(Form::of(&list.get_item(0)?)?, Form::Text(text) if text.len() > 40),
        // Each entry is a puzzle as nine strings.
        [_, 9] if text_length(list.get_item(0)?.get_item(0)) >= Some(9) => false,
        _ => T::SHAPES.contains(&shape) || !T::SHAPES.contains(&&shape[1..]),
    })
}

fn one<T: Input>(form: &Form, shape: &[usize]) -> PyResult<T> {
    match form {
        Form::Text(text) => return T::of_text(text).map_err(refusal),
        _ if T::SHAPES.contains(&shape) => {
            let mut numbers = Vec::with_capacity(shape.iter().product());
            form.flatten(shape, T::other, &mut numbers)?;
            return T::of_numbers(&numbers).map_err(refusal);
        }
        Form::List(list) if let Ok(rows) = list.extract::<[String; 9]>() => {
            return T::of_text(&rows.join("\n")).map_err(refusal);
        }
        _ => {}
    }
    let shapes = Vec::from_iter(T::SHAPES.iter().map(|shape| describe(shape))).join(" or ");
    let found = describe(shape);
    let cause = format!("expected the shape {shapes}, or a batch of those; found {found}");
    Err(refusal(cause))
}

fn read<T: Record>(text: &str) -> Result<T, String> {
    let mut entries = Reader::new("text", text.as_bytes());
    let first = entries.next().expect("a stream has an entry")?;
    match entries.next().transpose()? {
        None => Ok(first),
        Some(_) => Err("the text holds more than one; give a batch as a list".into()),
    }
}

fn refusal(cause: String) -> PyErr {
    PyValueError::new_err(cause)
}

fn at<T: Input>(py: Python, index: usize, error: PyErr) -> PyErr {
    placed(py, &format!("{}[{index}]", T::NAME), error)
}

fn placed(py: Python, place: &str, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyValueError>(py) {
        true => refusal(format!("{place}: {}", error.value(py))),
        false => error,
    }
}

/// An optional argument that must be a whole number in a range.
pub fn whole(name: &str, it: Option<&Object>, range: RangeInclusive<u64>) -> PyResult<Option<u64>> {
    let check = |it: &Object| {
        let (low, high) = (range.start(), range.end());
        let cause = || format!("{name} is {it:?}, not a whole number from {low} to {high}");
        let number = it.extract().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| refusal(cause()))
    };
    it.map(check).transpose()
}

/// A whole number in a range for each cell.
fn integers(numbers: &[f64], low: i16, high: i16) -> Result<[i16; 81], String> {
    let table = std::array::from_fn(|cell| (numbers[cell] as i16).clamp(low, high));
    let Some(cell) = (0..81).find(|&cell| f64::from(table[cell]) != numbers[cell]) else {
        return Ok(table);
    };
    let (row, column, found) = (cell / 9 + 1, cell % 9 + 1, numbers[cell]);
    let expected = format!("a whole number from {low} to {high}");
    Err(format!(
        "{found} in row {row}, column {column} is not {expected}"
    ))
}

impl Input for Puzzle {
    const NAME: &str = "puzzle";
    const SHAPES: &[&[usize]] = &[&[81], &[9, 9]];

    fn of_numbers(numbers: &[f64]) -> Result<Self, String> {
        let clues = integers(numbers, 0, 9)?.map(|clue| clue as u8);
        Self::from_clues(&clues).map_err(|error| error.to_string())
    }

    fn of_text(text: &str) -> Result<Self, String> {
        text.parse().or_else(|_| read(text))
    }

    fn other(entry: &Object) -> Option<f64> {
        match entry.extract::<Option<&str>>().ok()? {
            None | Some("" | " " | ".") => Some(0.0),
            Some(digit) => digit.parse().ok(),
        }
    }
}

impl Input for WeightTable {
    const NAME: &str = "weights";
    const SHAPES: &[&[usize]] = Puzzle::SHAPES;

    fn of_numbers(numbers: &[f64]) -> Result<Self, String> {
        integers(numbers, i16::MIN, i16::MAX).map(Self)
    }
}

macro_rules! table {
    ($table:ty, $name:literal, $shapes:expr) => {
        impl Input for $table {
            const NAME: &str = $name;
            const SHAPES: &[&[usize]] = $shapes;

            fn of_numbers(numbers: &[f64]) -> Result<Self, String> {
                Table::of_numbers(numbers).map_err(|(_, cause)| cause)
            }
        }
    };
}

table!(ValueTable, "values", &[&[729], &[81, 9], &[9, 9, 9]]);
table!(
    Probabilities,
    "probabilities",
    &[&[729], &[81, 9], &[9, 9, 9], &[810], &[81, 10], &[9, 9, 10]]
);
