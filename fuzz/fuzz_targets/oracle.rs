//! The engine against Dancing Links, on puzzles whose completions can all be listed.

#![no_main]

use bench_harness::dlx::{self, Digits, Dlx, OutOfNodes};
use bench_harness::fresh::permutation;
use fastrand::Rng;
use libfuzzer_sys::fuzz_target;
use target_sudoku_core::{Outcome, Profile, Puzzle, Repair, Search, Verdict};
use target_sudoku_fuzz::report::{self, Wanted, note};
use target_sudoku_fuzz::{ANY, Check, Problem, Rig, nodes};

/// What the oracle lists, and the nodes that it may take, in some milliseconds.
const COMPLETIONS: u64 = 500;
const ORACLE_NODES: u64 = 30_000;

/// The engine must finish what the oracle could. Running out of these nodes is a fault.
const ENOUGH: u64 = 1_000_000;

/// The nodes for jobs that open the puzzle up again, and so have no such limit.
const BUDGET: u64 = 20_000;

fuzz_target!(init: report::at_exit(), |problem: Problem| {
    let puzzle = narrowed(&problem.puzzle, &mut Rng::with_seed(problem.seed));
    let listed = Dlx::new(puzzle.candidates(), ORACLE_NODES).list(COMPLETIONS + 1);
    note("gave up listing by the oracle", Wanted::AtMost(25), listed.is_err());
    if let Ok(completions) = listed {
        Problem { puzzle, ..problem }.check(Completions(completions));
    }
});

/// Adds clues from one completion until there are few enough. The engine only steers this: if it
/// is wrong, the oracle still has the last word.
fn narrowed(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
    let (mut search, mut puzzle) = (Search::new(), *puzzle);
    let Ok(Some(grid)) = search.solve(&puzzle, nodes(BUDGET)) else {
        return puzzle;
    };
    let (most, mut masks) = (rng.u64(2..=COMPLETIONS), *puzzle.candidates());
    for cell in permutation::<81>(rng) {
        // With more marks than 24 clues leave, counting is seldom worth its time.
        let marks: u32 = masks.iter().map(|mask| mask.count_ones()).sum();
        if marks <= 729 - 8 * 24
            && search
                .count(&puzzle, most + 1, nodes(BUDGET))
                .is_ok_and(|count| count <= most)
        {
            break;
        }
        masks[cell] = 1 << (grid.digits()[cell] - 1);
        puzzle = Puzzle::from_candidates(&masks).unwrap();
    }
    puzzle
}

/// All that the puzzle has.
struct Completions(Vec<Digits>);

impl Check for Completions {
    fn check<P: Profile + Default>(self, rig: &Rig<P>) {
        let (Self(mut completions), problem, mut search) = (self, rig.problem, rig.search());
        let count = search.count(&problem.puzzle, u64::MAX, nodes(ENOUGH));
        assert_eq!(count, Ok(completions.len() as u64));

        let (mut listed, is_done) = rig.watch_solutions(&mut search, usize::MAX, ENOUGH);
        listed.sort_unstable();
        completions.sort_unstable();
        assert_eq!((&listed, is_done), (&completions, true));

        let gain = |digits: &Digits| problem.gain(problem.objective.score(digits));
        completions.sort_by_cached_key(|digits| -gain(digits));
        let gains: Vec<_> = completions.iter().map(gain).collect();
        let outcome = rig.watch_best(&mut search, ENOUGH);
        assert!(!matches!(outcome, Outcome::Paused { .. }), "out of nodes");
        assert_eq!(problem.claim(outcome), [gains.first().copied(); 2]);

        if note("reached a ranking", Wanted::Ever, gains.len() > 1) {
            check_rankings(rig, &completions, &gains);
        }
        if note("reached an explanation", Wanted::Ever, gains.is_empty()) {
            check_explanation(rig);
        }
        let repair = rig.repair.filter(|_| gains.len() <= 1);
        let repair = repair.map(|repair| repair(&mut search, &problem.puzzle, BUDGET));
        let dropped = repair.and_then(Result::ok).map(|repair| repair.dropped);
        note(
            "reached a repair of several",
            Wanted::Ever,
            dropped > Some(1),
        );
        if let Some(repair) = repair {
            note("gave up a repair", Wanted::AtMost(50), repair.is_err());
            if let Ok(repair) = repair {
                assert_eq!(repair.dropped > 0, gains.is_empty());
                check_repair(&problem.puzzle, &repair);
            }
        }
    }
}

/// `completions` come best first, and then in order of their digits.
fn check_rankings<P: Profile + Default>(rig: &Rig<P>, completions: &[Digits], gains: &[i32]) {
    let (problem, puzzle, limit) = (rig.problem, &rig.problem.puzzle, nodes(ENOUGH));
    let (mut search, mut rng) = (rig.search(), Rng::with_seed(problem.seed));

    let optima = search.optima(puzzle, rig.objective, limit);
    let mut optima: Vec<_> = optima.map(|best| *best.unwrap().grid.digits()).collect();
    optima.sort_unstable();
    let ties = gains.partition_point(|&gain| gain == gains[0]);
    assert_eq!(optima, completions[..ties]);

    let mut top = vec![None; rng.usize(1..=16)];
    let found = search.top(puzzle, rig.objective, &mut top, limit).unwrap();
    assert_eq!(found, top.len().min(gains.len()));
    for (rank, scored) in top[..found].iter().enumerate() {
        assert_eq!(problem.validated(&scored.unwrap()), gains[rank]);
        assert!(!top[..rank].contains(scored));
    }

    let rank = rng.usize(..found);
    let [score, best] = [rank, 0].map(|rank| problem.objective.score(&completions[rank]));
    let verdict = match rank < ties {
        true => Verdict::Optimal { score },
        false => Verdict::Suboptimal { score, best },
    };
    let checked = search.check(puzzle, rig.objective, &completions[rank], limit);
    assert_eq!(checked, Ok(verdict));
}

/// The explanation has no completion, and without any one of its clues it has.
fn check_explanation<P: Profile + Default>(rig: &Rig<P>) {
    let puzzle = &rig.problem.puzzle;
    let explanation = rig.search().explain(puzzle, nodes(BUDGET));
    note(
        "gave up an explanation",
        Wanted::AtMost(50),
        explanation.is_err(),
    );
    let Ok(explanation) = explanation else { return };
    let masks = *explanation.unwrap().candidates();
    confirm(&masks, false);
    for cell in (0..81).filter(|&cell| masks[cell] != ANY) {
        assert_eq!(masks[cell], puzzle.candidates()[cell]);
        confirm(&without(&masks, cell), true);
    }
}

/// The repair is one, and no two of its dropped clues can be traded for one. So a repair of up to
/// two is shown to be the least.
fn check_repair(puzzle: &Puzzle, repair: &Repair) {
    let (given, mut masks) = (puzzle.candidates(), *repair.puzzle.candidates());
    assert!(dlx::is_completion(repair.grid.digits(), &masks));
    let dropped: Vec<_> = (0..81).filter(|&cell| masks[cell] != given[cell]).collect();
    assert_eq!(dropped.len(), usize::from(repair.dropped));
    assert!(dropped.iter().all(|&cell| masks[cell] == ANY));
    if let [first, .., last] = dropped[..] {
        (masks[first], masks[last]) = (given[first], given[last]);
        for cell in (0..81).filter(|&cell| masks[cell] != ANY) {
            confirm(&without(&masks, cell), false);
        }
    }
}

fn without(masks: &[u16; 81], cell: usize) -> [u16; 81] {
    let mut fewer = *masks;
    fewer[cell] = ANY;
    fewer
}

fn confirm(masks: &[u16; 81], is_solvable: bool) {
    let count = Dlx::new(masks, ORACLE_NODES / 30).count(1);
    if !note(
        "gave up confirming by the oracle",
        Wanted::AtMost(50),
        count == Err(OutOfNodes),
    ) {
        assert_eq!(count, Ok(is_solvable.into()));
    }
}
