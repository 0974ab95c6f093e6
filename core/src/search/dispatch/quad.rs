//! 64-bit Arm and WebAssembly: the 128-bit vectors that the build was made for.

use super::{PortableTree, Task, with_baseline};
use crate::search::backend::Backend;
use crate::search::stack::{Copies, Counts};
use crate::search::tree::Tree;

cfg_select! {
    target_arch = "aarch64" => {
        use crate::simd::neon::Neon as Quad;
        const BACKEND: Backend = Backend::Neon;
    }
    _ => {
        use crate::simd::simd128::Simd128 as Quad;
        const BACKEND: Backend = Backend::Simd128;
    }
}

pub fn has_vectors(backend: Backend) -> bool {
    backend == BACKEND
}

/// The tree of either back end.
#[allow(
    clippy::large_enum_variant,
    reason = "there is no heap to box a variant on"
)]
#[repr(u8)]
pub enum AnyTree {
    Portable(PortableTree),
    Quad(Tree<Quad, Copies<Quad>>),
}

impl AnyTree {
    #[inline(always)]
    pub const fn new() -> Self {
        Self::Portable(Tree::new(Counts::EMPTY))
    }

    pub(super) fn replace(&mut self, available: Backend) {
        match available {
            BACKEND => *self = Self::Quad(Tree::new(Copies::new())),
            _ => *self = Self::new(),
        }
    }

    /// Does a task on this tree's back end.
    #[inline]
    pub fn dispatch<T: Task>(&mut self, task: T) -> T::Output {
        match self {
            Self::Portable(tree) => with_baseline(task, tree),
            Self::Quad(tree) => with_baseline(task, tree),
        }
    }
}
