//! Writes a generated cave as JSON: its recipe (seed and options), rows of cells, markers (entrance,
//! exit and items) and the outlines of its rock.

use std::io::{self, Write};

use cavelight_core::{GridError, Outline, Point};
use serde::Serialize;
use serde_json::json;

use super::{Level, recipe_to_json};

/// Writes `"key": [` and then an item a line.
fn write_list(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = Result<impl Serialize, GridError>>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &item.map_err(io::Error::other)?)?;
    }
    out.write_all(b"\n]")
}

impl Level {
    /// Writes its recipe, size, rows, markers and outlines as JSON.
    ///
    /// # Errors
    /// If `out` fails, or as for [`Level::markers`].
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Ring {
            hole: bool,
            points: Vec<[f64; 2]>,
            corners: Vec<[i32; 2]>,
        }
        let ring = |outline: Outline| {
            Ok(Ring {
                hole: outline.is_hole(),
                points: outline.try_smoothed()?.into_iter().map(Into::into).collect(),
                corners: outline
                    .corners()
                    .iter()
                    .map(|&Point { x, y }| [x as i32, y as i32])
                    .collect(),
            })
        };
        let walls = self.walls();
        let markers = self.markers().map_err(io::Error::other)?;
        let (width, height) = walls.size();
        let row = |y| {
            let symbol = |x| if walls.get((x, y)) == Some(true) { '#' } else { '.' };
            Ok((0..width as i32).map(symbol).collect::<String>())
        };
        write!(
            out,
            "{{\n\"recipe\": {},\n\"width\": {width},\n\"height\": {height}",
            recipe_to_json(self.built.recipe())
        )?;
        write_list(&mut out, "rows", (0..height as i32).map(row))?;
        let markers =
            markers.iter().map(|it| json!({"name": it.name, "x": it.cell.x, "y": it.cell.y}));
        write_list(&mut out, "markers", markers.map(Ok))?;
        let outlines = walls.try_outlines().map_err(io::Error::other)?;
        write_list(&mut out, "outlines", outlines.map(|outline| ring(outline?)))?;
        out.write_all(b"\n}\n")
    }
}
