//! A small random number generator for things that need not be reproducible: new seeds, random Life
//! boards, sparks and audio noise.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number from −1 to 1.
    pub fn signed_unit(&mut self) -> f64 {
        self.next_u64() as i64 as f64 / i64::MAX as f64
    }

    /// Returns one of `0..count`, or 0 if that is empty.
    pub fn below(&mut self, count: usize) -> usize {
        (self.next_u64() % count.max(1) as u64) as usize
    }

    /// Returns a seed of up to six digits, which is easy to note down.
    pub fn short_seed(&mut self) -> String {
        const SEED_COUNT: usize = 1_000_000;
        self.below(SEED_COUNT).to_string()
    }
}
