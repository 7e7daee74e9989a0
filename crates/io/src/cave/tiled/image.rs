//! Writes the PNG of the tileset for Tiled maps: the 47 rock tiles of a blob autotile set, and then
//! floor.

use std::io::{self, Write};

use cavelight_art::tile_color;
use cavelight_core::Autotile;

use super::{COLUMNS, Tileset};

impl Tileset {
    /// Writes the image as PNG. It is opaque, and has 8 tiles to a row.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_image(self, out: impl Write) -> io::Result<()> {
        let (width, height) = self.image_size();
        let mut bytes = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let tile = y / self.side * COLUMNS + x / self.side;
                let mask = Autotile::Blob.masks().get(tile as usize).copied();
                bytes.extend(tile_color(mask, self.side, x, y).0);
            }
        }
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }
}
