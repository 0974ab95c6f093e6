//! Prints a transcript for each back end of a target, on wasm32 in node or under `qemu-aarch64`.

#![no_std]
#![no_main]

use core::fmt;

use firmware::agreement::{check_primitives, transcribe};
use firmware::suites::{CONTEST, SCATTERED, SPARSE, TABLES, TRAPS};
use target_sudoku_core::Backend;

/// About 150 grids, which keeps emulated NEON to seconds.
const STRIDE: usize = 7;

struct Stdout;

impl fmt::Write for Stdout {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        host::print(text);
        Ok(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    for backend in Backend::ALL.into_iter().filter(|b| b.is_available()) {
        check_primitives(backend);
        for suite in [&CONTEST, &SPARSE, &SCATTERED, &TRAPS]
            .into_iter()
            .chain(TABLES)
        {
            transcribe(backend, suite, STRIDE, &mut Stdout).expect("printing cannot fail");
        }
    }
    host::exit(0)
}

#[cfg(target_arch = "aarch64")]
mod host {
    pub use semihosting::process::exit;

    pub fn print(text: &str) {
        semihosting::print!("{text}");
    }
}

/// The other half is `run-wasm.mjs`.
#[cfg(target_arch = "wasm32")]
mod host {
    use core::fmt::Write;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn exit(status: i32) -> !;
        safe fn write(text: *const u8, length: usize);
    }

    pub fn print(text: &str) {
        write(text.as_ptr(), text.len());
    }

    #[panic_handler]
    fn panic(info: &core::panic::PanicInfo) -> ! {
        _ = writeln!(super::Stdout, "{info}");
        exit(101)
    }
}
