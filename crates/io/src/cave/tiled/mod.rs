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

use cavelight_art::palette::{ROCK_RIM, Rgb, SAND_CENTER};
use cavelight_core::{Autotile, Grid, Point};

use super::Level;

/// The generated tiles of a map for Tiled: the 47 of [`Autotile::Blob`] for rock, and then floor.
///
/// ```
/// use cavelight_core::CaveOptions;
/// use cavelight_io::{Recipe, Tileset};
///
/// let level = Recipe::new(42, CaveOptions::playable()).build()?;
/// let tileset = Tileset::new(16);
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
/// The release of Tiled that has those formats. Some readers need it.
const TILED_VERSION: &str = "1.8.2";
const COLUMNS: u32 = 8;
const FLOOR: u32 = 47;
const TILES: u32 = FLOOR + 1;
/// The names and colours of the terrains, for Tiled's terrain brush. They are numbered from 1.
const TERRAINS: [(&str, Rgb); 2] = [("rock", ROCK_RIM), ("floor", SAND_CENTER)];

impl Tileset {
    /// The most pixels along a tile's side.
    pub const MAX_SIDE: u32 = 256;

    /// Creates tiles of `side` pixels, which is kept within 1 to [`Tileset::MAX_SIDE`].
    #[must_use]
    pub fn new(side: u32) -> Self {
        Self { side: side.clamp(1, Self::MAX_SIDE) }
    }

    /// Returns the name by which maps refer to the image, such as `cavelight-tiles-16.png`.
    #[must_use]
    pub fn image_name(self) -> String {
        format!("{NAME}-tiles-{}.png", self.side)
    }

    fn image_size(self) -> (u32, u32) {
        (COLUMNS * self.side, TILES / COLUMNS * self.side)
    }

    /// The objects of both layers, in pixels and numbered from 1.
    fn objects(self, level: &Level) -> io::Result<[Vec<Object<'_>>; 2]> {
        let side = f64::from(self.side);
        let mut ids = 1..;
        let mut rings = Vec::new();
        for (outline, id) in level.walls().try_outlines().map_err(io::Error::other)?.zip(&mut ids) {
            let outline = outline.map_err(io::Error::other)?;
            let at = outline.corners()[0];
            let polygon = outline.corners().iter().map(|&corner| (corner - at) * side).collect();
            let kind = if outline.is_hole() { "hole" } else { "solid" };
            rings.push(Object { id, name: "", kind, at: at * side, polygon });
        }
        let mut points = Vec::new();
        for (marker, id) in level.markers().map_err(io::Error::other)?.into_iter().zip(ids) {
            let at = marker.cell.center() * side;
            points.push(Object {
                id,
                name: marker.name,
                kind: marker.name,
                at,
                polygon: Vec::new(),
            });
        }
        Ok([rings, points])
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

/// The tiles that Tiled's terrain brush may use. Tile 0, a lone rock, is left out: it has floor on
/// every side, so the brush could not tell it from the floor tile.
const BRUSH_TILES: std::ops::Range<u32> = 1..TILES;
