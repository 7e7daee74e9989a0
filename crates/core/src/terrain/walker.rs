//! `Walker`: shortest paths and distances over a grid's clear cells (*floor*), by breadth-first
//! search, for a square agent of any size. A *place* is a cell at which the agent can be positioned.

use alloc::vec::Vec;

use super::{Body, DistanceMap, TerrainError};
use crate::fallible;
use crate::grid::{Cell, Grid, GridError};

/// A square body that walks the floor of a [`Grid`] by steps up, down, left and right.
///
/// Its place is its middle cell. If its size is even, that is the upper left of the middle four.
/// It never reaches off the grid.
///
/// ```
/// use cavelight_core::Walker;
///
/// let walls = ".....\n..#..\n.....\n.....".parse()?;
/// assert_eq!(Walker::new(&walls, 1)?.path((0, 0), (3, 0))?.map(|path| path.len()), Some(4));
/// // A 2×2 body has to go round below the rock.
/// assert_eq!(Walker::new(&walls, 2)?.distances([(0, 0)])?.get((3, 0)), Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "pathfinding", alias = "pathfinder", alias = "clearance")]
pub struct Walker {
    places: Grid,
}

impl Walker {
    /// The default size: one cell.
    pub const DEFAULT_SIZE: u32 = 1;
    /// The largest size.
    pub const MAX_SIZE: u32 = 32;

    /// Makes a body of `size` by `size` cells among these walls. It does not see later changes to them.
    ///
    /// # Errors
    /// If `size` is not 1 to [`Walker::MAX_SIZE`], or memory runs out.
    pub fn new(walls: &Grid, size: u32) -> Result<Self, TerrainError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(TerrainError::Size(size));
        }
        Ok(Self { places: Body(size).places(walls.inverse()?) })
    }

    /// A grid in which the places where it fits are set.
    #[must_use]
    pub fn places(&self) -> &Grid {
        &self.places
    }

    /// Returns the number of steps from every place to the nearest of `sources`. Sources at which the
    /// body does not fit are ignored.
    ///
    /// # Errors
    /// If memory runs out. The map takes four bytes a cell.
    #[doc(alias = "flood fill", alias = "Dijkstra map")]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<DistanceMap, GridError> {
        let mut map = DistanceMap::default();
        self.distances_into(sources, &mut map)?;
        Ok(map)
    }

    /// [`Walker::distances`] into a map whose memory is reused. Once that has grown, nothing is
    /// allocated.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn distances_into(
        &self,
        sources: impl IntoIterator<Item = impl Into<Cell>>,
        map: &mut DistanceMap,
    ) -> Result<(), GridError> {
        map.measure(&self.places, sources.into_iter().map(Into::into), None)
    }

    /// Returns a shortest path, with both ends, or `None` if there is none. For many paths to one goal, see
    /// [`DistanceMap::path_from`].
    ///
    /// # Errors
    /// As for [`Walker::distances`].
    #[doc(alias = "pathfinding", alias = "astar", alias = "A*", alias = "route")]
    pub fn path(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Vec<Cell>>, GridError> {
        let from = from.into();
        let mut map = DistanceMap::default();
        map.measure(&self.places, [to.into()], Some(from))?;
        let Some(steps) = map.get(from) else { return Ok(None) };
        let mut path = fallible::with_capacity(steps as usize + 1)?;
        path.extend(map.path_from(from));
        Ok(Some(path))
    }
}
