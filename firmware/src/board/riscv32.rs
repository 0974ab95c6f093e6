//! RISC-V, where a tick is one retired instruction.

use riscv::register::minstret;
pub use riscv_rt::entry;

pub struct Clock {
    last: u32,
}

impl Clock {
    pub fn start() -> Self {
        Self { last: 0 }
    }

    /// Ticks since the last lap.
    pub fn lap(&mut self) -> u32 {
        let before = core::mem::replace(&mut self.last, minstret::read() as u32);
        self.last.wrapping_sub(before)
    }

    pub fn instructions(&self, ticks: u64) -> u64 {
        ticks
    }
}
