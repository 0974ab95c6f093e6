//! Nested sequences and arrays as flat floats, which hold every number that a table may have.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PySequence, PyString, PyType};

use crate::results::Object;

/// No table has more axes, even in a batch. This ends the descent into a list that holds itself.
const MOST_AXES: usize = 5;

/// What an argument, or a part of one, is.
pub enum Form<'py> {
    Text(String),
    List(Bound<'py, PyList>),
    /// An `ndarray` of real numbers.
    Array(Object<'py>),
    Other,
}

impl<'py> Form<'py> {
    pub fn of(object: &Object<'py>) -> PyResult<Self> {
        static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = object.py();
        if let Ok(list) = object.cast::<PyList>() {
            return Ok(Self::List(list.clone()));
        } else if let Ok(text) = object.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy().into()));
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Text(String::from_utf8_lossy(bytes.as_bytes()).into()));
        } else if !object.hasattr(intern!(py, "__array__"))? {
            let Ok(sequence) = object.cast::<PySequence>() else {
                return Ok(Self::Other);
            };
            return sequence.to_list().map(Self::List);
        }
        // NumPy is needed only by those who pass its arrays, or a tensor or a data frame.
        let ndarray = NDARRAY.import(py, "numpy", "ndarray")?;
        let array = match object.is_exact_instance(ndarray) {
            true => object.clone(),
            false => py.import("numpy")?.call_method1("asanyarray", (object,))?,
        };
        let dtype = array.getattr(intern!(py, "dtype"))?;
        let kind: char = dtype.getattr(intern!(py, "kind"))?.extract()?;
        if "biuf".contains(kind) && array.is_exact_instance(ndarray) {
            return Ok(Self::Array(array));
        }
        // Strings, objects, and masked arrays, whose masked entries become `None`.
        let list = array.call_method0("tolist")?.cast_into();
        Ok(list.map_or(Self::Other, Self::List))
    }

    /// The lengths of the first entries on each level.
    pub fn shape(&self) -> PyResult<Vec<usize>> {
        let mut shape = Vec::with_capacity(MOST_AXES);
        self.add_axes(&mut shape).map(|()| shape)
    }

    fn add_axes(&self, shape: &mut Vec<usize>) -> PyResult<()> {
        match self {
            Self::List(list) if shape.len() < MOST_AXES => {
                shape.push(list.len());
                match list.iter().next() {
                    Some(first) if !is_plain(&first) => Form::of(&first)?.add_axes(shape)?,
                    _ => {}
                }
            }
            Self::Array(array) => {
                let axes = array.getattr(intern!(array.py(), "shape"))?;
                shape.extend(axes.extract::<Vec<usize>>()?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Appends the numbers, which must have this shape throughout. `other` reads what is no number.
    pub fn flatten(&self, shape: &[usize], other: Other, into: &mut Vec<f64>) -> PyResult<()> {
        match (self, shape) {
            (Self::List(list), &[length]) if list.len() == length => {
                for entry in list {
                    into.push(number(&entry, other)?);
                }
            }
            (Self::List(list), [length, inner @ ..]) if list.len() == *length => {
                for entry in list {
                    Form::of(&entry)?.flatten(inner, other, into)?;
                }
            }
            (Self::Array(array), _) if self.shape()? == shape => into.extend(floats(array)?),
            _ => {
                let (expected, found) = (describe(shape), describe(&self.shape()?));
                let cause = format!("a part has the shape {found}, where the first has {expected}");
                return Err(PyValueError::new_err(cause));
            }
        }
        Ok(())
    }
}

/// Gives the number that something else stands for, such as `None` for a blank.
pub type Other = fn(&Object) -> Option<f64>;

fn is_plain(entry: &Object) -> bool {
    entry.is_exact_instance_of::<PyInt>() || entry.is_exact_instance_of::<PyFloat>()
}

#[inline]
fn number(entry: &Object, other: Other) -> PyResult<f64> {
    // As a float, an integer would first be made into another object.
    if entry.is_exact_instance_of::<PyInt>()
        && let Ok(integer) = entry.extract::<i64>()
    {
        return Ok(integer as f64);
    }
    entry.extract().or_else(|_| {
        let cause = || format!("{:.40} is not a real number", format!("{entry:?}"));
        other(entry).ok_or_else(|| PyValueError::new_err(cause()))
    })
}

/// The entries of an array. NumPy sees to its type, byte order, strides and alignment.
fn floats(array: &Object) -> PyResult<Vec<f64>> {
    let py = array.py();
    let how = (py.get_type::<PyFloat>(), intern!(py, "C"));
    let buffer = PyBuffer::<f64>::get(&array.call_method1(intern!(py, "astype"), how)?)?;
    buffer.to_vec(py)
}

/// A shape as Python writes it.
pub fn describe(shape: &[usize]) -> String {
    match shape {
        [length] => format!("({length},)"),
        _ => format!("{shape:?}").replace('[', "(").replace(']', ")"),
    }
}
