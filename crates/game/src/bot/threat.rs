//! What the game-playing bot remembers of each guard, and the cells that it avoids because of them.
//! Time is counted in the bot's decisions, which it makes at a fixed interval.

use cavelight_core::{Cell, Grid, Point};

use crate::{Game, Guard, Mood};

/// The decisions for which the bot remembers a guard that it no longer sees or hears.
const MEMORY: u32 = 22;
/// A guard that has moved fewer cells than this between two decisions is standing.
const MIN_MOVEMENT: f64 = 0.01;

// The distance in cells to keep from a guard: when it is chasing, in front of it, and on any side.
const CHASE_MARGIN: f64 = 11.0;
const FRONT_MARGIN: f64 = 8.5;
const SIDE_MARGIN: f64 = 3.2;
/// The cosine of the widest angle that counts as in front.
const FRONT_COSINE: f64 = 0.45;
/// Even when fleeing, the bot gets at most this many cells closer to a guard than it is now.
const MAX_APPROACH: f64 = 0.8;
/// `MAX_APPROACH` applies only within this many cells of the guard.
const DEADLY_MARGIN: f64 = 5.5;

/// A guard, as the bot last saw or heard it.
#[derive(Clone, Copy)]
pub struct Threat {
    pub at: Point,
    pub is_chasing: bool,
    /// The direction that it faces, as a unit vector, or zero if that is not known.
    heading: Point,
    decisions_left: u32,
}

impl Threat {
    /// Returns what the bot knows of `guard` now, if `old` is what it knew at its last decision.
    pub fn updated(old: Option<Self>, guard: &Guard) -> Option<Self> {
        if !guard.is_heard {
            let old = old?;
            return Some(Self { decisions_left: old.decisions_left.checked_sub(1)?, ..old });
        }
        let heading = if guard.is_seen {
            Point::from_angle(guard.facing)
        } else if let Some(old) = old {
            // A guard that is only heard is drawn as ripples, so a player can tell which way it moves.
            let moved = guard.at - old.at;
            if moved.length() > MIN_MOVEMENT { moved / moved.length() } else { old.heading }
        } else {
            Point::default()
        };
        let is_seen_burning = guard.is_seen && guard.burning.is_some();
        let is_chasing = guard.mood == Mood::Chasing && !is_seen_burning;
        Some(Self { at: guard.at, is_chasing, heading, decisions_left: MEMORY })
    }

    /// Whether the guard might notice a thief at `point`.
    fn covers(&self, game: &Game, point: Point) -> bool {
        let distance = point.distance(self.at);
        if distance < SIDE_MARGIN {
            return true;
        }
        let is_in_front = (point - self.at).dot(self.heading) > FRONT_COSINE * distance;
        let is_in_range = if self.is_chasing {
            distance < CHASE_MARGIN
        } else {
            is_in_front && distance < FRONT_MARGIN
        };
        is_in_range && !is_sheltered(game, self.at, point)
    }
}

/// Whether rock that has been explored stands between the two points.
fn is_sheltered(game: &Game, from: Point, to: Point) -> bool {
    let Some(hit) = game.floor.rock.ray_cast(from, to) else { return false };
    hit.distance < from.distance(to) && game.floor.is_explored(Cell::containing(hit.point))
}

/// The cells that the guards make unsafe.
pub struct Hazards {
    /// Cells in which the thief might be noticed.
    pub risky: Grid,
    /// Cells that are unsafe even to flee through.
    pub deadly: Grid,
}

impl Hazards {
    pub fn new(game: &Game, threats: &[Threat]) -> Self {
        let mut empty = game.floor.explored.clone();
        empty.fill(false);
        let mut hazards = Self { risky: empty.clone(), deadly: empty };
        for threat in threats {
            hazards.add(game, threat);
        }
        hazards
    }

    fn add(&mut self, game: &Game, threat: &Threat) {
        const SPAN: i32 = CHASE_MARGIN as i32;
        let center = Cell::containing(threat.at);
        let deadly_radius = (threat.at.distance(game.thief.at) - MAX_APPROACH).min(DEADLY_MARGIN);
        for dy in -SPAN..=SPAN {
            for dx in -SPAN..=SPAN {
                let cell = center.offset(dx, dy);
                if threat.covers(game, cell.center()) {
                    self.risky.set(cell, true);
                }
                if cell.center().distance(threat.at) < deadly_radius {
                    self.deadly.set(cell, true);
                }
            }
        }
    }
}
