//! Both ends of the line protocol of `docs/harness.md`.

use std::ffi::OsStr;
use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::cases::Case;
use crate::job::{Job, Sample};
use crate::objective::Direction::{Maximize, Minimize};
use crate::objective::Objective;

/// A running peer.
pub struct Program {
    name: String,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Program {
    /// Starts a program, which messages will call `name`.
    pub fn start(name: &str, program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Self> {
        let program = program.as_ref();
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {} for {name}", program.display()))?;
        let replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Ok(Self {
            name: name.to_owned(),
            child,
            replies,
        })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives one of the optimisers in `peers/` its setting and its time for each later puzzle.
    pub(crate) fn configure(&mut self, setting: &str, limit: Duration) -> Result<()> {
        let sent = self.send(&format!("setting {setting} {}\n\n", limit.as_secs_f64()));
        sent.with_context(|| format!("peer {}", self.name))
    }

    /// Has it do the job once on each case.
    pub fn pass(&mut self, job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
        let mut samples = Vec::with_capacity(cases.len());
        for batch in cases.chunk_by(|a, b| job != Job::Best || a.shares_objective(b)) {
            let replies = self.exchange(job, batch);
            samples.extend(replies.with_context(|| format!("peer {}", self.name))?);
        }
        Ok(samples)
    }

    fn send(&mut self, request: &str) -> Result<()> {
        let requests = self.child.stdin.as_mut().expect("stdin is piped");
        requests
            .write_all(request.as_bytes())
            .context("it ended without answering")
    }

    fn exchange(&mut self, job: Job, batch: &[Case]) -> Result<Vec<Sample>> {
        let objective = &batch[0].objective;
        let mut request = match job {
            Job::Best => match objective.direction() {
                Maximize => format!("max {}\n", objective.join(" ")),
                Minimize => format!("min {}\n", objective.join(" ")),
            },
            Job::Solve => "solve\n".to_owned(),
            Job::Count(up_to) => format!("count {up_to}\n"),
        };
        for case in batch {
            writeln!(request, "{}", case.puzzle)?;
        }
        request.push('\n');
        self.send(&request)?;
        let mut lines = (&mut self.replies).lines();
        let reply = |_| {
            let line = lines.next().context("it ended without answering")??;
            parse_reply(&line).with_context(|| format!("bad reply {line:?}"))
        };
        batch.iter().map(reply).collect()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // After an error it may be blocked on replies that nobody will read.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn parse_reply(line: &str) -> Result<Sample> {
    let mut fields = line.split_whitespace();
    Ok(Sample {
        answer: fields.next().context("no answer")?.parse()?,
        nanos: fields.next().context("no time")?.parse()?,
        nodes: fields.next().map(str::parse).transpose()?,
    })
}

/// Answers each batch of `requests` with `pass`, until they end.
pub fn serve(
    requests: impl BufRead,
    mut replies: impl Write,
    mut pass: impl FnMut(Job, &[Case]) -> Result<Vec<Sample>>,
) -> Result<()> {
    let mut lines = requests.lines();
    while let Some(header) = lines.next().transpose()? {
        let (job, objective) = match header.split_once(' ').unwrap_or((&header, "")) {
            ("max", table) => (Job::Best, Objective::parse(table, Maximize)?),
            ("min", table) => (Job::Best, Objective::parse(table, Minimize)?),
            ("solve", "") => (Job::Solve, Objective::target(Maximize)),
            ("count", up_to) => (Job::Count(up_to.parse()?), Objective::target(Maximize)),
            _ => bail!("bad request {header:?}"),
        };
        let objective = Rc::new(objective);
        let mut cases = Vec::new();
        while let Some(line) = lines.next().transpose()?.filter(|line| !line.is_empty()) {
            cases.push(Case::new(line.parse()?, Rc::clone(&objective)));
        }
        for Sample {
            answer,
            nanos,
            nodes,
        } in pass(job, &cases)?
        {
            let nodes = nodes.map_or(String::new(), |nodes| format!(" {nodes}"));
            writeln!(replies, "{answer} {nanos}{nodes}")?;
        }
        replies.flush()?;
    }
    Ok(())
}
