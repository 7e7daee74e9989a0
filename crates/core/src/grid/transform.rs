//! Rotates and mirrors a grid.

use super::{Cell, Grid, GridError};

impl Grid {
    /// Returns the grid rotated 90° clockwise.
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(alias = "rotate")]
    pub fn turned(&self) -> Result<Self, GridError> {
        let bottom = self.height as i32 - 1;
        self.moved(self.height, self.width, |Cell { x, y }| Cell::new(bottom - y, x))
    }

    /// Returns the grid with left and right swapped.
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(alias = "mirror")]
    pub fn flipped(&self) -> Result<Self, GridError> {
        let right = self.width as i32 - 1;
        self.moved(self.width, self.height, |Cell { x, y }| Cell::new(right - x, y))
    }

    fn moved(&self, width: u32, height: u32, to: impl Fn(Cell) -> Cell) -> Result<Self, GridError> {
        let mut grid = Self::new(width, height)?;
        for cell in self.iter_set() {
            grid.set(to(cell), true);
        }
        Ok(grid)
    }
}
