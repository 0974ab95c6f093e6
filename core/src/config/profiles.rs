//! The profiles.

use super::parts::{Parts, With, Without};

/// Every stage and vector unit, in 61 KiB. A large count takes 60 KiB of stack, but on bare metal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Full;

/// Both bounds on the portable back end, in 5 KiB. Hard tables take it more nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compact;

/// The layer bound alone, in under 1 KiB: going back replays the path. It suits tables with few
/// layers, such as the target's; others may take it very long on sparse grids, as may pencil marks
/// that hold a counting argument.
#[derive(Clone, Copy, Debug, Default)]
pub struct Small;

cfg_select! {
    target_pointer_width = "16" => {
        /// The profile of [`Search::new`](crate::Search::new), by target: here [`Small`].
        pub type DefaultProfile = Small;
    }
    any(
        target_os = "linux", target_os = "android", target_vendor = "apple", windows,
        target_family = "wasm",
        all(target_pointer_width = "64", not(any(target_os = "nuttx", target_os = "vxworks"))),
    ) => {
        /// The profile of [`Search::new`](crate::Search::new), by target: here [`Full`].
        pub type DefaultProfile = Full;
    }
    _ => {
        /// The profile of [`Search::new`](crate::Search::new), by target: here [`Compact`].
        pub type DefaultProfile = Compact;
    }
}

impl Parts for Full {
    type Prices = With;
    type Foresight = With;
    type Price = i32;
    type Bound = i32;
    const MATCHING: bool = true;
    const CROWDING: bool = true;
    const TALLY: bool = cfg!(not(target_os = "none"));
}

impl Parts for Compact {
    type Prices = With;
    type Foresight = Without;
    type Price = i16;
    type Bound = i16;
    const MATCHING: bool = true;
    const CROWDING: bool = false;
    const TALLY: bool = false;
}

impl Parts for Small {
    type Prices = Without;
    type Foresight = Without;
    type Price = i16;
    type Bound = i8;
    const MATCHING: bool = false;
    const CROWDING: bool = false;
    const TALLY: bool = false;
}
