//! The Cave scene's brush. It paints pins: rectangles in the cave's options that are forced to be wall
//! or floor at every stage of generation.

use cavelight_core::{CaveOptions, Cell, CellRect, Grid, Pin, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Wall,
    Floor,
    Erase,
}

/// The brush's side is the cave's width divided by this, but at least the passage width.
const BRUSHES_ACROSS: u32 = 24;

impl Brush {
    /// Pins or unpins the cells under a stroke of the square brush.
    pub fn paint(self, options: &mut CaveOptions, from: Point, to: Point) {
        let side = (options.width / BRUSHES_ACROSS).max(options.passage);
        let radius = (side as i32 - 1) / 2;
        let steps = (from.distance(to).ceil() as u32).clamp(1, 2 * options.width);
        edit_pins(options, |layer, is_wall_layer| {
            let is_pinned = match self {
                Self::Wall => is_wall_layer,
                Self::Floor => !is_wall_layer,
                Self::Erase => false,
            };
            for step in 0..=steps {
                let Cell { x, y } =
                    Cell::containing(from.lerp(to, f64::from(step) / f64::from(steps)));
                layer.set_rect((x - radius, y - radius, side, side), is_pinned);
            }
        });
    }
}

/// Drops what is pinned on the border or beyond it.
pub fn clip_pins(options: &mut CaveOptions) {
    if !options.pins.is_empty() {
        edit_pins(options, |_, _| {});
    }
}

/// Rasterises the wall pins to one grid and the floor pins to another, calls `edit` on each (with
/// `true` for the walls), and converts them back to rectangles inside the border.
fn edit_pins(options: &mut CaveOptions, edit: impl Fn(&mut Grid, bool)) {
    let mut pins = Vec::new();
    for wall in [true, false] {
        let Ok(mut layer) = Grid::new(options.width, options.height) else { continue };
        for pin in &options.pins {
            layer.set_rect(pin.area, pin.wall == wall);
        }
        edit(&mut layer, wall);
        let Ok(inside) = layer.cropped((1, 1, options.width - 2, options.height - 2)) else {
            continue;
        };
        let Ok(areas) = inside.rectangles() else { continue };
        for area in areas {
            pins.push(Pin { area: CellRect { x: area.x + 1, y: area.y + 1, ..area }, wall });
        }
    }
    options.pins = pins;
}
