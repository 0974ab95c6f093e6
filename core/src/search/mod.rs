//! The depth-first search, and what steers and stops it.

mod cursor;
mod dispatch;
mod engine;
mod limit;
mod memory;
mod outcome;
mod path;
mod profile;
mod stack;
pub mod stage;
mod tree;
mod window;

pub use {
    cursor::*, dispatch::*, limit::*, memory::*, outcome::*, profile::*, stack::*, tree::*,
    window::*,
};
