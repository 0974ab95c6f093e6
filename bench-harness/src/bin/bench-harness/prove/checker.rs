//! Runs VeriPB, on true proofs and on forged ones.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

/// The checker, and a folder for what it reads.
pub struct Checker {
    program: PathBuf,
    folder: TempDir,
}

/// What the checker made of a proof.
struct Report {
    is_accepted: bool,
    text: String,
    time: Duration,
}

impl Checker {
    pub fn new(program: PathBuf) -> Result<Self> {
        let folder = TempDir::new()?;
        Ok(Self { program, folder })
    }

    fn run(&self, model: &str, proof: &str) -> Result<Report> {
        let files = ["case.opb", "case.pbp"].map(|name| self.folder.path().join(name));
        fs::write(&files[0], model)?;
        fs::write(&files[1], proof)?;
        let start = Instant::now();
        let output = Command::new(&self.program)
            .args(files)
            .output()
            .with_context(|| {
                format!(
                    "cannot run {} (`cargo install veripb`)",
                    self.program.display()
                )
            })?;
        Ok(Report {
            time: start.elapsed(),
            is_accepted: output.status.success(),
            text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
        })
    }

    /// The time that it takes to verify, with nothing assumed, that the model's objective has this
    /// least value or no solution.
    pub fn verify(&self, model: &str, proof: &str, least: Option<i64>) -> Result<Duration> {
        let Report {
            is_accepted,
            text,
            time,
        } = self.run(model, proof)?;
        let least = least.map_or("INF".to_owned(), |least| least.to_string());
        let verdict = format!("s VERIFIED BOUNDS {least} <= obj <= {least}");
        let is_verified = text.lines().any(|line| line == verdict) && !text.contains("Warning");
        ensure!(
            is_accepted && is_verified,
            "expected `{verdict}`, but VeriPB says:\n{text}"
        );
        Ok(time)
    }

    /// Fails unless it rejects each forgery of a true proof.
    pub fn reject_forgeries(&self, model: &str, proof: &str, least: Option<i64>) -> Result<()> {
        let reject = |forgery: &str, proof: &str, reason: &str| {
            let Report {
                is_accepted, text, ..
            } = self.run(model, proof)?;
            ensure!(
                !is_accepted && text.contains(reason),
                "of {forgery}, VeriPB says:\n{text}"
            );
            Ok(())
        };
        let (steps, _) = proof.split_once("output NONE").context("no conclusion")?;
        reject("a proof without its end", steps, "")?;
        // Without a solution, every step is true.
        let Some(least) = least else { return Ok(()) };
        let [header, solution, steps] = steps.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            bail!("no solution");
        };

        let placed = solution.split([' ', ';']).nth(2).context("no digit")?;
        let planted = proof.replacen('\n', &format!("\nrup 1 ~{placed} >= 1;\n"), 1);
        reject("a false step", &planted, NOT_IMPLIED)?;

        // The same steps, to show that no grid beats a score that is only claimed.
        let claiming = |least: i64| {
            format!(
                "{header}\n@better obji {least};\n{steps}output NONE;\n\
                 conclusion BOUNDS {least} INF;\nend pseudo-Boolean proof;\n"
            )
        };
        let Report {
            is_accepted, text, ..
        } = self.run(model, &claiming(least))?;
        ensure!(is_accepted, "of the true score, VeriPB says:\n{text}");
        reject("a score that is 1 short", &claiming(least + 1), NOT_IMPLIED)
    }
}

/// Part of what VeriPB says of a `rup` line that does not follow.
const NOT_IMPLIED: &str = "reverse unit propagation";
