//! Runs the one generic tree on the back end chosen at run time.

use crate::model::puzzle::Puzzle;
use crate::objective::residual::Residual;
use crate::search::backend::{Backend, Unavailable};
use crate::search::cursor::Cursor;
use crate::search::stack::{Counts, Stack};
use crate::search::tree::{Event, Tree};
use crate::simd::Lanes;
use crate::simd::portable::{Portable, Words};

cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        mod x86;
        pub use x86::{AnyTree, has_vectors};
    }
    any(
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    ) => {
        mod quad;
        pub use quad::{AnyTree, has_vectors};
    }
    _ => {
        mod scalar;
        pub use scalar::{AnyTree, has_vectors};
    }
}

type PortableTree = Tree<Portable, Counts<Words>>;

/// Work on the tree of any back end. `run` must be `#[inline(always)]`.
pub trait Task {
    type Output;

    fn run<L: Lanes, S: Stack<L::Masks>>(self, tree: &mut Tree<L, S>) -> Self::Output;
}

struct Load<'a>(&'a mut Cursor, &'a Puzzle);

impl Task for Load<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes, S: Stack<L::Masks>>(self, tree: &mut Tree<L, S>) {
        tree.load(self.0, self.1);
    }
}

struct Advance<'a>(&'a mut Cursor, &'a Residual, u64);

impl Task for Advance<'_> {
    type Output = Event;

    #[inline(always)]
    fn run<L: Lanes, S: Stack<L::Masks>>(self, tree: &mut Tree<L, S>) -> Event {
        tree.advance(self.0, self.1, self.2)
    }
}

impl AnyTree {
    /// Becomes a tree of this back end, ready for a new puzzle.
    pub fn switch(&mut self, backend: Backend) -> Result<(), Unavailable> {
        if !backend.is_available() {
            return Err(Unavailable(backend));
        }
        self.replace(backend);
        Ok(())
    }

    /// See [`Tree::load`].
    pub fn load(&mut self, at: &mut Cursor, puzzle: &Puzzle) {
        self.dispatch(Load(at, puzzle));
    }

    /// See [`Tree::advance`].
    #[inline(never)]
    pub fn advance(&mut self, at: &mut Cursor, residual: &Residual, until: u64) -> Event {
        self.dispatch(Advance(at, residual, until))
    }
}

/// Does a task with the instructions that the whole build may use.
#[inline(never)]
fn with_baseline<T: Task, L: Lanes, S: Stack<L::Masks>>(
    task: T,
    tree: &mut Tree<L, S>,
) -> T::Output {
    task.run(tree)
}
