//! `serde` for the types that are checked or prepared as they are read.

use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{CELLS, Grid, Puzzle, tabulate};
use crate::objective::{Values, Weights};

/// Puzzles and grids are the text that they print as.
macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )+};
}
as_text!(Puzzle, Grid);

struct Text;

impl Visitor<'_> for Text {
    type Value = Puzzle;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of 81 cells or 729 pencil marks")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Puzzle, E> {
        text.parse().map_err(E::custom)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_digits(&Puzzle::deserialize(deserializer)?.clues()).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct Table {
    rows: [[i16; 9]; 9],
    minimizing: bool,
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = tabulate!([0; 9]; 9, |row| self.table().as_chunks().0[row]);
        let minimizing = self.is_minimizing();
        Table { rows, minimizing }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Table { rows, minimizing } = Table::deserialize(deserializer)?;
        let table = tabulate!(0; CELLS, |cell| rows.as_flattened()[cell]);
        Ok(Self::directed(&table, if minimizing { -1 } else { 1 }))
    }
}

#[derive(Serialize, Deserialize)]
struct ValueTable {
    rows: [[[i32; 9]; 9]; 9],
    minimizing: bool,
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut rows, minimizing) = ([[[0; 9]; 9]; 9], self.is_minimizing());
        rows.as_flattened_mut()
            .as_flattened_mut()
            .copy_from_slice(&self.table());
        ValueTable { rows, minimizing }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ValueTable { rows, minimizing } = ValueTable::deserialize(deserializer)?;
        let table = tabulate!(0; 729, |index| rows.as_flattened().as_flattened()[index]);
        let values = Self::new(&table).map_err(Error::custom)?;
        Ok(if minimizing {
            values.minimizing()
        } else {
            values
        })
    }
}
