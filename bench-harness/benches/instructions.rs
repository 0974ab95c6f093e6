//! Instruction counts under Callgrind. `instructions.py` compares them with the baseline.
//!
//! Valgrind hides AVX-512, so the vector back end is AVX2. Only the bodies of the benchmarks are
//! counted: each returns what it was given, for its teardown to check and drop.

#![expect(missing_docs, reason = "the macros make public items")]

mod kernels;

use bench_harness::cases::{Case, suite};
use bench_harness::job::{Job, Sample};
use bench_harness::referee::Referee;
use bench_harness::solvers::Engine;
use gungraun::{library_benchmark, library_benchmark_group, main};
use kernels::Round;
use target_sudoku_core::Backend::{self, Avx2, Portable};
use target_sudoku_core::internals::Kernel::{Choice, LayerBound, Pass, PushPop, Sweep};
use target_sudoku_core::{Compact, Full, Small};

#[library_benchmark(setup = Round::new, teardown = drop)]
#[bench::pass_full_avx2(Pass, Full, Avx2)]
#[bench::pass_full_portable(Pass, Full, Portable)]
#[bench::pass_compact(Pass, Compact, Portable)]
#[bench::pass_small(Pass, Small, Portable)]
#[bench::layer_bound_full_avx2(LayerBound, Full, Avx2)]
#[bench::layer_bound_full_portable(LayerBound, Full, Portable)]
#[bench::layer_bound_compact(LayerBound, Compact, Portable)]
#[bench::layer_bound_small(LayerBound, Small, Portable)]
#[bench::sweep_full_avx2(Sweep, Full, Avx2)]
#[bench::sweep_full_portable(Sweep, Full, Portable)]
#[bench::sweep_compact(Sweep, Compact, Portable)]
#[bench::choice_full_avx2(Choice, Full, Avx2)]
#[bench::choice_full_portable(Choice, Full, Portable)]
#[bench::choice_compact(Choice, Compact, Portable)]
#[bench::choice_small(Choice, Small, Portable)]
#[bench::push_pop_full_avx2(PushPop, Full, Avx2)]
#[bench::push_pop_full_portable(PushPop, Full, Portable)]
#[bench::push_pop_compact(PushPop, Compact, Portable)]
#[bench::push_pop_small(PushPop, Small, Portable)]
fn kernel(mut round: Round) -> Round {
    round.run();
    round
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

library_benchmark_group!(name = counts; benchmarks = kernel, whole);
main!(library_benchmark_groups = counts);
