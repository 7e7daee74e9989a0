//! Converts a `Point` to and from glam's `DVec2` and `Vec2`, and a `Cell` to and from its `IVec2`.

use glam::{DVec2, IVec2, Vec2};

use crate::geometry::Point;
use crate::grid::Cell;

impl From<DVec2> for Point {
    fn from(vector: DVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x.into(), vector.y.into())
    }
}

/// Rounds to the nearest `f32`.
impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::from_array(point.to_f32())
    }
}

impl From<IVec2> for Cell {
    fn from(vector: IVec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl From<Cell> for IVec2 {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.y)
    }
}
