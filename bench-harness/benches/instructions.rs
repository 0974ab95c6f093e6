//! Instruction counts under Callgrind. `instructions.py` compares them with the baseline.
//!
//! Valgrind hides AVX-512, so the vector back end is AVX2. Only the bodies of the benchmarks are
//! counted: each returns what it was given, for its teardown to check and drop.

#![expect(missing_docs, reason = "the macros make public items")]

use bench_harness::cases::{Case, suite};
use bench_harness::job::{Answer, Job, Sample};
use bench_harness::referee::Referee;
use bench_harness::solvers::Engine;
use gungraun::{library_benchmark, library_benchmark_group, main};
use target_sudoku_core::Backend::{self, Avx2, Portable};
use target_sudoku_core::internals::Probe;
use target_sudoku_core::{Outcome, Search, Weights};

fn search_on(backend: Backend) -> Box<Search<'static>> {
    let mut search = Box::new(Search::new());
    search.set_backend(backend).unwrap();
    search
}

/// The grid of the single steps, and its best score.
fn specimen() -> (Case, i64) {
    let case = suite("contest")
        .into_iter()
        .find(|case| case.clue_count() == 24)
        .unwrap();
    let Some(Answer::Number(best)) = case.proven else {
        panic!("it has a score")
    };
    (case, best)
}

fn probe(backend: Backend) -> Box<Probe> {
    Box::new(Probe::new(backend, &specimen().0.puzzle, &Weights::TARGET))
}

fn check_pass((consistent, _): (bool, Box<Probe>)) {
    assert!(consistent);
}

#[library_benchmark(setup = probe, teardown = check_pass)]
#[bench::avx2(Avx2)]
#[bench::portable(Portable)]
fn pass(mut probe: Box<Probe>) -> (bool, Box<Probe>) {
    (probe.pass(), probe)
}

fn check_bound<T>((bound, _): (i32, T)) {
    assert!(i64::from(bound) >= specimen().1);
}

#[library_benchmark(setup = probe, teardown = check_bound)]
#[bench::avx2(Avx2)]
#[bench::portable(Portable)]
fn sweep(mut probe: Box<Probe>) -> (i32, Box<Probe>) {
    (probe.sweep(), probe)
}

/// A search past its first node, which also sets the search up.
fn under_way(backend: Backend) -> Box<Search<'static>> {
    let mut search = search_on(backend);
    search.start(&specimen().0.puzzle, &Weights::TARGET);
    assert!(matches!(search.run(1), Outcome::Paused { .. }));
    search
}

fn check_node((outcome, search): (Outcome, Box<Search>)) {
    let Outcome::Paused { bound, .. } = outcome else {
        panic!("it needs more nodes")
    };
    assert_eq!(search.nodes(), 2);
    check_bound((bound, ()));
}

#[library_benchmark(setup = under_way, teardown = check_node)]
#[bench::avx2(Avx2)]
#[bench::portable(Portable)]
fn node(mut search: Box<Search<'static>>) -> (Outcome, Box<Search<'static>>) {
    (search.run(1), search)
}

struct Work {
    engine: Box<Engine<'static>>,
    job: Job,
    cases: &'static [Case],
    samples: Vec<Sample>,
}

fn work(backend: Backend, job: Job, name: &str) -> Work {
    let cases = suite(name).leak();
    Work {
        engine: Box::new(Engine::new(backend).unwrap()),
        job,
        cases,
        samples: Vec::with_capacity(cases.len()),
    }
}

fn check_work(work: Work) {
    Referee::new(work.job, work.cases)
        .check("the engine", &work.samples)
        .unwrap();
}

// Whole suites, because one grid's search changes with any small change to the engine.
#[library_benchmark(setup = work, teardown = check_work)]
#[bench::best_contest(Avx2, Job::Best, "contest")]
#[bench::best_contest_portable(Portable, Job::Best, "contest")]
#[bench::best_sparse(Avx2, Job::Best, "sparse")]
#[bench::best_scattered(Avx2, Job::Best, "scattered")]
#[bench::best_traps(Avx2, Job::Best, "traps")]
#[bench::best_random_weights(Avx2, Job::Best, "weights/random")]
#[bench::solve_contest(Avx2, Job::Solve, "contest")]
#[bench::solve_traps(Avx2, Job::Solve, "traps")]
fn whole(mut work: Work) -> Work {
    for case in work.cases {
        let (answer, _) = work.engine.answer(work.job, case, u64::MAX);
        work.samples.push(Sample {
            answer,
            nanos: 0,
            nodes: None,
        });
    }
    work
}

library_benchmark_group!(name = counts; benchmarks = pass, sweep, node, whole);
main!(library_benchmark_groups = counts);
