//! What a search has learned about where to branch: where it failed, and where weights are heavy.

use crate::model::tables::{CELLS, tabulate};
use crate::objective::layers::MOST_LAYERS;
use crate::objective::residual::Residual;
use crate::simd::{CELL_AT, LANES, locate};

/// The highest activity. It outweighs three or four candidates.
const MOST_ACTIVE: u8 = 100;

/// A cell that has the whole reach of a table would start at this times 81.
const WEIGHT_ACTIVITY: i32 = 16;

const SUBJECTS: usize = CELLS + MOST_LAYERS;

/// An activity for each cell and each layer.
pub struct Activity {
    /// The cells in the order of their lanes, and then the layers.
    subjects: [u8; SUBJECTS],
    random: u32,
}

impl Activity {
    pub const NONE: Self = Self {
        subjects: [0; SUBJECTS],
        random: 0,
    };

    /// Starts from the weights alone.
    pub fn weigh(&mut self, residual: &Residual) {
        *self = Self::NONE;
        let mut shift = 0;
        while residual.reach >> shift > 1024 {
            shift += 1;
        }
        let sixteenths = 16 * WEIGHT_ACTIVITY * CELLS as i32 / (residual.reach >> shift).max(1);
        for (activity, &cell) in self.subjects.iter_mut().zip(CELL_AT.as_flattened()) {
            let weight = residual.weights.get(usize::from(cell)).unwrap_or(&0);
            *activity = ((weight.abs() >> shift) * sixteenths / 16).min(MOST_ACTIVE.into()) as u8;
        }
    }

    /// The cells of one vector of a grid.
    #[inline(always)]
    pub fn cells(&self, row: usize) -> [i16; LANES] {
        tabulate!(0; LANES, |lane| self.subjects[row * LANES + lane].into())
    }

    #[inline(always)]
    pub fn layers(&self) -> &[u8; MOST_LAYERS] {
        self.subjects.last_chunk().unwrap_or(&[0; MOST_LAYERS])
    }

    /// Fades old failures and varies ties, so that a restart takes another path.
    pub fn shake(&mut self) {
        for activity in &mut self.subjects {
            self.random = self
                .random
                .wrapping_mul(747_796_405)
                .wrapping_add(2_891_336_453);
            *activity = *activity / 2 + (self.random >> 28) as u8;
        }
    }

    /// Notes a failure under a decision on this subject. Any other number is ignored.
    #[inline(always)]
    pub fn bump(&mut self, subject: u8, amount: u8) {
        const INDEX: [u8; SUBJECTS] = tabulate!(0; SUBJECTS, |subject| match locate(subject) {
            (row, lane) if subject < CELLS => row * LANES + lane,
            _ => subject,
        } as u8);
        let index = INDEX.get(usize::from(subject));
        let Some(activity) = index.and_then(|&at| self.subjects.get_mut(usize::from(at))) else {
            return;
        };
        *activity += amount;
        // In a long search all would reach the top, and none would stand out.
        if *activity > MOST_ACTIVE {
            for activity in &mut self.subjects {
                *activity -= *activity / 4;
            }
        }
    }
}
