//! Finds whether an exported cave has been edited since, in Tiled or by hand.
//!
//! A cave's JSON and a TMJ map each hold their recipe (the seed and options), so the file can be
//! generated again and the two compared. Their parts are compared by hash: a `Digest`.

use std::{fmt, io};

use serde::Deserialize;

use super::recipe_json::Whole;
use super::{Level, Tileset};
use crate::json_digest::Digest;

/// The part of an exported file that is not what its own recipe gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// A map's tiles, or the rows of a cave's JSON.
    Tiles,
    /// The markers, the outlines, or other objects.
    Objects,
    /// The layers, tilesets or properties, or how the tiles are encoded.
    Layers,
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiles => "its tiles differ from its recipe's",
            Self::Objects => "its markers or objects differ from its recipe's",
            Self::Layers => "its layers, tilesets or properties differ from its recipe's",
        })
    }
}

/// A cave's JSON or a TMJ map, as digests of the parts that can be edited.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Export {
    rows: Option<Digest>,
    markers: Digest,
    outlines: Digest,
    tilewidth: Option<Whole<u32>>,
    layers: Vec<Layer>,
    tilesets: Digest,
    properties: Vec<Property>,
    /// The length of its text.
    #[serde(skip)]
    length: usize,
    /// Whether it failed to parse, and so has a shape that no export has.
    #[serde(skip)]
    is_foreign: bool,
}

#[derive(Debug, Deserialize)]
struct Layer {
    name: Digest,
    opacity: Digest,
    visible: Digest,
    #[serde(default)]
    offsetx: Digest,
    #[serde(default)]
    offsety: Digest,
    #[serde(default)]
    properties: Digest,
    encoding: Option<String>,
    data: Option<Digest>,
    objects: Option<Digest>,
}

/// A map's property. Its value is not compared, since the level is built from the value of `recipe`.
#[derive(Debug, PartialEq, Deserialize)]
struct Property {
    name: Digest,
}

impl Export {
    /// Reads a file that [`recipe_from_json`](super::recipe_from_json) takes. It is `None` for a
    /// recipe by itself.
    #[must_use]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let text = crate::decode_text(bytes);
        let Ok(export) = serde_json::from_str::<Self>(&text) else {
            return Some(Self { is_foreign: true, ..Self::default() });
        };
        let has_cave = export.rows.is_some() || export.tilewidth.is_some();
        has_cave.then_some(Self { length: text.len(), ..export })
    }

    /// Finds what differs from `level`, which is to be the level of the file's own recipe.
    ///
    /// # Errors
    /// As for [`Level::markers`].
    pub fn find_edit(&self, level: &Level) -> io::Result<Option<Edit>> {
        let is_encoded = |layer: &Layer| layer.encoding.as_ref().is_some_and(|name| name != "csv");
        if self.is_foreign || self.layers.iter().any(is_encoded) {
            return Ok(Some(Edit::Layers));
        }
        // Each cell takes at least a byte, so a shorter file must differ. This avoids writing out a
        // huge level to compare with it.
        let (width, height) = level.walls().size();
        if (self.length as u64) < u64::from(width) * u64::from(height) {
            return Ok(Some(Edit::Tiles));
        }
        let mut text = Vec::new();
        let mut out = io::BufWriter::new(&mut text as &mut dyn io::Write);
        match self.tilewidth {
            Some(Whole(side)) => Tileset::new(side).write_tmj(level, &mut out)?,
            None => level.write_json(&mut out)?,
        }
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(self.compare(&serde_json::from_slice(&text)?))
    }

    fn compare(&self, original: &Self) -> Option<Edit> {
        if self.tiles().ne(original.tiles()) {
            Some(Edit::Tiles)
        } else if self.objects().ne(original.objects()) {
            Some(Edit::Objects)
        } else if self.settings().ne(original.settings()) || self.properties != original.properties
        {
            Some(Edit::Layers)
        } else {
            None
        }
    }

    fn tiles(&self) -> impl Iterator<Item = Digest> {
        self.layers.iter().filter_map(|layer| layer.data).chain(self.rows)
    }

    fn objects(&self) -> impl Iterator<Item = Digest> {
        self.layers.iter().filter_map(|layer| layer.objects).chain([self.markers, self.outlines])
    }

    fn settings(&self) -> impl Iterator<Item = Digest> {
        let of_layer = |layer: &Layer| {
            [
                layer.name,
                layer.opacity,
                layer.visible,
                layer.offsetx,
                layer.offsety,
                layer.properties,
            ]
        };
        self.layers.iter().flat_map(of_layer).chain([self.tilesets])
    }
}
