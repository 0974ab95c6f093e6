//! The micro:bit's watchdog, and the serial port that it passes on to USB.

use core::fmt;

use nrf51_pac::Peripherals;

const TX_PIN: u32 = 24;
/// A quarter of a second.
const WATCHDOG_TICKS: u32 = 32_768 / 4;

pub struct Board(Peripherals);

impl Board {
    pub fn start() -> Self {
        // SAFETY: `main` makes one `Board`. Each value is one that the nRF51's manual allows.
        unsafe {
            let chip = Peripherals::steal();
            // Only the crystal is exact enough for the serial port.
            chip.CLOCK.tasks_hfclkstart.write(|w| w.bits(1));
            while chip.CLOCK.events_hfclkstarted.read().bits() == 0 {}

            chip.GPIO.outset.write(|w| w.bits(1 << TX_PIN));
            chip.GPIO.dirset.write(|w| w.bits(1 << TX_PIN));
            chip.UART0.pseltxd.write(|w| w.bits(TX_PIN));
            chip.UART0.baudrate.write(|w| w.baudrate().baud115200());
            chip.UART0.enable.write(|w| w.enable().enabled());
            chip.UART0.tasks_starttx.write(|w| w.bits(1));

            chip.WDT.crv.write(|w| w.bits(WATCHDOG_TICKS));
            chip.WDT.tasks_start.write(|w| w.bits(1));
            Self(chip)
        }
    }

    pub fn feed_watchdog(&mut self) {
        self.0.WDT.rr[0].write(|w| w.rr().reload());
    }
}

impl fmt::Write for Board {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let uart = &self.0.UART0;
        for byte in text.bytes() {
            uart.events_txdrdy.reset();
            // SAFETY: any byte may be sent.
            uart.txd.write(|w| unsafe { w.txd().bits(byte) });
            while uart.events_txdrdy.read().bits() == 0 {}
        }
        Ok(())
    }
}
