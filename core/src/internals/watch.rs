//! Tells what a search has been through, from looks at it after each node.

use crate::bound::Pace;
use crate::config::Slot;
use crate::node::Subject;
use crate::search::stage::{Effort, Pricing, Stage};
use crate::search::{Cursor, Dispatch, Next, Plan, Task, Tree};
use crate::simd::Lanes;
use crate::{Profile, Search};

macro_rules! landmarks {
    ($($(#[$meaning:meta])+ $name:ident,)+) => {
        /// A stage of the search, or a step that only some searches take.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Landmark { $($(#[$meaning])+ $name,)+ }

        impl Landmark {
            /// Every landmark.
            pub const ALL: &[Self] = &[$(Self::$name,)+];
        }
    };
}

landmarks! {
    /// The first guesses.
    Opening,
    /// The search without a bound.
    Plain,
    /// The layer bound on trial.
    Probation,
    /// The layer bound.
    Layers,
    /// Listing, as the layers are too many.
    Listing,
    /// The Lagrangian bound.
    Lagrange,
    /// The same after a stall, with more sweeps.
    Thorough,
    /// Aiming lower for a while, to have a good grid.
    Dive,
    /// The first node again, from zero prices.
    Reheat,
    /// The matching rule.
    Matching,
    /// The rule that counts triads.
    Counted,
    /// Failures guide the choice of cells, without prices.
    Learning,
    /// A question about a layer.
    LayerQuestion,
    /// A node whose completions all gain the same.
    Exact,
    /// Giving up a path to start again.
    Restart,
    /// Starting again for less, as nothing reached the aim.
    LowerAim,
    /// Going back to the prices of an earlier node.
    Checkpoint,
    /// Trying questions out.
    Lookahead,
}

/// The landmarks of one search, and where it stood at the latest look.
#[derive(Default)]
pub struct Watch {
    seen: u32,
    depth: usize,
    cutoff: Option<i32>,
}

impl Watch {
    /// Looks at a search that has been started. A slice of several nodes may hide a landmark.
    pub fn look<P: Profile>(&mut self, search: &mut Search<'_, P>) {
        let engine = &mut search.engine;
        engine.tree.dispatch(&mut engine.at, self);
    }

    /// Whether any look has shown it.
    pub fn has_seen(&self, landmark: Landmark) -> bool {
        self.seen >> landmark as u32 & 1 != 0
    }

    fn note(&mut self, landmark: Landmark, is_seen: bool) {
        self.seen |= u32::from(is_seen) << landmark as u32;
    }
}

impl<P: Plan> Task<P> for &mut Watch {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) {
        use Landmark::*;

        let effort = at.strategy.stage.effort();
        let stage = match &mut at.strategy.stage {
            Stage::Opening => Opening,
            Stage::Plain(..) => Plain,
            Stage::Probation => Probation,
            Stage::Layers(_) => Layers,
            Stage::Listing(_) => Listing,
            Stage::Lagrange(slot) => {
                if let Some(Pricing { anneal, .. }) = slot.state() {
                    self.note(Thorough, anneal.pace() == Pace::Thorough);
                    self.note(Dive, anneal.pace() == Pace::Diving);
                    self.note(Reheat, anneal.reheats() > 0);
                }
                Lagrange
            }
        };
        self.note(stage, true);
        self.note(Counted, effort == Effort::Counted);
        self.note(Learning, effort == Effort::Learning && stage != Lagrange);

        let (depth, cutoff, subject) = (at.path.depth(), Some(at.window.cutoff()), at.node.subject);
        let (is_at_top, has_risen) = (subject == Subject::NONE, depth < self.depth);
        self.note(LayerQuestion, !is_at_top && subject.cell().is_err());
        self.note(Exact, at.path.is_exact());
        self.note(Restart, is_at_top && has_risen && cutoff >= self.cutoff);
        self.note(LowerAim, is_at_top && cutoff < self.cutoff);
        self.note(Matching, at.node.next == Next::Match);
        self.note(Lookahead, at.node.next == Next::Repay);
        let kept = tree.foresight.state().and_then(|(all, _)| all.depth());
        self.note(Checkpoint, has_risen && kept == Some(depth));
        (self.depth, self.cutoff) = (depth, cutoff);
    }
}
