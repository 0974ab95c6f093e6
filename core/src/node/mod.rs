//! One node of the search: its candidates, the rules that remove them, and its question.

mod board;
mod decision;
mod matching;
mod propagate;

pub use {board::*, decision::*, matching::*, propagate::*};
