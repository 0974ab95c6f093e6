//! Seeded tests of the whole library, most of them against a naive enumerator.

#![allow(
    clippy::duplicate_mod,
    reason = "the same tests run under each profile"
)]

mod arbitrary;
mod cases;
mod classic;
mod naive;
mod parsing;
mod problem;
mod trimmed;

/// The tests of one profile.
macro_rules! profile {
    ($module:ident, $profile:ident, $has_prices:literal $(, $more:ident)*) => {
        #[path = "."]
        mod $module {
            use target_sudoku_core::$profile as Profile;

            /// Without the Lagrangian bound, irregular weights take too long on open grids.
            const HAS_PRICES: bool = $has_prices;

            mod best;
            mod check;
            mod explain;
            mod generate;
            mod internals;
            mod limits;
            mod listing;
            mod sparse;
            mod suites;
            mod support;
            $(mod $more;)*
        }
    };
}

profile!(full, Full, true, huge, irregular, marks, patterns, values);
profile!(compact, Compact, true, irregular, marks, values);
profile!(small, Small, false);
