//! How soft each sweep is, at what scale it works, and when a node has had enough.
//!
//! Soft sweeps move prices far but leave the bound loose; hard ones stall. So each node cools, to
//! a softness in proportion to its slack: the distance from its bound down to the gain needed.
//! All amounts here are in fractions of a unit of gain, unless they are said to be in lanes.

use super::prices::{CHANGE_LIMIT, FRACTION_BITS, PRICE_LIMIT};
use crate::config::Tuned;
use crate::model::quotient;
use crate::objective::{MOST_GAIN, Scale};

/// The lowest softness in lanes: under it, rounding drowns the soft minimum.
const COLDEST: i32 = 8;

/// The highest softness in lanes: over it, prices would outrun their lanes at every sweep.
const HOTTEST: i32 = 400;

/// Over this softness in lanes, a coarser scale is better if there is one.
const WARM: i32 = 200;

/// The most lanes in one step of the heaviest cell. Costs of a few steps then stay apart.
const WEIGHT_IN_LANES: i32 = 3000;

/// How many lanes too high the coldest bound may be.
const TOLERANCE: i32 = 256;

/// The coarsest scale there can be. A price then changes by no more than its limit between loads.
const COARSEST: u32 = ((MOST_GAIN / 4) << FRACTION_BITS).ilog2() - WEIGHT_IN_LANES.ilog2();
const _: () = assert!((CHANGE_LIMIT as i64) << COARSEST <= PRICE_LIMIT as i64);
const _: () = assert!((6 * HOTTEST as i64) << COARSEST <= i32::MAX as i64);

/// A third of a load or of a sweep. They come in thirds to keep a slice short.
pub enum Step {
    /// Load the costs at this scale; if the flag is set, from zero prices.
    Load(u8, bool),
    /// Sweep with this softness, in lanes.
    Sweep(i16),
}

/// How much a node may spend.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    /// Few sweeps, at the scale of the largest weight. Most searches end so.
    #[default]
    Hasty,
    /// The same, cold enough to tell good digits from bad however large the slack.
    Diving,
    /// Nodes start warmer, sweep longer and cool to the finest scale.
    Thorough,
}

/// The schedule of sweeps.
#[derive(Default)]
pub struct Anneal {
    softness: i32,
    /// The largest weight.
    unit: i32,
    /// The slack after the latest sweep that did not prune.
    slack: i32,
    /// Sweeps at this node.
    sweeps: u8,
    third: u8,
    /// The present scale: a lane counts in 2^`shift` fractions.
    shift: u8,
    /// The scale that fits the largest weight.
    coarsest: u8,
    /// The finest scale allowed. Small weights beside huge ones show only at finer scales, but
    /// changing scale is slow.
    finest: u8,
    pace: Pace,
    /// How often the first node has been done again from zero prices.
    reheats: u8,
    /// This node has already started over from zero prices.
    started_over: bool,
    /// The prices must be zeroed before the next load.
    fresh: bool,
    /// The costs must be loaded before the next sweep.
    stale: bool,
    /// This is the first node, which cools slowly from zero prices.
    first: bool,
}

impl Anneal {
    /// The schedule for zero prices.
    #[inline(never)]
    pub fn new(scale: &Scale, tuning: &Tuned) -> Self {
        let unit = scale.largest << FRACTION_BITS;
        let mut shift = 0;
        while unit >> shift > WEIGHT_IN_LANES {
            shift += 1;
        }
        let softness = (unit / tuning.weight_per_softness).min(HOTTEST << shift);
        Self {
            softness,
            unit,
            shift,
            coarsest: shift,
            finest: shift * u8::from(scale.small < tuning.many_small),
            fresh: true,
            stale: true,
            first: true,
            ..Self::default()
        }
    }

    /// Whether the first node has yet to finish.
    pub fn is_first(&self) -> bool {
        self.first
    }

    /// The gain that a cold bound may be too high by: at the finest scale, and at the coarsest.
    pub fn tolerances(&self) -> [i32; 2] {
        let at = |shift: u8| (TOLERANCE << shift) >> FRACTION_BITS;
        [at(self.finest), at(self.coarsest)]
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn reheats(&self) -> u8 {
        self.reheats
    }

    /// Spends more on each node from here on.
    pub fn be_thorough(&mut self) {
        (self.pace, self.finest) = (Pace::Thorough, 0);
    }

    pub fn dive(&mut self) {
        self.pace = Pace::Diving;
    }

    /// Makes the next node a first one, which cools the present prices to the finest scale.
    pub fn refine(&mut self) {
        self.be_thorough();
        (self.softness, self.first) = ((4 * COLDEST) << self.coarsest, true);
    }

    /// The same from zero prices, and twice as slowly each time. Where many costs tie, an error that
    /// the cooling has outrun stays for good.
    pub fn reheat(&mut self, scale: &Scale, tuning: &Tuned) {
        let (pace, finest, reheats) = (Pace::Thorough, 0, self.reheats + 1);
        *self = Self {
            pace,
            finest,
            reheats,
            ..Self::new(scale, tuning)
        };
    }

    /// The part of its latest step that a price goes on by, in 2^15ths.
    pub fn momentum(&self, tuning: &Tuned) -> i16 {
        let is_slow = self.first && self.reheats > 0;
        2048 * if is_slow {
            tuning.slow_momentum
        } else {
            tuning.momentum
        }
    }

    /// The slack after the latest sweep that did not prune.
    pub fn slack(&self) -> i32 {
        self.slack
    }

    /// Goes on from an earlier node, which ended with this slack and scale.
    pub fn resume(&mut self, slack: i32, shift: u8) {
        (self.slack, self.shift) = (slack, shift);
    }

    /// Starts a node.
    pub fn begin(&mut self, tuning: &Tuned) {
        (self.sweeps, self.third, self.started_over) = (0, 0, false);
        if !self.first {
            self.softness = self.warm(tuning);
        }
    }

    /// Once its heavy cells are settled, a node's slack may be mostly the noise of prices that
    /// were made for them. If so, this starts it over from zero prices, and says so.
    #[inline(always)]
    pub fn start_over(&mut self, heaviest_open: impl FnOnce() -> i32, tuning: &Tuned) -> bool {
        if self.pace != Pace::Thorough || self.started_over {
            return false;
        }
        let unit = heaviest_open().max(1) << FRACTION_BITS;
        self.started_over = self.slack / tuning.noisy_slack >= unit;
        if self.started_over {
            (self.softness, self.sweeps) = (unit / tuning.weight_per_softness, 0);
            (self.fresh, self.stale) = (true, true);
        }
        self.started_over
    }

    /// Which third of a load or a sweep is next.
    pub fn third(&self) -> usize {
        self.third.into()
    }

    /// The softness in lanes.
    pub fn softness(&self) -> i16 {
        (self.softness >> self.shift).clamp(1, HOTTEST) as i16
    }

    /// Hands out the next step.
    pub fn step(&mut self) -> Step {
        if self.third == 0 {
            self.rescale();
        }
        let step = match self.stale {
            true => Step::Load(self.shift, core::mem::take(&mut self.fresh)),
            false => Step::Sweep(self.softness()),
        };
        self.third += 1;
        if self.third == 3 {
            (self.third, self.stale) = (0, false);
        }
        step
    }

    /// Changes scale if the softness has left the range that lanes handle well.
    fn rescale(&mut self) {
        if self.stale || !(COLDEST / 2..=WARM).contains(&(self.softness >> self.shift)) {
            let mut shift = self.finest;
            while shift < self.coarsest && self.softness >> shift >= 4 * COLDEST {
                shift += 1;
            }
            self.stale |= shift != self.shift;
            self.shift = shift;
        }
    }

    /// Asks for a load before the next sweep.
    pub fn strain(&mut self) {
        self.stale = true;
    }

    /// Takes the slack after a sweep, and tells whether the node has had enough.
    pub fn cool(&mut self, slack: i32, tuning: &Tuned) -> bool {
        if self.first {
            let cooling = match self.reheats {
                0 if self.finest == self.coarsest => tuning.first_cooling,
                0 => tuning.scaled_cooling,
                reheats => tuning.slow_cooling << (reheats - 1),
            };
            // A softness too small to divide falls by one every few sweeps.
            self.sweeps = self.sweeps.saturating_add(1);
            if self.reheats == 0 || i32::from(self.sweeps) >= over(cooling, self.softness) {
                (self.softness, self.sweeps) =
                    (self.softness - over(self.softness, cooling) - 1, 0);
            }
            self.first = self.softness > COLDEST << self.finest;
            self.slack = 0;
            return !self.first;
        }
        let fell = self.slack - slack;
        self.slack = slack;
        self.sweeps += 1;
        let cold = self.cold(tuning);
        // The node was begun for the slack of the one before it, which may have had far less.
        if self.sweeps == 1 && self.softness < cold {
            self.softness = self.warm(tuning);
        }
        // Another sweep pays while the slack falls by a third, or a twelfth if thorough.
        let thorough = u8::from(self.pace == Pace::Thorough);
        let slow = fell <= over(slack, 3) >> (2 * thorough);
        let settled = self.sweeps >= tuning.fewest_sweeps * (1 + 2 * thorough)
            && slow
            && self.softness <= 2 * cold;
        let cooling = 4 + 2 * i32::from(thorough);
        self.softness = cold.max(self.softness - over(self.softness, cooling));
        settled || self.sweeps >= tuning.most_sweeps
    }

    /// The softness that a node ends with.
    fn cold(&self, tuning: &Tuned) -> i32 {
        let hottest = match self.pace {
            Pace::Diving => over(self.unit, tuning.diving_softness),
            _ => HOTTEST << self.coarsest,
        };
        over(self.slack, tuning.slack_per_softness)
            .min(hottest)
            .max(COLDEST << self.finest)
    }

    /// The softness that a node starts with.
    fn warm(&self, tuning: &Tuned) -> i32 {
        let cold = self.cold(tuning);
        let warmer =
            self.pace == Pace::Thorough && COLDEST < cold && cold < WARM << self.coarsest >> 3;
        (3 * cold) << u8::from(warmer)
    }
}

/// The quotient of two numbers that are not negative.
#[inline(always)]
fn over(dividend: i32, divisor: i32) -> i32 {
    quotient(dividend.max(0) as u32, divisor.max(1) as u32) as i32
}
