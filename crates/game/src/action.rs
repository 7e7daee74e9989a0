//! What a player can do.

use std::f64::consts::TAU;

use cavelight_core::Point;

/// The components of `Action::Throw` are in tenths of a cell.
const THROW_UNITS: f64 = 10.0;

/// What a player can do. The components are integers, so that a recorded run stores them exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Keeps walking in one of [`Action::HEADINGS`] directions, clockwise from the right.
    Walk(u8),
    /// Stands still.
    Stop,
    /// Opens or shutters the lantern.
    Lantern,
    /// Throws a spore this far, in tenths of a cell.
    Throw(i8, i8),
    /// Does the [`Task`](crate::Task) that is at hand.
    Use,
    /// Takes the first (0) or the second (1) of the tools on offer.
    Choose(u8),
}

impl Action {
    /// How many directions there are to walk in.
    pub const HEADINGS: u8 = 32;

    /// Returns a walk in `direction`, or a stop if that is zero.
    #[must_use]
    pub fn walk(direction: Point) -> Self {
        if direction == Point::ZERO {
            return Self::Stop;
        }
        let headings = f64::from(Self::HEADINGS);
        Self::Walk((direction.angle() / TAU * headings).round().rem_euclid(headings) as u8)
    }

    /// Returns a throw toward `offset` cells from the thief. It falls short if that is out of range.
    #[must_use]
    pub fn throw(offset: Point) -> Self {
        let scaled = (offset * THROW_UNITS).clamp_length_max(i8::MAX.into());
        Self::Throw(scaled.x.round() as i8, scaled.y.round() as i8)
    }
}

/// The unit vector of `Action::Walk(heading)`.
pub(crate) fn walk_direction(heading: u8) -> Point {
    Point::from_angle(TAU * f64::from(heading) / f64::from(Action::HEADINGS))
}

/// The offset that `Action::Throw(x, y)` asks for, in cells.
pub(crate) fn throw_offset(x: i8, y: i8) -> Point {
    Point::new(x.into(), y.into()) / THROW_UNITS
}
