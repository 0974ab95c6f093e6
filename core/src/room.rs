//! What a target has memory for.

/// Whether a search may hold tens of KiB that only make it faster.
pub const ROOMY: bool = cfg!(any(target_pointer_width = "64", target_arch = "wasm32"));

/// Whether a call may take tens of KiB of stack.
pub const DEEP_STACK: bool = cfg!(not(target_os = "none"));

/// This capacity on a roomy target, and none on the others.
pub const fn if_roomy(capacity: usize) -> usize {
    if ROOMY { capacity } else { 0 }
}
