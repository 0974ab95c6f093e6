//! The profiles.

use super::parts::{Parts, With, Without};

/// Every stage and vector unit, in 61 KiB. A large count takes 60 KiB of stack, but on bare metal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Full;

/// Both bounds on the portable back end, in 5 KiB. Hard tables take it more nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compact;

cfg_select! {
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
    const TALLY: bool = cfg!(not(target_os = "none"));
}

impl Parts for Compact {
    type Prices = With;
    type Foresight = Without;
    const TALLY: bool = false;
}
