use crate::grid::{CellRect, Grid, GridError};

impl CellRect {
    /// Rectangles that cover the set cells of `rock` exactly and do not overlap, for colliders.
    ///
    /// Each starts at the first cell left over, in row order, and grows as far right and then as
    /// far down as it can. That gives few, though not always the fewest.
    ///
    /// ```
    /// use cavelight_core::CellRect;
    ///
    /// let boxes: Vec<_> = CellRect::cover(&"##.\n###".parse()?)?.collect();
    /// assert_eq!(boxes, [CellRect::new(0, 0, 2, 2), CellRect::new(2, 1, 1, 1)]);
    /// # Ok::<(), cavelight_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If memory runs out.
    pub fn cover(rock: &Grid) -> Result<impl Iterator<Item = Self> + use<>, GridError> {
        let (mut left, mut index) = (rock.try_clone()?, 0);
        Ok(core::iter::from_fn(move || {
            let first = left.next_set(&mut index)?;
            let width = left.run_from(first, u32::MAX);
            let is_whole = |&down: &i32| left.run_from(first.offset(0, down), width) >= width;
            let height = 1 + (1..).take_while(is_whole).count() as u32;
            let area = Self::new(first.x, first.y, width, height);
            left.set_rect(area, false);
            Some(area)
        }))
    }
}
