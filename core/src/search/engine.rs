//! Steers a tree toward its goal: by the strategy at a stall, and by the window at a completion.

use super::cursor::{Cursor, Next};
use super::dispatch::Task;
use super::limit::Stopped;
use super::stack::Plan;
use super::stage::Sign;
use super::tree::{Event, Tree};
use super::window::Goal;
use crate::model::Puzzle;
use crate::objective::Gains;
use crate::simd::Lanes;

/// Sets out on a puzzle, with no nodes spent.
pub struct Start<'a, G>(pub &'a Puzzle, pub &'a G, pub Goal);

impl<P: Plan, G: Gains> Task<P> for Start<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) {
        let Self(puzzle, gains, goal) = self;
        tree.load(at, puzzle);
        (at.nodes, at.node.debt) = (0, 0);
        at.activity.clear();
        at.window.open(goal, gains.scale().reach);
        at.strategy.start(puzzle, gains, &at.tuning);
    }
}

/// Goes on until the nodes reach a number. True at a completion to list or count; false when there
/// is no more, or the best is proven.
pub struct Advance<'a, G>(pub &'a G, pub u64);

impl<P: Plan, G: Gains> Task<P> for Advance<'_, G> {
    type Output = Result<bool, Stopped>;

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) -> Self::Output {
        let Self(gains, until) = self;
        if is_proven::<P, G>(at) {
            return Ok(false);
        }
        loop {
            let stop = phase!(L::Masks, {
                let countdown = at.strategy.countdown;
                let allowed = until.saturating_sub(at.nodes).min(countdown.into()) as u32;
                // What is not spent is taken off again.
                at.nodes += u64::from(allowed);
                countdown - allowed
            });
            let event = tree.advance(at, gains, stop);
            if let Some(result) = phase!(L::Masks, steer(at, gains, event, stop)) {
                return result;
            }
        }
    }
}

#[inline(always)]
fn is_proven<P: Plan, G: Gains>(at: &Cursor<P>) -> bool {
    G::SCORED && at.window.goal == Goal::Best && at.window.is_closed()
}

/// Answers what the tree came back with. None if the search goes on.
#[inline(always)]
fn steer<P: Plan, G: Gains>(
    at: &mut Cursor<P>,
    gains: &G,
    event: Option<Event>,
    stop: u32,
) -> Option<Result<bool, Stopped>> {
    let best = G::SCORED && at.window.goal == Goal::Best;
    at.nodes -= u64::from(at.strategy.countdown - stop);
    match event {
        None if at.strategy.countdown == 0 => at.heed(Sign::Stall, gains),
        None if best && at.window.is_closed() => {}
        None => return Some(Err(Stopped(()))),
        Some(Event::Found) if !best => {
            at.leave_listed();
            return Some(Ok(true));
        }
        Some(Event::Found | Event::Missed) => {
            if best && let Some((_, gain)) = at.window.incumbent() {
                at.window.raise(gain + 1);
            }
            at.heed(Sign::Completion, gains);
        }
        Some(Event::Bounded) => {
            if best && let Some(pricing) = at.strategy.stage.pricing::<G>() {
                let [finest, coarsest] = pricing.anneal.tolerances();
                at.window.aim_high(finest, coarsest / 2);
            }
        }
        Some(Event::Exhausted) if best => {
            at.window.aim_lower();
            at.node.next = Next::Root;
        }
        Some(Event::Exhausted) => return Some(Ok(false)),
    }
    is_proven::<P, G>(at).then_some(Ok(false))
}
