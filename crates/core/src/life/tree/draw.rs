//! Rasterises a window of the Life quadtree into a [`Grid`], at any zoom. A pixel is set if any cell
//! under it is alive. Only the squares (nodes) that overlap the window are visited.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Tree, quarter_corner};
use crate::grid::Grid;
use crate::life::Pattern;

impl Tree {
    /// Fills `grid` with pixels of 2^`zoom` cells a side, from the one in column `x` and row `y`.
    pub(in crate::life) fn draw(&self, x: i64, y: i64, zoom: u32, grid: &mut Grid) {
        grid.fill(false);
        let zoom = zoom.min(Pattern::MAX_ZOOM);
        let mut canvas = Canvas { grid, left: x.into(), top: y.into(), zoom };
        let corner = self.root.corner();
        canvas.draw_square(self, self.root.id, self.root.level, (corner, corner));
    }
}

struct Canvas<'a> {
    grid: &'a mut Grid,
    /// The position of the grid's top-left pixel on the plane, in pixels.
    left: i128,
    top: i128,
    zoom: u32,
}

impl Canvas<'_> {
    fn draw_square(&mut self, tree: &Tree, id: Id, level: u32, corner: (i128, i128)) {
        if id == EMPTY {
            return;
        }
        let (x, y) = corner;
        let last = (1 << level) - 1;
        let left = (x >> self.zoom) - self.left;
        let right = ((x + last) >> self.zoom) - self.left;
        let top = (y >> self.zoom) - self.top;
        let bottom = ((y + last) >> self.zoom) - self.top;
        let is_off_grid = right < 0
            || bottom < 0
            || left >= self.grid.width().into()
            || top >= self.grid.height().into();
        if is_off_grid {
            return;
        }
        if left == right && top == bottom {
            self.grid.set((left as i32, top as i32), true);
        } else if level == LEAF_LEVEL {
            self.draw_leaf(tree.leaf(id), left as i32, top as i32);
        } else {
            for (i, quarter) in tree.quarters(id).into_iter().enumerate() {
                self.draw_square(tree, quarter, level - 1, quarter_corner(corner, level, i));
            }
        }
    }

    fn draw_leaf(&mut self, leaf: &Leaf, left: i32, top: i32) {
        if self.zoom == 0 {
            for y in 0..Leaf::SIDE {
                self.grid.set_bits(left, top + y as i32, leaf.row(y));
            }
            return;
        }
        let pixel_side = 1 << self.zoom;
        let pixel_mask = u32::MAX >> (Leaf::SIDE - pixel_side);
        for y in 0..Leaf::SIDE / pixel_side {
            let mut columns = (0..pixel_side).fold(0, |all, i| all | leaf.row(y * pixel_side + i));
            while columns != 0 {
                let x = columns.trailing_zeros() >> self.zoom;
                columns &= !(pixel_mask << (x << self.zoom));
                self.grid.set((left + x as i32, top + y as i32), true);
            }
        }
    }
}
