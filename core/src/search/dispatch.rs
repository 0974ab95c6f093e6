//! Runs the one generic tree on a back end: a fixed one, or one chosen at run time.

use super::cursor::Cursor;
use super::stack::{Copies, Plan};
use super::tree::Tree;
use crate::bound::{Checkpoints, Relaxation};
use crate::branch::Ratings;
use crate::config::{Full, With};
use crate::simd::backend::Backend;
use crate::simd::portable::Portable;
use crate::simd::{Lanes, Vector};

/// Work on the tree of any back end. `run` must be `#[inline(always)]`.
pub trait Task<P: Plan> {
    type Output;

    fn run<L: Lanes>(self, tree: &mut Tree<L, P>, at: &mut Cursor<P>) -> Self::Output;
}

/// The tree of a profile.
pub trait Dispatch<P: Plan> {
    /// Takes up a back end, and tells whether it could.
    fn switch(&mut self, backend: Backend) -> bool;

    /// Does a task with the instructions of its back end.
    fn dispatch<T: Task<P>>(&mut self, at: &mut Cursor<P>, task: T) -> T::Output;
}

impl<L: Lanes, P: Plan> Dispatch<P> for Tree<L, P> {
    /// A profile with one back end has a portable one.
    fn switch(&mut self, backend: Backend) -> bool {
        backend == Backend::Portable
    }

    #[inline(always)]
    fn dispatch<T: Task<P>>(&mut self, at: &mut Cursor<P>, task: T) -> T::Output {
        task.run(self, at)
    }
}

#[inline(always)]
fn full_tree<L: Lanes>() -> Tree<L, Full> {
    let relaxation = Relaxation::new(With([[L::Values::ZERO; 3]; 3]));
    let foresight = (Checkpoints::new(), Ratings::UNTRIED);
    Tree::new(Copies::new(), With(relaxation), With(foresight))
}

macro_rules! any_tree {
    ($($name:ident: $lanes:ty),*) => {
        /// The tree of a back end that has been found available.
        #[allow(clippy::large_enum_variant, reason = "there is no heap to box a variant on")]
        #[repr(u8)]
        pub enum AnyTree {
            /// The first task takes the best.
            Unchosen,
            Portable(Tree<Portable, Full>),
            $($name(Tree<$lanes, Full>),)*
        }

        impl Dispatch<Full> for AnyTree {
            #[inline(never)]
            fn switch(&mut self, backend: Backend) -> bool {
                match backend {
                    _ if !backend.is_available() => return false,
                    $(Backend::$name => *self = Self::$name(full_tree()),)*
                    _ => *self = Self::Portable(full_tree()),
                }
                true
            }

            #[inline(always)]
            fn dispatch<T: Task<Full>>(&mut self, at: &mut Cursor<Full>, task: T) -> T::Output {
                loop {
                    match self {
                        Self::Unchosen => _ = self.switch(Backend::best()),
                        Self::Portable(tree) => return apart!(Portable, task.run(tree, at)),
                        $(Self::$name(tree) => return apart!($lanes, task.run(tree, at)),)*
                    }
                }
            }
        }
    };
}
#[cfg(not(target_pointer_width = "16"))]
vector_back_ends!(any_tree);
