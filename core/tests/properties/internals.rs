//! The vector primitives and the kernels, on each back end of the profile.

use fastrand::Rng;
use target_sudoku_core::internals::{Kernel, Landmark, Probe, Watch, check_primitives};
use target_sudoku_core::{Outcome, Weights};

use super::HAS_PRICES;
use super::support::{impatient_searches, searches};
use crate::cases::LARGE;

#[test]
fn each_primitive_agrees_with_its_naive_twin() {
    for mut search in searches() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            assert_eq!(check_primitives(&mut search, || rng.u32(..)), Ok(()));
        }
    }
}

#[test]
fn a_kernel_gives_the_same_each_time_and_on_each_back_end() {
    for kernel in Kernel::ALL {
        let mut probed = 0;
        for case in &*LARGE {
            let probe = |search| {
                let mut probe = Probe::new(kernel, search, (&case.puzzle, &Weights::TARGET), 10)?;
                let result = probe.run();
                assert_eq!(probe.run(), result, "{kernel:?}");
                Some(result)
            };
            let results: Vec<_> = impatient_searches().into_iter().map(probe).collect();
            assert!(results.iter().all(|&it| it == results[0]), "{kernel:?}");
            probed += usize::from(results[0].is_some());
        }
        assert_eq!(
            probed > 0,
            HAS_PRICES || kernel != Kernel::Sweep,
            "{kernel:?}"
        );
    }
}

#[test]
fn a_watch_sees_what_the_profile_has_and_nothing_else() {
    let (mut search, mut watches) = (impatient_searches().remove(0), Vec::new());
    for case in &*LARGE {
        let mut watch = Watch::default();
        search.start(&case.puzzle, &Weights::TARGET);
        while let Outcome::Paused { .. } = search.run(1) {
            watch.look(&mut search);
        }
        watches.push(watch);
    }
    let is_seen = |landmark| watches.iter().any(|watch| watch.has_seen(landmark));
    let has_foresight = std::any::type_name::<super::Profile>().ends_with("Full");
    assert!(is_seen(Landmark::Layers) && is_seen(Landmark::Restart));
    assert_eq!(is_seen(Landmark::Lagrange), HAS_PRICES);
    assert_eq!(is_seen(Landmark::Checkpoint), has_foresight);
    assert_eq!(is_seen(Landmark::Lookahead), has_foresight);
}
