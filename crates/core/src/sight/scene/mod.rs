//! `Scene`: the walls and solids (filled polygons) among which visibility is computed. This file has
//! its constructors and accessors. *Rock* is what is filled: solids, or a grid's set cells.

mod dig;
mod edit;
mod trace;

use alloc::vec::Vec;

use dig::GridSides;
pub use trace::Hit;

use super::box_tree::BoxTree;
use super::index::Index;
use super::limits::checked;
use super::rock::Rock;
use super::walls::{Kind, Walls};
use super::{SightError, Solid, WallId};
use crate::fallible;
use crate::geometry::{Point, Rect, Segment};
use crate::grid::Grid;

/// Walls and solids within bounds, ready to be looked into.
///
/// Walls block from both sides, and may cross, overlap, touch, repeat or have no length. A wall
/// seen edge-on casts no shadow, two walls that touch leave no gap, and nothing is seen outside
/// the bounds or from inside a solid.
///
/// ```
/// use cavelight_core::{Eye, Rect, Scene};
///
/// let mut scene = Scene::new(Rect::new(0.0, 0.0, 10.0, 10.0), [[5.0, 0.0, 5.0, 6.0]])?;
/// let door = scene.add_wall([5.0, 6.0, 5.0, 10.0])?;
/// let eye = Eye::at((1.0, 8.0));
/// assert_eq!(scene.view(&eye)?.area(), 50.0);
/// scene.set_open(door, true)?;
/// assert!(scene.sees(&eye, (9.0, 8.0))?);
/// # Ok::<(), cavelight_core::SightError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "world", alias = "occluders")]
pub struct Scene {
    pub(super) walls: Walls,
    pub(super) rock: Rock,
    pub(super) index: Index,
    /// Finds the sides of a grid's rock. It is made when a cell first changes.
    grid_sides: Option<GridSides>,
}

/// `wall` if its coordinates are within the limits, or else the endpoint that is not.
fn checked_wall(wall: Segment) -> Result<Segment, Point> {
    Ok(Segment { a: checked(wall.a).ok_or(wall.a)?, b: checked(wall.b).ok_or(wall.b)? })
}

impl Scene {
    /// The most walls in a scene, the sides of solids included.
    pub const MAX_WALLS: usize = 2_000_000;
    /// How far from the origin a point may be, along either axis.
    pub const MAX_COORDINATE: f64 = 1e12;
    /// The limit on the number of triangles that crossing and moving walls pass through, summed over
    /// those walls. The triangles are those of the scene's internal triangulation.
    pub const MAX_LISTINGS: usize = 50_000_000;

    /// Builds a scene of these walls.
    ///
    /// # Errors
    /// If the bounds have no area, a coordinate is out of range, a limit is passed, or memory runs out.
    pub fn new(
        bounds: Rect,
        walls: impl IntoIterator<Item = impl Into<Segment>>,
    ) -> Result<Self, SightError> {
        Self::with_solids(bounds, walls, &[])
    }

    /// Builds a scene of these walls and solids. Solids may overlap, and combine by union.
    ///
    /// # Errors
    /// As for [`Scene::new`].
    pub fn with_solids(
        bounds: Rect,
        walls: impl IntoIterator<Item = impl Into<Segment>>,
        solids: &[Solid],
    ) -> Result<Self, SightError> {
        let mut all = Walls::default();
        for (index, wall) in walls.into_iter().enumerate() {
            let wall =
                checked_wall(wall.into()).map_err(|point| SightError::Wall { index, point })?;
            all.add(wall, Kind::Still)?;
        }
        let mut trees = fallible::with_capacity(solids.len())?;
        for (index, solid) in solids.iter().enumerate() {
            let mut sides = Vec::new();
            for side in solid.rings().flat_map(Segment::ring) {
                let side =
                    checked_wall(side).map_err(|point| SightError::Solid { index, point })?;
                all.add(side, Kind::Outline)?;
                fallible::push(&mut sides, side)?;
            }
            trees.push(BoxTree::new(sides, |side| side.bounds())?);
        }
        Self::build(bounds, all, trees, None)
    }

    /// Builds the scene of a grid's rock, each cell a unit square. Its bounds are the grid's.
    ///
    /// # Errors
    /// If the rock's outlines have more than [`Scene::MAX_WALLS`] sides, or memory runs out.
    pub fn from_grid(rock: &Grid) -> Result<Self, SightError> {
        let mut walls = Walls::default();
        walls.reserve(rock.corner_count().min(Self::MAX_WALLS as u64 + 1) as usize)?;
        let out_of_memory = |_| SightError::OutOfMemory;
        for outline in rock.try_outlines().map_err(out_of_memory)? {
            for side in outline.map_err(out_of_memory)?.sides() {
                walls.add(side, Kind::Outline)?;
            }
        }
        let bounds = Rect::new(0.0, 0.0, rock.width().into(), rock.height().into());
        let grid = rock.try_clone().map_err(out_of_memory)?;
        Self::build(bounds, walls, Vec::new(), Some(grid))
    }

    /// Checks that a point is within [`Scene::MAX_COORDINATE`]. One that is not sees nothing, and
    /// casts no ray.
    ///
    /// # Errors
    /// If it is not.
    pub fn check_point(point: impl Into<Point>) -> Result<Point, SightError> {
        let point = point.into();
        checked(point).ok_or(SightError::Point(point))
    }

    fn build(
        bounds: Rect,
        walls: Walls,
        solids: Vec<BoxTree<Segment>>,
        grid: Option<Grid>,
    ) -> Result<Self, SightError> {
        let bounds = match (checked(bounds.min), checked(bounds.max)) {
            (Some(min), Some(max)) if min.x < max.x && min.y < max.y => Rect { min, max },
            _ => return Err(SightError::Bounds(bounds)),
        };
        let solids = BoxTree::new(solids, |solid| solid.bounds().unwrap_or_default())?;
        Ok(Self {
            index: Index::new(bounds, &walls)?,
            walls,
            rock: Rock { bounds, grid, solids },
            grid_sides: None,
        })
    }

    /// Returns the bounds.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.rock.bounds
    }

    /// Returns the rock of a scene that was built from a grid, as it is now.
    #[must_use]
    pub fn grid(&self) -> Option<&Grid> {
        self.rock.grid.as_ref()
    }

    /// Returns every wall, open or shut, and every side of a solid, in order of [`WallId::index`].
    pub fn walls(&self) -> impl Iterator<Item = (WallId, Segment)> {
        self.walls
            .slots
            .iter()
            .filter(|wall| wall.kind != Kind::Removed)
            .map(|wall| (wall.id, wall.segment))
    }

    /// Returns where a wall is, or `None` if it has been removed.
    #[must_use]
    pub fn wall(&self, id: WallId) -> Option<Segment> {
        self.walls.get(id).map(|wall| wall.segment)
    }

    /// Whether a wall is there and has been opened.
    #[must_use]
    pub fn is_open(&self, id: WallId) -> bool {
        self.walls.get(id).is_some_and(|wall| wall.open)
    }
}
