//! Soft minimums.

use crate::simd::Numbers;

/// A soft minimum: just under the lower of two costs if they are close, and the lower otherwise.
pub trait Soft<N: Numbers>: Copy {
    /// One that is this much under two equal costs.
    fn new(softness: i16) -> Self;

    fn min(self, a: N, b: N) -> N;

    #[inline(always)]
    fn min3(self, [a, b, c]: [N; 3]) -> N {
        self.min(self.min(a, b), c)
    }
}

/// The quickest, for one lane at a time. Where many costs tie, prices can stall on its kinks.
#[derive(Clone, Copy)]
pub struct Linear<N>(N);

/// `low - max(0, k - |a - b|)^2 / 4k`, which has no kinks. It holds `k` and 2^15 / 4`k`.
#[derive(Clone, Copy)]
pub struct Quadratic<N>(N, N);

impl<N: Numbers> Soft<N> for Linear<N> {
    primitives! {
        fn new(softness: i16) -> Self { Self(N::splat(softness)) }
        fn min(self, a: N, b: N) -> N {
            let low = a.min(b);
            low.min(low.average(a.average(b)) - self.0)
        }
    }
}

impl<N: Numbers> Soft<N> for Quadratic<N> {
    primitives! {
        fn new(softness: i16) -> Self {
            let inverse = (2048 / softness.max(1)).max(1);
            Self(N::splat(8192 / inverse), N::splat(inverse))
        }
        fn min(self, a: N, b: N) -> N {
            let low = a.min(b);
            let near = (low + self.0).max(a.max(b)) - a.max(b);
            low - near.scaled(near * self.1)
        }
    }
}
