//! Checks both kinds of exported map with other people's readers: Tiled's own renderer draws each,
//! and pytiled_parser loads it. Every cell is compared.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use cavelight_core::{Autotile, CaveOptions, CaveRecipe, Cell, Grid, Items, Scatter, Source};
use cavelight_io::{CaveFormat, Level, Tileset};
use tiny_skia::Pixmap;

use crate::shell::{self, command};
use crate::tools;

const FLOOR_TILE: u32 = 47;

pub fn check() -> Result<()> {
    let folder = shell::scratch("tiled")?;
    let mut playable = CaveRecipe::new(42, CaveOptions::playable());
    playable.items.push(Items::new("<용> & \"gem\"", Scatter::new(9)));
    // Raw noise has every one of the tiles.
    let mut noise = CaveRecipe::new(1, CaveOptions::classic().size(90, 70).fill(0.6).steps(0));
    noise.source = Source::Endless(-45, -35);
    for (recipe, side) in [(playable, 16), (noise, 9)] {
        let level = Level::from(recipe.build()?);
        for (name, format) in [("cave.tmj", CaveFormat::Tmj), ("cave.tmx", CaveFormat::Tmx)] {
            let map = folder.join(name);
            format.write(&level, side, false, File::create(&map)?)?;
            draw_and_compare(level.walls(), side, &map)?;
            load_and_compare(&level, side, &map)?;
        }
    }
    Ok(())
}

fn tile_of(walls: &Grid, cell: Cell) -> u32 {
    Autotile::Blob.index(walls, cell).map_or(FLOOR_TILE, u32::from)
}

fn load_and_compare(level: &Level, side: u32, map: &Path) -> Result<()> {
    let walls = level.walls();
    let mut expected = String::new();
    for cell in walls.cells() {
        let end = if cell.x + 1 == walls.width() as i32 { '\n' } else { ' ' };
        expected += &format!("{}{end}", tile_of(walls, cell) + 1);
    }
    for marker in level.markers()? {
        let at = marker.cell.center() * f64::from(side);
        expected += &format!("{} {} {}\n", marker.name, at.x, at.y);
    }
    let mut python = tools::python("-X utf8 xtask/peers/pytiled_load.py")?;
    let loaded = shell::read(python.arg(map))?.replace('\r', "");
    ensure!(loaded == expected, "pytiled_parser reads {} as:\n{loaded}", map.display());
    Ok(())
}

fn draw_and_compare(walls: &Grid, side: u32, map: &Path) -> Result<()> {
    let name = map.display();
    let tileset = Tileset::new(side);
    let image = map.with_file_name(tileset.image_name());
    let drawn = map.with_file_name("drawn.png");
    tileset.write_image(File::create(&image)?)?;
    File::create(&drawn)?; // Empty it, so that a stale picture cannot pass.
    shell::run(command("tmxrasterizer").env("QT_QPA_PLATFORM", "offscreen").arg(map).arg(&drawn))?;

    let tiles = Pixmap::load_png(image)?;
    let drawn = Pixmap::load_png(drawn)?;
    ensure!(
        (drawn.width(), drawn.height()) == (walls.width() * side, walls.height() * side),
        "{name} has the wrong size"
    );
    for cell @ Cell { x, y } in walls.cells() {
        let pixel = |dx, dy| drawn.pixel(x as u32 * side + dx, y as u32 * side + dy);
        let tile = tile_of(walls, cell);
        let is_its_tile = (0..side * side).map(|i| (i % side, i / side)).all(|(dx, dy)| {
            pixel(dx, dy) == tiles.pixel(tile % 8 * side + dx, tile / 8 * side + dy)
        });
        let is_violet = pixel(side / 2, side / 2).map(|middle| middle.blue() > middle.red());
        ensure!(is_its_tile && is_violet == walls.get(cell), "{name} is drawn wrongly at {x},{y}");
    }
    Ok(())
}
