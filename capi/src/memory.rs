//! The caller's memory for a search: how much each profile takes, and what it holds.

use core::mem::MaybeUninit;

use crate::status::*;

#[cfg(profile = "compact")]
pub use target_sudoku_core::Compact as Chosen;
#[cfg(profile = "full")]
pub use target_sudoku_core::Full as Chosen;
#[cfg(profile = "small")]
pub use target_sudoku_core::Small as Chosen;

pub type ChosenSearch<'w> = target_sudoku_core::Search<'w, Chosen>;

/// Bytes in a `SudokuSearch`.
#[cfg(profile = "small")]
pub const SUDOKU_SEARCH_SIZE: usize = 704;
/// Bytes in a `SudokuSearch`.
#[cfg(profile = "compact")]
pub const SUDOKU_SEARCH_SIZE: usize = 4448;
/// Bytes in a `SudokuSearch`.
#[cfg(profile = "full")]
pub const SUDOKU_SEARCH_SIZE: usize = 65536;
/// An alignment that is enough for every type here. Variables and `malloc` need no extra care.
pub const SUDOKU_ALIGN: usize = 8;

/// Memory for one search, which may be used again and needs no freeing. Every call but `sudoku_run`
/// and `sudoku_next_solution` takes it uninitialised. Do not copy or move it while it holds one.
#[repr(C)]
pub union SudokuSearch {
    opaque: [u8; SUDOKU_SEARCH_SIZE],
    alignment: u64,
}

#[repr(C)]
struct Held<'w> {
    /// `HOLDS_SEARCH` if the rest has been written.
    tag: u32,
    search: ChosenSearch<'w>,
}

/// Arbitrary, so that memory which was never started is told apart even if it is not zero.
const HOLDS_SEARCH: u32 = 0xe857_0fa2;

// A size in the header that is too small for the target being built stops the build here.
const _: () = {
    let padding = align_of::<Held>().saturating_sub(align_of::<SudokuSearch>());
    assert!(padding + size_of::<Held>() <= size_of::<SudokuSearch>());
    assert!(align_of::<SudokuSearch>() <= SUDOKU_ALIGN);
};

/// The first place in `memory` that is aligned for a search, as vectors want more than C gives.
fn place<'w>(memory: *mut SudokuSearch) -> Result<*mut Held<'w>, SudokuStatus> {
    let place: *mut Held = checked(memory)?.as_ptr().cast();
    Ok(match align_of::<Held>() > align_of::<SudokuSearch>() {
        true => place.map_addr(|address| address.next_multiple_of(align_of::<Held>())),
        false => place,
    })
}

// Each `unsafe fn` below needs `memory` to be valid for `'a` if it is aligned and not null.

/// A new search, made without reading what was there.
pub unsafe fn fresh<'a>(
    memory: *mut SudokuSearch,
) -> Result<&'a mut ChosenSearch<'a>, SudokuStatus> {
    let place = place(memory)?;
    // SAFETY: the place is aligned and within the caller's memory, and written before use.
    unsafe {
        (&raw mut (*place).tag).write(HOLDS_SEARCH);
        // Assigning a constant writes it in place; `write` would build it on the stack first.
        *(&raw mut (*place).search).cast() =
            const { MaybeUninit::new(ChosenSearch::with_profile(Chosen)) };
        Ok(&mut (*place).search)
    }
}

/// The search that an earlier call left in `memory`, which must have been initialised.
pub unsafe fn resumed<'a>(
    memory: *mut SudokuSearch,
    can_go_on: impl Fn(&ChosenSearch<'a>) -> bool,
) -> Result<&'a mut ChosenSearch<'a>, SudokuStatus> {
    let place = place(memory)?;
    // SAFETY: the tag is initialised, and only `fresh` writes this one, along with a search.
    unsafe {
        match (*place).tag == HOLDS_SEARCH && can_go_on(&(*place).search) {
            true => Ok(&mut (*place).search),
            false => Err(SudokuErrorNotStarted),
        }
    }
}

/// Makes `search` hold no search, whether or not it was initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_reset(search: *mut SudokuSearch) -> SudokuStatus {
    // SAFETY: the header's contract.
    status(|| unsafe { fresh(search).map(|_| SudokuOk) })
}

/// Returns `search`. Only a library in this profile has it: see the end of this file.
#[cfg(profile = "small")]
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_in_small_profile(search: *mut SudokuSearch) -> *mut SudokuSearch {
    search
}

/// Returns `search`. Only a library in this profile has it: see the end of this file.
#[cfg(profile = "compact")]
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_in_compact_profile(search: *mut SudokuSearch) -> *mut SudokuSearch {
    search
}

/// Returns `search`. Only a library in this profile has it: see the end of this file.
#[cfg(profile = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_in_full_profile(search: *mut SudokuSearch) -> *mut SudokuSearch {
    search
}
