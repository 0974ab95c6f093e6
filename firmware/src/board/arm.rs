//! Cortex-M. It has no instruction counter, but under `-icount` SysTick advances by instruction.
//! This is for QEMU alone: a real nRF51 has no SysTick.

use core::arch::asm;

use cortex_m::Peripherals;
use cortex_m::peripheral::{SYST, syst::SystClkSource};
pub use cortex_m_rt::entry;

/// SysTick counts down in 24 bits, which last for over 600 million instructions.
const TICK_MASK: u32 = 0xff_ffff;

/// Long enough to find the length of a tick to five digits.
const CALIBRATION_INSTRUCTIONS: u32 = 10_000_000;

pub struct Clock {
    last: u32,
    calibration_ticks: u32,
}

impl Clock {
    pub fn start() -> Self {
        // SAFETY: nothing else in these programs touches a peripheral.
        let mut timer = unsafe { Peripherals::steal() }.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TICK_MASK);
        timer.clear_current();
        timer.enable_counter();
        let mut clock = Self {
            last: SYST::get_current(),
            calibration_ticks: 0,
        };
        // SAFETY: the loop changes only its own register and the flags.
        unsafe {
            asm!("2: subs r0, #1", "bne 2b", inout("r0") CALIBRATION_INSTRUCTIONS / 2 => _);
        }
        clock.calibration_ticks = clock.lap();
        clock
    }

    /// Ticks since the last lap.
    pub fn lap(&mut self) -> u32 {
        let before = core::mem::replace(&mut self.last, SYST::get_current());
        before.wrapping_sub(self.last) & TICK_MASK
    }

    pub fn instructions(&self, ticks: u64) -> u64 {
        ticks * u64::from(CALIBRATION_INSTRUCTIONS) / u64::from(self.calibration_ticks)
    }
}
