//! What a search optimises, reduced to the part that tells grids apart.

pub mod layers;
pub mod residual;
pub mod weights;
