//! The profiles, and the objectives that each can search for.

use core::ops::Deref;
use core::panic::RefUnwindSafe;

use super::cursor::Cursor;
#[cfg(not(target_pointer_width = "16"))]
use super::dispatch::AnyTree;
use super::dispatch::Dispatch;
use super::engine::{Advance, Start};
use super::limit::Stopped;
use super::stack::{Counts, Plan, Root};
use super::tree::Tree;
use super::window::Goal;
use crate::bound::Relaxation;
use crate::config::{Compact, DefaultProfile, Full, Small, With, Without};
use crate::model::{Grid, Puzzle};
use crate::objective::{Gains, Layered, Scale, Trimmed, Unscored, Values, Weights};
use crate::simd::portable::Portable;

/// Which stages, stack and back end a [`Search`](crate::Search) has. All profiles prove the same
/// scores; what one leaves out costs it no flash or RAM.
pub trait Profile: Plan + Sized {
    #[doc(hidden)]
    type Tree: Dispatch<Self>;
    #[doc(hidden)]
    const TREE: Self::Tree;
    #[doc(hidden)]
    const UNSCORED: &'static dyn Objective<Self>;
}

#[cfg(not(target_pointer_width = "16"))]
impl Profile for Full {
    type Tree = AnyTree;
    const TREE: Self::Tree = AnyTree::Unchosen;
    const UNSCORED: &'static dyn Objective<Self> = &Unscored;
}

impl Profile for Compact {
    type Tree = Tree<Portable, Self>;
    const TREE: Self::Tree = Tree::new(Counts::EMPTY, With(Relaxation::new(Without)), Without);
    const UNSCORED: &'static dyn Objective<Self> = &Unscored;
}

impl Profile for Small {
    type Tree = Tree<Portable<false>, Self>;
    const TREE: Self::Tree = Tree::new(Root::EMPTY, Without, Without);
    const UNSCORED: &'static dyn Objective<Self> = &Unscored;
}

/// A tree, and where the search stands in it.
#[repr(C)]
pub struct Engine<P: Profile> {
    pub at: Cursor<P>,
    pub tree: P::Tree,
}

/// What a search of profile `P` can optimise: [`Weights`], or a pointer to them; [`Values`], but in
/// the small profile; and [`Trimmed`] weights, but in the full one.
///
/// Each kind brings its own copy of the search, so a program links only those that it uses.
pub trait Objective<P: Profile = DefaultProfile>: Sync + RefUnwindSafe {
    #[doc(hidden)]
    fn scale(&self) -> Scale;
    #[doc(hidden)]
    fn gain(&self, grid: &Grid) -> i32;
    #[doc(hidden)]
    fn start(&self, engine: &mut Engine<P>, puzzle: &Puzzle, goal: Goal);
    #[doc(hidden)]
    fn advance(&self, engine: &mut Engine<P>, until: u64) -> Result<bool, Stopped>;
}

/// These are not generic, so the search is compiled here and not in each user's crate.
macro_rules! objectives {
    ($($objective:ty: $($profile:ty),+;)+) => {$($(
        impl Objective<$profile> for $objective {
            fn scale(&self) -> Scale {
                *Gains::scale(self)
            }

            fn gain(&self, grid: &Grid) -> i32 {
                self.of_grid(grid)
            }

            fn start(&self, engine: &mut Engine<$profile>, puzzle: &Puzzle, goal: Goal) {
                engine.tree.dispatch(&mut engine.at, Start(puzzle, self, goal));
            }

            fn advance(&self, engine: &mut Engine<$profile>, until: u64) -> Result<bool, Stopped> {
                engine.tree.dispatch(&mut engine.at, Advance(self, until))
            }
        }
    )+)+};
}

objectives! {
    Unscored: Compact, Small;
    Weights: Compact;
    Values: Compact;
    Layered<'_>: Compact, Small;
}
#[cfg(not(target_pointer_width = "16"))]
objectives! {
    Unscored: Full;
    Weights: Full;
    Values: Full;
}

/// Objectives that stand for another.
macro_rules! forward {
    ($([$($generics:tt)*] $objective:ty: $profile:ty => |$self:ident| $inner:expr;)+) => {$(
        impl<$($generics)*> Objective<$profile> for $objective {
            fn scale(&$self) -> Scale {
                Objective::<$profile>::scale($inner)
            }

            fn gain(&$self, grid: &Grid) -> i32 {
                Objective::<$profile>::gain($inner, grid)
            }

            fn start(&$self, engine: &mut Engine<$profile>, puzzle: &Puzzle, goal: Goal) {
                Objective::start($inner, engine, puzzle, goal);
            }

            fn advance(&$self, engine: &mut Engine<$profile>, until: u64) -> Result<bool, Stopped> {
                Objective::advance($inner, engine, until)
            }
        }
    )+};
}

forward! {
    [P: Profile, T: Deref<Target: Objective<P>> + Sync + RefUnwindSafe] T: P => |self| &**self;
    [const TIERS: usize] Trimmed<TIERS>: Compact => |self| &self.layered();
    [const TIERS: usize] Trimmed<TIERS>: Small => |self| &self.layered();
    [] Weights: Small => |self| &self.layered();
}
