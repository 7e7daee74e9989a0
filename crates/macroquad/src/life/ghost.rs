//! The ghost: a Life pattern that follows the pointer, as a preview, until the user places it. `board`
//! is the bounds that it must stay within, or `None` on the infinite plane.

use cavelight_core::{Bounds, Grid, LifeError, NamedPattern, Pattern};

/// A ghost whose bounding box has more cells than this cannot be rotated or flipped.
const MAX_GRID_CELLS: u64 = 1 << 26;

pub struct Ghost {
    /// The library's entry that it came from.
    pub entry: Option<&'static NamedPattern>,
    pub pattern: Pattern,
    /// The bounding box of `pattern`.
    pub area: Bounds,
    /// The offset from `area` to where the ghost is shown.
    pub shift: (i64, i64),
}

impl Ghost {
    /// The middle of its box, before the shift.
    fn unshifted_center(&self) -> (i64, i64) {
        let Bounds { x, y, width, height } = self.area;
        (x + (width / 2) as i64, y + (height / 2) as i64)
    }

    pub fn center(&self) -> (i64, i64) {
        let (x, y) = self.unshifted_center();
        (x + self.shift.0, y + self.shift.1)
    }

    /// Moves its middle to a cell, or as near as keeps it on the `board`.
    pub fn center_on(&mut self, (x, y): (i64, i64), board: Option<Bounds>) {
        let (center_x, center_y) = self.unshifted_center();
        self.set_shift((x - center_x, y - center_y), board);
    }

    /// Sets the shift, or the nearest one that keeps it on the `board`.
    pub fn set_shift(&mut self, (mut dx, mut dy): (i64, i64), board: Option<Bounds>) {
        if let Some(board) = board {
            let (min_dx, min_dy) = (board.x - self.area.x, board.y - self.area.y);
            let max_dx = min_dx + board.width as i64 - self.area.width as i64;
            let max_dy = min_dy + board.height as i64 - self.area.height as i64;
            dx = dx.min(max_dx).max(min_dx);
            dy = dy.min(max_dy).max(min_dy);
        }
        self.shift = (dx, dy);
    }

    /// Returns `area`, moved as far as the ghost is.
    pub fn shifted(&self, area: Bounds) -> Bounds {
        let (dx, dy) = self.shift;
        Bounds { x: area.x.saturating_add(dx), y: area.y.saturating_add(dy), ..area }
    }

    /// The cells of its box.
    pub fn to_grid(&self) -> Result<Grid, LifeError> {
        let Bounds { x, y, width, height } = self.area;
        if width.saturating_mul(height) > MAX_GRID_CELLS {
            return Err(LifeError::TooLarge);
        }
        let mut cells = Grid::new(width as u32, height as u32).map_err(|_| LifeError::TooLarge)?;
        self.pattern.window(x, y, 0, &mut cells);
        Ok(cells)
    }
}
