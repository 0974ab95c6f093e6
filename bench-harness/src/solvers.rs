//! The engine and its peers behind one interface, each timed on the solve alone.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use target_sudoku_core::{Backend, Classic, Limit, Outcome, Puzzle, Search, Strategy, Values};

use crate::cases::Case;
use crate::dlx::Dlx;
use crate::job::{Answer, Job, Sample};
use crate::objective::{Direction, Objective};
use crate::optimizer::Optimizer;
use crate::protocol::Program;

/// An optimiser's time for each puzzle. Far beyond the usual, so that it only ends a hopeless search.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Something that answers jobs.
pub enum Solver {
    /// The engine on one back end.
    Engine(Backend),
    /// A classic search.
    Classic(Strategy),
    /// Dancing Links.
    Dlx,
    /// The `sudoku` crate.
    #[cfg(feature = "sudoku")]
    SudokuCrate,
    /// Another process, which sets its own limits.
    Program(Program),
    /// CP-SAT, HiGHS or toulbar2.
    Optimizer(Optimizer),
    /// The `target-sudoku` command.
    #[cfg(feature = "command")]
    Product(crate::product::Product),
}

impl Solver {
    /// The solver of this name, or for `NAME=COMMAND` a program that the shell starts.
    /// The time limit is for an optimiser.
    pub fn open(spec: &str, time_limit: Duration) -> Result<Self> {
        if let Some(optimizer) = Optimizer::start(spec, time_limit) {
            return Ok(Self::Optimizer(optimizer?));
        }
        if let Some((name, command)) = spec.split_once('=') {
            return Ok(Self::Program(Program::start(name, "sh", &["-c", command])?));
        }
        if let Some(backend) = Backend::ALL.into_iter().find(|it| it.name() == spec) {
            Search::new().set_backend(backend)?;
            return Ok(Self::Engine(backend));
        }
        if let Some(strategy) = Strategy::ALL.into_iter().find(|it| it.name() == spec) {
            return Ok(Self::Classic(strategy));
        }
        Ok(match spec {
            "auto" => Self::Engine(Backend::best()),
            "dlx" => Self::Dlx,
            #[cfg(feature = "sudoku")]
            "sudoku" => Self::SudokuCrate,
            #[cfg(not(feature = "sudoku"))]
            "sudoku" => bail!("the sudoku crate needs a build with `--features sudoku`"),
            _ => bail!("no solver is named {spec}: see --help"),
        })
    }

    /// Its name in tables and charts.
    pub fn name(&self) -> String {
        match self {
            Self::Engine(backend) => format!("target-sudoku {}", backend.name()),
            Self::Classic(strategy) => strategy.name().to_owned(),
            Self::Dlx => "dlx".to_owned(),
            #[cfg(feature = "sudoku")]
            Self::SudokuCrate => "sudoku".to_owned(),
            Self::Program(program) => program.name().to_owned(),
            Self::Optimizer(optimizer) => optimizer.name().to_owned(),
            #[cfg(feature = "command")]
            Self::Product(_) => "target-sudoku command".to_owned(),
        }
    }

    /// Its name, with the setting that it has now if there is a choice.
    pub fn title(&self) -> String {
        match self {
            Self::Optimizer(optimizer) => format!("{} {}", optimizer.name(), optimizer.setting()),
            _ => self.name(),
        }
    }

    /// A [`pass`](Self::pass) that first chooses the setting that suits these cases.
    pub fn tuned_pass(&mut self, job: Job, cases: &[Case], node_limit: u64) -> Result<Vec<Sample>> {
        match self {
            Self::Optimizer(optimizer) => optimizer.tune(job, cases),
            _ => self.pass(job, cases, node_limit),
        }
    }

    /// Does the job once on each case in turn, with at most `node_limit` nodes for each.
    pub fn pass(&mut self, job: Job, cases: &[Case], node_limit: u64) -> Result<Vec<Sample>> {
        Ok(match self {
            Self::Engine(backend) => {
                let mut engine = Engine::new(*backend)?;
                time_each(cases, |case| {
                    let (answer, nodes) = engine.answer(job, case, node_limit);
                    (answer, Some(nodes))
                })
            }
            Self::Classic(strategy) => {
                ensure!(
                    job == Job::Best,
                    "{} does only the job best",
                    strategy.name()
                );
                let inputs = cases
                    .iter()
                    .map(|case| Some((&case.puzzle, case.objective.weights()?)));
                let inputs: Option<Vec<_>> = inputs.collect();
                let inputs = inputs.context("the classic searches take no values")?;
                time_each(&inputs, |&(puzzle, weights)| {
                    let mut search = Classic::new(*strategy, puzzle, weights);
                    (optimum(search.run(node_limit)), Some(search.nodes()))
                })
            }
            Self::Dlx => time_each(cases, |case| dancing_links(job, case, node_limit)),
            #[cfg(feature = "sudoku")]
            Self::SudokuCrate => sudoku_crate(job, cases)?,
            Self::Program(program) => program.pass(job, cases)?,
            Self::Optimizer(optimizer) => optimizer.pass(job, cases)?,
            #[cfg(feature = "command")]
            Self::Product(product) => product.pass(job, cases)?,
        })
    }
}

/// The engine on one back end, with a search that it uses again and again.
pub struct Engine<'w> {
    search: Search<'w>,
    backend: Backend,
}

impl<'w> Engine<'w> {
    /// Fails if this processor lacks the back end.
    pub fn new(backend: Backend) -> Result<Self> {
        let mut search = Search::new();
        search.set_backend(backend)?;
        Ok(Self { search, backend })
    }

    /// Its answer within `node_limit` nodes, and the nodes that it spent.
    pub fn answer(&mut self, job: Job, case: &'w Case, node_limit: u64) -> (Answer, u64) {
        let (search, puzzle) = (&mut self.search, &case.puzzle);
        let limit = |spent| node_limit.saturating_sub(spent);
        let answer = match (job, &*case.objective) {
            (Job::Best, Objective::Weights(weights)) => {
                optimum(search.best(puzzle, &**weights, limit))
            }
            (Job::Best, Objective::Values(table, direction)) => {
                return self.best_of_values(puzzle, table, *direction, limit);
            }
            (Job::Solve, _) => match search.solve(puzzle, limit) {
                Ok(grid) => grid.map_or(Answer::None, |grid| Answer::Grid(*grid.digits())),
                Err(_) => Answer::Stopped,
            },
            (Job::Count(up_to), _) => search
                .count(puzzle, up_to, limit)
                .map_or(Answer::Stopped, count),
        };
        (answer, search.nodes())
    }

    /// A search borrows its objective, so each table gets a new one. Not inlined, so that the other
    /// jobs do not pay for its frame.
    #[inline(never)]
    fn best_of_values(
        &self,
        puzzle: &Puzzle,
        table: &[i32; 729],
        direction: Direction,
        limit: impl Limit,
    ) -> (Answer, u64) {
        let mut values = Values::new(table).expect("an objective is in range");
        if direction == Direction::Minimize {
            values = values.minimizing();
        }
        let mut search = Search::new();
        search.set_backend(self.backend).expect("it was available");
        (optimum(search.best(puzzle, &values, limit)), search.nodes())
    }
}

fn optimum(outcome: Outcome) -> Answer {
    match outcome {
        Outcome::Optimal(best) => Answer::Scored(best.score, *best.grid.digits()),
        Outcome::Infeasible => Answer::None,
        Outcome::Paused { .. } => Answer::Stopped,
    }
}

fn count(found: u64) -> Answer {
    Answer::Number(found.cast_signed())
}

fn dancing_links(job: Job, case: &Case, node_limit: u64) -> (Answer, Option<u64>) {
    let mut matrix = Dlx::new(case.puzzle.candidates(), node_limit);
    let answer = match job {
        Job::Best => matrix
            .best_by(
                |grid| case.objective.score(grid),
                case.objective.direction() == Direction::Minimize,
            )
            .map(|best| best.map_or(Answer::None, |(score, grid)| Answer::Scored(score, grid))),
        Job::Solve => matrix
            .list(1)
            .map(|mut grids| grids.pop().map_or(Answer::None, Answer::Grid)),
        Job::Count(up_to) => matrix.count(up_to).map(count),
    };
    (answer.unwrap_or(Answer::Stopped), Some(matrix.nodes()))
}

#[cfg(feature = "sudoku")]
fn sudoku_crate(job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
    /// It lists into a buffer, and this many grids take 340 MB.
    const MOST_LISTED: usize = 1 << 22;

    let (mut inputs, mut room) = (Vec::new(), 0);
    for case in cases {
        let clues = case.puzzle.clues();
        ensure!(
            Puzzle::from_clues(&clues)? == case.puzzle,
            "the sudoku crate takes no pencil marks"
        );
        let sudoku = sudoku::Sudoku::from_bytes(clues)?;
        if job == Job::Best && room < MOST_LISTED {
            room = room.max(sudoku.solutions_count_up_to(MOST_LISTED));
        }
        inputs.push((sudoku, &case.objective));
    }
    // Sized and touched beforehand, so that it is not charged for memory.
    let mut listed = vec![[1; 81]; room];
    Ok(time_each(&inputs, |&(sudoku, objective)| {
        let answer = match job {
            Job::Best => match sudoku.solutions_up_to_buffer(&mut listed, MOST_LISTED) {
                MOST_LISTED => Answer::Stopped,
                found => {
                    let scores = listed[..found].iter().map(|grid| objective.score(grid));
                    let best = match objective.direction() {
                        Direction::Maximize => scores.max(),
                        Direction::Minimize => scores.min(),
                    };
                    best.map_or(Answer::None, |score| Answer::Number(score.into()))
                }
            },
            Job::Solve => sudoku
                .some_solution()
                .map_or(Answer::None, |it| Answer::Grid(it.to_bytes())),
            Job::Count(up_to) => count(sudoku.solutions_count_up_to(up_to as usize) as u64),
        };
        (answer, None)
    }))
}

/// Times each call, less the cost of the clock, which is a few percent of an easy solve.
fn time_each<'i, T>(
    inputs: &'i [T],
    mut work: impl FnMut(&'i T) -> (Answer, Option<u64>),
) -> Vec<Sample> {
    let mut idle: [_; 31] = std::array::from_fn(|_| Instant::now().elapsed());
    idle.sort();
    let clock = idle[idle.len() / 2];
    let sample = |input| {
        let start = Instant::now();
        let (answer, nodes) = black_box(work(black_box(input)));
        let nanos = start.elapsed().saturating_sub(clock).as_nanos() as u64;
        Sample {
            answer,
            nanos,
            nodes,
        }
    };
    inputs.iter().map(sample).collect()
}
