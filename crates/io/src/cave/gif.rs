use std::io::{self, Write};

use cavelight_core::CaveStage;

use super::Recipe;
use crate::Picture;

// Hundredths of a second.
const STAGE_TIME: u16 = 67;
const HOLD_TIME: u16 = 250;
/// From 1, the best colours, to 30, the fastest.
const HASTE: i32 = 12;

impl Recipe {
    /// Writes a GIF of [`Recipe::stages`], with `scale` pixels to a cell.
    ///
    /// # Errors
    /// If `out` fails, the cave cannot be made, or as for [`Picture::of_cave`].
    pub fn write_gif(&self, scale: u32, out: impl Write) -> io::Result<()> {
        let (width, height) = Picture::size_of_cave(self.size(), scale)?;
        let (stages, level) = self.stages();
        level.map_err(io::Error::other)?;
        let (width, height) = (width as u16, height as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for stage in &stages {
            let mut pixels = Picture::of_stage(stage, scale)?.band(0, height.into())?;
            let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, HASTE);
            frame.delay = if stage.stage == CaveStage::Done { HOLD_TIME } else { STAGE_TIME };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
