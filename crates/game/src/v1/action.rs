//! A player's actions. The player is a thief, who can throw spores.
//! These grow into moss (Life cells that block sight).

use cavelight_core::Point;

/// The components of `Action::Walk` are in hundredths of full speed.
const WALK_UNITS: f64 = 100.0;
/// The components of `Action::Throw` are in tenths of a cell.
const THROW_UNITS: f64 = 10.0;
/// The longest throw, in cells.
const THROW_RANGE: f64 = 8.0;

/// What a player can do. The components are integers, so that a recorded run stores them exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Keeps walking in this direction, in hundredths of the full pace.
    Walk(i8, i8),
    /// Opens or shutters the lantern.
    Lantern,
    /// Throws a spore this far, in tenths of a cell.
    Throw(i8, i8),
}

/// The velocity that `Action::Walk(x, y)` asks for, as a share of the full pace.
pub fn walk_velocity(x: i8, y: i8) -> Point {
    clamp_length(Point::new(x.into(), y.into()) / WALK_UNITS, 1.0)
}

/// The offset that `Action::Throw(x, y)` asks for, in cells.
pub fn throw_offset(x: i8, y: i8) -> Point {
    clamp_length(Point::new(x.into(), y.into()) / THROW_UNITS, THROW_RANGE)
}

fn clamp_length(vector: Point, max_length: f64) -> Point {
    vector / (vector.length() / max_length).max(1.0)
}
