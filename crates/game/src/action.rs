//! The stealth game's input and output: a player's actions, and the events that the game reports. The
//! player is a thief, who can throw spores. These grow into moss (Life cells that block sight).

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

impl Action {
    /// Returns a walk in `direction`. A length of 1 or more is the full pace.
    #[must_use]
    pub fn walk(direction: Point) -> Self {
        let scaled = direction * (WALK_UNITS / direction.length().max(1.0));
        Self::Walk(scaled.x.round() as i8, scaled.y.round() as i8)
    }

    /// Returns a throw to `offset` cells from the thief, or as far that way as a spore can go.
    #[must_use]
    pub fn throw(offset: Point) -> Self {
        let scaled = offset * (THROW_UNITS / (offset.length() / THROW_RANGE).max(1.0));
        Self::Throw(scaled.x.round() as i8, scaled.y.round() as i8)
    }
}

/// The velocity that `Action::Walk(x, y)` asks for, as a share of the full pace.
pub(crate) fn walk_velocity(x: i8, y: i8) -> Point {
    clamp_length(Point::new(x.into(), y.into()) / WALK_UNITS, 1.0)
}

/// The offset that `Action::Throw(x, y)` asks for, in cells.
pub(crate) fn throw_offset(x: i8, y: i8) -> Point {
    clamp_length(Point::new(x.into(), y.into()) / THROW_UNITS, THROW_RANGE)
}

fn clamp_length(vector: Point, max_length: f64) -> Point {
    vector / (vector.length() / max_length).max(1.0)
}

/// Something that has happened in the game, to be shown and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The thief has reached a new floor (a level of the game).
    Arrived,
    /// The thief has taken a gem.
    Gem,
    /// The exit has opened.
    Opened,
    /// The lantern has been opened or shuttered.
    Lantern,
    /// A spore has been thrown.
    Thrown,
    /// A spore has landed.
    Sprouted,
    /// A guard has burnt moss.
    Burnt,
    /// A guard has grown suspicious.
    Suspected,
    /// A guard has begun a chase, or the dragon's gaze has found the thief.
    Spotted,
    /// The thief has lost a life.
    Caught,
    /// The dragon has woken.
    Woke,
    /// The dragon has roared, and the walls have changed.
    Roared,
    /// The thief has reached the hoard.
    Won,
    /// The thief has no life left.
    Lost,
}
