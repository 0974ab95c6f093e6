//! How soft each sweep is, at what scale it works, and when a node has had enough.
//!
//! Soft sweeps move prices far but leave the bound loose; hard ones stall. So each node cools, to
//! a softness in proportion to its slack: the distance from its bound down to the gain needed.
//! All amounts here are in fractions of a unit of gain, unless they are said to be in lanes.

use super::lagrange::FRACTION_BITS;
use crate::knob;
use crate::residual::Residual;

/// The lowest softness in lanes: under it, rounding drowns the soft minimum.
const COLDEST: i32 = 8;

/// The highest softness in lanes: over it, prices would outrun their lanes.
const HOTTEST: i32 = 1000;

/// A third of a load or of a sweep. They come in thirds to keep a slice short.
pub enum Step {
    /// Load the costs at this scale; if `fresh`, from zero prices.
    Load { shift: u32, fresh: bool },
    /// Sweep with this softness, in lanes.
    Sweep { softness: i16 },
}

/// The schedule of sweeps.
pub struct Anneal {
    softness: i32,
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
    /// changing scale is slow, so it waits for a search to stall.
    finest: u8,
    /// The prices must be zeroed before the next load.
    fresh: bool,
    /// The costs must be loaded before the next sweep.
    stale: bool,
    /// This is the first node, which cools slowly from zero prices.
    first: bool,
}

impl Anneal {
    pub const IDLE: Self = Self {
        softness: 0,
        slack: 0,
        sweeps: 0,
        third: 0,
        shift: 0,
        coarsest: 0,
        finest: 0,
        fresh: false,
        stale: false,
        first: false,
    };

    /// The schedule for zero prices.
    pub fn new(residual: &Residual) -> Self {
        let largest = residual
            .weights
            .iter()
            .fold(1, |most, weight| most.max(weight.abs()));
        let unit = largest << FRACTION_BITS;
        let mut shift = 0;
        while unit >> shift > knob(41) {
            shift += 1;
        }
        let softness = (unit / 64 * knob(32)).min(HOTTEST << shift);
        Self {
            softness,
            shift,
            coarsest: shift,
            finest: shift,
            fresh: true,
            stale: true,
            first: true,
            ..Self::IDLE
        }
    }

    /// Whether the first node has yet to finish.
    pub fn is_first(&self) -> bool {
        self.first
    }

    /// The gain that a cold bound may be too high by.
    pub fn tolerance(&self) -> i32 {
        (knob(34) << self.coarsest) >> FRACTION_BITS
    }

    /// Lets the scale get as fine as the slack asks for.
    pub fn allow_refining(&mut self) {
        self.finest = 0;
    }

    /// Starts a node.
    pub fn begin(&mut self) {
        (self.sweeps, self.third) = (0, 0);
        if !self.first {
            self.softness = self.cold() * knob(21) / 4;
        }
    }

    /// Which third of a load or a sweep is next.
    #[inline(always)]
    pub fn third(&self) -> usize {
        self.third.into()
    }

    /// Hands out the next step.
    pub fn step(&mut self) -> Step {
        if self.third == 0 {
            self.rescale();
        }
        let step = match self.stale {
            true => Step::Load {
                shift: self.shift.into(),
                fresh: core::mem::take(&mut self.fresh),
            },
            false => Step::Sweep {
                softness: (self.softness >> self.shift).clamp(1, HOTTEST) as i16,
            },
        };
        self.third += 1;
        if self.third == 3 {
            (self.third, self.stale) = (0, false);
        }
        step
    }

    /// Changes scale if the softness has left the range that lanes handle well.
    fn rescale(&mut self) {
        if self.stale || !(COLDEST / 2..=knob(47)).contains(&(self.softness >> self.shift)) {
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
    pub fn cool(&mut self, slack: i32) -> bool {
        if self.first {
            self.softness -= (self.softness >> 6) * knob(33) + 1;
            self.first = self.softness > COLDEST << self.shift;
            self.slack = 0;
            return !self.first;
        }
        let fell = self.slack - slack;
        self.slack = slack;
        self.sweeps += 1;
        let cold = self.cold();
        let settled = i32::from(self.sweeps) >= knob(23)
            && fell <= slack / knob(24)
            && self.softness <= 2 * cold;
        self.softness = cold.max(self.softness - self.softness / 4);
        settled || i32::from(self.sweeps) >= knob(22)
    }

    /// The bound lies some tens of softnesses too high, so this leaves it a fraction of the slack.
    fn cold(&self) -> i32 {
        (self.slack / knob(44))
            .max(COLDEST << self.finest)
            .min(HOTTEST << self.coarsest)
    }
}
