//! Checks that back ends give the proven answers by doing the very same work.

use core::fmt::{self, Write};

use target_sudoku_core::{Backend, Outcome, Search, Unlimited, internals};

use crate::suites::{Suite, dice};

/// Enough solutions that counting them has to backtrack.
const COUNT_UP_TO: u64 = 50;

/// Panics unless each vector primitive of the back end agrees with its naive twin.
pub fn check_primitives(backend: Backend) {
    let (mut search, mut random) = (Search::new(), dice(1));
    search.set_backend(backend).expect("an available back end");
    for _ in 0..100 {
        internals::check_primitives(&mut search, &mut random).expect("a primitive is wrong");
    }
}

/// Runs each job on every `stride`th case and panics on a wrong answer. Writes a line for each
/// case with all results and node counts, which must not depend on the back end or the target.
pub fn transcribe(
    backend: Backend,
    suite: &Suite,
    stride: usize,
    out: &mut impl Write,
) -> fmt::Result {
    let lowest = suite.weights.minimizing();
    let mut search = Search::new();
    search.set_backend(backend).expect("an available back end");
    for case in suite.cases(stride) {
        write!(out, "{} {}", backend.name(), case.puzzle)?;
        for weights in [suite.weights, &lowest] {
            let outcome = search.best(&case.puzzle, weights, Unlimited);
            case.verify(weights, outcome);
            if let Outcome::Optimal(best) = outcome {
                write!(out, " {}", best.grid)?;
            }
            write!(out, " nodes={}", search.nodes())?;
        }
        let solution = search.solve(&case.puzzle, Unlimited).expect("no limit");
        case.verify_solution(solution);
        write!(out, " {solution:?} nodes={}", search.nodes())?;
        let count = search.count(&case.puzzle, COUNT_UP_TO, Unlimited);
        let count = count.expect("no limit");
        assert_eq!(count > 0, solution.is_some(), "{}", case.puzzle);
        writeln!(out, " count={count} nodes={}", search.nodes())?;
    }
    Ok(())
}
