//! The caller's memory: how much it takes, and how to tell that it holds a search or weights.

use core::mem::MaybeUninit;
use core::ptr::NonNull;

use target_sudoku_core::{Puzzle, Search, Weights};

use crate::SudokuStatus::{self, *};

/// Bytes in a `SudokuSearch` on a microcontroller.
#[cfg(all(target_pointer_width = "32", not(target_arch = "wasm32")))]
pub const SUDOKU_SEARCH_SIZE: usize = 5632;
/// Bytes in a `SudokuSearch` where there may be a vector unit, which trades memory for speed.
#[cfg(any(not(target_pointer_width = "32"), target_arch = "wasm32"))]
pub const SUDOKU_SEARCH_SIZE: usize = 65536;
/// Bytes in a `SudokuWeights`.
pub const SUDOKU_WEIGHTS_SIZE: usize = 1536;
/// An alignment that is enough for every type here. Variables and `malloc` need no extra care.
pub const SUDOKU_ALIGN: usize = 8;

/// Memory for one search, which may be used again and needs no setting up or freeing. Do not copy
/// or move it while it holds a search.
#[repr(C)]
pub union SudokuSearch {
    opaque: [u8; SUDOKU_SEARCH_SIZE],
    alignment: u64,
}

/// A prepared table of weights, which any number of searches may share. Do not copy or move it.
#[repr(C)]
pub union SudokuWeights {
    opaque: [u8; SUDOKU_WEIGHTS_SIZE],
    alignment: u64,
}

/// A value behind a word that says whether it is there. The tags are arbitrary, and differ so
/// that one type is not taken for the other.
#[repr(C)]
struct Tagged<T> {
    tag: u64,
    value: T,
}
const SEARCH_TAG: u64 = 0x6b3d_91c4_e857_0fa2;
const WEIGHTS_TAG: u64 = 0xd24e_7a19_5cb6_83f0;

/// Refuses a pointer that is null or misaligned.
pub(crate) fn checked<T>(pointer: *const T) -> Result<NonNull<T>, SudokuStatus> {
    match NonNull::new(pointer.cast_mut()) {
        None => Err(SudokuErrorNull),
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(SudokuErrorMisaligned),
    }
}

impl<T> Tagged<T> {
    /// Its place in `memory`: the first that is aligned for it, as vectors want more than C gives.
    /// A size in the header that is too small for the target being built stops the build here.
    fn within<M>(memory: *const M) -> Result<*mut Self, SudokuStatus> {
        const {
            let padding = align_of::<Self>().saturating_sub(align_of::<M>());
            assert!(padding + size_of::<Self>() <= size_of::<M>());
            assert!(align_of::<M>() <= SUDOKU_ALIGN);
        }
        let memory = checked(memory)?.as_ptr();
        Ok(memory
            .map_addr(|address| address.next_multiple_of(align_of::<Self>()))
            .cast())
    }

    /// The value in `memory`, if it has this tag.
    unsafe fn find<M>(memory: *const M, tag: u64) -> Result<NonNull<T>, SudokuStatus> {
        let place = Self::within(memory)?;
        // SAFETY: `place` is within the caller's memory. The read is volatile because C may never
        // have written there, and the optimiser must not reason from that.
        match unsafe { (&raw const (*place).tag).read_volatile() } == tag {
            // SAFETY: as above.
            true => checked(unsafe { &raw const (*place).value }),
            false => Err(SudokuErrorNotStarted),
        }
    }
}

// Each `unsafe fn` below needs `memory` to be valid for `'a` if it is aligned and not null.

impl SudokuWeights {
    pub(crate) fn target() -> *const Self {
        static TARGET: Tagged<Weights> = Tagged {
            tag: WEIGHTS_TAG,
            value: Weights::TARGET,
        };
        (&raw const TARGET).cast()
    }

    pub(crate) unsafe fn set(memory: *mut Self, value: Weights) -> Result<(), SudokuStatus> {
        let tag = WEIGHTS_TAG;
        // SAFETY: the place is aligned and within the caller's memory.
        unsafe { Tagged::within(memory)?.write(Tagged { tag, value }) };
        Ok(())
    }

    pub(crate) unsafe fn get<'a>(memory: *const Self) -> Result<&'a Weights, SudokuStatus> {
        // SAFETY: only `set` and `target` write this tag, and with a value.
        unsafe { Ok(Tagged::find(memory, WEIGHTS_TAG)?.as_ref()) }
    }
}

impl SudokuSearch {
    /// A new search that `started` will not find.
    pub(crate) unsafe fn scratch<'a>(
        memory: *mut Self,
    ) -> Result<&'a mut Search<'a>, SudokuStatus> {
        let place = Tagged::<Search>::within(memory)?;
        // SAFETY: the place is aligned and within the caller's memory, and written before use.
        unsafe {
            (&raw mut (*place).tag).write(0);
            // Assigning a constant writes it in place; `write` would build it on the stack first.
            *(&raw mut (*place).value).cast() = const { MaybeUninit::new(Search::new()) };
            Ok(&mut (*place).value)
        }
    }

    pub(crate) unsafe fn start(
        memory: *mut Self,
        puzzle: &Puzzle,
        weights: &Weights,
    ) -> Result<(), SudokuStatus> {
        // SAFETY: the caller's promise is passed on, and `scratch` has written the tag's place.
        unsafe {
            Self::scratch(memory)?.start(puzzle, weights);
            (*Tagged::<Search>::within(memory)?).tag = SEARCH_TAG;
        }
        Ok(())
    }

    pub(crate) unsafe fn started<'a>(
        memory: *mut Self,
    ) -> Result<&'a mut Search<'a>, SudokuStatus> {
        // SAFETY: only `start` writes this tag, after the search, whose weights the caller keeps.
        unsafe { Ok(Tagged::find(memory, SEARCH_TAG)?.as_mut()) }
    }
}
