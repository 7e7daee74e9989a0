//! Tiled's own renderer draws both kinds of exported map, and every cell is checked.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use cavelight_core::{Autotile, CaveOptions, Cell, Scatter};
use cavelight_io::{CaveFormat, Items, Recipe, Source, Tileset};
use tiny_skia::Pixmap;

use crate::shell::{self, command};

pub fn check() -> Result<()> {
    let folder = shell::scratch("tiled")?;
    let mut playable = Recipe::new(42, CaveOptions::playable());
    playable.items.push(Items::new("<용> & \"gem\"", Scatter::new(9)));
    // Raw noise has every one of the tiles.
    let mut noise = Recipe::new(1, CaveOptions::classic().size(90, 70).fill(0.6).steps(0));
    noise.source = Source::Endless(-45, -35);
    for (recipe, side) in [(playable, 16), (noise, 9)] {
        for (name, format) in [("cave.tmj", CaveFormat::Tmj), ("cave.tmx", CaveFormat::Tmx)] {
            draw_and_compare(&recipe, side, format, &folder.join(name))?;
        }
    }
    Ok(())
}

fn draw_and_compare(recipe: &Recipe, side: u32, format: CaveFormat, map: &Path) -> Result<()> {
    let (level, tileset) = (recipe.build()?, Tileset::new(side));
    let (image, drawn) =
        (map.with_file_name(tileset.image_name()), map.with_file_name("drawn.png"));
    format.write(&level, side, false, File::create(map)?)?;
    tileset.write_image(File::create(&image)?)?;
    File::create(&drawn)?; // No earlier picture may pass for this one.
    shell::run(command("tmxrasterizer").env("QT_QPA_PLATFORM", "offscreen").arg(map).arg(&drawn))?;

    let (tiles, drawn, walls) = (Pixmap::load_png(image)?, Pixmap::load_png(drawn)?, level.walls());
    ensure!(
        (drawn.width(), drawn.height()) == (walls.width() * side, walls.height() * side),
        "{format:?} has the wrong size"
    );
    for cell @ Cell { x, y } in walls.cells() {
        let pixel = |dx, dy| drawn.pixel(x as u32 * side + dx, y as u32 * side + dy);
        let tile = Autotile::Blob.index(walls, cell).map_or(47, u32::from);
        let is_its_tile = (0..side * side).map(|i| (i % side, i / side)).all(|(dx, dy)| {
            pixel(dx, dy) == tiles.pixel(tile % 8 * side + dx, tile / 8 * side + dy)
        });
        let is_violet = pixel(side / 2, side / 2).map(|middle| middle.blue() > middle.red());
        ensure!(
            is_its_tile && is_violet == walls.get(cell),
            "{format:?} is drawn wrongly at {x},{y}"
        );
    }
    Ok(())
}
