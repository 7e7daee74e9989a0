//! The score, by where it came from. Greed pays best: each extra gem on a floor is worth more than the last.

use crate::{Tool, Tools};

const GEM_POINTS: u32 = 100;
/// The first extra gem on a floor scores this, the second twice as much, and so on.
const EXTRA_GEM_POINTS: u32 = 250;
const GOLD_POINTS: u32 = 300;
const FLOOR_POINTS: u32 = 300;
/// A floor also scores a point for each second by which it beat this time.
const PAR_SECONDS: u32 = 200;
const UNSEEN_POINTS: u32 = 250;
const CROWN_POINTS: u32 = 1000;
const LIFE_POINTS: u32 = 300;

/// The points so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// For the gems that opened the stairs.
    pub gems: u32,
    /// For more gems than that, and for gold.
    pub greed: u32,
    /// For floors that were finished, and how quickly.
    pub floors: u32,
    /// For floors that were finished with no chase.
    pub unseen: u32,
    /// For getting out with the crown.
    pub crown: u32,
    /// For the lives that were left then.
    pub lives: u32,
}

impl Tally {
    /// Returns the score.
    #[must_use]
    pub fn total(self) -> u32 {
        self.gems + self.greed + self.floors + self.unseen + self.crown + self.lives
    }

    /// `extra` counts the floor's gems beyond those needed, this one included.
    pub(crate) fn add_gem(&mut self, extra: u32, tools: Tools) {
        if extra == 0 {
            self.gems += GEM_POINTS;
        } else {
            self.add_greed(EXTRA_GEM_POINTS * extra, tools);
        }
    }

    pub(crate) fn add_gold(&mut self, tools: Tools) {
        self.add_greed(GOLD_POINTS, tools);
    }

    fn add_greed(&mut self, points: u32, tools: Tools) {
        self.greed += if tools.has(Tool::Loupe) { points * 3 / 2 } else { points };
    }

    pub(crate) fn add_floor(&mut self, seconds: f64, was_spotted: bool) {
        self.floors += FLOOR_POINTS + PAR_SECONDS.saturating_sub(seconds as u32);
        if !was_spotted {
            self.unseen += UNSEEN_POINTS;
        }
    }

    pub(crate) fn add_win(&mut self, lives: u32) {
        self.crown = CROWN_POINTS;
        self.lives = LIFE_POINTS * lives;
    }
}
