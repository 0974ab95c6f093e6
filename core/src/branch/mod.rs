//! Choosing the question that a node asks.

mod activity;
mod choice;
mod lookahead;

pub use {activity::*, choice::*, lookahead::*};
