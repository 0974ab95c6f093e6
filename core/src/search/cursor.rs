//! Where a search stands, apart from its vectors.

use super::path::Path;
use super::stage::{Effort, Sign, Strategy};
use super::window::Window;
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

/// The state of a search that is the same for all back ends.
pub struct Cursor<P: Parts> {
    pub node: Node,
    pub nodes: u64,
    pub strategy: Strategy<P>,
    pub window: Window,
    pub activity: Activity,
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
    pub fn heed(&mut self, sign: Sign, gains: &impl Gains) {
        let history = (&self.path, &mut self.activity);
        if self.strategy.turn(sign, history, gains, &self.tuning) {
            self.node.next = Next::Restart;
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
