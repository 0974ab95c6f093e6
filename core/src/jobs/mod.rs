//! What a search can be asked to do.

pub mod best;
pub mod calls;
pub mod check;
pub mod count;
pub mod explain;
pub mod generate;
pub mod list;
#[cfg(not(target_pointer_width = "16"))]
pub mod prove;
pub mod repair;
pub mod series;
pub mod tally;
pub mod top;
