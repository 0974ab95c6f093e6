//! The parts of a search that a profile may leave out. What is left out takes no flash or RAM.

/// The choices of one profile.
pub trait Parts: 'static {
    /// The Lagrangian bound.
    type Prices: Switch;
    /// What only shortens its long proofs, for 26 KiB: momentum, checkpoints and lookahead.
    type Foresight: Switch;
    /// A price of that bound as it is kept between loads.
    type Price: Narrow;
    /// The digit of each branch and a bound on it. A bound that does not fit is not kept.
    type Bound: Narrow;
    /// Whether a stalled search pairs off cells and digits. Without it, pencil marks that hold a
    /// counting argument may take very long.
    const MATCHING: bool;
    /// Whether ties between cells go to the most crowded, which saves nodes and takes code.
    const CROWDING: bool;
    /// Whether large counts use a tally, which takes 60 KiB of stack.
    const TALLY: bool;
}

/// An integer of at most 32 bits.
pub trait Narrow: Copy + PartialEq + Into<i32> {
    const ZERO: Self;
    const MIN: i32;
    const MAX: i32;

    /// The low bits of a value.
    fn wrapping(value: i32) -> Self;
}

macro_rules! narrow {
    ($($integer:ty),+) => {$(
        impl Narrow for $integer {
            const ZERO: Self = 0;
            const MIN: i32 = Self::MIN as i32;
            const MAX: i32 = Self::MAX as i32;

            fn wrapping(value: i32) -> Self {
                value as Self
            }
        }
    )+};
}
narrow!(i8, i16, i32);

/// [`With`] or [`Without`] a part.
pub trait Switch {
    const ON: bool;
    /// Room for the part's state, or no room at all.
    type Slot<T>: Slot<T>;
}

/// An `Option` whose variant the compiler knows.
pub trait Slot<T> {
    fn new(make: impl FnOnce() -> T) -> Self;
    fn state(&mut self) -> Option<&mut T>;
}

/// The slot that a profile has for some state of the Lagrangian bound.
pub type IfPriced<P, T> = <<P as Parts>::Prices as Switch>::Slot<T>;

/// The slot that a profile has for some state of foresight.
pub type IfForesight<P, T> = <<P as Parts>::Foresight as Switch>::Slot<T>;

pub struct With<T = ()>(pub T);
pub struct Without;

impl Switch for With {
    const ON: bool = true;
    type Slot<T> = With<T>;
}

impl Switch for Without {
    const ON: bool = false;
    type Slot<T> = Self;
}

impl<T> Slot<T> for With<T> {
    fn new(make: impl FnOnce() -> T) -> Self {
        Self(make())
    }

    fn state(&mut self) -> Option<&mut T> {
        Some(&mut self.0)
    }
}

impl<T> Slot<T> for Without {
    fn new(_: impl FnOnce() -> T) -> Self {
        Self
    }

    fn state(&mut self) -> Option<&mut T> {
        None
    }
}
