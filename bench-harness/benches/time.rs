//! Wall-clock benchmarks. An iteration is a pass over many cases, and its answers are checked.

mod kernels;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use bench_harness::cases::{Case, TABLES, suite};
use bench_harness::dlx::{self, Dlx};
use bench_harness::job::{Answer, Job, Sample};
use bench_harness::referee::Referee;
use bench_harness::solvers::Solver;
use criterion::{Criterion, SamplingMode, Throughput};
use fastrand::Rng;
use kernels::Round;
use target_sudoku_core::internals::Kernel;
use target_sudoku_core::{Backend, Kind, Puzzle, Request, Search, Strategy, Unlimited, Weights};
use target_sudoku_core::{Compact, Full, Small};

const SUITES: [&str; 4] = ["contest", "sparse", "scattered", "traps"];
/// Dancing Links needs far more than this for some traps, which then have no second opinion.
const ORACLE_NODE_LIMIT: u64 = 10_000_000;
const MINIMAL_PUZZLES: usize = 1000;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .nresamples(10_000)
        .configure_from_args();
    kernels(&mut criterion);
    jobs(&mut criterion);
    parsing(&mut criterion);
    top(&mut criterion);
    explain(&mut criterion);
    generate(&mut criterion);
    criterion.final_summary();
}

fn kernels(criterion: &mut Criterion) {
    for kernel in Kernel::ALL {
        let mut group = criterion.benchmark_group(format!("kernel/{}", kernel.name()));
        group.throughput(Throughput::Elements(kernels::RUNS as u64));
        let mut bench = |name: &str, make: &dyn Fn() -> Round| {
            let mut round = LazyCell::new(make);
            group.bench_function(name, |bencher| {
                let round = &mut *round;
                bencher.iter(|| round.run());
            });
        };
        for backend in Backend::ALL.into_iter().filter(|it| it.is_available()) {
            let name = format!("full-{}", backend.name());
            bench(&name, &|| Round::new(kernel, Full, backend));
        }
        bench("compact", &|| {
            Round::new(kernel, Compact, Backend::Portable)
        });
        if kernel != Kernel::Sweep {
            bench("small", &|| Round::new(kernel, Small, Backend::Portable));
        }
    }
}

fn jobs(criterion: &mut Criterion) {
    for backend in Backend::ALL
        .into_iter()
        .filter(|backend| backend.is_available())
    {
        let mut bench = |job, name: &str, cases: &[Case]| {
            let name = format!("{}/{name}", backend.name());
            passes(criterion, &name, Solver::Engine(backend), job, cases);
        };
        for name in SUITES {
            for job in [Job::Best, Job::Solve, Job::Count(2)] {
                bench(job, name, &suite(name));
            }
        }
        for name in TABLES.map(|table| format!("weights/{table}")) {
            bench(Job::Best, &name, &suite(&name));
        }
        bench(Job::Count(u64::MAX), "26-clue", &contest_sample());
    }
    for solver in Strategy::ALL
        .map(Solver::Classic)
        .into_iter()
        .chain([Solver::Dlx])
    {
        let name = format!("{}/26-clue", solver.name());
        passes(criterion, &name, solver, Job::Best, &contest_sample());
    }
}

/// Few enough grids for the searches that list every completion.
fn contest_sample() -> Vec<Case> {
    suite("contest")
        .into_iter()
        .filter(|case| case.clue_count() == 26)
        .take(5)
        .collect()
}

fn passes(criterion: &mut Criterion, name: &str, mut solver: Solver, job: Job, cases: &[Case]) {
    let mut referee = None;
    let mut group = criterion.benchmark_group(job.to_string());
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(cases.len() as u64));
    group.bench_function(name, |bencher| {
        let referee = referee.get_or_insert_with(|| informed_referee(job, cases));
        bencher.iter_custom(|iterations| {
            let pass = |_| {
                let samples = solver.pass(job, cases, u64::MAX).unwrap();
                referee.check(name, &samples).unwrap();
                Sample::total(&samples)
            };
            (0..iterations).map(pass).sum()
        });
    });
}

/// The suites prove scores, but not counts.
fn informed_referee(job: Job, cases: &[Case]) -> Referee<'_> {
    let mut referee = Referee::new(job, cases);
    if let Job::Count(_) = job {
        let counts = Solver::Dlx.pass(job, cases, ORACLE_NODE_LIMIT).unwrap();
        referee.check("dlx", &counts).unwrap();
    }
    referee
}

fn parsing(criterion: &mut Criterion) {
    let cases = suite("contest");
    let lines: Vec<_> = cases.iter().map(|case| case.puzzle.to_string()).collect();
    let parse = || {
        black_box(&lines)
            .iter()
            .map(|line| Puzzle::from_ascii(line.as_bytes()))
    };
    assert!(parse().eq(cases.iter().map(|case| Ok(case.puzzle))));
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Elements(lines.len() as u64));
    group.bench_function("contest", |bencher| {
        bencher.iter(|| parse().for_each(|puzzle| _ = black_box(puzzle)));
    });
}

/// Times `work`, whose result is always the same, and checks that result once, untimed.
fn checked<T>(
    criterion: &mut Criterion,
    name: &str,
    mut work: impl FnMut() -> T,
    check: impl FnOnce(T),
) {
    let mut check = Some(check);
    criterion.bench_function(name, |bencher| {
        if let Some(check) = check.take() {
            check(work());
        }
        bencher.iter(&mut work);
    });
}

fn top(criterion: &mut Criterion) {
    let (empty, mut search) = (&suite("sparse")[0], Search::new());
    assert_eq!(empty.puzzle, Puzzle::EMPTY);
    let work = || {
        let mut best = [None; 100];
        assert!(
            search
                .top(&empty.puzzle, &Weights::TARGET, &mut best, Unlimited)
                .is_ok()
        );
        best
    };
    checked(criterion, "top-100/empty", work, |best| {
        // The empty grid has far more than a hundred optima.
        let mut best = best.map(Option::unwrap);
        for entry in best {
            let digits = entry.grid.digits();
            assert!(dlx::is_completion(digits, empty.puzzle.candidates()));
            assert_eq!(dlx::score(digits, Weights::TARGET.table()), entry.score);
            assert_eq!(Some(Answer::Number(entry.score.into())), empty.proven);
        }
        best.sort_by_key(|entry| entry.grid);
        assert!(best.is_sorted_by(|a, b| a.grid < b.grid));
    });
}

fn explain(criterion: &mut Criterion) {
    let mut traps = suite("traps");
    let mut search = Search::new();
    traps.sort_by_cached_key(|case| {
        assert!(search.explain(&case.puzzle, Unlimited).is_ok());
        search.nodes()
    });
    for (name, cases) in [
        ("all", &traps[..]),
        ("most-nodes", &traps[traps.len() - 1..]),
    ] {
        let work = || -> Vec<_> {
            cases
                .iter()
                .map(|case| search.explain(&case.puzzle, Unlimited).ok().flatten())
                .collect()
        };
        checked(
            criterion,
            &format!("explain/traps/{name}"),
            work,
            |reasons| {
                for (case, reason) in cases.iter().zip(reasons) {
                    assert_eq!(reason.is_some(), case.proven == Some(Answer::None));
                    if let Some(reason) = reason {
                        let mut pairs = reason.clues().into_iter().zip(case.puzzle.clues());
                        assert!(pairs.all(|(kept, given)| kept == 0 || kept == given));
                        assert_minimal(&reason, 0, |puzzle| target_sudoku_core::count(puzzle, 1));
                    }
                }
            },
        );
    }
}

fn generate(criterion: &mut Criterion) {
    let check = |puzzles: Vec<Puzzle>| {
        for puzzle in puzzles {
            assert_minimal(&puzzle, 1, |it| {
                Dlx::new(it.candidates(), u64::MAX).count(2).unwrap()
            });
        }
    };
    let request = Request {
        clues: None,
        kind: Kind::Minimal,
        attempts: 1,
    };
    let ours = || {
        let (mut search, mut random) = (Search::new(), Rng::with_seed(1));
        let puzzle = |_| {
            search
                .generate(&request, &Weights::TARGET, || random.u32(..), Unlimited)
                .unwrap()
        };
        (0..MINIMAL_PUZZLES).map(puzzle).collect()
    };
    checked(criterion, "minimal-1000/target-sudoku", ours, check);
    #[cfg(feature = "sudoku")]
    {
        let puzzle = |_| {
            let sudoku = sudoku::Sudoku::generate_with_symmetry(sudoku::Symmetry::None);
            Puzzle::from_clues(&sudoku.to_bytes()).unwrap()
        };
        let theirs = || (0..MINIMAL_PUZZLES).map(puzzle).collect();
        checked(criterion, "minimal-1000/sudoku", theirs, check);
    }
}

/// The puzzle has this many completions, and more without any one of its clues.
fn assert_minimal(puzzle: &Puzzle, completions: u64, count: impl Fn(&Puzzle) -> u64) {
    assert_eq!(count(puzzle), completions, "{puzzle}");
    for cell in (0..81).filter(|&cell| puzzle.clues()[cell] != 0) {
        let mut fewer = puzzle.clues();
        fewer[cell] = 0;
        assert!(
            count(&Puzzle::from_clues(&fewer).unwrap()) > completions,
            "{puzzle}"
        );
    }
}
