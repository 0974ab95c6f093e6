//! Targets without a vector back end, microcontrollers among them.

use super::{PortableTree, Task, with_baseline};
use crate::search::backend::Backend;
use crate::search::stack::Counts;
use crate::search::tree::Tree;

pub fn has_vectors(_backend: Backend) -> bool {
    false
}

/// The tree of the only back end.
pub struct AnyTree(PortableTree);

impl AnyTree {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(Tree::new(Counts::EMPTY))
    }

    pub(super) fn replace(&mut self, _available: Backend) {}

    /// Does a task on the tree.
    #[inline]
    pub fn dispatch<T: Task>(&mut self, task: T) -> T::Output {
        with_baseline(task, &mut self.0)
    }
}
