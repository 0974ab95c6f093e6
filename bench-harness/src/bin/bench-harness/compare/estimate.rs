//! From paired times to a verdict.

use std::fmt;

/// Each suite is cut into this many slices, which are the units of its confidence interval.
pub const SLICES: usize = 32;
/// Student's t for 99% with 31 degrees of freedom.
const T_99: f64 = 2.744;
/// Builds of the same logic differ by up to this share, through where their code lies.
const LAYOUT_MARGIN: f64 = 0.01;

/// For each case, the least nanoseconds that the commit and the working tree took. Whatever else a
/// machine does only adds time, and over a few rounds each case gets a moment without it.
pub struct Times(Vec<[u64; 2]>);

/// The time of the working tree over that of the commit.
pub struct Estimate {
    /// The nanoseconds of all slices, for the commit.
    pub before: f64,
    pub ratio: f64,
    /// Half the width of the confidence interval.
    pub error: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unchanged,
    Faster,
    Slower,
    Mixed,
}

impl Times {
    /// For a multiple of [`SLICES`] cases.
    pub fn new(cases: usize) -> Self {
        Self(vec![[u64::MAX; 2]; cases])
    }

    pub fn record(&mut self, case: usize, side: usize, nanos: u64) {
        self.0[case][side] = self.0[case][side].min(nanos.max(1));
    }

    /// The ratio of the sums, in which slow cases weigh as they do in a mean.
    pub fn estimate(&self) -> Estimate {
        let total =
            |slice: &[[u64; 2]], side| slice.iter().map(|case| case[side] as f64).sum::<f64>();
        let slices = self.0.chunks(self.0.len() / SLICES);
        let times: Vec<_> = slices
            .map(|slice| (total(slice, 0), total(slice, 1)))
            .collect();
        let before: f64 = times.iter().map(|time| time.0).sum();
        let ratio = times.iter().map(|time| time.1).sum::<f64>() / before;
        let squares: f64 = times
            .iter()
            .map(|(old, new)| (new - ratio * old).powi(2))
            .sum();
        let error = T_99 * (squares * SLICES as f64 / (SLICES - 1) as f64).sqrt() / before;
        Estimate {
            before,
            ratio,
            error,
        }
    }
}

impl Estimate {
    pub fn verdict(&self) -> Verdict {
        match self.ratio - 1.0 {
            change if change > self.error + LAYOUT_MARGIN => Verdict::Slower,
            change if -change > self.error + LAYOUT_MARGIN => Verdict::Faster,
            _ => Verdict::Unchanged,
        }
    }
}

impl Verdict {
    /// The verdict on two suites together.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unchanged, verdict) | (verdict, Self::Unchanged) => verdict,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unchanged => "unchanged",
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Mixed => "mixed",
        })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::Verdict::*;
    use super::*;

    /// Cases of unequal cost, on a machine that is slowed half of the time and at times interrupted.
    fn noisy(ratio: f64, random: &mut Rng) -> Estimate {
        let mut times = Times::new(SLICES * 8);
        for case in (0..7).flat_map(|_| 0..SLICES * 8) {
            for (side, factor) in [1.0, ratio].into_iter().enumerate() {
                let slowed = 1.0 + (random.f64() - 0.5).max(0.0) + random.f64() / 50.0;
                let interruption = if random.u8(..30) == 0 { 5e6 } else { 0.0 };
                let time = (1 + case % 3) as f64 * 1e4 * factor * slowed + interruption;
                times.record(case, side, time as u64);
            }
        }
        times.estimate()
    }

    #[test]
    fn small_changes_show_through_noise() {
        let mut random = Rng::with_seed(1);
        for (ratio, verdict) in [(1.0, Unchanged), (1.02, Slower), (0.98, Faster)] {
            let right = (0..100)
                .map(|_| noisy(ratio, &mut random))
                .filter(|estimate| {
                    estimate.verdict() == verdict && (estimate.ratio - ratio).abs() < estimate.error
                });
            assert!(right.count() >= 95, "{ratio}");
        }
    }

    #[test]
    fn one_slice_is_no_evidence() {
        let mut times = Times(vec![[100; 2]; SLICES]);
        times.0[0][1] = 900;
        let estimate = times.estimate();
        assert_eq!((estimate.ratio, estimate.verdict()), (1.25, Unchanged));
    }

    #[test]
    fn opposite_verdicts_are_mixed() {
        assert_eq!(Unchanged.and(Slower).and(Slower).and(Unchanged), Slower);
        assert_eq!(Faster.and(Slower).and(Faster), Mixed);
    }
}
