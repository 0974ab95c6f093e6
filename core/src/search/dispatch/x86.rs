//! x86-64: AVX-512 or AVX2 where the processor has them.

use super::{PortableTree, Task, with_baseline};
use crate::search::backend::Backend;
use crate::search::stack::{Copies, Counts};
use crate::search::tree::Tree;
use crate::simd::{avx2::Avx2, avx512::Avx512};

cpufeatures::new!(has_avx2, "avx2", "bmi1", "bmi2", "popcnt");
cpufeatures::new!(
    has_avx512,
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512bitalg"
);

pub fn has_vectors(backend: Backend) -> bool {
    match backend {
        Backend::Avx2 => has_avx2::get(),
        Backend::Avx512 => has_avx2::get() && has_avx512::get(),
        _ => false,
    }
}

/// The tree of a back end that has been found available.
#[allow(
    clippy::large_enum_variant,
    reason = "there is no heap to box a variant on"
)]
#[repr(u8)]
pub enum AnyTree {
    Portable(PortableTree),
    Avx2(Tree<Avx2, Copies<Avx2>>),
    Avx512(Tree<Avx512, Copies<Avx512>>),
}

impl AnyTree {
    #[inline(always)]
    pub const fn new() -> Self {
        Self::Portable(Tree::new(Counts::EMPTY))
    }

    pub(super) fn replace(&mut self, available: Backend) {
        match available {
            Backend::Avx512 => *self = Self::Avx512(Tree::new(Copies::new())),
            Backend::Avx2 => *self = Self::Avx2(Tree::new(Copies::new())),
            _ => *self = Self::new(),
        }
    }

    /// Does a task with the instructions of this tree's back end.
    #[inline]
    pub fn dispatch<T: Task>(&mut self, task: T) -> T::Output {
        match self {
            Self::Portable(tree) => with_baseline(task, tree),
            // SAFETY: `switch` detected the features before this variant was made.
            Self::Avx2(tree) => unsafe { with_avx2(task, tree) },
            // SAFETY: `switch` detected the features before this variant was made.
            Self::Avx512(tree) => unsafe { with_avx512(task, tree) },
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T: Task>(task: T, tree: &mut Tree<Avx2, Copies<Avx2>>) -> T::Output {
    task.run(tree)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,bmi1,bmi2,popcnt")]
fn with_avx512<T: Task>(task: T, tree: &mut Tree<Avx512, Copies<Avx512>>) -> T::Output {
    task.run(tree)
}
