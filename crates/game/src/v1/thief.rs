//! The thief, who is the player's character: position, movement, and a lantern that is either open
//! (bright) or shuttered (dim).

use cavelight_core::{Eye, Grid, Point};

use super::{TICK, body};

/// How far the lantern lights, in cells.
const OPEN_LANTERN_RANGE: f64 = 10.0;
const SHUTTERED_LANTERN_RANGE: f64 = 2.8;
/// The full pace, in cells a second.
const PACE: f64 = 4.3;

/// The player's character.
#[derive(Clone, Copy)]
pub struct Thief {
    /// Its position, in cells.
    pub at: Point,
    /// Its velocity, as a share of the full pace.
    pub velocity: Point,
    /// Whether its lantern is open, rather than shuttered.
    pub is_lantern_open: bool,
    /// For how many more seconds nobody notices it.
    pub grace: f64,
}

impl Thief {
    pub fn new(at: Point) -> Self {
        Self { at, velocity: Point::default(), is_lantern_open: false, grace: 0.0 }
    }

    /// Returns the range of its lantern, in cells.
    pub fn light_range(&self) -> f64 {
        if self.is_lantern_open { OPEN_LANTERN_RANGE } else { SHUTTERED_LANTERN_RANGE }
    }

    pub fn light(&self) -> Eye {
        Eye::at(self.at).range(self.light_range())
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Point::default()
    }

    pub fn can_be_noticed(&self) -> bool {
        self.grace <= 0.0
    }

    pub fn tick(&mut self, walls: &Grid) {
        self.at = body::slide(walls, self.at, self.velocity * (PACE * TICK));
        self.grace -= TICK;
    }
}
