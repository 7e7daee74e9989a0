use crate::grid::{CellRect, Grid, GridError};

impl Grid {
    /// Rectangles that cover the set cells exactly and do not overlap, for colliders.
    ///
    /// Each starts at the first cell left over, in row order, and grows as far right and then as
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
    pub fn rectangles(&self) -> Result<impl Iterator<Item = CellRect> + use<>, GridError> {
        let (mut left, mut index) = (self.try_clone()?, 0);
        Ok(core::iter::from_fn(move || {
            let first = left.next_set(&mut index)?;
            let width = left.run_from(first, u32::MAX);
            let is_whole = |&down: &i32| left.run_from(first.offset(0, down), width) >= width;
            let height = 1 + (1..).take_while(is_whole).count() as u32;
            let area = CellRect::new(first.x, first.y, width, height);
            left.set_rect(area, false);
            Some(area)
        }))
    }
}
