//! One node of the search: its candidates, the rules that remove them, and its question.

pub mod board;
pub mod decision;
pub mod propagate;
