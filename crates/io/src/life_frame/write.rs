//! Writes a Life pattern as PNG, or several as an animated GIF, as seen through the viewport
//! [`LifeFrame`]. That is divided into squares, each of which shows one cell or a block of them.

use std::io::{self, Write};

use super::{LifeFrame, Pattern};
use crate::palette::{BOARD, BOARD_LINE, CRYSTAL};

const COLORS: [[u8; 3]; 3] = [BOARD.0, CRYSTAL.0, BOARD_LINE.0];
/// Indices into `COLORS`.
const DEAD: u8 = 0;
const ALIVE: u8 = 1;
const LINE: u8 = 2;
/// Squares of this many pixels, or more, have lines between them.
const MIN_RULED_SCALE: usize = 5;

impl LifeFrame {
    /// One index into `COLORS` for each pixel, in row order.
    fn pixels(self, pattern: &Pattern) -> io::Result<Vec<u8>> {
        let squares = self.squares(pattern).map_err(io::Error::other)?;
        let (width, height) = self.size();
        let (width, height) = (width as usize, height as usize);
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(width * height)?;
        pixels.resize(width * height, DEAD);

        let scale = self.scale as usize;
        for square in squares.iter_set() {
            let (left, top) = (square.x as usize * scale, square.y as usize * scale);
            for y in top..top + scale {
                pixels[y * width + left..][..scale].fill(ALIVE);
            }
        }
        if scale >= MIN_RULED_SCALE {
            for row in pixels.chunks_exact_mut(width).step_by(scale) {
                row.fill(LINE);
            }
            for pixel in pixels.iter_mut().step_by(scale) {
                *pixel = LINE;
            }
        }
        Ok(pixels)
    }

    /// Writes `pattern` as PNG.
    ///
    /// # Errors
    /// If `out` fails, or memory runs out.
    #[cfg(feature = "png")]
    pub fn write_png(self, pattern: &Pattern, out: impl Write) -> io::Result<()> {
        let (width, height) = self.size();
        let mut encoder = png::Encoder::new(out, width, height);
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
        /// A GIF's delays are in hundredths of a second. Browsers slow down any that is under 2.
        const TICKS_PER_SECOND: u16 = 100;
        const MIN_DELAY: u16 = 2;
        let (width, height) = self.size();
        let (width, height) = (width as u16, height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, COLORS.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for pattern in patterns {
            let pixels = self.pixels(&pattern?)?;
            let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
            frame.delay = (TICKS_PER_SECOND / per_second.max(1)).max(MIN_DELAY);
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}
