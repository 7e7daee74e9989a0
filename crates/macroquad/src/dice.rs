//! Chance for the scenes' own whims: the next seed, a soup, where a cursor hops.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From −1 to 1.
    pub fn swing(&mut self) -> f64 {
        self.seed() as i64 as f64 / i64::MAX as f64
    }

    /// One of `0..count`, or 0 if that is empty.
    pub fn below(&mut self, count: usize) -> usize {
        (self.seed() % count.max(1) as u64) as usize
    }
}
