//! Chooses the SIMD instruction set that the kernels run with, and names it.

use fearless_simd::Level;

#[cfg(test)]
std::thread_local! {
    /// Overrides the detected level, so that a test can run at a lower one.
    pub(crate) static CHOSEN: core::cell::Cell<Option<Level>> = const { core::cell::Cell::new(None) };
}

/// The best SIMD level that this processor and build allow.
pub(crate) fn best_level() -> Level {
    #[cfg(test)]
    if let Some(level) = CHOSEN.get() {
        return level;
    }
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Every level that this processor and build allow, with its name, best first.
pub(crate) fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    #[allow(unused_imports, reason = "only targets with a choice of levels need it")]
    use fearless_simd::Simd;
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

/// Returns the name of the SIMD instruction set in use, such as `AVX2`. Results never depend on it.
#[must_use]
pub fn simd_level() -> &'static str {
    levels().next().map_or("scalar", |(name, _)| name)
}
