//! Seeded tests of the whole library, most of them against a naive enumerator.

mod best;
mod cases;
mod check;
mod classic;
mod explain;
mod generate;
mod limits;
mod listing;
mod naive;
mod parsing;
mod sparse;
mod suites;
mod support;
