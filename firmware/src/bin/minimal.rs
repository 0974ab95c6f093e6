//! An image that holds the engine and nothing else. It is linked and weighed, never run.
//!
//! Every input goes through `black_box`, so what the link proves holds for all inputs.

#![no_std]
#![no_main]

#[path = "../no_panic.rs"]
mod no_panic;
#[path = "../profile.rs"]
mod profile;

use core::hint::black_box;

use profile::{Chosen, Search, TARGET};
use target_sudoku_core::Puzzle;

static mut SEARCH: Search = Search::with_profile(Chosen);

/// A value of which the optimiser knows nothing.
fn any<T>() -> &'static mut T {
    // SAFETY: this image is never run.
    unsafe { &mut *black_box((&raw mut SEARCH).cast()) }
}

#[cfg_attr(target_arch = "avr", unsafe(export_name = "main"))]
#[cfg_attr(not(target_arch = "avr"), unsafe(no_mangle))]
extern "C" fn _start() {
    if let Ok(puzzle) = Puzzle::from_clues(any()) {
        if cfg!(feature = "solve") {
            _ = black_box(any::<Search>().solve(&puzzle, black_box));
        } else {
            any::<Search>().start(&puzzle, black_box(TARGET));
            _ = black_box(any::<Search>().run(*any()));
        }
    }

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
    use target_sudoku_core::{Classic, Grid, Objective, Trimmed, Weights};

    fn keep<T>(result: T) {
        black_box(result);
    }
    let search = any::<Search>;
    let limit = |spent| black_box(spent);

    // The jobs reach each kind of objective through its table of methods, which this links whole.
    let objective = || *any::<&dyn Objective<Chosen>>();
    keep::<&dyn Objective<Chosen>>(any::<Weights>());
    keep::<&dyn Objective<Chosen>>(any::<Trimmed<3>>());

    keep(Puzzle::from_ascii(any::<&[u8]>()));
    keep(Puzzle::from_candidates(any()));
    keep(Grid::from_digits(any()));
    keep(Weights::new(any()));
    keep(any::<Weights>().minimizing());
    keep(any::<Weights>().trimmed::<3>());
    keep(any::<Weights>().score(any()));
    keep(search().best(any(), objective(), limit));
    keep(search().solve(any(), limit));
    search().start_solutions(any());
    keep(search().next_solution(*any()));
    keep(search().count(any(), *any(), limit));
    search().solutions(any(), limit).for_each(keep);
    search().optima(any(), objective(), limit).for_each(keep);
    keep(search().top(any(), objective(), any::<&mut [_]>(), limit));
    keep(search().check(any(), objective(), any(), limit));
    keep(search().explain(any(), limit));
    keep(search().generate(any(), objective(), || *any(), limit));
    keep(Classic::new(*any(), any(), any()));
    keep(any::<Classic>().run(*any()));

    #[cfg(not(feature = "small"))]
    {
        use target_sudoku_core::Values;

        keep::<&dyn Objective<Chosen>>(any::<Values>());
        keep(Values::new(any()));
        keep(any::<Values>().minimizing());
        keep(any::<Values>().table());
        keep(any::<Values>().score(any()));
        keep(search().repair(any(), limit));
    }
}
