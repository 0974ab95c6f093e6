//! What a search for the best score comes to.

use crate::model::Scored;

/// Where a search for the best score stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "a search may have paused before its proof"]
pub enum Outcome {
    /// Proven: no completion is better than this one.
    Optimal(Scored),
    /// Proven: the puzzle has no completion.
    Infeasible,
    /// The budget ran out, and the search can go on.
    Paused {
        /// The best completion found so far.
        best: Option<Scored>,
        /// No completion has a better score than this.
        bound: i32,
    },
}
