//! Covers a grid's set cells with rectangles, for a physics engine's box colliders.

use crate::grid::{CellRect, Grid, GridError};

impl Grid {
    /// Returns rectangles that cover the set cells exactly and do not overlap, for colliders.
    ///
    /// Each starts at the first uncovered cell, in row order, and grows as far right and then as
    /// far down as it can. That gives few, though not always the fewest.
    ///
    /// ```
    /// use cavelight_core::{CellRect, Grid};
    ///
    /// let boxes: Vec<_> = "##.\n###".parse::<Grid>()?.rectangles()?.collect();
    /// assert_eq!(boxes, [CellRect::new(0, 0, 2, 2), CellRect::new(2, 1, 1, 1)]);
    /// # Ok::<(), cavelight_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(alias = "colliders", alias = "greedy meshing")]
    pub fn rectangles(&self) -> Result<impl Iterator<Item = CellRect> + use<>, GridError> {
        let mut uncovered = self.try_clone()?;
        let mut word_index = 0;
        Ok(core::iter::from_fn(move || {
            let first = uncovered.next_set(&mut word_index)?;
            let width = uncovered.run_from(first, u32::MAX);
            let mut height = 1;
            while uncovered.run_from(first.offset(0, height), width) >= width {
                height += 1;
            }
            let area = CellRect::new(first.x, first.y, width, height as u32);
            uncovered.set_rect(area, false);
            Some(area)
        }))
    }
}
