//! Whether an answer can be right.

use anyhow::{Context, Result, bail, ensure};

use crate::cases::Case;
use crate::dlx;
use crate::job::{Answer, Job, Sample};

/// Checks the answers to one job on one list of cases, against the rules and against each other.
pub struct Referee<'c> {
    job: Job,
    cases: &'c [Case],
    /// For each case, the first verdict and who gave it.
    verdicts: Vec<Option<(Option<i64>, String)>>,
}

impl<'c> Referee<'c> {
    /// A referee that knows what the cases' file has proven.
    pub fn new(job: Job, cases: &'c [Case]) -> Self {
        let proven = |case: &Case| match (job, case.proven?) {
            (Job::Best, Answer::Number(score)) => Some(Some(score)),
            (Job::Solve, Answer::Number(_)) => Some(Some(1)),
            (Job::Best | Job::Solve, Answer::None) => Some(None),
            (Job::Count(_), Answer::None) => Some(Some(0)),
            _ => None,
        };
        let verdicts = cases
            .iter()
            .map(|case| Some((proven(case)?, "the file".to_owned())));
        Self {
            job,
            cases,
            verdicts: verdicts.collect(),
        }
    }

    /// Fails on a wrong grid, or on an answer that differs from an earlier one. The samples are
    /// of the first cases.
    pub fn check(&mut self, solver: &str, samples: &[Sample]) -> Result<()> {
        assert!(samples.len() <= self.cases.len());
        for ((case, sample), known) in self.cases.iter().zip(samples).zip(&mut self.verdicts) {
            if sample.answer == Answer::Stopped {
                continue;
            }
            let claim = || {
                format!(
                    "line {}: {solver} answers {} to {} on {case}",
                    case.line, sample.answer, self.job
                )
            };
            let verdict = verdict(self.job, case, sample.answer).with_context(claim)?;
            let (first, witness) = known.get_or_insert_with(|| (verdict, solver.to_owned()));
            match (self.job, *first) {
                _ if *first == verdict => {}
                (_, None) => bail!("{}, but {witness} has none", claim()),
                (Job::Solve, _) => bail!("{}, but {witness} has a completion", claim()),
                (_, Some(number)) => bail!("{}, but {witness} has {number}", claim()),
            }
        }
        Ok(())
    }
}

/// The part of an answer on which all solvers must agree: grids may differ.
fn verdict(job: Job, case: &Case, answer: Answer) -> Result<Option<i64>> {
    if let Answer::Grid(digits) | Answer::Scored(_, digits) = &answer {
        let valid = dlx::is_completion(digits, case.puzzle.candidates());
        ensure!(valid, "its grid is no completion");
    }
    Ok(match (job, answer) {
        (Job::Best | Job::Solve, Answer::None) => None,
        (Job::Best | Job::Count(_), Answer::Number(number)) => Some(number),
        (Job::Solve, Answer::Grid(_)) => Some(1),
        (Job::Best, Answer::Scored(score, digits)) => {
            let actual = case.objective.score(&digits);
            ensure!(actual == score, "its grid scores {actual}");
            Some(score.into())
        }
        _ => bail!("that answers another job"),
    })
}
