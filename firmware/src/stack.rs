//! Measures how much stack a job takes.

use core::arch::asm;
use core::hint::black_box;

/// Paints the free stack, runs `job`, and returns how many bytes down the paint is broken.
#[inline(never)]
pub fn peak_stack(job: &mut dyn FnMut()) -> usize {
    const PAINT: u32 = 0xC5A3_3A5C;
    let top = stack_pointer();
    let bottom = bottom(top);
    let mut word = bottom;
    while word < top {
        // SAFETY: the stack below its pointer is unused, with no interrupts or signals.
        unsafe { (word as *mut u32).write_volatile(PAINT) };
        word += size_of::<u32>();
    }
    // Inlined, the job's frame would lie above `top` and be missed.
    black_box(job)();
    word = bottom;
    // SAFETY: as above.
    while word < top && unsafe { (word as *const u32).read_volatile() } == PAINT {
        word += size_of::<u32>();
    }
    assert!(word > bottom, "the stack overflowed");
    top - word
}

fn bottom(_top: usize) -> usize {
    cfg_select! {
        target_os = "none" => {
            unsafe extern "C" {
                /// The first word after all statics, from the linker script.
                static mut __sheap: u32;
            }
            (&raw mut __sheap).addr()
        }
        _ => { _top - (512 << 10) }
    }
}

#[inline(always)]
fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe {
        cfg_select! {
            target_arch = "x86_64" => { asm!("mov {}, rsp", out(reg) pointer); }
            target_arch = "riscv32" => { asm!("mv {}, sp", out(reg) pointer); }
            _ => { asm!("mov {}, sp", out(reg) pointer); }
        }
    }
    pointer
}
