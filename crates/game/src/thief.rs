//! The thief, who is the player's character: position, movement, and a lantern that is either open
//! (bright) or shuttered (dim).

use cavelight_core::{Eye, Grid, Point};

use crate::{TICK, body};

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
    /// The direction in which it last walked, as a unit vector.
    pub heading: Point,
    /// Whether its lantern is open, rather than shuttered.
    pub is_lantern_open: bool,
    /// For how many more seconds nobody notices it.
    pub grace: f64,
}

impl Thief {
    /// It sees whatever is lit from this many cells away.
    pub const SIGHT_RANGE: f64 = 20.0;

    pub(crate) fn new(at: Point) -> Self {
        Self {
            at,
            velocity: Point::default(),
            heading: Point::new(1.0, 0.0),
            is_lantern_open: false,
            grace: 0.0,
        }
    }

    /// Returns the range of its lantern, in cells.
    #[must_use]
    pub fn light_range(&self) -> f64 {
        if self.is_lantern_open { OPEN_LANTERN_RANGE } else { SHUTTERED_LANTERN_RANGE }
    }

    pub(crate) fn light(&self) -> Eye {
        Eye::at(self.at).range(self.light_range())
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.velocity != Point::default()
    }

    pub(crate) fn can_be_noticed(&self) -> bool {
        self.grace <= 0.0
    }

    pub(crate) fn tick(&mut self, walls: &Grid) {
        self.at = body::slide(walls, self.at, self.velocity * (PACE * TICK));
        self.grace -= TICK;
        if self.is_moving() {
            self.heading = self.velocity / self.velocity.length();
        }
    }
}
