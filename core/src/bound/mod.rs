//! Upper bounds on the gain of a board, and the candidates that they rule out.

mod anneal;
mod checkpoints;
mod lagrange;
mod layer_bound;
mod prices;
mod soft;

pub use {anneal::*, checkpoints::*, lagrange::*, layer_bound::*, prices::FRACTION_BITS};
