//! Fuzzes the parsers of `#` and `.` grids, and of recipes (a cave's seed and options, in JSON).

use std::io;

use cavelight_core::{Cave, CaveOptions, Grid, Scene, decode_text};
use cavelight_io::{CaveFormat, Export, Recipe};

pub fn grid(bytes: &[u8]) {
    let Ok(grid) = decode_text(bytes).parse::<Grid>() else { return };
    assert_eq!(grid.to_string().parse().as_ref(), Ok(&grid));
    assert_eq!(Scene::from_grid(&grid).unwrap().walls().count() as u64, grid.corner_count());
    if let Ok(cave) = Cave::from_grid(grid, 0, &CaveOptions::playable().steps(0).min_floor(0.0)) {
        assert_eq!(cave.walls().regions().unwrap().count(), 1);
    }
}

/// A recipe must survive being written and read back. A small one is also built and exported.
pub fn recipe(bytes: &[u8]) {
    let Ok(recipe) = Recipe::from_json(bytes) else { return };
    let again = Recipe::from_json(recipe.to_json().as_bytes()).unwrap();
    assert_eq!(again.to_json(), recipe.to_json());
    let (width, height) = recipe.size();
    if width.max(height) > 48 || recipe.options.steps > 12 {
        return;
    }
    let Ok(level) = recipe.build() else { return };
    assert_eq!(again.build().unwrap().walls(), level.walls());
    if let Some(export) = Export::from_bytes(bytes) {
        export.find_edit(&level).ok();
    }
    for format in [CaveFormat::Json, CaveFormat::Tmj] {
        let mut text = Vec::new();
        if format.write(&level, 1, true, &mut text).is_ok() {
            serde_json::from_slice::<serde_json::Value>(&text).unwrap();
            assert_eq!(Recipe::from_json(&text).as_ref(), Ok(&again));
            assert_eq!(Export::from_bytes(&text).unwrap().find_edit(&level).unwrap(), None);
        }
    }
    for format in [CaveFormat::Tmx, CaveFormat::Svg] {
        format.write(&level, 1, true, io::sink()).ok();
    }
}
