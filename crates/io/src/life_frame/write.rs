//! A frame as PNG or GIF.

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

    /// Writes a GIF that shows these patterns in turn, for ever. Only one is held at a time.
    ///
    /// # Errors
    /// If `patterns` or `out` fails, or memory runs out.
    #[cfg(feature = "gif")]
    pub fn write_gif(
        self,
        patterns: impl IntoIterator<Item = io::Result<Pattern>>,
        per_second: u16,
        out: impl Write,
    ) -> io::Result<()> {
        let (width, height) = (self.size().0 as u16, self.size().1 as u16);
        let mut encoder = gif::Encoder::new(out, width, height, COLORS.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for pattern in patterns {
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, self.pixels(&pattern?)?, None);
            frame.delay = (100 / per_second.max(1)).max(2);
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
