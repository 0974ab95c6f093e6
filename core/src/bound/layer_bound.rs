//! The cheap bound: each layer of each box takes the highest digits that it can.
//!
//! A layer of `n` cells holds `n` different digits. It must hold those that the rest of its box
//! cannot, and the highest of the optional ones make the best that it could add to them. A box's
//! gain is a sum over its layers with positive factors, so the sum of these bests is a bound.
//!
//! A vector is a tier, with a lane for each of its layers.

use crate::model::{CELLS, DigitSet};
use crate::node::{Board, Decision, Subject};
use crate::objective::{HEAVY, Tier};
use crate::simd::{Digits, LANES, Lanes, Number, Numbers, Values, Vector};

/// A layer's digits, less 5 each, add up to at most 10 either way.
const _: () = assert!(2 * HEAVY * 10 <= i16::MAX as i32);

/// A key holds a layer's interest above these many values, which name its lane.
const TAGS: i16 = 32;

/// What the bound makes of a board.
#[derive(Clone, Copy)]
pub enum Finding {
    /// No completion gains enough.
    Pruned,
    /// It removed candidates.
    Narrowed,
    /// The most telling question about a layer.
    Open(Decision),
    /// Every layer has its digits, so every completion gains just the bound.
    Exact,
}

/// The digits that may go to either side of each layer of a tier.
struct Choices<L: Lanes> {
    /// Those that the bound counts in the layer.
    taken: L::Values,
    /// Those that it leaves to the rest of the box, all lower.
    left: L::Values,
}

/// Bounds the board's gain by at least one tier, and removes the candidates that would bring it under `cutoff`. Without
/// `wide`, no drop has a heavy part.
#[inline(always)]
pub fn examine<L: Lanes>(
    board: &mut Board<L::Masks>,
    (tiers, wide): (&[Tier], bool),
    cutoff: i32,
    activity: &[u8; LANES],
) -> (i32, Finding) {
    let (taken, left) = (L::Values::ZERO, L::Values::ZERO);
    let (mut choices, mut bound) = (Choices::<L> { taken, left }, 0);
    let (mut finding, mut best) = (Finding::Exact, i16::MAX);
    // The tiers are gone through for the bound, and again with it. A lone one keeps its choices.
    for step in 0..2 * tiers.len() {
        let again = step.checked_sub(tiers.len());
        let Some(tier) = tiers.get(again.unwrap_or(step)) else {
            break;
        };
        if again.is_none() || tiers.len() > 1 {
            let Some(gain) = choices.make(board, tier, wide) else {
                return (i32::MIN, Finding::Pruned);
            };
            bound += if again.is_none() { gain } else { 0 };
        }
        let Some(index) = again else { continue };
        if bound < cutoff {
            return (bound, Finding::Pruned);
        }
        let slack = Number::<L>::splat(bound.abs_diff(cutoff).min(i16::MAX as u32) as i16);
        match choices.rate(tier, slack, activity) {
            Some(key) if key < best => {
                let lane = (-key & (TAGS - 1)) as usize;
                let subject = Subject((CELLS + index * LANES + lane) as u8);
                let digit = DigitSet(choices.taken.lane(lane) as u16).highest();
                (best, finding) = (key, Finding::Open(Decision { subject, digit }));
            }
            Some(_) => {}
            None => {
                choices.narrow(board, tier, slack);
                return (bound, Finding::Narrowed);
            }
        }
    }
    (bound, finding)
}

impl<L: Lanes> Choices<L> {
    /// Fills each layer with its highest digits, and returns their gain. None if one cannot be.
    #[inline(always)]
    fn make(&mut self, board: &Board<L::Masks>, tier: &Tier, wide: bool) -> Option<i32> {
        let splat = Number::<L>::splat;
        let mut misfit = splat(0);
        let heavy = wide.then_some(&tier.heavy);
        let [light, heavy] = L::Values::weigh(
            &tier.light,
            heavy,
            #[inline(always)]
            |at| {
                let places = L::Values::load(at, &tier.places);
                if !places.any() {
                    self.taken.set(at, places);
                    self.left.set(at, places);
                    return places;
                }
                let ([inside, outside], size) = (L::split(&board.0, at, places), places.count());
                let (optional, spare) = (inside & outside, inside.count() - size);
                misfit = misfit | spare.min(optional.count() - spare).min(splat(0));
                let left = optional.lowest_digits(spare);
                self.taken.set(at, optional ^ left);
                self.left.set(at, left);
                (inside ^ left).digit_sum() - size * splat(5)
            },
        );
        (!misfit.any()).then_some(light + HEAVY * heavy)
    }

    /// The key of the layer to ask about, or `i16::MAX` if none has a choice. None if some
    /// choice is forced, or costs more than the slack.
    #[inline(always)]
    fn rate(&self, tier: &Tier, slack: Number<L>, activity: &[u8; LANES]) -> Option<i16> {
        let splat = Number::<L>::splat;
        let (mut tight, mut lowest) = (splat(0), splat(i16::MAX));
        L::Values::each_of(
            &tier.light,
            #[inline(always)]
            |at| {
                let (taken, left) = (self.taken.part(at), self.left.part(at));
                let drop = L::Values::load(at, &tier.light);
                if (taken | left).is_idle() {
                    return;
                }
                let (best, rival) = (taken.highest_digit(), left.highest_digit());
                let widest = (best - rival).max(taken.lowest_digit() - left.lowest_digit());
                let dear = (drop * widest).if_greater(slack, taken, splat(0));
                tight = tight | dear | taken.if_empty(left) | left.if_empty(taken);
                // A question tells most where "no" would cost much, and few digits are in question.
                // The factors are fitted to node counts.
                let interest = splat(24) * best - splat(21) * rival - splat(10) * taken.count()
                    + splat(3) * L::Values::load(at, activity)
                    + splat(60) * drop.min(splat(8));
                let lane =
                    L::Values::tabulate(at, |[place, stack, band]| 9 * band + 3 * stack + place);
                let key = (splat(512) - interest) * splat(TAGS) - lane;
                lowest = lowest.min(taken.if_greater(splat(0), key, splat(i16::MAX)));
            },
        );
        (!tight.any()).then_some(lowest.least())
    }

    /// Rules out the swaps across a layer that cost more than `slack`. A digit that comes in pushes
    /// out at least the lowest taken, and one that goes out makes room for at most the highest left.
    #[inline(always)]
    fn narrow(&mut self, board: &mut Board<L::Masks>, tier: &Tier, slack: Number<L>) {
        let splat = Number::<L>::splat;
        L::Values::each_of(
            &tier.light,
            #[inline(always)]
            |at| {
                let (taken, left) = (self.taken.part(at), self.left.part(at));
                let drop = L::Values::load(at, &tier.light);
                if (taken | left).is_idle() {
                    return;
                }
                // Without a digit on the other side, all of these are out of reach.
                let (mut under, mut within) = ((taken - splat(1)).without(taken), left.smeared());
                for steps in 1..9 {
                    let cost = drop * splat(steps);
                    under = cost.if_greater(slack, under, under.half());
                    within = cost.if_greater(slack, within, within | (within + within));
                }
                self.left.set(at, left & under);
                self.taken.set(at, taken.without(within));
            },
        );
        L::confine_each(&mut board.0, &tier.places, [&self.left, &self.taken]);
    }
}
