//! What a search optimises, reduced to the part that tells grids apart.

mod gains;
mod layers;
mod residual;
mod trimmed;
mod values;
mod weights;

pub use {gains::*, layers::*, trimmed::*, values::*, weights::*};
