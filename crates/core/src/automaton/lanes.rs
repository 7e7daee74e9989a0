//! [`Lanes`]: abstracts over one `u64` of bit-packed cells and a SIMD vector of four, so that the
//! cellular automaton's kernel is written once for both.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, SimdBase, u64x4};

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
