//! The depth-first search, and what steers and stops it.

pub mod backend;
pub mod best;
pub mod cursor;
pub mod dispatch;
pub mod engine;
pub mod limit;
pub mod stack;
pub mod tree;
