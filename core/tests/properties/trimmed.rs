//! Weights cut down to their layers.

use target_sudoku_core::{Compact, Outcome, Search, Small, Unlimited, Weights, trim};

use crate::cases;
use crate::problem::Problem;

const STAIRS: Weights = {
    let (mut table, mut cell) = ([0; 81], 0);
    while cell < 81 {
        table[cell] = ((cell * cell * 7919) % 60_000) as i32 as i16;
        cell += 1;
    }
    Weights::new(&table).minimizing()
};

#[test]
fn trimmed_weights_give_the_same_optimum_in_less_memory() {
    const FLAT: Weights = Weights::new(&[7; 81]);
    macro_rules! check {
        ($($weights:expr),+) => {$(for case in &*cases::SMALL {
            let (weights, puzzle) = (&$weights, &case.puzzle);
            let outcomes: [Outcome; 2] = [
                Search::with_profile(Small).best(puzzle, trim!($weights), Unlimited),
                Search::with_profile(Compact).best(puzzle, trim!($weights), Unlimited),
            ];
            for outcome in outcomes {
                assert_eq!(Problem(*puzzle, weights).proven(outcome), case.optimum(weights));
            }
        })+};
    }
    check!(Weights::TARGET, STAIRS, FLAT);
    assert!(size_of_val(trim!(Weights::TARGET)) < 200);
    assert!(STAIRS.trimmed::<1>().is_none());
}
