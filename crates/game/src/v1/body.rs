//! Movement for the game's characters, which are circles: sliding along walls, and turning.

use cavelight_core::{Circle, Grid, Point};

/// A character's radius in cells. It keeps the centre clear of the walls' smoothed outline, which is
/// what blocks light.
const RADIUS: f64 = 0.45;

/// Returns where a body at `at` ends up after `motion`, sliding along any wall that it meets.
pub fn slide(walls: &Grid, at: Point, motion: Point) -> Point {
    let Ok(mut body) = Circle::new(at, RADIUS) else { return at };
    match body.slide(walls, motion) {
        Ok(_) => body.center(),
        Err(_) => at,
    }
}

/// Returns the turn from the angle `facing` to `direction`, from −π to π.
pub fn turn_toward(facing: f64, direction: Point) -> f64 {
    let ahead = Point::from_angle(facing);
    Point::new(ahead.dot(direction), ahead.cross(direction)).angle()
}
