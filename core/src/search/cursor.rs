//! Where a search stands, apart from its vectors.

use super::path::Path;
use super::stage::{Effort, Resume, Sign, Strategy};
use super::window::{Goal, Window};
use crate::branch::Activity;
use crate::config::{Parts, Tuned};
use crate::node::Subject;
use crate::objective::Gains;

/// What the next node starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// Go back to the puzzle as it was given.
    Root,
    /// Go back to the highest node under which no grid has been listed.
    Restart,
    /// Take the latest branch that is still untried.
    Backtrack,
    Propagate,
    Sweep,
    /// Go on through the pairings of the matching rule.
    Match,
    /// Count off the work of a lookahead, and then propagate.
    Repay,
}

/// The present node.
pub struct Node {
    pub next: Next,
    /// The lowest bound on the way here.
    pub bound: i32,
    /// Whether it has had its sweeps.
    pub swept: bool,
    /// The nodes' worth of lookahead that has been done and not yet counted.
    pub debt: u8,
    /// The subject of the decision that led here.
    pub subject: Subject,
}

impl Node {
    /// A node under this bound, reached by a decision on this subject.
    #[inline(always)]
    pub fn enter(&mut self, bound: i32, subject: Subject) {
        (self.bound, self.subject) = (bound, subject);
        (self.next, self.swept) = (Next::Propagate, false);
    }
}

/// When the matching rule is next due. It costs about ten nodes, so it backs off while it finds no
/// contradiction.
pub struct Matching {
    /// The nodes that go without it, before its next turn and between turns.
    wait: u8,
    gap: u8,
    /// The next pairing of this turn.
    pub pairing: u8,
}

impl Matching {
    pub const DUE: Self = Self {
        wait: 0,
        gap: 0,
        pairing: 0,
    };

    /// Whether this node has a turn. It goes on afterwards without a second.
    pub fn is_due(&mut self, tuning: &Tuned) -> bool {
        let due = self.wait == 0;
        if due {
            self.gap = (self.gap + 1).min(tuning.matching_gap);
            (self.wait, self.pairing) = (self.gap + 1, 0);
        }
        self.wait -= 1;
        due
    }
}

/// The state of a search that is the same for all back ends.
pub struct Cursor<P: Parts> {
    pub node: Node,
    pub nodes: u64,
    pub strategy: Strategy<P>,
    pub window: Window,
    pub activity: Activity,
    pub matching: Matching,
    pub path: Path<P>,
    pub tuning: Tuned,
}

impl<P: Parts> Cursor<P> {
    /// All zeros, so that a `static` costs no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        let (next, subject) = (Next::Root, Subject(0));
        Self {
            node: Node {
                next,
                bound: 0,
                swept: false,
                debt: 0,
                subject,
            },
            nodes: 0,
            strategy: Strategy::NEW,
            window: Window::NEW,
            activity: Activity::NONE,
            matching: Matching::DUE,
            path: Path::new(),
            tuning: Tuned::DEFAULT,
        }
    }

    /// Leaves a node that has no completion, or none that gains enough.
    #[inline(always)]
    pub fn fail<G: Gains>(&mut self) {
        if self.strategy.stage.effort() >= Effort::Learning {
            let amount = match self.strategy.stage.pricing::<G>() {
                Some(_) => self.tuning.priced_bump,
                None => self.tuning.plain_bump,
            };
            self.activity.bump(self.node.subject, amount);
        }
        self.node.next = Next::Backtrack;
    }

    /// Takes a new bound on this node.
    #[inline(always)]
    pub fn tighten(&mut self, bound: i32) {
        self.node.bound = self.node.bound.min(bound);
        if self.path.depth() == 0 {
            self.window.lower_ceiling(bound);
        }
    }

    /// Passes a sign on to the strategy, and restarts if that is its answer.
    #[inline(always)]
    pub fn heed<G: Gains>(&mut self, sign: Sign, gains: &G) {
        let history = (&self.path, &mut self.activity, &self.window);
        match self.strategy.turn(sign, history, gains, &self.tuning) {
            Resume::Here => {}
            // A listing cannot go back over what it has listed, and has no aim to give up.
            Resume::Root(margin) if G::PRICED && self.window.goal == Goal::Best => {
                self.window.aim(margin);
                self.node.next = Next::Root;
            }
            Resume::Root(_) | Resume::Floor => self.node.next = Next::Restart,
        }
    }

    /// Goes through the puzzle again from its root, with the means reached so far.
    pub fn rewind(&mut self) {
        self.node.next = Next::Root;
        self.strategy.renew();
    }

    /// Leaves a node whose completions have been listed or counted.
    pub fn leave_listed(&mut self) {
        self.node.next = Next::Backtrack;
        self.path.seal();
        self.strategy.renew();
    }
}
