//! The `target-sudoku` command as a solver, timed as a whole process.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use target_sudoku_core::Puzzle;

use crate::cases::Case;
use crate::job::{Answer, Job, Sample};
use crate::objective::{Direction, Objective};

/// The exit code of a run in which a limit stopped a puzzle.
const STOPPED: i32 = 3;

/// A build of the command.
pub struct Product {
    /// Its executable.
    pub path: PathBuf,
    /// Options for every run, besides those of the job.
    pub options: Vec<String>,
}

impl Product {
    /// Each sample has an equal share of the time of its process.
    pub(crate) fn pass(&self, job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
        let together = |a: &Case, b: &Case| {
            job != Job::Best
                || a.shares_objective(b)
                || is_table(a) && is_table(b) && a.objective.direction() == b.objective.direction()
        };
        let mut samples = Vec::with_capacity(cases.len());
        for batch in cases.chunk_by(together) {
            let answers = self.run(job, batch);
            samples.extend(answers.with_context(|| self.path.display().to_string())?);
        }
        Ok(samples)
    }

    fn run(&self, job: Job, batch: &[Case]) -> Result<Vec<Sample>> {
        let folder = tempfile::tempdir()?;
        let [input, table, output] = ["input", "table", "output"].map(|it| folder.path().join(it));
        let objective = &*batch[0].objective;
        let are_tables = job == Job::Best && batch.iter().all(is_table);
        let mut command = Command::new(&self.path);
        match job {
            Job::Best if are_tables => command.arg("values"),
            Job::Best if objective.is_target() => &mut command,
            Job::Best => {
                fs::write(&table, objective.join(" "))?;
                let option = objective.weights().map_or("--values", |_| "--weights");
                command.arg(option).arg(&table)
            }
            Job::Solve => command.arg("solve"),
            Job::Count(u64::MAX) => command.arg("count"),
            Job::Count(up_to) => command.arg("count").arg(format!("--limit={up_to}")),
        };
        if job == Job::Best && objective.direction() == Direction::Minimize {
            command.arg("--minimize");
        }
        let line = |case: &Case| match are_tables {
            true => case.objective.join(",") + "\n",
            false => format!("{}\n", case.puzzle),
        };
        fs::write(&input, batch.iter().map(line).collect::<String>())?;
        command.arg("--threads=1").args(&self.options).arg(&input);
        command.stdout(File::create(&output)?);

        let start = Instant::now();
        let status = command.status().context("cannot start it")?;
        let nanos = start.elapsed().as_nanos() as u64 / batch.len() as u64;
        ensure!(
            matches!(status.code(), Some(0 | STOPPED)),
            "it ended with {status}"
        );

        let output = fs::read_to_string(output)?;
        let printed = output.lines().count();
        ensure!(
            printed == batch.len(),
            "it printed {printed} lines for {} cases",
            batch.len()
        );
        let sample = |(line, case): (&str, &Case)| {
            let answer = match line {
                "-1" if case.objective.numbers().iter().all(|&it| it >= 0) => Answer::None,
                _ if line.starts_with("stopped") => Answer::Stopped,
                _ => line
                    .trim_suffix('+')
                    .parse()
                    .with_context(|| format!("it printed {line:?}"))?,
            };
            Ok(Sample {
                answer,
                nanos,
                nodes: None,
            })
        };
        output.lines().zip(batch).map(sample).collect()
    }
}

/// Whether the case is all that the subcommand `values` reads.
fn is_table(case: &Case) -> bool {
    matches!(*case.objective, Objective::Values(..)) && case.puzzle == Puzzle::EMPTY
}
