//! `TerrainError`: invalid arguments for pathfinding (`Walker`), collision (`Circle`) or autotiling,
//! and running out of memory.

use core::fmt;

use super::{Circle, Walker};
use crate::error::{Diagnostic, ErrorKind};
use crate::geometry::Point;
use crate::grid::GridError;

/// Why a [`Walker`] or a [`Circle`] could not be made or moved, or why no
/// [`Autotile`](super::Autotile) has a given number of tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TerrainError {
    /// A walker's size is not 1 to [`Walker::MAX_SIZE`].
    Size(u32),
    /// A circle's radius is not [`Circle::MIN_RADIUS`] to [`Circle::MAX_RADIUS`].
    Radius(f64),
    /// A circle's centre or motion is not finite.
    NotFinite(Point),
    /// No kind of autotiling has this many tiles.
    Tiles(u32),
    /// Memory ran out.
    Grid(GridError),
}

impl fmt::Display for TerrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(f, "size is {size} but must be 1 to {}", Walker::MAX_SIZE),
            Self::Radius(radius) => write!(
                f,
                "radius is {radius} but must be {} to {}",
                Circle::MIN_RADIUS,
                Circle::MAX_RADIUS
            ),
            Self::NotFinite(Point { x, y }) => {
                write!(f, "a circle's centre and motion must be finite, and ({x}, {y}) is not")
            }
            Self::Tiles(tiles) => write!(f, "tiles is {tiles} but must be 16 or 47"),
            Self::Grid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for TerrainError {}

impl Diagnostic for TerrainError {
    fn error_kind(&self) -> ErrorKind {
        match self {
            Self::Size(_) | Self::Radius(_) | Self::NotFinite(_) | Self::Tiles(_) => {
                ErrorKind::Invalid
            }
            Self::Grid(error) => error.error_kind(),
        }
    }

    fn option(&self) -> Option<&'static str> {
        match self {
            Self::Size(_) => Some("size"),
            Self::Radius(_) => Some("radius"),
            Self::Tiles(_) => Some("tiles"),
            Self::NotFinite(_) => None,
            Self::Grid(error) => error.option(),
        }
    }
}

impl From<GridError> for TerrainError {
    fn from(error: GridError) -> Self {
        Self::Grid(error)
    }
}
