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

/// The schedule of sweeps.
pub struct Anneal {
    softness: i32,
    /// The slack after the latest sweep that did not prune.
    slack: i32,
    /// Sweeps at this node.
    sweeps: u8,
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
        self.sweeps = 0;
        if !self.first {
            self.softness = self.cold() * knob(21) / 4;
        }
    }

    /// Whether the prices must be zeroed now.
    pub fn take_reset(&mut self) -> bool {
        core::mem::take(&mut self.fresh)
    }

    /// The scale to load the costs at, if a load is due.
    pub fn take_load(&mut self) -> Option<u32> {
        let lanes = self.softness >> self.shift;
        if !self.stale && (COLDEST / 2..=knob(47)).contains(&lanes) {
            return None;
        }
        let mut shift = self.finest;
        while shift < self.coarsest && self.softness >> shift >= 4 * COLDEST {
            shift += 1;
        }
        let due = self.stale || shift != self.shift;
        (self.shift, self.stale) = (shift, false);
        due.then_some(shift.into())
    }

    /// The softness of the next sweep, in lanes.
    pub fn softness(&self) -> i16 {
        (self.softness >> self.shift).clamp(1, HOTTEST) as i16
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
        (self.slack / knob(44)).clamp(COLDEST << self.finest, HOTTEST << self.coarsest)
    }
}
