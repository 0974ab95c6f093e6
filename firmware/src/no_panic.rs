//! A panic handler that calls a function that does not exist. A program that has it links only if
//! no panic is reachable.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
