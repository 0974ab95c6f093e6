//! Seeded tests of the whole library, most of them against a naive enumerator.

#![allow(
    clippy::duplicate_mod,
    reason = "the same tests run under each profile"
)]

mod cases;
mod classic;
mod naive;
mod parsing;
mod problem;

/// The tests of one profile.
macro_rules! profile {
    ($module:ident, $profile:ident) => {
        #[path = "."]
        mod $module {
            use target_sudoku_core::$profile as Profile;

            mod best;
            mod check;
            mod explain;
            mod generate;
            mod limits;
            mod listing;
            mod sparse;
            mod suites;
            mod support;
        }
    };
}

profile!(full, Full);
profile!(compact, Compact);
