//! Loops and calls that must be compiled inside a back end's entry point, and its boilerplate.

/// An array of three, unrolled.
macro_rules! three {
    (|$index:ident| $entry:expr) => {
        [three!(@ $index, 0, $entry), three!(@ $index, 1, $entry), three!(@ $index, 2, $entry)]
    };
    (@ $index:ident, $value:expr, $entry:expr) => {{
        let $index: usize = $value;
        $entry
    }};
}

/// Runs the body for each part of a vector type.
macro_rules! each {
    ($vector:ty, |$at:ident| $body:expr) => {
        <$vector as $crate::simd::Vector>::each(
            #[inline(always)]
            |$at| $body,
        )
    };
}

/// A vector of the parts that the body works out.
macro_rules! vector {
    ($vector:ty, |$at:ident| $part:expr) => {
        <$vector as $crate::simd::Vector>::from_parts(
            #[inline(always)]
            |$at| $part,
        )
    };
}

/// Three parts that together hold the three lanes along an axis: at coordinate `i`, those of
/// source `i`. Combining them reduces three vectors at once. See [`Vector::gather`].
macro_rules! gather {
    ($vector:ty, $at:expr, $axis:expr, |$source:ident, $from:ident| $part:expr) => {
        three!(|by| <$vector as $crate::simd::Vector>::gather(
            $at,
            $axis,
            by,
            #[inline(always)]
            |$source, $from| $part
        ))
    };
}

/// Runs the body for 0, 1 and 2, unrolled or not as suits the back end.
macro_rules! thrice {
    ($lanes:ty, |$index:ident| $body:expr) => {
        <$lanes as $crate::simd::Lanes>::thrice(
            #[inline(always)]
            |$index| $body,
        )
    };
}

/// Runs one stage of a node, in a stack frame of its own if that suits the back end.
macro_rules! stage {
    ($lanes:ty, $body:expr) => {
        <$lanes as $crate::simd::Lanes>::stage(
            #[inline(always)]
            || $body,
        )
    };
}

/// Runs the body for each vector of a grid: unrolled, unless the masks are terse.
macro_rules! rows {
    ($masks:ty, |$row:ident| $body:expr) => {
        <$masks as $crate::simd::Masks>::rows(
            #[inline(always)]
            |$row| $body,
        )
    };
}

/// Runs one loop of a pass, in a function of its own if that suits the kind of vector.
macro_rules! phase {
    ($masks:ty, $body:expr) => {
        <$masks as $crate::simd::Masks>::phase(
            #[inline(always)]
            || $body,
        )
    };
}

/// Runs the body in a function of its own, with the back end's instructions.
macro_rules! apart {
    ($lanes:ty, $body:expr) => {
        <<$lanes as $crate::simd::Lanes>::Values as $crate::simd::Values>::apart(
            #[inline(always)]
            || $body,
        )
    };
}

/// A back end's primitives, all `#[inline(always)]`.
macro_rules! primitives {
    ($($function:item)+) => { $(#[inline(always)] $function)+ };
}

/// Implements binary operators for a one-field part, each as `$wrap!(operation(left, right))`.
macro_rules! operators {
    ($part:ty, $wrap:ident: $($name:ident::$method:ident = $operation:expr),+ $(,)?) => {$(
        impl core::ops::$name for $part {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($wrap!($operation(self.0, other.0)))
            }
        }
    )+};
}

/// Implements `is_detected` and `apart` for an x86-64 back end with these features.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_features {
    ($($feature:tt),+) => {
        fn is_detected() -> bool {
            cpufeatures::new!(features, $($feature),+);
            features::get()
        }

        #[inline(always)]
        fn apart<T>(body: impl FnOnce() -> T) -> T {
            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            fn with_features<T>(body: impl FnOnce() -> T) -> T {
                body()
            }
            // SAFETY: `dispatch` runs code of this back end only after detecting its features.
            unsafe { with_features(body) }
        }
    };
}

/// Runs code that needs no `unsafe`, where a back end with intrinsics would name its own macro.
macro_rules! safely {
    ($code:expr) => {
        $code
    };
}
