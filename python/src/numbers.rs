//! Nested sequences and arrays as flat floats, which hold every number that a table may have.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PySequence, PyString, PyType};
use pyo3::{ffi, intern};

use crate::results::Object;

/// No table has more axes, even in a batch. This ends the descent into a list that holds itself.
const MOST_AXES: usize = 5;

/// What an argument, or a part of one, is.
pub enum Form<'py> {
    Text(String),
    List(Bound<'py, PyList>),
    /// A copy of an `ndarray` of real numbers, in reading order.
    Array(Python<'py>, PyBuffer<f64>),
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
        } else if !NDARRAY
            .get(py)
            .is_some_and(|it| object.is_exact_instance(it.bind(py)))
            && !object.hasattr(intern!(py, "__array__"))?
        {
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
            // NumPy sees to the type, byte order, strides and alignment.
            let how = (py.get_type::<PyFloat>(), intern!(py, "C"));
            let floats = array.call_method1(intern!(py, "astype"), how)?;
            // An array without axes is a lone number, and has no buffer of a shape.
            return Ok(PyBuffer::get(&floats).map_or(Self::Other, |it| Self::Array(py, it)));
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
            Self::Array(_, array) => shape.extend(array.shape()),
            _ => {}
        }
        Ok(())
    }

    /// Appends the numbers, which must have this shape throughout. `other` reads what is no number.
    pub fn flatten(&self, shape: &[usize], other: Other, into: &mut Vec<f64>) -> PyResult<()> {
        match (self, shape) {
            (Self::List(list), &[length]) if list.len() == length => {
                for index in 0..length {
                    into.push(match plain_at(list, index) {
                        Some(number) => number,
                        None => number(&list.get_item(index)?, other)?,
                    });
                }
            }
            (Self::List(list), [length, inner @ ..]) if list.len() == *length => {
                for index in 0..*length {
                    let form = match list.get_item(index)?.cast_into_exact() {
                        Ok(list) => Self::List(list),
                        Err(other) => Self::of(&other.into_inner())?,
                    };
                    form.flatten(inner, other, into)?;
                }
            }
            (Self::Array(py, array), _) if array.shape() == shape => {
                let start = into.len();
                into.resize(start + array.item_count(), 0.0);
                array.copy_to_slice(*py, &mut into[start..])?;
            }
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

/// The entry, if it is a `float` or a small `int`. The safe calls take three times as long, which
/// for a table is as long as an easy search.
#[inline]
fn plain_at(list: &Bound<PyList>, index: usize) -> Option<f64> {
    // SAFETY: the module holds the GIL, and none of these calls runs Python code, so the borrowed
    // entry stays alive. Each conversion is of its exact type, and cannot fail.
    unsafe {
        let entry = ffi::PyList_GetItem(list.as_ptr(), index as ffi::Py_ssize_t);
        if entry.is_null() {
            ffi::PyErr_Clear();
            None
        } else if ffi::PyLong_CheckExact(entry) != 0 {
            let mut overflow = 0;
            let integer = ffi::PyLong_AsLongAndOverflow(entry, &raw mut overflow);
            (overflow == 0).then_some(integer as f64)
        } else {
            (ffi::PyFloat_CheckExact(entry) != 0).then(|| ffi::PyFloat_AsDouble(entry))
        }
    }
}

fn number(entry: &Object, other: Other) -> PyResult<f64> {
    entry.extract().or_else(|_| {
        let cause = || format!("{:.40} is not a real number", format!("{entry:?}"));
        other(entry).ok_or_else(|| PyValueError::new_err(cause()))
    })
}

/// A shape as Python writes it.
pub fn describe(shape: &[usize]) -> String {
    match shape {
        [length] => format!("({length},)"),
        _ => format!("{shape:?}").replace('[', "(").replace(']', ")"),
    }
}
