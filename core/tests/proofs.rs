//! What can be said of proofs without their checker. `bench-harness/check-proofs` runs that.

use std::array::from_fn;
use std::fmt;

use target_sudoku_core::{
    Backend, Full, Outcome, Provable, ProveError, Puzzle, Scored, Search, Stopped, Unlimited,
    Values, Weights,
};

const SAMPLE: &str =
    "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";
const END: &str = "\nend pseudo-Boolean proof;\n";

/// The answer, the model and the proof.
type Proven = (Option<Scored>, String, String);

fn prove_on(search: &mut Search<'_, Full>, puzzle: &Puzzle, objective: &dyn Provable) -> Proven {
    let (mut model, mut proof) = (String::new(), String::new());
    let best = search.prove(puzzle, objective, &mut model, &mut proof, Unlimited);
    (best.unwrap(), model, proof)
}

fn prove(puzzle: &Puzzle, objective: &dyn Provable) -> Proven {
    prove_on(&mut Search::default(), puzzle, objective)
}

fn noise(seed: u64, most: i32) -> [i32; 729] {
    let mut rng = fastrand::Rng::with_seed(seed);
    from_fn(|_| rng.i32(-most..=most))
}

/// A puzzle and values whose proof has branches and bounds.
fn branching() -> (Puzzle, Values) {
    let puzzle = format!("{:.<81}", &SAMPLE[..36]).parse().unwrap();
    let mut tables = (0..100).map(|seed| Values::new(&noise(seed, 999)).unwrap());
    let values = tables.find(|values| prove(&puzzle, values).2.contains("wiplvl"));
    (puzzle, values.expect("some table needs a branch"))
}

/// The lines of the model that a sceptic would write, but for the clues.
fn plain_model(objective: impl Fn(usize) -> i32) -> Vec<String> {
    let name = |v: usize| format!("r{}c{}d{}", v / 81 + 1, v / 9 % 9 + 1, v % 9 + 1);
    let terms: String = (0..729)
        .map(|v| format!("{} {} ", objective(v), name(v)))
        .collect();
    let mut lines = vec![format!("min: {terms};")];
    let groups: [fn(usize) -> usize; 4] = [
        |v| v / 9,
        |v| v / 81 * 9 + v % 9,
        |v| v % 81,
        |v| (v / 243 * 3 + v / 27 % 3) * 9 + v % 9,
    ];
    for group_of in groups {
        lines.extend((0..81).map(|group| {
            let members = (0..729).filter(|&v| group_of(v) == group);
            members
                .map(|v| format!("1 {} ", name(v)))
                .collect::<String>()
                + "= 1 ;"
        }));
    }
    lines
}

#[test]
fn the_model_holds_the_users_values_the_rules_and_the_clues_alone() {
    let mut masks = [0x1ff; 81];
    (masks[1], masks[80]) = (0b100, 0b1_1110_1110);
    let puzzle = Puzzle::from_candidates(&masks).unwrap();
    let givens = ["1 r1c2d3 = 1 ;", "1 r9c9d1 = 0 ;", "1 r9c9d5 = 0 ;"].map(String::from);

    // Shifts and a common divisor, which the engine takes out.
    let weights = Weights::new(&Weights::TARGET.table().map(|weight| 6 * weight - 1000));
    let of_weights: [i32; 729] =
        from_fn(|v| i32::from(weights.table()[v / 9]) * (v as i32 % 9 + 1));
    let of_values = noise(2, 1).map(|value| 3 * value + 70_000);
    let values = Values::new(&of_values).unwrap();
    let objectives: [(&dyn Provable, _, _); 4] = [
        (&weights, of_weights, -1),
        (&weights.minimizing(), of_weights, 1),
        (&values, of_values, -1),
        (&values.minimizing(), of_values, 1),
    ];
    for (objective, table, sign) in objectives {
        let (best, model, proof) = prove(&puzzle, objective);
        let lines: Vec<_> = model
            .lines()
            .filter(|line| !line.starts_with('*'))
            .collect();
        assert_eq!(
            lines,
            [plain_model(|v| sign * table[v]), givens.to_vec()].concat()
        );
        assert!(model.starts_with("* #variable= 729 #constraint= 327\n"));
        assert_eq!(best, target_sudoku_core::best(&puzzle, objective));
        let least = sign * best.unwrap().score;
        assert!(proof.ends_with(&format!("conclusion BOUNDS {least} {least};{END}")));
    }
}

#[test]
fn a_puzzle_without_a_completion_has_no_bounds() {
    let clashing = format!("{:.<81}", "11").parse().unwrap();
    for puzzle in [clashing, Puzzle::from_candidates(&[0; 81]).unwrap()] {
        let (best, _, proof) = prove(&puzzle, &Weights::TARGET);
        assert_eq!(best, None);
        assert!(proof.ends_with(&format!("conclusion BOUNDS INF INF;{END}")));
    }
}

#[test]
fn a_proof_assumes_nothing() {
    let (puzzle, values) = branching();
    let (.., proof) = prove(&puzzle, &values);
    let rules = [
        "pseudo-Boolean",
        "soli",
        "pol",
        "rup",
        "setlvl",
        "wiplvl",
        "output",
        "conclusion",
        "end",
    ];
    for line in proof.lines() {
        let rule = line.split(' ').find(|word| !word.starts_with('@')).unwrap();
        assert!(rules.contains(&rule), "{line}");
    }
}

#[test]
fn every_back_end_writes_the_same_proof_whatever_it_did_before() {
    let ((puzzle, values), mut search) = (branching(), Search::default());
    let expected = prove(&puzzle, &values);
    for backend in Backend::ALL
        .into_iter()
        .filter(|backend| backend.is_available())
    {
        search.set_backend(backend).unwrap();
        prove_on(&mut search, &Puzzle::EMPTY, &Weights::TARGET);
        assert!(
            prove_on(&mut search, &puzzle, &values) == expected,
            "{backend:?}"
        );
        assert!(!search.is_started());
    }
}

#[test]
fn a_limit_is_kept_and_leaves_no_conclusion() {
    let (puzzle, values) = branching();
    let mut search = Search::with_profile(Full);
    let (optimal, solving) = (search.best(&puzzle, &values, Unlimited), search.nodes());
    let (.., whole) = prove_on(&mut search, &puzzle, &values);
    let all = search.nodes();
    for nodes in (0..all)
        .step_by(all as usize / 50)
        .chain([solving, all - 1, all])
    {
        let mut proof = String::new();
        let limit = |spent| nodes.checked_sub(spent).expect("overrun").min(7);
        let result = search.prove(&puzzle, &values, &mut String::new(), &mut proof, limit);
        assert_eq!(search.nodes(), nodes);
        assert!(whole.starts_with(&proof));
        assert_eq!(proof.contains("conclusion"), nodes == all);
        match result {
            Ok(_) => assert_eq!(nodes, all),
            Err(ProveError::Stopped(Stopped(Outcome::Paused { .. }))) => assert!(nodes < solving),
            Err(error) => assert_eq!(error, ProveError::Stopped(Stopped(optimal))),
        }
    }
}

/// Refuses one write, and would take the later ones.
#[derive(Default)]
struct Flaky {
    text: String,
    writes: usize,
    refused: usize,
}

impl fmt::Write for Flaky {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.writes += 1;
        if self.writes == self.refused {
            Err(fmt::Error)
        } else {
            self.text.write_str(text)
        }
    }
}

#[test]
fn any_failed_write_is_an_error_and_leaves_no_conclusion() {
    let (puzzle, values) = branching();
    let run = |refused: [usize; 2]| {
        let [mut model, mut proof] = refused.map(|refused| Flaky {
            refused,
            ..Flaky::default()
        });
        let result = Search::default().prove(&puzzle, &values, &mut model, &mut proof, Unlimited);
        (result, model, proof)
    };
    let (_, model, proof) = run([0, 0]);
    let in_model = (1..=model.writes).map(|write| [write, 0]);
    for refused in in_model.chain((1..=proof.writes).map(|write| [0, write])) {
        let (result, _, proof) = run(refused);
        assert_eq!(result, Err(ProveError::Write(fmt::Error)));
        assert!(!proof.text.ends_with(END));
    }
}
