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

#[cfg(any(feature = "png", feature = "gif"))]
mod write {
    use std::io::{self, Write};

    use super::{LifeFrame, Pattern};
    use crate::palette::{BOARD, BOARD_LINE, CRYSTAL};

    const COLORS: [[u8; 3]; 3] = [BOARD.0, CRYSTAL.0, BOARD_LINE.0];
    /// Squares this large have lines between them.
    const RULED_SCALE: u32 = 5;

    impl LifeFrame {
        /// One index into `COLORS` for each pixel.
        fn pixels(self, pattern: &Pattern) -> io::Result<Vec<u8>> {
            let (squares, (width, height)) =
                (self.squares(pattern).map_err(io::Error::other)?, self.size());
            let pixel = |x: u32, y: u32| {
                let on_line = self.scale >= RULED_SCALE
                    && (x.is_multiple_of(self.scale) || y.is_multiple_of(self.scale));
                let alive =
                    squares.get(((x / self.scale) as i32, (y / self.scale) as i32)) == Some(true);
                if on_line { 2 } else { alive.into() }
            };
            Ok((0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect())
        }

        /// Writes `pattern` as PNG.
        ///
        /// # Errors
        /// If `out` fails, or memory runs out.
        #[cfg(feature = "png")]
        pub fn write_png(self, pattern: &Pattern, out: impl Write) -> io::Result<()> {
            let mut encoder = png::Encoder::new(out, self.size().0, self.size().1);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(COLORS.as_flattened());
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.pixels(pattern)?)?;
            Ok(writer.finish()?)
        }

        /// Writes a GIF that shows these patterns in turn, for ever.
        ///
        /// # Errors
        /// If `out` fails, or memory runs out.
        #[cfg(feature = "gif")]
        pub fn write_gif(
            self,
            patterns: &[Pattern],
            per_second: u16,
            out: impl Write,
        ) -> io::Result<()> {
            let (width, height) = (self.size().0 as u16, self.size().1 as u16);
            let mut encoder = gif::Encoder::new(out, width, height, COLORS.as_flattened())
                .map_err(io::Error::other)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            for pattern in patterns {
                let mut frame =
                    gif::Frame::from_indexed_pixels(width, height, self.pixels(pattern)?, None);
                frame.delay = (100 / per_second.max(1)).max(2);
                encoder.write_frame(&frame).map_err(io::Error::other)?;
            }
            encoder.into_inner().map(drop).map_err(io::Error::other)
        }
    }
}
