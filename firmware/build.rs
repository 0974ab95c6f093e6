//! Gives the programs that run on a board its memory map.

use std::env::{self, VarError};

fn main() -> Result<(), VarError> {
    println!("cargo::rerun-if-changed=memory");
    let arch = env::var("CARGO_CFG_TARGET_ARCH")?;
    let scripts = match arch.as_str() {
        "arm" => ["link.x"].as_slice(),
        "riscv32" => &["memory.x", "link.x"],
        _ => return Ok(()),
    };
    let package = env::var("CARGO_MANIFEST_DIR")?;
    println!("cargo::rustc-link-search={package}/memory/{arch}");
    // Some calls take more stack than a micro:bit has.
    println!("cargo::rustc-link-arg-bin=calls=--defsym=ram_bytes=32768");
    for program in ["measure", "calls", "classic"] {
        for script in scripts {
            println!("cargo::rustc-link-arg-bin={program}=-T{script}");
        }
    }
    Ok(())
}
