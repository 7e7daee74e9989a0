//! The dragon on the game's last level. It sleeps, wakes, and then sweeps its gaze (a cone of vision)
//! round, looking for the thief (the player). At intervals it roars, which reshapes the cave. Extra
//! gems, those taken beyond the number needed, make it turn faster and roar more often.

use cavelight_core::{Eye, Point, Scene};

use super::{SENSE_TIME, TICK, Thief};

/// How many seconds the thief can stay in its gaze before it breathes fire.
const ALARM_TIME: f64 = 0.75;
/// How fast its alarm falls, as a share of how fast it rises.
const CALMING_RATE: f64 = 0.5;

// In radians a second.
const TURN_SPEED: f64 = 0.5;
const TURN_SPEED_PER_EXTRA_GEM: f64 = 0.06;
/// The share of that speed which it loses at full alarm.
const ALARM_SLOWDOWN: f64 = 0.7;

// In seconds. The dragon also wakes after this interval.
const ROAR_INTERVAL: f64 = 24.0;
const ROAR_INTERVAL_LOST_PER_EXTRA_GEM: f64 = 1.5;
const MIN_ROAR_INTERVAL: f64 = 8.0;

/// The dragon. Its gaze finds a thief that moves or has an open lantern.
pub struct Dragon {
    /// Its position, in cells.
    pub at: Point,
    /// The direction of its gaze, in radians.
    pub facing: f64,
    /// Whether it has woken.
    pub is_awake: bool,
    /// Its alarm level, from 0 to 1. At 1 it breathes fire.
    pub alarm: f64,
    /// Seconds since it last roared or woke or, while it sleeps, since the thief came.
    pub quiet_time: f64,
}

impl Dragon {
    /// The width of its gaze, in radians.
    pub const CONE: f64 = 0.6;
    /// The length of its gaze, in cells.
    pub const RANGE: f64 = 30.0;

    pub fn new(at: Point) -> Self {
        Self { at, facing: 0.0, is_awake: false, alarm: 0.0, quiet_time: 0.0 }
    }

    /// Returns `None` while it sleeps.
    pub fn gaze(&self) -> Option<Eye> {
        self.is_awake.then(|| Eye::at(self.at).cone(self.facing, Self::CONE).range(Self::RANGE))
    }

    /// Turns, and wakes or roars when it is time to. A gem taken on its floor wakes it at once.
    /// Returns whether it has roared.
    pub fn tick(&mut self, extra_gems: u32, is_gem_taken: bool) -> bool {
        let extra_gems = f64::from(extra_gems);
        let interval = ROAR_INTERVAL - ROAR_INTERVAL_LOST_PER_EXTRA_GEM * extra_gems;
        self.quiet_time += TICK;
        let is_time = self.quiet_time > interval.max(MIN_ROAR_INTERVAL);

        if self.is_awake {
            let speed = TURN_SPEED + TURN_SPEED_PER_EXTRA_GEM * extra_gems;
            self.facing += speed * (1.0 - ALARM_SLOWDOWN * self.alarm) * TICK;
            if is_time {
                self.quiet_time = 0.0;
                return true;
            }
        } else if is_time || is_gem_taken {
            self.quiet_time = 0.0;
            self.is_awake = true;
        }
        false
    }

    /// Raises its alarm if it sees the thief, and lowers it if not.
    pub fn look_for(&mut self, thief: &Thief, scene: &Scene) {
        let stands_out = thief.can_be_noticed() && (thief.is_lantern_open || thief.is_moving());
        let sees_thief =
            stands_out && self.gaze().is_some_and(|eye| scene.sees(&eye, thief.at) == Ok(true));
        let rate = if sees_thief { 1.0 } else { -CALMING_RATE };
        self.alarm = (self.alarm + rate * SENSE_TIME / ALARM_TIME).clamp(0.0, 1.0);
    }
}
