//! `CellRect`: a rectangle of whole cells, and filling or copying that part of a grid.

use core::ops::Range;

use super::{Cell, Grid, GridError};
use crate::geometry::Rect;

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CellRect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl CellRect {
    /// The rectangle of this size whose top-left cell is (`x`, `y`).
    #[must_use]
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether `cell` is one of its cells.
    #[must_use]
    pub fn contains(self, cell: impl Into<Cell>) -> bool {
        let Cell { x, y } = cell.into();
        span(self.x, self.width).contains(&x.into())
            && span(self.y, self.height).contains(&y.into())
    }
}

fn span(start: i32, length: u32) -> Range<i64> {
    start.into()..i64::from(start) + i64::from(length)
}

/// The part of `span` that lies between 0 and `side`.
#[inline]
fn clipped(span: Range<i64>, side: u32) -> Range<u32> {
    let clip = |end: i64| end.clamp(0, side.into()) as u32;
    clip(span.start)..clip(span.end)
}

impl From<Cell> for CellRect {
    fn from(Cell { x, y }: Cell) -> Self {
        Self::new(x, y, 1, 1)
    }
}

impl From<(i32, i32, u32, u32)> for CellRect {
    fn from((x, y, width, height): (i32, i32, u32, u32)) -> Self {
        Self { x, y, width, height }
    }
}

impl From<CellRect> for Rect {
    fn from(CellRect { x, y, width, height }: CellRect) -> Self {
        Self::new(x.into(), y.into(), width.into(), height.into())
    }
}

impl Grid {
    /// Sets or clears the cells of `area`. Whatever is off the grid is ignored.
    #[inline]
    pub fn set_rect(&mut self, area: impl Into<CellRect>, value: bool) {
        let CellRect { x, y, width, height } = area.into();
        let columns = clipped(span(x, width), self.width);
        for row in clipped(span(y, height), self.height) {
            self.set_run(row, columns.clone(), value);
        }
    }

    /// Returns a copy of the cells of `area`. Those off the grid are clear.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn cropped(&self, area: impl Into<CellRect>) -> Result<Self, GridError> {
        let CellRect { x, y, width, height } = area.into();
        let mut part = Self::new(width, height)?;
        part.blit(self, (x.saturating_neg(), y.saturating_neg()));
        Ok(part)
    }
}
