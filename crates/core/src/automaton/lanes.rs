//! One word, or four side by side: the two widths at which the kernel runs.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Level, Simd, SimdBase, u64x4};

/// The best SIMD level that this processor and build allow.
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Every level that this processor and build allow, with its name, best first.
pub(crate) fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    let best = best_level();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(|simd| ("AVX-512", simd.level())),
        best.as_avx2().map(|simd| ("AVX2", simd.level())),
        best.as_sse4_2().map(|simd| ("SSE4.2", simd.level())),
        best.as_sse2().map(|simd| ("SSE2", simd.level())),
    ];
    #[cfg(target_arch = "aarch64")]
    let levels = [best.as_neon().map(|simd| ("NEON", simd.level()))];
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let levels = [Some(("simd128", best))];
    #[cfg(not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        all(target_arch = "wasm32", target_feature = "simd128")
    )))]
    let levels = [Some(("scalar", best))];
    levels.into_iter().flatten()
}

/// The name of the SIMD instruction set in use, such as `AVX2`. Results never depend on it.
#[must_use]
pub fn simd_level() -> &'static str {
    levels().next().map_or("scalar", |(name, _)| name)
}

/// `COUNT` neighbouring words of a row.
pub(crate) trait Lanes<S: Simd>:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    /// `word` in every lane.
    fn repeat(simd: S, word: u64) -> Self;
    /// The first `COUNT` of `words`.
    fn load(simd: S, words: &[u64]) -> Self;
    /// Overwrites the first `COUNT` of `words`.
    fn store(self, words: &mut [u64]);
    /// Moves the words one lane right, with `word` coming in at the left.
    fn push_front(self, word: u64) -> Self;
    /// Moves the words one lane left, with `word` coming in at the right.
    fn push_back(self, word: u64) -> Self;
}

impl<S: Simd> Lanes<S> for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn repeat(_: S, word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn load(_: S, words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        word
    }
}

impl<S: Simd> Lanes<S> for u64x4<S> {
    const COUNT: usize = 4;

    #[inline(always)]
    fn repeat(simd: S, word: u64) -> Self {
        Self::splat(simd, word)
    }
    #[inline(always)]
    fn load(simd: S, words: &[u64]) -> Self {
        Self::from_slice(simd, &words[..4])
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        self.store_slice(&mut words[..4]);
    }
    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        self.shift_elements_right::<1>(word)
    }
    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        self.shift_elements_left::<1>(word)
    }
}
