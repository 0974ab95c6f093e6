//! Times several solvers on the same puzzles, under the same conditions.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use bench_harness::cases::Case;
use bench_harness::fresh;
use bench_harness::job::{Job, Sample};
use bench_harness::referee::Referee;
use bench_harness::solvers::Solver;
use fastrand::Rng;

/// A median is steady long before this, and each pass is kept in memory.
const MOST_PASSES: usize = 15;
/// A branch predictor can learn a pass shorter than this by heart.
const SHORT_PASS: Duration = Duration::from_millis(20);
/// Other puzzles go before each short pass: some hundred thousand branches to make the predictor
/// forget. They have enough clues for every solver to list their completions.
const DECOYS: usize = 200;
const DECOY_CLUES: usize = 30;

/// For each solver, a sample for each case, with the median of its times.
///
/// The solvers take turns at whole passes, so that a busy moment of the machine hits them alike,
/// until each has had `allowance`. Every answer of every pass is checked.
pub fn side_by_side(
    solvers: &mut [Solver],
    job: Job,
    cases: &[Case],
    allowance: Duration,
    node_limit: u64,
) -> Result<Vec<Vec<Sample>>> {
    let mut referee = Referee::new(job, cases);
    let mut random = Rng::with_seed(0);
    let mut decoys = Vec::new();
    let mut records = vec![(Duration::ZERO, Vec::new()); solvers.len()];
    for round in 0..MOST_PASSES {
        for (solver, (spent, passes)) in solvers.iter_mut().zip(&mut records) {
            if round > 0 && *spent >= allowance {
                continue;
            }
            let start = Instant::now();
            if passes
                .last()
                .is_some_and(|pass: &Vec<_>| Sample::total(pass) < SHORT_PASS)
            {
                decoys.resize_with(DECOYS, || {
                    let puzzle = fresh::solvable(DECOY_CLUES, &mut random);
                    Case::new(puzzle, Rc::clone(&cases[0].weights))
                });
                solver.pass(job, &decoys, node_limit)?;
            }
            let pass = solver.pass(job, cases, node_limit)?;
            *spent += start.elapsed();
            referee.check(&solver.name(), &pass)?;
            passes.push(pass);
        }
    }
    Ok(records.iter().map(|(_, passes)| medians(passes)).collect())
}

/// The least value that `percent` of the values do not exceed.
pub fn percentile<T: Ord>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.swap_remove((values.len() * percent).div_ceil(100) - 1)
}

fn medians(passes: &[Vec<Sample>]) -> Vec<Sample> {
    let median = |case: usize| {
        let times = passes.iter().map(|pass| pass[case].nanos);
        passes[percentile(times.zip(0_usize..), 50).1][case]
    };
    (0..passes[0].len()).map(median).collect()
}

#[test]
fn percentiles_are_by_nearest_rank() {
    assert_eq!(percentile((1..=200).rev(), 99), 198);
    assert_eq!(percentile(1..=30, 99), 30);
    assert_eq!(percentile(1..=2, 50), 1);
    assert_eq!(percentile(1..=3, 50), 2);
}
