//! How the round bodies of the thief and the guards move and turn among the walls.

use cavelight_core::{Circle, Grid, Point};

/// In cells. It is wide enough to stay clear of the smoothed outline, which is what stops the light.
const RADIUS: f64 = 0.45;

/// Returns where a body at `at` ends up after `motion`, sliding along any wall that it meets.
pub(crate) fn slide(walls: &Grid, at: Point, motion: Point) -> Point {
    let Ok(mut body) = Circle::new(at, RADIUS) else { return at };
    match body.slide(walls, motion) {
        Ok(_) => body.center(),
        Err(_) => at,
    }
}

/// Returns the turn from the angle `facing` to `direction`, from −π to π.
pub(crate) fn turn_toward(facing: f64, direction: Point) -> f64 {
    let ahead = Point::from_angle(facing);
    Point::new(ahead.dot(direction), ahead.cross(direction)).angle()
}
