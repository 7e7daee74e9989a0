use alloc::format;

use super::{Bounds, PatternErrorKind};
use crate::automaton::Edges;
use crate::grid::Grid;

/// The surface that a pattern lives on: what follows the colon in `B3/S23:T64,48`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The unbounded plane.
    #[default]
    Plane,
    /// A rectangle with dead edges, `:P`.
    Rectangle {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// A rectangle whose edges wrap, `:T`.
    Torus {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
}

impl Topology {
    /// The cells of a bounded board. As in Golly, it is centred on the origin.
    #[must_use]
    pub fn bounds(self) -> Option<Bounds> {
        let (Self::Rectangle { width, height } | Self::Torus { width, height }) = self else {
            return None;
        };
        let (x, y) = (-i64::from(width / 2), -i64::from(height / 2));
        Some(Bounds { x, y, width: width.into(), height: height.into() })
    }

    /// The top-left cell of a bounded board, or on the plane the origin.
    #[must_use]
    pub fn corner(self) -> (i64, i64) {
        self.bounds().map_or((0, 0), |board| (board.x, board.y))
    }

    /// The edges of a [`Board`](crate::Board) that behaves like this surface.
    #[must_use]
    pub fn edges(self) -> Edges {
        if matches!(self, Self::Torus { .. }) { Edges::Wrap } else { Edges::Dead }
    }

    pub(super) fn holds(self, cells: Option<Bounds>) -> bool {
        self.bounds().zip(cells).is_none_or(|(board, cells)| board.contains(cells))
    }

    /// Reads the text after a rule's colon.
    pub(super) fn parse(text: &str) -> Result<Self, PatternErrorKind> {
        Self::supported(text.trim())
            .ok_or_else(|| PatternErrorKind::Topology(format!(":{:.40}", text.trim())))
    }

    fn supported(text: &str) -> Option<Self> {
        let (shape, size) = text.split_at_checked(1)?;
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        let side =
            |text: &str| text.trim().parse().ok().filter(|n| (1..=Grid::MAX_SIDE).contains(n));
        let (width, height) = (side(width)?, side(height)?);
        match shape {
            _ if u64::from(width) * u64::from(height) > Grid::MAX_CELLS => None,
            "P" | "p" => Some(Self::Rectangle { width, height }),
            "T" | "t" => Some(Self::Torus { width, height }),
            _ => None,
        }
    }
}

/// It displays as it follows a rule: `:T64,48`, or nothing for the plane.
impl core::fmt::Display for Topology {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Plane => Ok(()),
            Self::Rectangle { width, height } => write!(f, ":P{width},{height}"),
            Self::Torus { width, height } => write!(f, ":T{width},{height}"),
        }
    }
}
