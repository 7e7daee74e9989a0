//! The picture of the tiles.

use std::io::{self, Write};

use cavelight_core::Autotile;

use super::{COLUMNS, Tileset};
use crate::grain::hash;
use crate::palette::{ROCK, ROCK_FACE, ROCK_RIM, Rgb, SAND_CENTER, SAND_MIDDLE};

// As shares of a tile's side.
const ROUNDING: f32 = 0.45;
const RIM: f32 = 0.13;
const FACE: f32 = 0.3;
const EDGE: f32 = 0.07;

/// Whether the point (`x`, `y`) is rock, for the tile that covers the unit square and has this mask.
/// The point may lie a little outside it.
fn is_rock(mask: u8, x: f32, y: f32) -> bool {
    let has = |bit: usize| mask >> bit & 1 != 0;
    let (beside, level) = (has(if x < 0.5 { 6 } else { 2 }), has(if y < 0.5 { 0 } else { 4 }));
    let corner = has([[7, 1], [5, 3]][usize::from(y >= 0.5)][usize::from(x >= 0.5)]);
    // How far the point is beyond the nearer side, each way.
    let [across, down] = [x, y].map(|t| (t - 0.5).abs() - 0.5);
    match (beside, level) {
        (true, true) => corner || across <= 0.0 || down <= 0.0,
        (true, false) => down <= 0.0,
        (false, true) => across <= 0.0,
        (false, false) => {
            (across + ROUNDING).max(0.0).hypot((down + ROUNDING).max(0.0)) <= ROUNDING
        }
    }
}

fn color(mask: Option<u8>, x: f32, y: f32, speck: f32) -> Rgb {
    let rock_at = |dx: f32, dy: f32| mask.is_some_and(|mask| is_rock(mask, x + dx, y + dy));
    if !rock_at(0.0, 0.0) {
        SAND_CENTER.lerp(SAND_MIDDLE, 0.25 + 0.16 * speck + if speck > 0.975 { 0.35 } else { 0.0 })
    } else if !rock_at(0.0, -RIM) {
        ROCK_RIM
    } else if !rock_at(0.0, FACE) {
        ROCK_FACE.lerp(ROCK, 0.3 * speck)
    } else if !rock_at(-EDGE, 0.0) || !rock_at(EDGE, 0.0) {
        ROCK.lerp(ROCK_RIM, 0.4)
    } else {
        ROCK.lerp(ROCK_RIM, 0.07 * speck + if speck > 0.97 { 0.12 } else { 0.0 })
    }
}

impl Tileset {
    /// Writes the image as PNG. It is opaque, and has 8 tiles to a row.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_image(self, out: impl Write) -> io::Result<()> {
        let ((width, height), side) = (self.image_size(), self.side);
        let pixel = |index: u32| {
            let (x, y) = (index % width, index / width);
            let mask = Autotile::Blob.masks().get((y / side * COLUMNS + x / side) as usize);
            let [across, down] = [x, y].map(|n| ((n % side) as f32 + 0.5) / side as f32);
            color(mask.copied(), across, down, hash(x, y, 9)).0
        };
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&(0..width * height).flat_map(pixel).collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}
