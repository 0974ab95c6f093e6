//! The C interface. Its doc comments become `include/target_sudoku.h`, so they speak C.

#![no_std]
// Every function has one contract, which the head of the header states, and every unsafe block of
// a job rests on it alone: a pointer that is aligned and not null is valid for its type.
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]
#![allow(clippy::enum_variant_names, reason = "C has one namespace")]

// Cross builds may have to use Rust 1.96: see `firmware/tools.sh`.
#[clippy::msrv = "1.96"]
mod status;

#[clippy::msrv = "1.96"]
#[warn(clippy::undocumented_unsafe_blocks)]
mod memory;

#[clippy::msrv = "1.96"]
#[warn(clippy::undocumented_unsafe_blocks)]
mod objective;

#[clippy::msrv = "1.96"]
mod puzzle;

#[clippy::msrv = "1.96"]
mod best;

#[clippy::msrv = "1.96"]
mod completions;

#[clippy::msrv = "1.96"]
mod ranking;

#[cfg(not(profile = "small"))]
#[clippy::msrv = "1.96"]
mod values;

/// Never linked into an optimised build, where `capi/check` finds no path to a panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Rust's prebuilt core library names this unwinder, which only an optimised build sheds. Nothing
/// unwinds, so nothing calls it.
/// cbindgen:ignore
#[cfg(all(debug_assertions, not(target_os = "none")))]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}
