//! What is settled at compile time: the parts that a profile has, and the tuned constants.

mod parts;
mod profiles;
mod tuning;

pub use {parts::*, profiles::*, tuning::*};
