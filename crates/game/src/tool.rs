//! The tools, of which the thief chooses one between floors. Each changes a rule for the rest of the run.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Footsteps make no noise, even on bones or in water.
    Boots,
    /// Guards take longer to be sure of what they see.
    Cloak,
    /// The thief sees farther in the dark, and creeps faster.
    Owl,
    /// There are two more spores.
    Pouch,
    /// Spores fly farther, and daze the guards that they land by.
    Sling,
    /// Each floor's ways and loot are known from the start.
    Chart,
    /// Guards are heard from twice as far.
    Horn,
    /// Extra gems and gold score half as much again.
    Loupe,
}

impl Tool {
    /// Every tool.
    pub const ALL: [Self; 8] = [
        Self::Boots,
        Self::Cloak,
        Self::Owl,
        Self::Pouch,
        Self::Sling,
        Self::Chart,
        Self::Horn,
        Self::Loupe,
    ];
}

/// A set of tools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tools(pub(crate) u8);

impl Tools {
    /// Returns whether `tool` is among them.
    #[must_use]
    pub fn has(self, tool: Tool) -> bool {
        self.0 & (1 << tool as u8) != 0
    }

    /// Returns them in the order of [`Tool::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Tool> {
        Tool::ALL.into_iter().filter(move |&tool| self.has(tool))
    }

    pub(crate) fn add(&mut self, tool: Tool) {
        self.0 |= 1 << tool as u8;
    }

    /// Draws two tools that are not among them.
    pub(crate) fn draw_offer(self, seed: u64) -> [Tool; 2] {
        let mut rng = SplitMix64::seed_from_u64(seed);
        let mut left: Vec<_> = Tool::ALL.into_iter().filter(|&tool| !self.has(tool)).collect();
        [(); 2].map(|()| left.remove((rng.next_u64() % left.len() as u64) as usize))
    }
}
