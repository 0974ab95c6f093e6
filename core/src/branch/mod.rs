//! Choosing the question that a node asks.

pub mod activity;
pub mod choice;
pub mod lookahead;
