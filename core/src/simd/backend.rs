//! The sets of instructions that a search can run on.

use core::fmt;

/// A set of vector instructions. All give the same answers, grids and node counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Backend {
    /// x86-64 with AVX-512 F, BW, VL and BITALG: Ice Lake, Zen 4 and later.
    Avx512,
    /// x86-64 with AVX2: Haswell, Zen and later.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly built with `-C target-feature=+simd128`.
    Simd128,
    /// Any processor.
    Portable,
}

/// This processor, build or profile lacks the back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Unavailable(pub Backend);

impl Backend {
    /// Every back end, the preferred first.
    pub const ALL: [Self; 5] = [
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        Self::Simd128,
        Self::Portable,
    ];

    /// The preferred back end of those that are available.
    pub fn best() -> Self {
        let mut all = Self::ALL.into_iter();
        all.find(|backend| backend.is_available())
            .unwrap_or(Self::Portable)
    }

    /// Whether this build and this processor can run it.
    pub fn is_available(self) -> bool {
        macro_rules! detected {
            ($($name:ident: $lanes:ty),*) => {
                $(self == Self::$name && <$lanes as super::Values>::is_detected() ||)* false
            };
        }
        self == Self::Portable || vector_back_ends!(detected)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["avx512", "avx2", "neon", "simd128", "portable"][self as usize]
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.name();
        write!(f, "this processor cannot run the {name} back end")
    }
}

impl core::error::Error for Unavailable {}
