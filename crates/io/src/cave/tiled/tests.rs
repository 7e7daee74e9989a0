//! Tests the TMX writer, by reading its maps back with the `tiled` crate. `cargo xtask ci tiled` also
//! has Tiled itself draw both formats.

use std::io::Cursor;
use std::path::Path;

use cavelight_core::{Autotile, CaveOptions, Point, Scatter};
use tiled::{Loader, ObjectShape, PropertyValue};

use crate::{Items, Recipe, Tileset};

fn tmx(recipe: &Recipe) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Tileset::new(12).write_tmx(&recipe.build().unwrap(), &mut bytes).map(|()| bytes)
}

#[test]
fn the_tiled_crate_reads_back_tiles_outlines_markers_and_recipe() {
    let mut recipe = Recipe::new(7, CaveOptions::playable());
    recipe.items.push(Items::new("<용> & \"it's\"", Scatter::new(3)));
    let level = recipe.build().unwrap();
    let bytes = tmx(&recipe).unwrap();
    let reader = move |_: &Path| Ok::<_, std::io::Error>(Cursor::new(bytes.clone()));
    let map = Loader::with_reader(reader).load_tmx_map("cave.tmx").unwrap();
    let layers: Vec<_> = map.layers().collect();

    for cell in level.walls().cells() {
        let tile = layers[0].as_tile_layer().unwrap().get_tile(cell.x, cell.y).unwrap();
        assert_eq!(tile.id(), Autotile::Blob.index(level.walls(), cell).map_or(47, u32::from));
        let collides = PropertyValue::BoolValue(level.walls().get(cell).unwrap());
        assert_eq!(tile.get_tile().unwrap().properties["collides"], collides);
    }
    let objects = |layer: usize| layers[layer].as_object_layer().unwrap().objects();
    let in_cells = |x: f32, y: f32| Point::new(x.into(), y.into()) / 12.0;
    let rings = objects(1).map(|object| {
        let ObjectShape::Polygon { points } = &object.shape else { panic!("{object:?}") };
        let corners = points.iter().map(|(x, y)| in_cells(object.x + x, object.y + y));
        (object.user_type == "hole", corners.collect::<Vec<_>>())
    });
    assert!(
        rings.eq(level.walls().outlines().unwrap().map(|it| (it.is_hole(), it.corners().to_vec())))
    );
    let markers = objects(2).map(|object| (object.name.clone(), in_cells(object.x, object.y)));
    assert!(
        markers.eq(level
            .markers()
            .unwrap()
            .iter()
            .map(|it| (it.name.to_string(), it.cell.center())))
    );

    let PropertyValue::StringValue(stored) = &map.properties["recipe"] else { panic!() };
    assert_eq!(Recipe::from_json(stored.as_bytes()), Ok(recipe));
    assert_eq!(map.tilesets()[0].wang_sets[0].wang_tiles.len(), 47);
}

#[test]
fn a_name_that_xml_cannot_hold_is_refused() {
    let mut recipe = Recipe::new(7, CaveOptions::classic());
    recipe.items.push(Items::new("a\u{1b}b", Scatter::new(1)));
    assert!(
        tmx(&recipe).unwrap_err().to_string().contains(r#""a\u{1b}b" has a control character"#)
    );
}
