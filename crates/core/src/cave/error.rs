use core::fmt;

use super::CaveOptions;
use crate::grid::GridError;

/// Why a [`Cave`](super::Cave) could not be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CaveError {
    /// The fill is not 0 to 1.
    Fill(f64),
    /// There are more steps than [`CaveOptions::MAX_STEPS`].
    Steps(u32),
    /// The size is outside a grid's limits, or memory ran out.
    Grid(GridError),
    /// Nothing but rock was left.
    NoFloor {
        /// The fill, unless the cave started from a given grid.
        fill: Option<f64>,
    },
}

impl fmt::Display for CaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fill(fill) => write!(f, "fill is {fill} but must be 0 to 1"),
            Self::Steps(steps) => {
                write!(f, "steps is {steps} but must be at most {}", CaveOptions::MAX_STEPS)
            }
            Self::Grid(error) => error.fmt(f),
            Self::NoFloor { fill: Some(fill) } => write!(
                f,
                "the cave has no floor: try a fill below {fill}, a larger size, fewer steps or another seed"
            ),
            Self::NoFloor { fill: None } => f.write_str(
                "the cave has no floor: try fewer steps, or a starting grid with more floor inside its border",
            ),
        }
    }
}

impl core::error::Error for CaveError {}

impl From<GridError> for CaveError {
    fn from(error: GridError) -> Self {
        Self::Grid(error)
    }
}
