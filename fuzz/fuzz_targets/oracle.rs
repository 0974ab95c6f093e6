//! The engine against Dancing Links.

#![no_main]

use bench_harness::dlx::{self, Digits, Dlx};
use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Puzzle, Search, Unlimited, count};
use target_sudoku_fuzz::{ANY, BUDGET};

/// With fewer clues the oracle could seldom list all completions.
type Problem = target_sudoku_fuzz::Problem<24, 34>;

/// What the oracle lists, and the nodes that it may take, in some milliseconds.
const COMPLETIONS: u64 = 1_000;
const ORACLE_NODES: u64 = 50_000;

fuzz_target!(|problem: Problem| {
    let Ok(mut completions) = Dlx::new(problem.puzzle.candidates(), ORACLE_NODES).list(COMPLETIONS)
    else {
        return;
    };
    let listed = completions.len() as u64;
    assert_eq!(count(&problem.puzzle, COMPLETIONS), listed);

    let gain = |digits: &Digits| problem.gain(dlx::score(digits, problem.weights.table()));
    completions.sort_by_cached_key(|digits| (-gain(digits), *digits));
    let gains: Vec<_> = completions.iter().map(gain).collect();

    let mut search = Search::new();
    search.start(&problem.puzzle, &problem.weights);
    let [_, most] = problem.claim(search.run(BUDGET));
    assert!(gains.first().copied() <= most);
    match listed {
        0 => {
            assert_eq!(problem.claim(search.run(u64::MAX)), [None; 2]);
            check_explanation(&problem.puzzle);
        }
        1..COMPLETIONS => check_rankings(&problem, &completions, &gains),
        _ => {}
    }
});

/// `completions` are all of them, best first and then in order of their digits.
fn check_rankings(problem: &Problem, completions: &[Digits], gains: &[i32]) {
    let (puzzle, weights) = (&problem.puzzle, &problem.weights);
    let mut search = Search::new();

    let optima = search.optima(puzzle, weights, Unlimited).map(Result::ok);
    let mut optima: Vec<_> = optima.map(|best| *best.unwrap().grid.digits()).collect();
    optima.sort_unstable();
    assert_eq!(
        optima,
        completions[..gains.partition_point(|&gain| gain == gains[0])]
    );

    let mut top = vec![None; 1 + problem.seed as usize % 16];
    let found = search
        .top(puzzle, weights, &mut top, Unlimited)
        .ok()
        .unwrap();
    assert_eq!(found, top.len().min(gains.len()));
    for (rank, scored) in top[..found].iter().enumerate() {
        assert_eq!(problem.validated(&scored.unwrap()), gains[rank]);
        assert!(!top[..rank].contains(scored));
    }
}

fn check_explanation(puzzle: &Puzzle) {
    let limit = |spent| BUDGET - spent;
    let Ok(explanation) = Search::new().explain(puzzle, limit) else {
        return;
    };
    let masks = *explanation.unwrap().candidates();
    assert_ne!(Dlx::new(&masks, ORACLE_NODES / 10).count(1), Ok(1));
    for cell in (0..81).filter(|&cell| masks[cell] != ANY) {
        assert_eq!(masks[cell], puzzle.candidates()[cell]);
        let mut fewer = masks;
        fewer[cell] = ANY;
        assert_ne!(Dlx::new(&fewer, ORACLE_NODES / 100).count(1), Ok(0));
    }
}
