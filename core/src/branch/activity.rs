//! What a search has learned about where to branch: where it failed, and where weights are heavy.

use crate::config::Tuned;
use crate::model::{CELLS, Cell, quotient};
use crate::node::Subject;
use crate::objective::Gains;
use crate::simd::{LANES, locate};

/// The highest activity. It outweighs three or four candidates, and leaves keys within 16 bits.
const MOST_ACTIVE: u8 = 100;

/// An activity for each cell and each layer.
#[derive(Clone)]
pub struct Activity {
    /// The three vectors of a grid, and one for the layers, which the tiers share.
    lanes: [[u8; LANES]; 4],
    random: u32,
}

/// The place of a cell among all lanes.
fn index_of(cell: Cell) -> usize {
    let (row, lane) = locate(cell.0.into());
    usize::from(row as u8 * LANES as u8 + lane as u8)
}

impl Activity {
    pub const NONE: Self = Self {
        lanes: [[0; LANES]; 4],
        random: 0,
    };

    /// Not inlined: merged with the stores around it, it would link another `memset`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn clear(&mut self) {
        *self = Self::NONE;
    }

    /// Starts from the weights alone.
    pub fn weigh(&mut self, gains: &impl Gains, tuning: &Tuned) {
        self.clear();
        let (reach, mut shift) = (gains.scale().reach, 0);
        while reach >> shift > 1024 {
            shift += 1;
        }
        let all = 16 * tuning.weight_activity * CELLS as i32;
        let sixteenths = quotient(all as u32, (reach >> shift).max(1) as u32) as i32;
        for cell in Cell::all() {
            let activity = (gains.heft(cell) >> shift) * sixteenths / 16;
            self.bump(Subject(cell.0), activity.min(MOST_ACTIVE.into()) as u8);
        }
    }

    /// The cells of one vector of a grid.
    pub fn cells(&self, row: usize) -> &[u8; LANES] {
        &self.lanes[row]
    }

    pub fn of(&self, cell: Cell) -> u8 {
        let all = self.lanes.as_flattened();
        all.get(index_of(cell)).copied().unwrap_or(0)
    }

    pub fn layers(&self) -> &[u8; LANES] {
        &self.lanes[3]
    }

    /// Fades old failures and varies ties, so that a restart takes another path.
    #[inline(never)]
    pub fn shake(&mut self) {
        for activity in self.lanes.as_flattened_mut() {
            let product = self.random.wrapping_mul(747_796_405);
            self.random = product.wrapping_add(2_891_336_453);
            *activity = *activity / 2 + (self.random >> 28) as u8;
        }
    }

    /// Notes a failure under a decision on this subject.
    pub fn bump(&mut self, subject: Subject, amount: u8) {
        let index = match subject.cell() {
            _ if subject == Subject::NONE => return,
            Ok(cell) => index_of(cell),
            Err((_, entry)) => 3 * LANES + entry,
        };
        let all = self.lanes.as_flattened_mut();
        let Some(activity) = all.get_mut(index) else {
            return;
        };
        *activity += amount;
        // In a long search all would reach the top, and none would stand out.
        if *activity > MOST_ACTIVE {
            all.iter_mut()
                .for_each(|activity| *activity -= *activity / 4);
        }
    }
}
