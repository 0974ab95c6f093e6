//! General optimisers as peers, each with the fastest of its settings on the cases at hand.

use std::cmp::Reverse;
use std::slice;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::cases::Case;
use crate::job::{Answer, Job, Sample};
use crate::protocol::Program;

/// Each optimiser's name, its program in `peers/`, and its settings, the likeliest first.
const OPTIMIZERS: [(&str, &str, &[&str]); 3] = [
    ("cp-sat", "cp_sat.py", &["no-presolve", "presolve", "core"]),
    ("highs", "highs.py", &["no-presolve", "presolve"]),
    ("toulbar2", "toulbar2.py", &["hungarian", "binary"]),
];
/// The race takes this many cases, unless it has had [`RACE_TIME`] before.
const RACE_CASES: usize = 8;
const RACE_TIME: Duration = Duration::from_secs(3);
/// In the race a setting is stopped at this many times the best time on a case. From halfway on,
/// it drops out at half as many times the best total.
const RACE_SLACK: u32 = 6;
/// A few slow cases can make most of a mean, so the losers also try this many of the winner's.
const REMATCH_CASES: usize = 2;

/// A running optimiser.
pub struct Optimizer {
    program: Program,
    settings: &'static [&'static str],
    setting: &'static str,
    time_limit: Duration,
}

impl Optimizer {
    /// Starts the optimiser that `NAME` or `NAME:SETTING` means, if there is one.
    pub(crate) fn start(spec: &str, time_limit: Duration) -> Option<Result<Self>> {
        let name = spec.split(':').next()?;
        let (_, script, mut settings) = OPTIMIZERS.into_iter().find(|it| it.0 == name)?;
        if let Some((_, setting)) = spec.split_once(':') {
            let Some(only) = settings.iter().find(|&&it| it == setting) else {
                return Some(Err(anyhow!(
                    "the settings of {name} are {}",
                    settings.join(", ")
                )));
            };
            settings = slice::from_ref(only);
        }
        let path = format!("{}/peers/{script}", env!("CARGO_MANIFEST_DIR"));
        Some(
            Program::start(name, "python3", &[&path]).map(|program| Self {
                program,
                settings,
                setting: settings[0],
                time_limit,
            }),
        )
    }

    pub(crate) fn name(&self) -> &str {
        self.program.name()
    }

    pub(crate) fn setting(&self) -> &'static str {
        self.setting
    }

    pub(crate) fn pass(&mut self, job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
        self.program.configure(self.setting, self.time_limit)?;
        self.program.pass(job, cases)
    }

    /// Chooses the setting for these cases, and returns its pass over them.
    pub(crate) fn tune(&mut self, job: Job, cases: &[Case]) -> Result<Vec<Sample>> {
        let attempt = |setting, case, limit| {
            self.program.configure(setting, limit)?;
            Ok(self.program.pass(job, slice::from_ref(&cases[case]))?[0])
        };
        let samples;
        (self.setting, samples) = fastest(self.settings, cases.len(), self.time_limit, attempt)?;
        Ok(samples)
    }
}

/// The setting that does all the cases soonest, with its samples. `attempt` runs one setting on one
/// case within a time.
fn fastest<S: Copy>(
    settings: &[S],
    cases: usize,
    limit: Duration,
    mut attempt: impl FnMut(S, usize, Duration) -> Result<Sample>,
) -> Result<(S, Vec<Sample>)> {
    let standings = race(settings, cases, limit, &mut attempt)?;
    let winner = standings[0].0;
    let pass = (0..cases).map(|case| attempt(winner, case, limit));
    let mut best = (winner, pass.collect::<Result<Vec<_>>>()?);
    let pass = best.1.clone();
    let mut slowest: Vec<_> = (0..cases).collect();
    slowest.sort_by_key(|&case| Reverse(pass[case].nanos));
    slowest.truncate(REMATCH_CASES);
    let on_slowest: Duration = slowest.iter().map(|&case| pass[case].time()).sum();
    let on_others = Sample::total(&pass) - on_slowest;
    for &(rival, ratio) in &standings[1..] {
        let to_beat = Sample::total(&best.1);
        let mut expected = on_others.mul_f64(ratio);
        for &case in &slowest {
            if expected < to_beat {
                expected += attempt(rival, case, pass[case].time())?.time();
            }
        }
        if expected >= to_beat {
            continue;
        }
        let (mut samples, mut left) = (Vec::new(), to_beat);
        while samples.len() < cases && !left.is_zero() {
            let sample = attempt(rival, samples.len(), left.min(limit))?;
            left = match sample.answer == Answer::Stopped && left < limit {
                true => Duration::ZERO,
                false => left.saturating_sub(sample.time()),
            };
            samples.push(sample);
        }
        if !left.is_zero() {
            best = (rival, samples);
        }
    }
    Ok(best)
}

/// Each setting with its time on a sample of the cases, over the leader's. The winner comes first.
fn race<S: Copy>(
    settings: &[S],
    cases: usize,
    limit: Duration,
    attempt: &mut impl FnMut(S, usize, Duration) -> Result<Sample>,
) -> Result<Vec<(S, f64)>> {
    let mut standings: Vec<_> = settings
        .iter()
        .map(|&setting| (setting, Duration::ZERO, 1.0))
        .collect();
    let (mut running, mut spent) = (standings.len(), Duration::ZERO);
    for (lap, case) in (1..).zip((0..cases).step_by(cases.div_ceil(RACE_CASES))) {
        if running == 1 || spent > RACE_TIME {
            break;
        }
        let (runners, mut cap) = (&mut standings[..running], limit.min(RACE_TIME));
        for (setting, total, _) in runners.iter_mut() {
            let time = attempt(*setting, case, cap)?
                .time()
                .max(Duration::from_nanos(1));
            cap = cap.min(time * RACE_SLACK);
            *total += time;
            spent += time;
        }
        runners.sort_by_key(|&(_, total, _)| total);
        let least = runners[0].1;
        for (_, total, ratio) in runners.iter_mut() {
            *ratio = total.div_duration_f64(least);
        }
        if lap >= RACE_CASES / 2 {
            running = runners.partition_point(|&(_, total, _)| total <= least * RACE_SLACK / 2);
        }
    }
    Ok(standings
        .into_iter()
        .map(|(setting, _, ratio)| (setting, ratio))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The winner among settings that take these milliseconds on 100 cases, and all that was spent.
    fn winner(settings: &[fn(usize) -> u64]) -> (usize, Duration) {
        let mut spent = Duration::ZERO;
        let attempt = |setting: usize, case, limit| {
            let time = Duration::from_millis(settings[setting](case));
            spent += time.min(limit);
            Ok(Sample {
                answer: if time > limit {
                    Answer::Stopped
                } else {
                    Answer::None
                },
                nanos: time.min(limit).as_nanos() as u64,
                nodes: None,
            })
        };
        let (winner, samples) = fastest(&[0, 1], 100, Duration::from_secs(60), attempt).unwrap();
        assert_eq!(samples.len(), 100);
        assert!(samples.iter().all(|sample| sample.answer == Answer::None));
        (winner, spent)
    }

    #[test]
    fn the_faster_setting_wins_and_a_hopeless_one_costs_little() {
        assert_eq!(winner(&[|_| 15, |_| 10]).0, 1);
        let (setting, spent) = winner(&[|_| 10, |_| 1_000_000]);
        assert!(setting == 0 && spent < Duration::from_millis(1500));
        let (setting, spent) = winner(&[|_| 1_000_000, |_| 10]);
        assert!(setting == 1 && spent < Duration::from_secs(5));
    }

    #[test]
    fn a_slow_case_outside_the_sample_can_decide() {
        assert_eq!(
            winner(&[|case| if case == 1 { 5000 } else { 10 }, |_| 20]).0,
            1
        );
        assert_eq!(
            winner(&[|case| if case == 1 { 500 } else { 10 }, |_| 20]).0,
            0
        );
        assert_eq!(
            winner(&[|case| if case == 1 { 50_000 } else { 10 }, |_| 100]).0,
            1
        );
        let unlucky = |case| if case == 2 { 50_000 } else { 20 };
        assert_eq!(
            winner(&[|case| if case == 1 { 5000 } else { 10 }, unlucky]).0,
            0
        );
    }
}
