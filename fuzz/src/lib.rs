//! What the fuzz targets of the engine share: their problems, their searches and their report.

mod problem;
pub mod report;
mod rig;

pub use problem::Problem;
pub use rig::{Check, Rig};

/// The mask that allows every digit.
pub const ANY: u16 = 0x1ff;

/// A limit of that many nodes.
pub fn nodes(limit: u64) -> impl Fn(u64) -> u64 + Copy {
    move |spent| limit - spent
}
