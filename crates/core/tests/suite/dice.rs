//! `Dice`: the seeded random generator that the property tests draw numbers and grids from.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An integer from `low` to `high`, both included.
    pub fn int(&mut self, low: i32, high: i32) -> i32 {
        low + (self.word() % (high - low + 1) as u64) as i32
    }

    pub fn real(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.word() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A grid of any density, up to this size.
    pub fn grid(&mut self, width: i32, height: i32) -> cavelight_core::Grid {
        let (width, height) = (self.int(1, width) as u32, self.int(1, height) as u32);
        let density = self.real(-0.1, 1.1).clamp(0.0, 1.0);
        cavelight_core::Grid::random(width, height, density, self.word()).unwrap()
    }
}
