#[cfg(any(feature = "png", feature = "gif"))]
mod write;

use cavelight_core::{Bounds, Grid, GridError, Pattern};

/// A part of the Life plane, at the largest scale that fits a number of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeFrame {
    /// The top-left square, and how many there are. Each has 2^`zoom` cells a side.
    corner: (i64, i64),
    squares: (u32, u32),
    zoom: u32,
    /// Pixels to a square's side.
    scale: u32,
}

impl LifeFrame {
    /// The frame that shows all of `area`, with a small margin, in at most `width` by `height`
    /// pixels. Each of those is kept within 8 to 16,384.
    #[must_use]
    pub fn around(area: Bounds, width: u32, height: u32) -> Self {
        const LARGEST_SCALE: u32 = 24;
        let room = [width, height].map(|side| side.clamp(8, 16_384));
        let span = |zoom: u32| {
            [(area.x, area.width), (area.y, area.height)].map(|(start, length)| {
                let (first, last) = (
                    i128::from(start) >> zoom,
                    (i128::from(start) + i128::from(length.max(1)) - 1) >> zoom,
                );
                (first - 1, last - first + 3)
            })
        };
        let zoom =
            (0..64).find(|&zoom| (0..2).all(|i| span(zoom)[i].1 <= room[i].into())).unwrap_or(64);
        let [(x, across), (y, down)] =
            span(zoom).map(|(first, count)| (first as i64, count as u32));
        let scale = (room[0] / across).min(room[1] / down).clamp(1, LARGEST_SCALE);
        Self { corner: (x, y), squares: (across, down), zoom, scale }
    }

    /// The width and height in pixels.
    #[must_use]
    pub fn size(self) -> (u32, u32) {
        (self.squares.0 * self.scale, self.squares.1 * self.scale)
    }

    /// Each square of the frame stands for 2^this cells a side.
    #[must_use]
    pub fn zoom(self) -> u32 {
        self.zoom
    }

    /// The frame's squares, set where something lives.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn squares(self, pattern: &Pattern) -> Result<Grid, GridError> {
        let mut grid = Grid::new(self.squares.0, self.squares.1)?;
        pattern.window(self.corner.0, self.corner.1, self.zoom, &mut grid);
        Ok(grid)
    }
}
