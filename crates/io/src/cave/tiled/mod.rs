//! Maps for the Tiled editor, and for the engines that read its files.
//!
//! A map has three layers: `terrain` (tiles), `collision` (the rock's outlines, of type `solid` or
//! `hole`) and `markers` (points). The last two are hidden, so that a drawn map is only its tiles.

mod image;
#[cfg(test)]
mod tests;
mod tmj;
mod tmx;

use std::io;

use cavelight_core::{Autotile, Grid, Outline, Point};

use super::Level;

/// The generated tiles of a map for Tiled: the 47 of [`Autotile::Blob`] for rock, and then floor.
///
/// ```
/// use cavelight_core::CaveOptions;
/// use cavelight_io::{Recipe, Tileset};
///
/// let (level, tileset) = (Recipe::new(42, CaveOptions::playable()).build()?, Tileset::new(16));
/// let (mut map, mut image) = (Vec::new(), Vec::new());
/// tileset.write_tmj(&level, &mut map)?;
/// tileset.write_image(&mut image)?; // Save it as `tileset.image_name()`, beside the map.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tileset {
    side: u32,
}

const NAME: &str = "cavelight";
/// The version of Tiled's formats that is written.
const FORMAT: &str = "1.8";
const COLUMNS: u32 = 8;
const FLOOR: u32 = 47;
const TILES: u32 = FLOOR + 1;
/// The names and colours of the terrains, for Tiled's terrain brush. They are numbered from 1.
const TERRAINS: [(&str, crate::palette::Rgb); 2] =
    [("rock", crate::palette::ROCK_RIM), ("floor", crate::palette::SAND_CENTER)];

impl Tileset {
    /// The most pixels along a tile's side.
    pub const MAX_SIDE: u32 = 256;

    /// Tiles of `side` pixels, which is kept within 1 to [`Tileset::MAX_SIDE`].
    #[must_use]
    pub fn new(side: u32) -> Self {
        Self { side: side.clamp(1, Self::MAX_SIDE) }
    }

    /// The name by which maps refer to the image, such as `cavelight-tiles-16.png`.
    #[must_use]
    pub fn image_name(self) -> String {
        format!("{NAME}-tiles-{}.png", self.side)
    }

    fn image_size(self) -> (u32, u32) {
        (COLUMNS * self.side, TILES / COLUMNS * self.side)
    }

    /// The objects of both layers, in pixels and numbered from 1.
    fn objects(self, level: &Level) -> io::Result<[Vec<Object<'_>>; 2]> {
        let (mut ids, side) = (1.., f64::from(self.side));
        let ring = |(outline, id): (Outline, u32)| {
            let at = outline.corners()[0];
            let polygon = outline.corners().iter().map(|&corner| (corner - at) * side).collect();
            let kind = if outline.is_hole() { "hole" } else { "solid" };
            Object { id, name: "", kind, at: at * side, polygon }
        };
        let rings: Vec<_> =
            level.walls().outlines().map_err(io::Error::other)?.zip(&mut ids).map(ring).collect();
        let markers =
            level.markers().map_err(io::Error::other)?.into_iter().zip(ids).map(|(marker, id)| {
                Object {
                    id,
                    name: marker.name,
                    kind: marker.name,
                    at: marker.cell.center() * side,
                    polygon: Vec::new(),
                }
            });
        Ok([rings, markers.collect()])
    }
}

/// A polygon, or a point if it has no corners.
struct Object<'a> {
    id: u32,
    name: &'a str,
    kind: &'a str,
    at: Point,
    /// Relative to `at`.
    polygon: Vec<Point>,
}

const OBJECT_LAYERS: [&str; 2] = ["collision", "markers"];

/// What a map holds for each cell of row `y`: its tile plus 1.
fn row_of(walls: &Grid, y: u32) -> impl Iterator<Item = u32> {
    let tile = move |x| Autotile::Blob.index(walls, (x, y as i32)).map_or(FLOOR, u32::from);
    (0..walls.width() as i32).map(move |x| tile(x) + 1)
}

/// The terrain at each side and corner of a tile, clockwise from above.
fn terrains_of(tile: u32) -> [u8; 8] {
    let mask = Autotile::Blob.masks().get(tile as usize).copied().unwrap_or(0);
    std::array::from_fn(|bit| if mask >> bit & 1 != 0 { 1 } else { 2 })
}

/// The tiles that the terrain brush may use. A lone rock has the sides of floor, so it is left out.
const BRUSH_TILES: std::ops::Range<u32> = 1..TILES;
