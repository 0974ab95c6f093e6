//! Upper bounds on the gain of a board, and the candidates that they rule out.

pub mod anneal;
pub mod checkpoints;
pub mod lagrange;
pub mod layer_bound;
mod prices;
