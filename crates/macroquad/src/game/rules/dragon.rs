//! The dragon. Its gaze finds whatever moves or shines.

use cavelight_core::{Eye, Point, Scene};

use super::{Event, GLANCE_TIME, Thief};
use crate::scene::TICK;

/// Seconds in its gaze before it breathes fire.
const PATIENCE: f64 = 0.75;

pub struct Dragon {
    pub at: Point,
    pub facing: f64,
    pub is_awake: bool,
    /// From 0 to 1, at which it breathes fire.
    pub alarm: f64,
    /// Seconds since it last roared or, asleep, since the thief came.
    pub quiet: f64,
    pub roars: u32,
}

impl Dragon {
    pub const CONE: f64 = 0.6;
    pub const REACH: f64 = 30.0;

    pub(super) fn new(at: Point) -> Self {
        Self { at, facing: 0.0, is_awake: false, alarm: 0.0, quiet: 0.0, roars: 0 }
    }

    pub fn gaze(&self) -> Option<Eye> {
        self.is_awake.then(|| Eye::at(self.at).cone(self.facing, Self::CONE).range(Self::REACH))
    }

    /// Each gem that `stir` counts makes it wake sooner, turn faster and roar more often.
    pub(super) fn tick(&mut self, stir: u32, taken: u32) -> Option<Event> {
        let stir = f64::from(stir);
        self.quiet += TICK;
        if self.is_awake {
            self.facing += (0.5 + 0.06 * stir) * (1.0 - 0.7 * self.alarm) * TICK;
        }
        let is_due = self.quiet > (24.0 - 1.5 * stir).max(8.0);
        if !is_due && (self.is_awake || taken == 0) {
            return None;
        }
        (self.quiet, self.roars) = (0.0, self.roars + u32::from(self.is_awake));
        Some(if std::mem::replace(&mut self.is_awake, true) { Event::Roared } else { Event::Woke })
    }

    pub(super) fn watch(&mut self, scene: &Scene, thief: &Thief) -> Option<Event> {
        let shows = thief.grace <= 0.0 && (thief.is_lantern_open || thief.way != Point::default());
        let sees = shows && self.gaze().is_some_and(|eye| scene.sees(&eye, thief.at) == Ok(true));
        let was_calm = self.alarm == 0.0;
        self.alarm =
            (self.alarm + if sees { 1.0 } else { -0.5 } * GLANCE_TIME / PATIENCE).clamp(0.0, 1.0);
        (sees && was_calm).then_some(Event::Spotted)
    }
}
