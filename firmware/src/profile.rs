//! The profile that the cargo features choose.

use target_sudoku_core as engine;

cfg_select! {
    feature = "small" => { pub use engine::Small as Chosen; }
    feature = "compact" => { pub use engine::Compact as Chosen; }
    _ => { pub use engine::Full as Chosen; }
}

/// A search in that profile.
pub type Search = engine::Search<'static, Chosen>;

/// The target weights, trimmed in the small profile or by the `trimmed` feature.
pub const TARGET: &dyn engine::Objective<Chosen> = cfg_select! {
    any(feature = "small", feature = "trimmed") => engine::trim!(engine::Weights::TARGET),
    _ => &engine::Weights::TARGET,
};
