//! An image that holds the engine and nothing else. It is linked and weighed, never run.
//!
//! Its panic handler calls a function that does not exist, so it links only if no panic is
//! reachable. Every input goes through `black_box`, which makes that hold for all inputs.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::panic::PanicInfo;

use target_sudoku_core::{Puzzle, Search, Weights};

static mut SEARCH: Search = Search::new();

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

/// A value of which the optimiser knows nothing.
fn any<T>() -> &'static mut T {
    // SAFETY: this image is never run.
    unsafe { &mut *black_box((&raw mut SEARCH).cast()) }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    if let Ok(puzzle) = Puzzle::from_clues(any()) {
        any::<Search>().start(&puzzle, black_box(&Weights::TARGET));
    }
    let _ = black_box(any::<Search>().run(*any()));

    #[cfg(feature = "all-jobs")]
    all_jobs();
    #[cfg(feature = "faulty-panic")]
    black_box(any::<[u8; 81]>()[*any::<usize>()]);
    #[cfg(feature = "faulty-float")]
    black_box(*any::<f32>() * 1.3);
    #[cfg(feature = "faulty-atomic")]
    black_box(any::<core::sync::atomic::AtomicU32>().load(core::sync::atomic::Ordering::SeqCst));
}

/// The rest of the API, but for formatting.
#[cfg(feature = "all-jobs")]
fn all_jobs() {
    use target_sudoku_core::{Classic, Grid};

    fn keep<T>(result: T) {
        black_box(result);
    }
    let search = any::<Search>;
    let limit = |spent| black_box(spent);

    keep(Puzzle::from_ascii(any::<&[u8]>()));
    keep(Puzzle::from_candidates(any()));
    keep(Grid::from_digits(any()));
    keep(Weights::new(any()));
    keep(any::<Weights>().minimizing());
    keep(any::<Weights>().score(any()));
    keep(search().best(any(), any::<Weights>(), limit));
    keep(search().solve(any(), limit));
    keep(search().count(any(), *any(), limit));
    search().solutions(any(), limit).for_each(keep);
    search().optima(any(), any::<Weights>(), limit).for_each(keep);
    keep(search().top(any(), any::<Weights>(), any::<&mut [_]>(), limit));
    keep(search().check(any(), any::<Weights>(), any(), limit));
    keep(search().explain(any(), limit));
    keep(search().generate(any(), any::<Weights>(), || *any(), limit));
    keep(Classic::new(*any(), any(), any()));
    keep(any::<Classic>().run(*any()));
}
