//! Both ends of the line protocol of `docs/benchmarks.md`.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use target_sudoku_core::Weights;

use crate::cases::{Case, join_weights, parse_weights};
use crate::job::{Job, Sample};

/// A running peer.
pub struct Program {
    name: String,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Program {
    pub(crate) fn start(name: &str, program: &str, arguments: &[&str]) -> Result<Self> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {program} for {name}"))?;
        let replies = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Ok(Self {
            name: name.to_owned(),
            child,
            replies,
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn pass(&mut self, job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
        let mut samples = Vec::with_capacity(cases.len());
        for batch in cases.chunk_by(|a, b| Rc::ptr_eq(&a.weights, &b.weights)) {
            let replies = self.exchange(job, batch);
            samples.extend(replies.with_context(|| format!("peer {}", self.name))?);
        }
        Ok(samples)
    }

    fn exchange(&mut self, job: Job, batch: &[Case]) -> Result<Vec<Sample>> {
        let weights = &batch[0].weights;
        let mut request = match job {
            Job::Best if weights.is_minimizing() => format!("min {}\n", join_weights(weights, " ")),
            Job::Best => format!("max {}\n", join_weights(weights, " ")),
            Job::Solve => "solve\n".to_owned(),
            Job::Count(up_to) => format!("count {up_to}\n"),
        };
        for case in batch {
            writeln!(request, "{}", case.puzzle)?;
        }
        request.push('\n');
        let requests = self.child.stdin.as_mut().expect("stdin is piped");
        requests
            .write_all(request.as_bytes())
            .context("it ended without answering")?;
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
        let (job, weights) = match header.split_once(' ').unwrap_or((&header, "")) {
            ("max", table) => (Job::Best, parse_weights(table)?),
            ("min", table) => (Job::Best, parse_weights(table)?.minimizing()),
            ("solve", "") => (Job::Solve, Weights::TARGET),
            ("count", up_to) => (Job::Count(up_to.parse()?), Weights::TARGET),
            _ => bail!("bad request {header:?}"),
        };
        let weights = Rc::new(weights);
        let mut cases = Vec::new();
        while let Some(line) = lines.next().transpose()?.filter(|line| !line.is_empty()) {
            cases.push(Case::new(line.parse()?, Rc::clone(&weights)));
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
