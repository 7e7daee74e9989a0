//! Turns, mirror images and smaller copies.

use super::{Cell, Grid, GridError};

impl Grid {
    /// The grid turned a quarter clockwise.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn turned(&self) -> Result<Self, GridError> {
        let bottom = self.height as i32 - 1;
        self.moved(self.height, self.width, |Cell { x, y }| Cell::new(bottom - y, x))
    }

    /// The grid with left and right swapped.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn flipped(&self) -> Result<Self, GridError> {
        let right = self.width as i32 - 1;
        self.moved(self.width, self.height, |Cell { x, y }| Cell::new(right - x, y))
    }

    /// The grid at half the size, rounded up. A cell is set if any of the four that it covers is.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn halved(&self) -> Result<Self, GridError> {
        let mut half = Self::new(self.width.div_ceil(2), self.height.div_ceil(2))?;
        let stride = half.stride();
        for (y, row) in self.rows().enumerate() {
            for (i, &word) in row.iter().enumerate().filter(|&(_, &word)| word != 0) {
                half.words[y / 2 * stride + i / 2] |= even_bits(word | word >> 1) << (i % 2 * 32);
            }
        }
        Ok(half)
    }

    fn moved(&self, width: u32, height: u32, to: impl Fn(Cell) -> Cell) -> Result<Self, GridError> {
        let mut grid = Self::new(width, height)?;
        for cell in self.set_cells() {
            grid.set(to(cell), true);
        }
        Ok(grid)
    }
}

/// Bits 0, 2, 4 and so on of `word`, packed into its low half.
fn even_bits(word: u64) -> u64 {
    let mut bits = word & 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}
