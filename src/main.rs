//! The `target-sudoku` command: arguments, files, batches and output. The solving is in
//! `target-sudoku-core`.

mod args;
mod batch;
mod input;
mod jobs;
mod report;
mod scoring;
mod status;

use target_sudoku::Wanted;

use args::{Arguments, Command, Engine};
use batch::Batch;
use jobs::Jobs;
use report::Report;
use scoring::Scoring;
use status::Status;

fn main() {
    let status = match Arguments::of_process() {
        Ok(arguments) => run(&arguments).unwrap_or_else(|message| {
            status::complain(&message);
            Status::Failed
        }),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => status::flush(help.print(), Status::Answered)
            .err()
            .unwrap_or_default(),
    };
    batch::exit(status)
}

fn run(arguments: &Arguments) -> Result<Status, String> {
    arguments.vet()?;
    let options = &arguments.options;
    let scoring = Scoring::new(options)?;
    let shows_grid = options.grid || matches!(arguments.command, Some(Command::Explain(_)));
    let jobs = Jobs {
        batch: Batch {
            threads: options.threads.map(usize::from),
            backend: options.backend,
            time_limit: options.time_limit,
            node_limit: options.node_limit.unwrap_or(u64::MAX),
            reads_stdin: arguments.stdin_readers() > 0,
        },
        report: Report::new(options, &scoring, shows_grid),
        scoring: &scoring,
    };
    match &arguments.command {
        None => match arguments.strategy {
            Some(Engine(Some(strategy))) => jobs.classic(&arguments.input.files, strategy),
            Some(Engine(None)) | None => jobs.best(&arguments.input.files),
        },
        Some(Command::Solve(input)) => jobs.solve(&input.files),
        Some(Command::Count { limit, input }) => {
            jobs.count(&input.files, limit.unwrap_or(u64::MAX))
        }
        Some(Command::Top { k, input }) => jobs.top(&input.files, *k as usize),
        Some(Command::Optima { limit, input }) => {
            jobs.optima(&input.files, limit.unwrap_or(u64::MAX))
        }
        Some(Command::Explain(input)) => jobs.explain(&input.files),
        Some(Command::Repair(input)) => jobs.repair(&input.files),
        Some(Command::Values(tables)) => match (tables.probabilities, tables.unique) {
            (false, _) => jobs.values(&tables.files, options.minimize),
            (true, false) => jobs.decode(&tables.files, Wanted::Solvable),
            (true, true) => jobs.decode(&tables.files, Wanted::Unique),
        },
        Some(Command::Prove { out, input }) => jobs.prove(&input.files, out),
        Some(Command::Check {
            puzzle_file,
            answer_file,
        }) => jobs.check(puzzle_file, answer_file),
        Some(Command::Generate(wanted)) => jobs.generate(wanted),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(
                *shell,
                &mut Arguments::grammar(),
                env!("CARGO_BIN_NAME"),
                &mut script,
            );
            Ok(status::print(&script, Status::Answered)
                .err()
                .unwrap_or_default())
        }
    }
}
