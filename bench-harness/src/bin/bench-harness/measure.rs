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

/// A solver in a table.
pub struct Entrant {
    pub solver: Solver,
    /// It takes no more than this many cases of a file.
    pub most_cases: usize,
}

/// What one entrant has done so far.
#[derive(Clone, Default)]
struct Record {
    spent: Duration,
    latest: Vec<Sample>,
    /// For each pass, the nanoseconds of each case.
    passes: Vec<Vec<u64>>,
}

/// For each entrant, a sample for each of its cases, with the median of its times.
///
/// They take turns at whole passes, so that a busy moment of the machine hits them alike, until
/// each has had `allowance`. Every answer of every pass is checked.
pub fn side_by_side(
    entrants: &mut [Entrant],
    job: Job,
    cases: &[Case],
    allowance: Duration,
    node_limit: u64,
) -> Result<Vec<Vec<Sample>>> {
    let mut referee = Referee::new(job, cases);
    let mut random = Rng::with_seed(0);
    let mut decoys = Vec::new();
    let mut records = vec![Record::default(); entrants.len()];
    for round in 0..MOST_PASSES {
        for (Entrant { solver, most_cases }, record) in entrants.iter_mut().zip(&mut records) {
            let (cases, start) = (&cases[..cases.len().min(*most_cases)], Instant::now());
            record.latest = if round == 0 {
                eprintln!("  timing {} on {} cases", solver.name(), cases.len());
                solver.tuned_pass(job, cases, node_limit)?
            } else if record.spent < allowance {
                if Sample::total(&record.latest) < SHORT_PASS {
                    decoys.resize_with(DECOYS, || {
                        let puzzle = fresh::solvable(DECOY_CLUES, &mut random);
                        Case::new(puzzle, Rc::clone(&cases[0].objective))
                    });
                    solver.pass(job, &decoys, node_limit)?;
                }
                solver.pass(job, cases, node_limit)?
            } else {
                continue;
            };
            record.spent += start.elapsed();
            referee.check(&solver.name(), &record.latest)?;
            record
                .passes
                .push(record.latest.iter().map(|it| it.nanos).collect());
        }
    }
    // A whole process cannot drop the bad moments of single cases, so beside one nobody does.
    let summarize = match entrants
        .iter()
        .any(|it| matches!(it.solver, Solver::Product(_)))
    {
        true => Record::median_pass,
        false => Record::medians,
    };
    Ok(records.into_iter().map(summarize).collect())
}

impl Record {
    fn median_pass(mut self) -> Vec<Sample> {
        let totals = self
            .passes
            .iter()
            .map(|pass| (pass.iter().sum::<u64>(), pass));
        for (sample, &nanos) in self.latest.iter_mut().zip(percentile(totals, 50).1) {
            sample.nanos = nanos;
        }
        self.latest
    }

    fn medians(mut self) -> Vec<Sample> {
        for (case, sample) in self.latest.iter_mut().enumerate() {
            sample.nanos = percentile(self.passes.iter().map(|pass| pass[case]), 50);
        }
        self.latest
    }
}

/// The least value that `percent` of the values do not exceed.
pub fn percentile<T: Ord>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.swap_remove((values.len() * percent).div_ceil(100) - 1)
}

/// A number with about three digits.
pub fn figure(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

#[test]
fn percentiles_are_by_nearest_rank() {
    assert_eq!(percentile((1..=200).rev(), 99), 198);
    assert_eq!(percentile(1..=30, 99), 30);
    assert_eq!(percentile(1..=2, 50), 1);
    assert_eq!(percentile(1..=3, 50), 2);
}
