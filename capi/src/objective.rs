//! Tables, in the caller's memory or prepared by the compiler.

use target_sudoku_core::{Objective, Weights};

use crate::memory::Chosen;
use crate::status::*;

/// Bytes in a `SudokuWeights`.
pub const SUDOKU_WEIGHTS_SIZE: usize = 1056;

/// A prepared table of weights, which any number of searches may share. Do not copy or move it.
#[repr(C)]
pub union SudokuWeights {
    opaque: [u8; SUDOKU_WEIGHTS_SIZE],
    alignment: u64,
}

/// What a pointer to `SudokuWeights` leads to. As the jobs know a table only by its `objective`, a
/// program links the search for just those kinds that it makes.
#[repr(C)]
pub struct Head {
    alignment: [u64; 0],
    pub kind: u32,
    objective: &'static dyn Objective<Chosen>,
}

// The kinds differ in their lowest two bits. The rest is arbitrary, to tell a `Head` from junk.
const ANY_KIND: u32 = 0x5cb6_83f0;
const TARGET: u32 = ANY_KIND;
#[allow(dead_code, reason = "only a build with SUDOKU_TABLES has any")]
const COMPILED: u32 = ANY_KIND + 1;
const OWN_WEIGHTS: u32 = ANY_KIND + 2;
/// cbindgen:ignore
#[cfg(not(profile = "small"))]
pub const OWN_VALUES: u32 = ANY_KIND + 3;

/// A table in the caller's memory.
#[repr(C)]
pub struct Own<T> {
    head: Head,
    pub table: T,
}

impl Head {
    const fn new(kind: u32, objective: &'static dyn Objective<Chosen>) -> Self {
        Self {
            alignment: [],
            kind,
            objective,
        }
    }

    /// `memory` must be initialised and valid for `'a`, if it is aligned and not null.
    pub unsafe fn of<'a, M>(memory: *const M) -> Result<&'a Self, SudokuStatus> {
        let head = checked(memory)?.cast::<Self>().as_ptr();
        // SAFETY: the kind is initialised, and is only written along with the rest.
        unsafe {
            match (*head).kind & !3 {
                ANY_KIND => Ok(&*head),
                _ => Err(SudokuErrorNotStarted),
            }
        }
    }
}

impl<T: Objective<Chosen> + 'static> Own<T> {
    /// `memory` must be valid, if it is aligned and not null. It is not read.
    pub unsafe fn write<M>(
        memory: *mut M,
        kind: u32,
        table: T,
    ) -> Result<SudokuStatus, SudokuStatus> {
        const { assert!(size_of::<Self>() <= size_of::<M>() && align_of::<Self>() <= align_of::<M>()) };
        let own = checked(memory)?.cast::<Self>().as_ptr();
        // SAFETY: it fits. The header says that the table stays in place while it is used.
        unsafe {
            (&raw mut (*own).table).write(table);
            (&raw mut (*own).head).write(Head::new(kind, &(*own).table));
        }
        Ok(SudokuOk)
    }
}

/// `weights` must be initialised and valid for `'a`, if it is aligned and not null.
pub unsafe fn objective<'a>(
    weights: *const SudokuWeights,
) -> Result<&'a dyn Objective<Chosen>, SudokuStatus> {
    // SAFETY: the caller's promise is passed on.
    Ok(unsafe { Head::of(weights) }?.objective)
}

/// A `*const SudokuWeights` to constant weights, or to any constant objective.
macro_rules! compiled {
    ($kind:expr, weights $weights:expr) => {
        cfg_select! {
            profile = "small" => compiled!($kind, *target_sudoku_core::trim!($weights)),
            _ => compiled!($kind, $weights),
        }
    };
    ($kind:expr, $table:expr) => {{
        static HEAD: Head = Head::new($kind, const { &$table });
        (&raw const HEAD).cast()
    }};
}

// The functions for `SUDOKU_TABLES`, from `build.rs`.
include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The target weights, from 6 at the rim to 10 at the centre, to be maximised. They are in flash.
#[unsafe(no_mangle)]
pub extern "C" fn sudoku_target_weights() -> *const SudokuWeights {
    compiled!(TARGET, weights Weights::TARGET)
}

/// Prepares any 81 weights, to be maximised. It takes longer than an easy puzzle: do it once.
/// cbindgen:ptrs-as-arrays=[[table; 81]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_weights_init(
    weights: *mut SudokuWeights,
    table: *const i16,
) -> SudokuStatus {
    // SAFETY: the header's contract.
    status(|| unsafe {
        Own::write(
            weights,
            OWN_WEIGHTS,
            Weights::new(checked(table)?.cast().as_ref()),
        )
    })
}

/// Makes `weights` the table of `source` with the lowest score wanted. They may be the same.
/// `source` is the target weights or from `sudoku_weights_init`; any other is `SUDOKU_ERROR_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sudoku_weights_minimizing(
    weights: *mut SudokuWeights,
    source: *const SudokuWeights,
) -> SudokuStatus {
    // SAFETY: the header's contract. The kind says what follows the head.
    status(|| unsafe {
        let highest = match Head::of(source)?.kind {
            TARGET => &Weights::TARGET,
            OWN_WEIGHTS => &(*source.cast::<Own<Weights>>()).table,
            _ => return Err(SudokuErrorKind),
        };
        Own::write(weights, OWN_WEIGHTS, highest.minimizing())
    })
}
