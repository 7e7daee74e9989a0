use core::fmt;

use super::Scene;
use crate::geometry::{Point, Rect};

/// Why a [`Scene`] could not be built or looked into.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SightError {
    /// The bounds have no area, or a coordinate out of range.
    Bounds(Rect),
    /// A wall has a coordinate out of range.
    Wall {
        /// The wall's place in the list, from 0.
        index: usize,
        /// The end that is out of range.
        point: Point,
    },
    /// There are more than [`Scene::MAX_WALLS`] walls.
    TooManyWalls,
    /// The eye has a coordinate out of range.
    Eye(Point),
    /// The cone's facing is not finite, or its width is not above 0.
    Cone {
        /// The facing given.
        facing: f64,
        /// The width given.
        width: f64,
    },
    /// The allocator refused.
    OutOfMemory,
}

impl fmt::Display for SightError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const RANGE: &str = "coordinates must be finite and within ±1e12";
        match self {
            Self::Bounds(Rect { min, max }) => write!(
                f,
                "the bounds run from ({}, {}) to ({}, {}): they must have an area, and {RANGE}",
                min.x, min.y, max.x, max.y
            ),
            Self::Wall { index, point } => {
                write!(f, "wall {index} has an end at ({:?}, {:?}): {RANGE}", point.x, point.y)
            }
            Self::TooManyWalls => write!(f, "a scene holds at most {} walls", Scene::MAX_WALLS),
            Self::Eye(point) => write!(f, "the eye is at ({:?}, {:?}): {RANGE}", point.x, point.y),
            Self::Cone { facing, width } => write!(
                f,
                "the cone faces {facing} and is {width} wide: its facing must be finite and its width above 0"
            ),
            Self::OutOfMemory => f.write_str("there is not enough memory for this scene"),
        }
    }
}

impl core::error::Error for SightError {}

impl From<alloc::collections::TryReserveError> for SightError {
    fn from(_: alloc::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
